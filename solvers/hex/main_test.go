package hex_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

func init() { testenv.SeedProperties() }

var commands = []hex.Command{hex.West, hex.East, hex.SouthWest, hex.SouthEast, hex.Clockwise, hex.CounterClockwise}

func contestPath(t testing.TB, id int) string {
	return testenv.Shared(t, fmt.Sprintf("hex/problems/problem_%d.json", id))
}

func contest(t testing.TB, id int) hex.Problem {
	return testenv.Must(hex.Load(contestPath(t, id)))(t)
}

func generated(r hex.Recipe) hex.Game { return must.Get(hex.Generate(r)).Start(0) }

// problems have scattered units with pivots anywhere, on boards of widths about the ends of words.
var problems = rapid.Custom(func(t *rapid.T) hex.Problem {
	cells := func(x0, x1, y0, y1 int) *rapid.Generator[hex.Cell] {
		return rapid.Custom(func(t *rapid.T) hex.Cell {
			return hex.Cell{X: rapid.IntRange(x0, x1).Draw(t, "x"), Y: rapid.IntRange(y0, y1).Draw(t, "y")}
		})
	}
	d := hex.Definition{
		Width:  rapid.SampledFrom([]int{5, 3, 7, 10, 1, 2, 60, 63, 64, 65, 129}).Draw(t, "width"),
		Height: rapid.SampledFrom([]int{7, 5, 12, 1, 2}).Draw(t, "height"), SourceLength: rapid.SampledFrom([]int{12, 3, 1, 30}).Draw(t, "length"),
		SourceSeeds: []int{int(rapid.Uint32().Draw(t, "seed"))},
	}
	for y := rapid.IntRange(min(3, d.Height), d.Height).Draw(t, "top"); y < d.Height; y++ {
		gaps := rapid.SliceOfN(rapid.IntRange(0, d.Width-1), 0, 2*d.Width).Draw(t, "gaps")
		open := map[int]bool{}
		for _, x := range gaps {
			open[x], open[d.Width-1-x/2] = true, true
		}
		for x := range d.Width {
			if !open[x] {
				d.Filled = append(d.Filled, hex.Cell{X: x, Y: y})
			}
		}
	}
	for range rapid.IntRange(1, 3).Draw(t, "units") {
		d.Units = append(d.Units, hex.Unit{Members: rapid.SliceOfN(cells(-1, 1, -1, 1), 1, 4).Draw(t, "members"), Pivot: cells(-3, 3, -3, 3).Draw(t, "pivot")})
	}
	return must.Get(hex.NewProblem(d))
})

// wander makes some random commands, leaving out the illegal ones.
func wander(t *rapid.T, g hex.Game, most int) hex.Game {
	for _, command := range rapid.SliceOfN(rapid.SampledFrom(commands), 0, most).Draw(t, "commands") {
		g, _ = g.Do(command)
	}
	return g
}
