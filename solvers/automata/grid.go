// Package automata steps two kinds of cellular automaton: the seating system of
// Advent of Code 2020, day 11, and Life-like rules.
//
// A Grid is an immutable value. Step returns the next round, and Run goes on
// until a state repeats. Both work on 512 cells at a time where the processor
// can, under any Rule. Advance and RunTo go to a given round, which HashLife
// lets be as far away as 2^60.
package automata

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math/big"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// MaxSide is the most columns or rows that a grid with edges may have. A larger pattern on the plane is sparse.
const MaxSide = bitmap.MaxSide

// A Grid is a room, which has seats and floor, or a pattern, in which any cell can
// live. A taken seat counts as alive. A grid remembers the rule that it was read
// with or last stepped by: Adjacent for a new room, and Life for a new pattern.
type Grid struct {
	alive  bitmap.Map
	seats  bitmap.Map // of a room
	edge   Edge
	origin image.Point // where the top left cell lies on the plane
	rule   Rule

	mayBePattern bool // it was read as a room, from nothing but . and #

	sparse *quadtree.Tree `snapshot:"added"` // in place of alive, for a pattern on the plane that passes MaxSide
}

// An Edge says what lies beyond a grid.
type Edge string

// The edges. A room is always bounded.
const (
	Bounded Edge = "bounded" // cells beyond it are dead for ever
	Torus   Edge = "torus"   // each side meets the opposite one
	Plane   Edge = "plane"   // it has none: the grid is the least box around its live cells
)

// A Cell is a place in a grid, from 0 at the top left.
type Cell struct{ Row, Column int }

// Width returns the number of columns.
func (g Grid) Width() int { return g.area().Dx() }

// Height returns the number of rows.
func (g Grid) Height() int { return g.area().Dy() }

// Edge returns what lies beyond the grid.
func (g Grid) Edge() Edge { return g.edge }

// Rule returns the rule that the grid follows unless it is given another.
func (g Grid) Rule() Rule { return g.rule }

// Origin returns where the top left cell lies on the plane. It moves as a pattern does.
func (g Grid) Origin() Cell { return Cell{g.origin.Y, g.origin.X} }

// Alive returns the number of live cells, or of taken seats. A number that is too
// large for an int ends the cell or panics; Population has it.
func (g Grid) Alive() int {
	if g.sparse != nil {
		return must.Get(asInt(g.Population(), "call Population in place of Alive"))
	}
	return g.alive.Count()
}

// Seats returns the number of cells that are not floor.
func (g Grid) Seats() int {
	if g.isRoom() {
		return g.seats.Count()
	}
	cells := big.NewInt(int64(g.Width()))
	return must.Get(asInt(cells.Mul(cells, big.NewInt(int64(g.Height()))), "use Width and Height in place of Seats"))
}

// IsAlive reports whether a cell is alive. One outside the grid is not.
func (g Grid) IsAlive(row, column int) bool {
	if g.sparse != nil {
		return g.sparse.At(g.origin.Add(image.Pt(column, row)))
	}
	return g.alive.At(column, row)
}

// IsSeat reports whether a cell is inside the grid and is not floor.
func (g Grid) IsSeat(row, column int) bool {
	return g.seats.At(column, row) || !g.isRoom() && image.Pt(column, row).In(g.area().Sub(g.origin))
}

// Equal reports whether two grids have the same edge, and the same cells in the same places.
func (g Grid) Equal(other Grid) bool {
	return g.edge == other.edge && g.origin == other.origin && g.alive.Equal(other.alive) && g.seats.Equal(other.seats) &&
		g.sparse.Equal(other.sparse)
}

// Step returns the next round. A rule that cannot be played on this grid ends
// the cell or panics; Run and RunTo return an error instead.
func (g Grid) Step(rule Rule) Grid { return g.Advance(rule, 1) }

