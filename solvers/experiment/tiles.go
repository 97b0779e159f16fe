package experiment

import (
	"cmp"
	"context"

	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// Tiles is an experiment with tiles.Solve. Its measures are moves, nodes (generated), expanded,
// bound (the lower one) and cells, and its answer is the solution. A run has one core unless
// its options ask for more, and their limits come before the experiment's.
type Tiles = Experiment[tiles.Board, tiles.Options]

func tilesDomain() domain {
	return domain{ownFile("tiles.go"), solverOf(solveTiles), describeTiles, nil}
}

func solveTiles(ctx context.Context, t Trial[tiles.Board, tiles.Options]) (Outcome, error) {
	options := t.Configuration
	own := options.Limits
	options.Cores, options.Limits = cmp.Or(options.Cores, 1), search.Limits{
		Nodes: cmp.Or(own.Nodes, t.Limits.Nodes), Iterations: cmp.Or(own.Iterations, t.Limits.Iterations),
		Memory: cmp.Or(own.Memory, t.Limits.Memory), Time: cmp.Or(own.Time, t.Limits.Time),
	}
	result, err := tiles.Solve(ctx, t.Instance, options)
	outcome := OutcomeOf(result.Stats)
	outcome.Answer, outcome.Measures["cells"] = result.Moves, float64(t.Instance.Width()*t.Instance.Height())
	if delete(outcome.Measures, "cost"); result.Status == search.Solved {
		outcome.Measures["moves"] = float64(result.Length())
	}
	return outcome, err
}

func describeTiles(options any) (string, needs) {
	o := options.(tiles.Options)
	n := needs{cores: o.Cores, serial: o.Heuristic.Serial(), keepsTime: true}
	how := search.Stats{Algorithm: search.IDAStar.String(), Heuristic: cmp.Or(o.Heuristic, tiles.BestDatabase).String(), Tuned: true}
	if o.Algorithm == (search.Algorithm{}) {
		how.Pruned = o.Prune || o.Heuristic == tiles.Heuristic{}
		return how.Name(), n
	}
	how = search.Stats{Algorithm: o.Algorithm.String()}
	if o.Algorithm.Informed() {
		how.Heuristic = cmp.Or(o.Heuristic, tiles.Manhattan).String()
	}
	n.hungry = true
	return how.Name(), n
}
