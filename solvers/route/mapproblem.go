package route

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/puzzlelab/puzzlelab/solvers/route/internal/reader"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A MapProblem asks for a route between two cells. Its actions are N, NE, E and so on, clockwise.
type MapProblem struct{ trip }

// Between returns the problem of going from one cell to another. If one of them
// is a wall or outside the map, any search of the problem returns that error.
func (m Map) Between(start, goal Cell) MapProblem {
	if mistake := cmp.Or(m.faultOf("start", start), m.faultOf("goal", goal)); mistake != "" {
		return MapProblem{trip{mistake: mistake}}
	}
	return MapProblem{trip{area: m, start: m.content().number(start), goal: m.content().number(goal)}}
}

// faultOf says why a route cannot begin or end at a cell, or returns "".
func (m Map) faultOf(end string, c Cell) string {
	switch {
	case !m.content().has(c):
		return fmt.Sprintf("the %s %v is outside the map, whose x goes from 0 to %d and whose y from 0 to %d", end, c, m.Width()-1, m.Height()-1)
	case math.IsInf(m.Cost(c), 1):
		return fmt.Sprintf("the %s %v is on a wall", end, c)
	}
	return ""
}

// Problem returns that of going from the map's S to its G.
func (m Map) Problem() MapProblem {
	d := m.content()
	if d.Start == reader.NoCell || d.Goal == reader.NoCell {
		return MapProblem{trip{mistake: "the map does not mark both a start S and a goal G, so say which cells the route is between"}}
	}
	return m.Between(d.cell(d.Start), d.cell(d.Goal))
}

// With returns the problem with another heuristic than the usual one.
func (p MapProblem) With(h Heuristic) MapProblem {
	p.heuristic = h
	return p
}

// Map returns the one that the problem is on.
func (p MapProblem) Map() Map { return p.area }

// Start returns the cell at which the route begins.
func (p MapProblem) Start() Cell { return p.state(p.start) }

// Goal returns the cell at which it ends.
func (p MapProblem) Goal() Cell { return p.state(p.goal) }

// IsGoal reports whether a cell is the goal. A wall never is.
func (p MapProblem) IsGoal(c Cell) bool { return p.number(c) == p.goal && p.blocked == "" }

// Successors calls add for each step from a cell.
func (p MapProblem) Successors(c Cell, add search.AddReal[Cell]) {
	for direction, next := range p.neighborsOf(c) {
		add(directionNames[direction], next, p.stepCost(direction, next))
	}
}

// Predecessors calls add for each step to a cell.
func (p MapProblem) Predecessors(c Cell, add search.AddReal[Cell]) {
	for direction, before := range p.neighborsOf(c) {
		add(directionNames[(direction+4)%8], before, p.stepCost(direction, c))
	}
}

// neighborsOf yields the cells that a step from one can lead to, with their directions.
func (p *MapProblem) neighborsOf(c Cell) iter.Seq2[int, Cell] {
	return func(yield func(int, Cell) bool) {
		moves, neighbors := p.area.movesAt(c), p.area.Neighborhood()
		for direction := range 8 {
			if moves>>direction&1 == 1 && !yield(direction, neighbors.next(c, direction)) {
				return
			}
		}
	}
}

func (m Map) movesAt(c Cell) uint8 {
	if d := m.content(); d.has(c) {
		return d.moves()[d.number(c)]
	}
	return 0
}

func (p *MapProblem) stepCost(direction int, entered Cell) float64 {
	if p.area.Neighborhood().isDiagonal(direction) {
		return math.Sqrt2 * p.area.Cost(entered)
	}
	return p.area.Cost(entered)
}

// Heuristics returns the problem's own, which a search uses unless its options have others.
func (p MapProblem) Heuristics() (toGoal, toStart search.Heuristic[Cell], err error) {
	return heuristicsOf[Cell](p)
}

// Cell tells the player where a state lies.
func (p MapProblem) Cell(c Cell) (column, row int) { return c.X, c.Y }

func (p MapProblem) state(node int32) Cell { return p.area.content().cell(node) }

func (p MapProblem) number(c Cell) int32 {
	if d := p.area.content(); d.has(c) {
		return d.number(c)
	}
	return -1
}