// Advance returns the grid so many rounds later, up to LastRound. It fails as Step does, and
// also where RunTo would stop at a limit. Call RunTo for a progress bar and a way to stop.
func (g Grid) Advance(rule Rule, rounds int) Grid {
	future := must.Get(RunTo(context.Background(), g, rounds, Options{Rule: rule}))
	if future.Status != Reached {
		must.Fail(fmt.Errorf("stopped at round %d of %d: %s", future.Round, rounds, future.Reason))
	}
	return future.End
}

// Rounds yields g as round 0 and then each later round, until the caller stops. It fails as Step does.
func (g Grid) Rounds(rule Rule) iter.Seq2[int, Grid] {
	return func(yield func(int, Grid) bool) {
		round, now := 0, g.Advance(rule, 0)
		if now.sparse == nil {
			for m := now.replay(); ; round, now = m.round, m.grid() {
				if !yield(round, now) {
					return
				}
				if m.step() != nil { // the pattern is about to be too large for a bitmap
					break
				}
			}
			round, now = round+1, now.Step(rule)
		}
		for yield(round, now) {
			round, now = round+1, now.Step(rule)
		}
	}
}

// On returns a pattern in the middle of a grid with another edge. A width or
// height of 0 keeps the pattern's own, and the plane needs neither.
func (g Grid) On(edge Edge, width, height int) (Grid, error) {
	g = g.asPattern()
	size := image.Pt(cmp.Or(width, g.Width()), cmp.Or(height, g.Height()))
	return g.placed(edge, size, size.Div(2).Sub(g.alive.Rect().Max.Div(2)))
}

// placed returns a pattern with its top left cell at a place in a grid of some size.
func (g Grid) placed(edge Edge, size, at image.Point) (Grid, error) {
	switch {
	case g.edge == "":
		return g, errEmpty
	case g.isRoom():
		return g, errors.New("a room has walls: only a pattern can have another edge")
	case edge == Plane:
		g.edge = Plane
		return g.cropped(), nil
	case edge != Bounded && edge != Torus:
		return g, fmt.Errorf("the edge %q is not bounded, torus or plane", edge)
	}
	if g.sparse != nil {
		return g, fmt.Errorf("the pattern is %dx%d, and a grid with edges has at most 16,384 cells a side", g.Width(), g.Height())
	}
	if err := checkSize(size.X, size.Y); err != nil {
		return g, err
	}
	area := image.Rectangle{Max: size}.Sub(at)
	if live := g.alive.Bounds(); !live.In(area) {
		return g, fmt.Errorf("the pattern is %dx%d and has live cells outside the %dx%d grid", g.Width(), g.Height(), size.X, size.Y)
	}
	return Grid{alive: g.alive.Cut(area), edge: edge, rule: g.rule}, nil
}

// cropped cuts a pattern on the plane down to its live cells, and leaves any other grid as it is.
func (g Grid) cropped() Grid {
	if g.edge != Plane || g.sparse != nil {
		return g
	}
	live := g.alive.Bounds()
	if g.alive, g.origin = g.alive.Cut(live), g.origin.Add(live.Min); live.Empty() {
		g.origin = image.Point{}
	}
	return g
}

func (g Grid) isRoom() bool { return g.seats.Words != nil }

func (g Grid) seatMap() bitmap.Map {
	if g.isRoom() {
		return g.seats
	}
	return bitmap.Full(g.Width(), g.Height())
}

// area returns the part of the plane that the grid covers.
func (g Grid) area() image.Rectangle {
	if g.sparse != nil {
		return g.sparse.Bounds
	}
	return g.alive.Rect().Add(g.origin)
}

// within returns the live cells in a part of the plane.
func (g Grid) within(area image.Rectangle) bitmap.Map {
	if area == g.area() {
		return g.alive
	}
	return g.alive.Cut(area.Sub(g.origin))
}

var errEmpty = errors.New("the grid is the zero value: get one from Parse, Load, Hall, Room or Soup")

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("a grid's sides are from 1 to 16,384, not %dx%d", width, height)
	}
	return nil
}
