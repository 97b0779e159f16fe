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

func (p Puzzle) unpack(word packed) Board {
	b := Board{puzzle: p}
	for cell := range b.used() {
		b.cells[cell] = word.at(cell)
	}
	return b
}

// rank returns a board's place among all arrangements of its cells, and where its blank is.
func (w packed) rank(cells int) (rank, blank int) {
	var used uint16
	for cell := range cells {
		tile := w.at(cell)
		if tile == 0 {
			blank = cell
		}
		rank = rank*(cells-cell) + int(tile) - bits.OnesCount16(used&(1<<tile-1))
		used |= 1 << tile
	}
	return rank, blank
}

// layers returns all solvable boards by their distance, from a breadth-first search.
func (p Puzzle) layers() (layers [][]packed) {
	shape, arrangements := p.shape(), 1
	for n := range shape.Cells() {
		arrangements *= n + 1
	}
	seen := make([]bool, arrangements)
	visit := func(layer []packed, board packed) []packed {
		if rank, _ := board.rank(shape.Cells()); !seen[rank] {
			seen[rank] = true
			return append(layer, board)
		}
		return layer
	}
	for layer := visit(nil, p.Solved().pack()); len(layer) > 0; {
		layers = append(layers, layer)
		var next []packed
		for _, board := range layer {
			_, blank := board.rank(shape.Cells())
			for _, cell := range shape.Neighbors(blank) {
				tile := packed(board.at(cell))
				next = visit(next, board^tile<<(4*cell)^tile<<(4*blank))
			}
		}
		layer = next
	}
	return layers
}
