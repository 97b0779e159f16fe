package tiles

import "math/bits"

// maxEnumerated is the most cells of a puzzle whose boards are all listed: 5x2 has 1.8 million.
const maxEnumerated = 10

// A packed board has four bits for each cell.
type packed uint64

func (b Board) pack() (word packed) {
	for cell, tile := range b.used() {
		word |= packed(tile) << (4 * cell)
	}
	return word
}

func (w packed) at(cell int) uint8 { return uint8(w >> (4 * cell) & 15) }

// blank finds the lowest four bits that are zero.
func (w packed) blank() int {
	const ones = 0x1111_1111_1111_1111
	return bits.TrailingZeros64(uint64((w-ones)&^w&(ones<<3))) / 4
}

func (w packed) slide(from, blank int) packed {
	tile := packed(w.at(from))
	return w ^ tile<<(4*from) ^ tile<<(4*blank)
}

func (p Puzzle) unpack(word packed) Board {
	b := Board{puzzle: p}
	for cell := range b.used() {
		b.cells[cell] = word.at(cell)
	}
	return b
}

// rank returns a board's place among all arrangements of its cells.
func (w packed) rank(cells int) (rank int) {
	var used uint16
	for cell := range cells {
		tile := w.at(cell)
		rank = rank*(cells-cell) + int(tile) - bits.OnesCount16(used&(1<<tile-1))
		used |= 1 << tile
	}
	return rank
}

// layers returns all solvable boards by their distance, from a breadth-first search.
func (p Puzzle) layers() (layers [][]packed) {
	shape, seen := p.shape(), make([]bool, p.arrangements())
	visit := func(layer []packed, board packed) []packed {
		if rank := board.rank(shape.Cells()); !seen[rank] {
			seen[rank] = true
			return append(layer, board)
		}
		return layer
	}
	for layer := visit(nil, p.Solved().pack()); len(layer) > 0; {
		layers = append(layers, layer)
		var next []packed
		for _, board := range layer {
			for _, cell := range shape.Neighbors(board.blank()) {
				next = visit(next, board.slide(cell, board.blank()))
			}
		}
		layer = next
	}
	return layers
}

func (p Puzzle) arrangements() int {
	product := 1
	for n := range p.shape().Cells() {
		product *= n + 1
	}
	return product
}
