package pattern

import (
	"context"
	"iter"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/grid"
	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/tables/pruning"
)

// A space is all placements of some number of tiles. Groups of one size share it.
// Classes and orders are numbered across all spaces, so that a search needs no offsets.
type space struct {
	board
	tiles      int
	firstClass int
	firstOrder int
	keys       []uint64 // of its classes, in increasing order
}

// lineBits is the size of a cache line.
const lineBits = 512

// rowBits returns the length of a table's row: the classes, in whole cache lines.
func (s *space) rowBits() int { return roundUp(len(s.keys), lineBits) }

// key sorts classes by the tiles in each row, which horizontal moves leave alone.
func (b board) key(occupied, pocket Set) (key uint64) {
	for row := range b.shape.Height {
		key = key<<3 | uint64((occupied >> (row * b.shape.Width) & (1<<b.shape.Width - 1)).Len())
	}
	return key<<40 | uint64(occupied)<<8 | uint64(pocket.first())
}

// classKeys yields the key of every class of some number of tiles.
func (b board) classKeys(tiles int) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for occupied := range subsets(b.shape.Cells(), tiles) {
			for free := b.all &^ occupied; free != 0; {
				pocket := b.pocket(occupied, free.first())
				if !yield(b.key(occupied, pocket)) {
					return
				}
				free &^= pocket
			}
		}
	}
}

func (s *space) class(occupied Set, blank int) int {
	i, _ := slices.BinarySearch(s.keys, s.key(occupied, s.pocket(occupied, blank)))
	return s.firstClass + i
}

// A slide is the class that a move leads to (above bit 8) and its shift (below). No move has the slide 0.
type slide uint32

// shiftOf numbers a shift, which takes the tile in one slot of the order and
// puts it in another less than a board's width away.
func shiftOf(shape grid.Shape, from, to int) int {
	return from*(2*shape.Width-2) + to + shape.Width - 1
}

// slides returns, for each class and then each edge that the blank may take, where it leads.
func (s *space) slides(ctx context.Context) []slide {
	edges := 4 * s.shape.Cells()
	slides := make([]slide, len(s.keys)*edges)
	s.eachClass(ctx, func(first, end int) {
		for class := first; class < end; class++ {
			occupied := Set(s.keys[class] >> 8)
			for cells := s.pocket(occupied, int(uint8(s.keys[class]))) & s.around(occupied); cells != 0; cells &= cells - 1 {
				to := cells.first()
				for d, from := range s.shape.Neighbors(to) {
					if after := occupied ^ 1<<from ^ 1<<to; occupied.Has(from) {
						shift := shiftOf(s.shape, occupied.Before(from), after.Before(to))
						slides[class*edges+int(pruning.EdgeOf(to, d))] = slide(s.class(after, from)<<8 | shift)
					}
				}
			}
		}
	})
	return slides
}

// eachClass shares the classes, counted from 0, among all cores.
func (s *space) eachClass(ctx context.Context, do func(first, end int)) {
	const perJob = 256
	parallel.Each(parallel.Cores(0), (len(s.keys)+perJob-1)/perJob, func(_, job int) {
		if ctx.Err() == nil {
			do(job*perJob, min((job+1)*perJob, len(s.keys)))
		}
	})
}

// subsets yields the sets of a size in increasing order, by Gosper's method.
func subsets(cells, size int) iter.Seq[Set] {
	return func(yield func(Set) bool) {
		for s := Set(1)<<size - 1; s < 1<<cells && yield(s); {
			carried := s + s&-s
			s = carried | (carried^s)>>(2+s.first())
		}
	}
}
