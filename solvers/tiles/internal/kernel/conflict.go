package kernel

import (
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/ida"
)

// Conflict is Manhattan plus linear conflicts (Hansson, Mayer and Yung 1992).
// Tiles in their home line cannot pass each other there: all but an increasing
// run of them must step out and back, which costs two moves each. Counting two
// for each reversed pair instead would overestimate.
func Conflict(p *Puzzle) Heuristic {
	c := NewConflicts(p)
	if !p.packs() {
		return Heuristic{c.Estimate, General(p, c.Estimate, c.Change), 0}
	}
	k := newConflictKernel(p, c)
	return Heuristic{c.Estimate, ida.NewEngine(func() ida.Kernel[packedNode] { return k }), len(k.extra)}
}

// Conflicts computes Manhattan plus linear conflicts on a board of any size.
type Conflicts struct {
	manhattan *tileCosts
	axes      [2]axis
	// order has, at [axis][line][tile], a bit for the tile's place in the line if that is its home.
	order [2][8][64]uint8
	home  [2][64]int // the line of each tile
}

// NewConflicts prepares for one puzzle.
func NewConflicts(p *Puzzle) *Conflicts {
	c := &Conflicts{manhattan: newTileCosts(p, p.Distance), axes: p.axes()}
	for i := range c.axes {
		a := &c.axes[i]
		for tile := 1; tile < p.Cells(); tile++ {
			c.home[i][tile] = a.line(p.home[tile])
			c.order[i][c.home[i][tile]][tile] = 1 << (a.place[p.home[tile]] % a.length)
		}
	}
	return c
}

// A runFinder finds a longest increasing run by patience sorting, with the piles' tops as bits.
type runFinder struct {
	tops  uint8
	tiles int
}

func (r runFinder) add(place uint8) runFinder {
	above := r.tops &^ (place - 1) // none if place is 0
	return runFinder{r.tops&^(above&-above) | place, r.tiles + oneIf(place != 0)}
}

func (r runFinder) extraMoves() int { return 2 * (r.tiles - bits.OnesCount8(r.tops)) }

// inLine returns the extra moves in a line, with tile put in place of the cell swapped.
func (c *Conflicts) inLine(cells *ida.Cells, axis, line, swapped int, tile uint8) int {
	a, order := &c.axes[axis], &c.order[axis][line]
	var run runFinder
	for _, cell := range a.cell[line*a.length:][:a.length] {
		if cell == swapped {
			run = run.add(order[tile])
		} else {
			run = run.add(order[cells[cell]])
		}
	}
	return run.extraMoves()
}

const noCell = -1

// Estimate returns the heuristic.
func (c *Conflicts) Estimate(cells *ida.Cells) int {
	h := c.manhattan.estimate(cells)
	for axis := range c.axes {
		for line := range c.axes[axis].lines {
			h += c.inLine(cells, axis, line, noCell, 0)
		}
	}
	return h
}

// Change returns what a slide adds. Only the tile's home line can gain or lose a conflict.
func (c *Conflicts) Change(cells *ida.Cells, from, to int) int {
	change, tile := c.manhattan.change(cells, from, to), cells[from]
	axis := oneIf(from-to == 1 || to-from == 1)
	switch home := c.home[axis][tile]; home {
	case c.axes[axis].line(from):
		change += c.inLine(cells, axis, home, from, 0) - c.inLine(cells, axis, home, noCell, 0)
	case c.axes[axis].line(to):
		change += c.inLine(cells, axis, home, to, tile) - c.inLine(cells, axis, home, noCell, 0)
	}
	return change
}

// conflictKernel looks the tile's home line up in a table, before and after the move.
type conflictKernel struct {
	zeroAtGoal[packedNode]
	slides    [64]packedSlide
	steps     [64 * 16]conflictStep      // by edge and tile
	extra     [2 * packedSide << 16]int8 // by axis and line, then by the line's tiles
	puzzle    *Puzzle
	conflicts *Conflicts
}

type conflictStep struct {
	homeLine picker
	// before and after turn what was picked into an index of extra.
	before, after uint32
	manhattan     int
}

func newConflictKernel(p *Puzzle, c *Conflicts) *conflictKernel {
	k := &conflictKernel{puzzle: p, conflicts: c}
	for _, s := range p.slides() {
		k.slides[s.edge] = newPackedSlide(p.nibble(s.from), p.nibble(s.to))
		axis := axisOf(s.direction)
		for tile := range p.Cells() {
			step, home := &k.steps[int(s.edge)*16+tile], c.home[axis][tile]
			step.manhattan = int(c.manhattan.cost[tile][s.to] - c.manhattan.cost[tile][s.from])
			if home == c.axes[axis].line(s.from) || home == c.axes[axis].line(s.to) {
				step.homeLine = newPicker(axis, packedSide*home, packedSide*(home+1)-1)
				step.before = uint32(axis*packedSide+home) << 16
				step.after = step.before ^ uint32(step.homeLine.pick(uint64(tile)*k.slides[s.edge].swap))
			}
		}
	}
	for table := range 2 * packedSide {
		order := &c.order[table/packedSide][table%packedSide]
		for first := range 1 << 12 {
			run := runFinder{}.add(order[first&15]).add(order[first>>4&15]).add(order[first>>8])
			for last := range 16 {
				k.extra[table<<16|last<<12|first] = int8(run.add(order[last]).extraMoves())
			}
		}
	}
	return k
}

func (k *conflictKernel) Root(cells *ida.Cells) packedNode {
	return packedNode{k.puzzle.pack(cells), k.conflicts.Estimate(cells)}
}

func (k *conflictKernel) Estimate(node *packedNode) int { return node.h }

func (k *conflictKernel) Advance(from, to *ida.Level[packedNode], budget int) (kept, excess int) {
	const mask = 2*packedSide<<16 - 1
	_, _ = from.Count, k.puzzle
	for i, move := range to.Moves[:to.Count] {
		parent, edge := from.Nodes[to.Parents[i]&ida.Mask], uint64(move&63)
		tile, board := k.slides[edge].apply(parent.board)
		step := &k.steps[edge*16+tile]
		line := uint32(step.homeLine.pick(parent.board))
		h := parent.h + step.manhattan + int(k.extra[(line^step.after)&mask]-k.extra[(line^step.before)&mask])
		to.Nodes[kept&ida.Mask], to.Kept[kept&ida.Mask] = packedNode{board, h}, uint16(i)
		kept += oneIf(h <= budget)
	}
	return kept, evenExcess
}
