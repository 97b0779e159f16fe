// Package automata steps cellular automata: the seating system of Advent of Code 2020, day 11, Life and its
// relatives, rules with many states such as Wireworld, one-dimensional rules, and any that you write with NewRule.
//
// A Grid is an immutable value. Step returns the next round, and Run goes on
// until a state repeats. Both work on 512 cells at a time where the processor
// can. Advance and RunTo go to a given round, which for two states on the plane
// HashLife lets be as far away as 2^60.
package automata

import (
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"math/big"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/surface"
)

// MaxSide is the most columns or rows that a grid with edges may have. A larger pattern on the plane is sparse.
const MaxSide = bitmap.MaxSide

// A Grid is a room, which has seats and floor, or a pattern, in which any cell can
// live. A taken seat counts as alive, as does a cell in any state but 0. A grid remembers the rule that it was read
// with or last stepped by: Adjacent for a new room, and Life for a new pattern.
type Grid struct {
	alive  bitmap.Map
	seats  bitmap.Map // of a room
	edge   Edge
	origin image.Point // where the top left cell lies on the plane
	rule   Rule

	mayBePattern bool // it was read as a room, from nothing but . and #

	sparse *quadtree.Tree `snapshot:"added"` // in place of alive, for a pattern on the plane that passes MaxSide

	states bitmap.Planes   `snapshot:"added"` // the bits of each cell's state, if any is above 1
	joins  surface.Surface `snapshot:"added"` // if they are not the usual ones of the edge
}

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

// Alive returns the number of cells that are not in state 0, or of taken seats. A number that is too
// large for an int ends the cell or panics; Population has it.
func (g Grid) Alive() int {
	if g.sparse != nil {
		return must.Get(asInt(g.Population(), "call Population in place of Alive"))
	}
	return g.alive.Count()
}

// Seats returns the number of cells that are not floor.
func (g Grid) Seats() int {
	if g.IsRoom() {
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
	return g.seats.At(column, row) || !g.IsRoom() && image.Pt(column, row).In(g.area().Sub(g.origin))
}

// Equal reports whether two grids have the same edge, and the same cells in the same places.
func (g Grid) Equal(other Grid) bool {
	return g.edge == other.edge && g.joins == other.joins && g.origin == other.origin && g.sameCells(other) &&
		g.seats.Equal(other.seats) && g.sparse.Equal(other.sparse)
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

// IsRoom reports whether the grid has seats and floor. Any other grid is a pattern.
func (g Grid) IsRoom() bool { return g.seats.Words != nil }

func (g Grid) seatMap() bitmap.Map {
	if g.IsRoom() {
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

var errEmpty = errors.New("the grid is the zero value: get one from Parse, Load, FromRows, Hall, Room or Soup")

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("a grid's sides are from 1 to 16,384, not %dx%d", width, height)
	}
	return nil
}
