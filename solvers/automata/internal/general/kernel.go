package general

import (
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/hashlife"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

const leafSide = quadtree.LeafSide

// NewKernel returns what HashLife needs of a rule with two states, which must have a circuit. The four leaves make one tile.
// What is wrong for want of the cells outside spreads inward by one cell a round, and never reaches the centre.
func NewKernel(rule *rules.Rule, c *circuit.Circuit) hashlife.Kernel {
	if kernel := newLookupKernel(rule); kernel != nil {
		return kernel
	}
	const border = 8 // rows above and below, so many that the tile begins a cache line
	runner, cells := c.NewRunner(circuit.Layout{}), make([]uint64, 2*side)
	square := (*circuit.Tile)(cells[border:])
	return func(centre, nw, ne, sw, se *quadtree.Leaf, rounds int) {
		join(square, nw, ne, sw, se)
		for range rounds {
			*square = *runner.Run(cells, border)[0]
		}
		cut(centre, square)
	}
}

func join(square *circuit.Tile, nw, ne, sw, se *quadtree.Leaf) {
	for y := range leafSide {
		square[y] = uint64(nw[y]) | uint64(ne[y])<<leafSide
		square[leafSide+y] = uint64(sw[y]) | uint64(se[y])<<leafSide
	}
}

func cut(centre *quadtree.Leaf, square *circuit.Tile) {
	for y := range centre {
		centre[y] = uint32(square[leafSide/2+y] >> (leafSide / 2))
	}
}
