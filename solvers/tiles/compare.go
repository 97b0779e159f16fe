package tiles

import (
	"context"
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A Comparison is several searches of the same boards. It shows as a table with a
// row for each search, and the charts take it whole.
type Comparison struct {
	Results     // of the first search on every board, then of the second, and so on
	Boards  int // for each search
}

// Compare solves every board in each of several ways.
func Compare(ctx context.Context, boards []Board, searches ...Options) (Comparison, error) {
	comparison := Comparison{Boards: len(boards)}
	for _, options := range searches {
		results, err := SolveAll(ctx, boards, options)
		if err != nil {
			return Comparison{}, err
		}
		comparison.Results = append(comparison.Results, results...)
	}
	return comparison, nil
}

// Look returns what nb.Show draws. Moves and b* are means over the boards that a search solved, and nodes over all.
func (c Comparison) Look() any {
	table := display.Table{Columns: []string{"search", "solved", "proven optimal", "mean moves", "mean generated", "mean expanded", "mean b*"}}
	for results := range slices.Chunk(c.Results, max(c.Boards, 1)) {
		var solved, optimal, moves, branching, withSteps float64
		var work search.Counts
		name := results[0].Name()
		for _, r := range results {
			if work = work.Plus(r.Counts); r.Status == search.Solved {
				name, solved, moves = r.Name(), solved+1, moves+float64(r.Cost)
			}
			if r.Optimal {
				optimal++
			}
			if b := r.BranchingFactor(); !math.IsNaN(b) {
				branching, withSteps = branching+b, withSteps+1
			}
		}
		boards := float64(len(results))
		table.Rows = append(table.Rows, []any{name, solved, optimal, moves / solved, float64(work.Generated) / boards, float64(work.Expanded) / boards, math.Round(1000*branching/withSteps) / 1000})
	}
	table.Caption = words.Count(c.Boards, "board") + ". Click a heading to sort."
	return table
}
