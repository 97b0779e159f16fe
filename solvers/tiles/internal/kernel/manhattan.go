package kernel

import (
	"unsafe"

	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/ida"
)

// tileCosts has, at [tile][cell], what a tile adds to a heuristic that is a sum over tiles.
type tileCosts struct {
	cells int
	cost  [64][64]int8
}

func newTileCosts(p *Puzzle, cost func(cell, home int) int) *tileCosts {
	c := &tileCosts{cells: p.Cells()}
	for tile := 1; tile < p.Cells(); tile++ { // the blank is not a tile
		for cell := range p.Cells() {
			c.cost[tile][cell] = int8(cost(cell, p.home[tile]))
		}
	}
	return c
}

func (c *tileCosts) estimate(cells *ida.Cells) (h int) {
	for cell, tile := range cells[:c.cells] {
		h += int(c.cost[tile][cell])
	}
	return h
}

func (c *tileCosts) change(cells *ida.Cells, from, to int) int {
	cost := &c.cost[cells[from]]
	return int(cost[to] - cost[from])
}

// Misplaced counts the tiles that are not at home.
func Misplaced(p *Puzzle) Heuristic {
	costs := newTileCosts(p, func(cell, home int) int { return oneIf(cell != home) })
	return Heuristic{costs.estimate, General(p, costs.estimate, costs.change), 0}
}

// Manhattan adds up each tile's distance from home.
func Manhattan(p *Puzzle) Heuristic {
	costs := newTileCosts(p, p.Distance)
	if p.Cells() > 16 {
		return Heuristic{costs.estimate, General(p, costs.estimate, costs.change), 0}
	}
	k := &manhattan{costs: costs}
	for _, s := range p.slides() {
		step := &k.steps[s.edge]
		step.packedSlide = newPackedSlide(s.from, s.to)
		for tile := range p.Cells() {
			step.change[tile] = costs.cost[tile][s.to] - costs.cost[tile][s.from]
		}
	}
	return Heuristic{costs.estimate, ida.NewEngine(func() ida.Kernel[packedNode] { return k }), int(unsafe.Sizeof(k.steps))}
}

// manhattan keeps a board of up to 16 cells in one word, four bits a cell.
type manhattan struct {
	zeroAtGoal[packedNode]
	steps [64]struct {
		packedSlide
		change [16]int8
	}
	costs *tileCosts
}

func (k *manhattan) Root(cells *ida.Cells) packedNode {
	node := packedNode{h: k.costs.estimate(cells)}
	for cell, tile := range cells[:16] {
		node.board |= uint64(tile) << (4 * cell)
	}
	return node
}

func (k *manhattan) Estimate(node *packedNode) int { return node.h }

func (k *manhattan) Advance(from, to *ida.Level[packedNode], budget int) (kept, excess int) {
	_, _ = from.Count, k.costs // checks for nil once, not in every round
	for i, move := range to.Moves[:to.Count] {
		parent, step := from.Nodes[to.Parents[i]&ida.Mask], &k.steps[move&63]
		tile, board := step.apply(parent.board)
		h := parent.h + int(step.change[tile])
		// Every child is written, and one that is over budget is written over.
		to.Nodes[kept&ida.Mask], to.Kept[kept&ida.Mask] = packedNode{board, h}, uint16(i)
		kept += oneIf(h <= budget)
	}
	return kept, evenExcess
}
