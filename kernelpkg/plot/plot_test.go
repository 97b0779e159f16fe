package plot_test

import (
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
	"github.com/puzzlelab/puzzlelab/kernelpkg/plot"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
	"github.com/puzzlelab/puzzlelab/solvers/experiment"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// An early interrupt leaves such results.
func TestAnEmptyChartSaysWhy(t *testing.T) {
	for i, chart := range []any{
		plot.Convergence(tiles.Results{}), plot.NodeCounts(tiles.Results{}), plot.Accuracy(tiles.Results{}), plot.Growth(tiles.Results{}),
		plot.Heat(tiles.Verdict{}), plot.Errors(tiles.Verdict{}), plot.Sweep(automata.SweepResult{}),
		plot.Evolution(evolve.Result{}), plot.Weights(evolve.Result{}), plot.Transfer(evolve.Transfer{}),
		plot.Solved(experiment.Results{}, "nodes"), plot.Boxes(experiment.Results{}, "nodes"),
	} {
		if spec := testenv.Must(output.SpecOf(chart))(t); !strings.Contains(spec, `"subtext":"`) {
			t.Errorf("chart %d: %s", i, spec)
		}
	}
}
