package route

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/route/internal/octile"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Jump point search (Harabor and Grastien, 2011) is A* for a map with eight neighbours and one cost. Such a map has
// many routes of the same length, and JPS follows only those that go diagonally first. It then has no choice
// to make until it passes the corner of a wall, so it jumps there, and makes no nodes for the cells in between.
var (
	// JPS looks along the map for the end of each jump. It is optimal.
	JPS = search.Jumping[Cell]("JPS", jumpPoints{})
	// JPSPlus makes the same jumps. In Solve it reads them from a table, which is built once for a map.
	JPSPlus = search.Jumping[Cell]("JPS+", jumpPoints{})
)

// jumpPoints is the readable form of both.
type jumpPoints struct{}

// A heading is one of the eight directions, clockwise from north. The odd ones are diagonal.
type heading int

func (h heading) turned(eighths int) heading { return (h + heading(eighths)) & 7 }
func (h heading) isDiagonal() bool           { return h%2 == 1 }
func (h heading) from(c Cell) Cell           { return Eight.next(c, int(h)) }

// Jumps calls add with the end of each jump from a cell.
func (jumpPoints) Jumps(problem any, parent, at Cell, add func(end Cell, cost float64)) error {
	given, isOurs := problem.(Problem)
	if !isOurs {
		return fmt.Errorf("it needs a problem from a route.Map, not a %T", problem)
	}
	p := MapProblem{given.asTrip()}
	if err := p.checkForJumps(); err != nil {
		return err
	}
	for _, h := range p.headingsAt(parent, at) {
		if end, found := p.jump(at, h); found {
			add(end, p.area.Cost(end)*octileDistance(at, end))
		}
	}
	return nil
}

// headingsAt returns the directions that are worth trying at a cell, after a jump from its parent.
func (p *MapProblem) headingsAt(parent, at Cell) []heading {
	if parent == at { // the start
		return []heading{0, 1, 2, 3, 4, 5, 6, 7}
	}
	h := headingOf(parent, at)
	if h.isDiagonal() {
		return []heading{h.turned(-1), h, h.turned(1)}
	}
	headings := []heading{h}
	for _, side := range []int{-1, 1} {
		if p.passesCorner(at, h, side) {
			headings = append(headings, h.turned(side), h.turned(2*side))
		}
	}
	return headings
}

// jump goes on from a cell until it comes to a jump point. It finds none if it comes to a wall first.
func (p *MapProblem) jump(at Cell, h heading) (end Cell, found bool) {
	for p.canStep(at, h) {
		if at = h.from(at); p.isJumpPoint(at, h) {
			return at, true
		}
	}
	return Cell{}, false
}

// isJumpPoint reports whether a route that comes to a cell with some heading may have to turn or end there.
func (p *MapProblem) isJumpPoint(at Cell, h heading) bool {
	if at == p.Goal() {
		return true
	}
	if !h.isDiagonal() {
		return p.passesCorner(at, h, -1) || p.passesCorner(at, h, 1)
	}
	_, toLeft := p.jump(at, h.turned(-1))
	_, toRight := p.jump(at, h.turned(1))
	return toLeft || toRight
}

// passesCorner reports whether a wall on one side, -1 for the left and 1 for the right, has just ended.
func (p *MapProblem) passesCorner(at Cell, h heading, side int) bool {
	return p.canStep(at, h.turned(2*side)) && !p.canStep(at, h.turned(3*side))
}

func (p *MapProblem) canStep(from Cell, h heading) bool { return p.area.movesAt(from)>>h&1 == 1 }

// Toward returns the next cell on the line from one to another.
func (jumpPoints) Toward(at, end Cell) Cell {
	return Cell{at.X + cmp.Compare(end.X, at.X), at.Y + cmp.Compare(end.Y, at.Y)}
}

func headingOf(from, to Cell) (h heading) {
	for octile.DX[h] != cmp.Compare(to.X, from.X) || octile.DY[h] != cmp.Compare(to.Y, from.Y) {
		h++
	}
	return h
}

func (t trip) checkForJumps() error {
	switch {
	case !t.isOnMap():
		return errors.New("it needs a map, and this is a graph")
	case t.area.Neighborhood() != Eight:
		return errors.New("it needs a map with eight neighbors")
	case !t.area.content().isUniform():
		return errors.New("it needs a map whose open cells all cost the same")
	}
	return nil
}
