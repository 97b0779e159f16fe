package plan

import (
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// A pattern says which of a cell and the four that hem it in are full.
type pattern = uint8

const (
	itself pattern = 1 << iota
	toWest
	toEast
	toNorthWest
	toNorthEast
	patterns = 1 << iota // how many there are
)

// A surface has the pattern of every cell of a board, inside a border of wall. With it,
// the change that a placement makes to the roughness is a lookup for each cell that it touches.
type surface struct {
	board    *board.Board
	patterns []pattern
	halo     [2][]touch // of one cell
}

// A touch is what some cells add to the pattern of one at an offset in the surface.
type touch struct {
	offset int32
	adds   pattern
}

func haloOf(offsets []board.Cell, parity, width int) (halo []touch) {
	index := map[board.Cell]int{}
	for _, offset := range offsets {
		cell := board.Cell{X: offset.X, Y: offset.Y + parity}
		around := cell.Neighbors()
		for i, c := range []board.Cell{cell, around[board.East], around[board.West], around[board.SouthEast], around[board.SouthWest]} {
			if _, known := index[c]; !known {
				index[c], halo = len(halo), append(halo, touch{offset: int32((c.Y-parity)*(width+2) + c.X)})
			}
			halo[index[c]].adds |= 1 << i
		}
	}
	return halo
}

func newSurface(width, height int) *surface {
	s := &surface{board: board.New(width, height), patterns: make([]pattern, (width+2)*(height+1))}
	for parity := range s.halo {
		s.halo[parity] = haloOf([]board.Cell{{}}, parity, width)
	}
	for y := range height {
		s.patterns[s.index(-1, y)], s.patterns[s.index(width, y)] = itself, itself
		s.patterns[s.index(0, y)] |= toWest | toNorthWest*pattern(1-y&1)
		s.patterns[s.index(width-1, y)] |= toEast | toNorthEast*pattern(y&1)
	}
	for x := -1; x <= width; x++ {
		s.patterns[s.index(x, height)] = itself
	}
	return s
}

func (s *surface) index(x, y int) int { return y*(s.board.Width+2) + x + 1 }

// become changes the surface to that of another board. Boards of one beam differ in few cells.
func (s *surface) become(b *board.Board) {
	for i, word := range b.Bits {
		changed := word ^ s.board.Bits[i]
		if changed == 0 {
			continue
		}
		s.board.Bits[i] = word
		y := int(uint32(i) / uint32(b.Words))
		for first := s.index((i-y*b.Words)*64, y); changed != 0; changed &= changed - 1 {
			cell := first + bits.TrailingZeros64(changed)
			for _, t := range s.halo[y&1] {
				s.patterns[cell+int(t.offset)] ^= t.adds
			}
		}
	}
}

// change returns what a shape whose pivot is at an index adds to the sum of the patterns' costs.
func (s *surface) change(halo []touch, pivot int, costs *[256]int) (sum int) {
	patterns := s.patterns
	for _, t := range halo {
		was := patterns[pivot+int(t.offset)]
		sum += costs[was|t.adds] - costs[was]
	}
	return sum
}
