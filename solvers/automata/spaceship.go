package automata

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Spaceship is a pattern that comes back to its own shape, in another place. The zero value is none.
type Spaceship struct {
	Period       int  // the rounds that it takes
	Displacement Cell // the rows down and the columns to the right that it moves in that time
}

// String says how the spaceship moves.
func (s Spaceship) String() string {
	if s.Period == 0 {
		return "no spaceship"
	}
	var ways []string
	add := func(cells int, noun, back, forth string) {
		if cells < 0 {
			ways = append(ways, words.Count(-cells, noun)+" "+back)
		} else if cells > 0 {
			ways = append(ways, words.Count(cells, noun)+" "+forth)
		}
	}
	add(s.Displacement.Row, "row", "up", "down")
	add(s.Displacement.Column, "column", "left", "right")
	period := "round"
	if s.Period > 1 {
		period = words.Count(s.Period, "round")
	}
	return fmt.Sprintf("it moves %s every %s", strings.Join(ways, " and "), period)
}

// findSpaceship tells whether a run on a grid with no end ended as a spaceship.
// The counts of its last rounds must repeat, which costs nothing to see. Only then is it played on, to compare cells.
func (r *runner) findSpaceship() Spaceship {
	const mostMultiples = 12 // the counts may repeat sooner than the cells: a glider's do, as it turns into its mirror image
	period := periodAtEnd(r.History[1:])
	longest := mostMultiples * period
	if r.End.edge == Tube { // a ship that winds around it is back in its rows only after a whole turn
		around := r.End.whereEndless(image.Rectangle{}, r.End.area())
		longest *= max(around.Dx(), around.Dy())
	}
	later, reached := r.End, period > 0
	for rounds := period; reached && rounds <= min(longest, max(r.Rounds, mostMultiples)); rounds += period {
		if later, reached = r.advance(later, period); !reached || later.Population().Cmp(r.End.Population()) != 0 {
			break
		}
		if later.hasShapeOf(r.End) {
			if moved := later.origin.Sub(r.End.origin); moved.X != 0 || moved.Y != 0 {
				return Spaceship{rounds, Cell{moved.Y, moved.X}}
			}
			break
		}
	}
	return Spaceship{}
}

// hasShapeOf reports whether two patterns on the plane have the same cells, wherever they lie.
func (g Grid) hasShapeOf(other Grid) bool {
	if g.sparse == nil || other.sparse == nil {
		return g.sparse == other.sparse && g.sameCells(other)
	}
	return g.sparse.HasShapeOf(other.sparse)
}

// beganAsSpaceship reports whether the start is a phase of the spaceship that a run ended as, and does not just lead to it.
func (r Result) beganAsSpaceship() bool {
	return r.Start.Advance(Rule{}, r.Spaceship.Period).hasShapeOf(r.Start)
}

// periodAtEnd returns the least period with which the last rounds of a history repeat, or 0.
// It compares up to 64 rounds, and in a short history at least half of them.
func periodAtEnd(history []Round) int {
	n := len(history)
	compared := min(n/2, 64)
	for period := 1; compared > 0 && period+compared <= n; period++ {
		if slices.Equal(history[n-compared:], history[n-compared-period:n-period]) {
			return period
		}
	}
	return 0
}
