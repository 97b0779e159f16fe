package automata

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// FromFunc returns a bounded grid in which each cell has the state, from 0 to 255, that a function gives for its row and column.
// Its rule is Life if it has only two states, and otherwise it has none. Following gives it a rule, and On another edge.
func FromFunc(width, height int, state func(row, column int) int) (Grid, error) {
	if err := checkSize(width, height); err != nil {
		return Grid{}, err
	}
	cells := bitmap.NewPlanes(width, height, 1)
	for row := range height {
		for column := range width {
			n := state(row, column)
			if uint(n) >= MaxStates {
				return Grid{}, fmt.Errorf("row %d, column %d: a state is from 0 to 255, not %d", row, column, n)
			}
			for n>>len(cells) != 0 {
				cells = append(cells, bitmap.New(width, height))
			}
			cells.SetRun(column, row, 1, n)
		}
	}
	return Grid{edge: Bounded}.withPlanes(cells).withDefaultRule(), nil
}

// FromRows returns the grid that has these states, as FromFunc does. The rows must be of one length.
func FromRows(rows [][]int) (Grid, error) {
	if len(rows) == 0 {
		return Grid{}, errors.New("there is no grid: there are no rows")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return Grid{}, fmt.Errorf("row %d has %d cells, and the first has %d", i, len(row), len(rows[0]))
		}
	}
	return FromFunc(len(rows[0]), len(rows), func(row, column int) int { return rows[row][column] })
}

func (g Grid) withDefaultRule() Grid {
	if g.rule = Life; g.states != nil {
		g.rule = namedRule(noRule, Around, g.states.Highest()+1)
	}
	return g
}

// Following returns the grid with a rule of its own, which is played when no other is given, and is saved with it.
// It is an error if some cell is in a state that the rule lacks.
func (g Grid) Following(rule Rule) (Grid, error) {
	if g.edge == "" {
		return g, errEmpty
	}
	if err := rule.check(); err != nil {
		return g, err
	}
	g = g.under(rule)
	g.rule = rule
	return g, g.checkStates(rule)
}

// checkStates returns an error if a rule is not one for cells like these.
func (g Grid) checkStates(r Rule) error {
	switch {
	case g.IsRoom() && !r.onlyCounts():
		return fmt.Errorf("a room's rule counts the taken seats, and the rule %v is one for patterns", r)
	case g.sparse != nil && r.States() > 2:
		return fmt.Errorf("the pattern is %dx%d, and one with many states has at most 16,384 cells a side", g.Width(), g.Height())
	case 1<<len(g.states) > r.States() && g.states.Highest() >= r.States():
		return fmt.Errorf("the grid has cells in state %d, and the rule %v has only the states from 0 to %d", g.states.Highest(), r, r.States()-1)
	}
	return nil
}

// States returns how many states a cell may have under the grid's rule.
func (g Grid) States() int { return g.rule.States() }

// State returns the state of a cell. It is 0 for one that is dead, or outside the grid, and in a grid with two states 1 for any other.
func (g Grid) State(row, column int) int {
	if g.states == nil && g.IsAlive(row, column) {
		return 1
	}
	return g.states.At(column, row)
}

// Rows returns the state of each cell, row by row. A grid of over 2^26 cells ends the cell or panics.
func (g Grid) Rows() [][]int {
	const mostCells = 1 << 26
	if g.sparse != nil || g.Width()*g.Height() > mostCells {
		must.Fail(fmt.Errorf("the grid is %dx%d, and Rows takes up to 8,192x8,192: use State", g.Width(), g.Height()))
	}
	rows := make([][]int, g.Height())
	for y := range rows {
		rows[y] = make([]int, g.Width())
	}
	planes := g.planes()
	for x, y := range g.alive.All() {
		rows[y][x] = planes.At(x, y)
	}
	return rows
}

// Counts returns how many cells are in each state. The first is for the empty cells within the grid's width and height.
// A number that is too large for an int ends the cell or panics.
func (g Grid) Counts() []int {
	counts := make([]int, g.States())
	counts[0] = g.Seats() - g.Alive()
	if g.states == nil {
		counts[1] = g.Alive()
		return counts
	}
	for x, y := range g.alive.All() {
		counts[g.states.At(x, y)]++
	}
	return counts
}

// planes returns the bits of the cells' states.
func (g Grid) planes() bitmap.Planes {
	if g.states == nil {
		return bitmap.Planes{g.alive}
	}
	return g.states
}

// withPlanes returns the grid with other cells.
func (g Grid) withPlanes(cells bitmap.Planes) Grid {
	cells = cells.Trimmed()
	if g.alive, g.states = cells.Any(), cells; len(cells) == 1 {
		g.states = nil
	}
	return g
}

// cut returns the grid with the cells in some part of the plane.
func (g Grid) cut(area image.Rectangle) Grid {
	g = g.withPlanes(g.planes().Cut(area.Sub(g.origin)))
	g.origin = area.Min
	return g
}

// sameCells reports whether two grids that are not sparse have the same states, wherever they lie.
func (g Grid) sameCells(other Grid) bool { return g.planes().Equal(other.planes()) }

// isRow reports whether the grid is a single row under a one-dimensional rule, with no room below it.
// Each round then takes the place of the last.
func (g Grid) isRow() bool {
	return g.rule.Sees == Line && g.Height() == 1 && g.whereEndless(image.Rectangle{}, g.area()).Dy() == 1
}

// SpaceTime returns the history of a single row under a one-dimensional rule: the row is on top, and each
// of so many rounds is below the one before. It fails as Step does, and for any other grid or rule.
func (g Grid) SpaceTime(rule Rule, rounds int) Grid { return must.Get(g.spaceTime(rule, rounds)) }

func (g Grid) spaceTime(rule Rule, rounds int) (Grid, error) {
	g, err := g.checkedFor(rounds, Options{Rule: rule})
	switch {
	case err != nil:
		return g, err
	case g.rule.Sees != Line:
		return g, fmt.Errorf("space against time is for a one-dimensional rule, which %v is not", g.rule)
	case g.Height() > 1:
		return g, fmt.Errorf("space against time begins with a single row, and the grid has %d", g.Height())
	case !g.isRow():
		future, err := RunTo(context.Background(), g, rounds, Options{})
		if err == nil && future.Status != Reached {
			err = errors.New(future.Reason)
		}
		return future.End, err
	case rounds >= MaxSide || g.grows():
		return g, errors.New("space against time takes up to 16,383 rounds of a row with two ends or of a ring: for an endless row, use the plane")
	}
	cells := bitmap.NewPlanes(g.Width(), rounds+1, g.rule.definition().Bits())
	for round, row := range g.Rounds(Rule{}) {
		for bit, plane := range row.planes() {
			for strip := range plane.Strips() {
				cells[bit].Strip(strip)[round] = plane.Strip(strip)[0]
			}
		}
		if round == rounds {
			break
		}
	}
	return Grid{edge: Bounded, rule: g.rule}.withPlanes(cells), nil
}

// SpaceTime returns the run of a one-dimensional rule as one grid, with each round below the one before.
// On the plane that is End. Of a longer run of a single row, it has the first 16,384 rounds. Any other rule ends the cell or panics.
func (r Result) SpaceTime() Grid {
	if r.Start.rule.Sees == Line && !r.Start.isRow() {
		return r.End
	}
	return r.Start.SpaceTime(Rule{}, min(r.Rounds, MaxSide-1))
}
