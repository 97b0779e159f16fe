package film

import (
	"encoding/binary"
	"image"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

const (
	blockLevel = 3 // the smallest square has 8x8 dots
	blockSide  = 1 << blockLevel
	tileLevel  = 6 // a square as wide as a bitmap's word
	tileSide   = 1 << tileLevel
)

// A block has a word for each bit of a state. Each byte of it is a row, with the leftmost dot in the lowest bit.
type block [8]uint64

// squares is a list in which each different square stands once, after its quarters. They are numbered
// from 1, and 0 is any empty square. Each begins with a byte:
//
//   - From 1 to 15, it has a bit for each quarter that is not empty, and a varint follows for each of those.
//     A varint below nearby says how far back in the list the quarter is. Any other is its number plus nearby.
//   - Above 16, it is a block of so many more bit planes. Each plane is a byte with a bit for each row that
//     is not empty, and then those rows.
type squares struct {
	data    []byte
	count   int
	lookups int
	charged int // so much of the cost has been paid

	plainBlocks map[uint64]int // of two states; short keys are far quicker to look up
	blocks      map[block]int
	nodes       map[[4]int32]int
	tiles       map[image.Point]*recentTiles
}

const nearby, blockTag = 64, 16

func newSquares() squares {
	return squares{plainBlocks: map[uint64]int{}, blocks: map[block]int{}, nodes: map[[4]int32]int{}, tiles: map[image.Point]*recentTiles{}}
}

// newCost returns how many bytes were added since the last call, and some more for the time that was taken.
func (s *squares) newCost() int {
	const lookupsPerByte = 2
	added := len(s.data) + s.lookups/lookupsPerByte - s.charged
	s.charged += added
	return added
}

// numberIn returns the number of a square, and whether it is new and must be written to the list.
func numberIn[K comparable](s *squares, known map[K]int, square K) (number int, isNew bool) {
	s.lookups++
	if number, isKnown := known[square]; isKnown {
		return number, false
	}
	s.count++
	known[square] = s.count
	return s.count, true
}

// block returns the number of a block, which it adds to the list if it is new.
func (s *squares) block(b *block) (number int) {
	planes := len(b)
	for planes > 0 && b[planes-1] == 0 {
		planes--
	}
	isNew := false
	if planes == 1 {
		number, isNew = numberIn(s, s.plainBlocks, b[0])
	} else if planes > 1 {
		number, isNew = numberIn(s, s.blocks, *b)
	}
	if !isNew {
		return number
	}
	s.data = append(s.data, byte(blockTag+planes))
	for _, plane := range b[:planes] {
		mask := len(s.data)
		s.data = append(s.data, 0)
		for y := range blockSide {
			if row := byte(plane >> (blockSide * y)); row != 0 {
				s.data[mask] |= 1 << y
				s.data = append(s.data, row)
			}
		}
	}
	return number
}

// join returns the number of the square that has these quarters, which it adds to the list if it is new.
func (s *squares) join(quarters [4]int) int {
	if quarters == [4]int{} {
		return 0
	}
	number, isNew := numberIn(s, s.nodes, [4]int32{int32(quarters[0]), int32(quarters[1]), int32(quarters[2]), int32(quarters[3])})
	if !isNew {
		return number
	}
	mask := len(s.data)
	s.data = append(s.data, 0)
	for place, quarter := range quarters {
		if quarter == 0 {
			continue
		}
		code := number - quarter
		if code >= nearby {
			code = quarter + nearby
		}
		s.data[mask] |= 1 << place
		s.data = binary.AppendUvarint(s.data, uint64(code))
	}
	return number
}

// quarterAt returns the corner of a quarter of the square that has some corner and level.
func quarterAt(corner image.Point, level, place int) image.Point {
	return corner.Add(image.Pt(place%2, place/2).Mul(1 << (level - 1)))
}

// addTree stores a sparse pattern, and returns a frame that has only its root.
func (s *squares) addTree(tree *quadtree.Tree) Frame {
	grain := grainOfTree(tree)
	numbers := map[quadtree.ID]int{0: 0}
	var add func(id quadtree.ID, level int) int
	add = func(id quadtree.ID, level int) int {
		number, isKnown := numbers[id]
		switch {
		case isKnown:
			return number
		case grain > 0 && level == grain+blockLevel:
			number = s.block(&block{dotsOf(tree, id, blockLevel)})
		case level == quadtree.LeafLevel:
			number = s.addLeaf(new(tree.CellsOf(id)), image.Point{}, level)
		default:
			var quarters [4]int
			for place, quarter := range tree.QuartersOf(id) {
				quarters[place] = add(quarter, level-1)
			}
			number = s.join(quarters)
		}
		numbers[id] = number
		return number
	}
	root := tree.Root()
	return Frame{Root: add(root.ID, root.Level), Level: root.Level - grain, Grain: grain}
}

// addLeaf stores a square of a quadtree's leaf.
func (s *squares) addLeaf(leaf *quadtree.Leaf, corner image.Point, level int) int {
	if level == blockLevel {
		var dots uint64
		for y, row := range leaf[corner.Y:][:blockSide] {
			dots |= uint64(byte(row>>corner.X)) << (blockSide * y)
		}
		return s.block(&block{dots})
	}
	var quarters [4]int
	for place := range quarters {
		quarters[place] = s.addLeaf(leaf, quarterAt(corner, level, place), level-1)
	}
	return s.join(quarters)
}
