package experiment_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/puzzlelab/puzzlelab/solvers/experiment"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func Example() {
	folder, err := os.MkdirTemp("", "experiments")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	study := experiment.Tiles{
		Name:           "eight",
		Folder:         folder,
		Instances:      tiles.Eight.Sample(21, 1),
		Configurations: []tiles.Options{{Heuristic: tiles.Misplaced}, {Heuristic: tiles.Manhattan}},
		Limits:         search.Limits{Nodes: 10_000},
	}
	results, err := study.Run(context.Background())
	if err != nil {
		fmt.Println(err)
	}
	for _, row := range results.Summary("nodes").Rows {
		fmt.Printf("%s solved %d of %d, with a median of %v nodes\n", row.Configuration, row.Solved, row.Runs, row.Median.Value)
	}
	// Output:
	// Misplaced tiles solved 1 of 21, with a median of +Inf nodes
	// Manhattan solved 19 of 21, with a median of 1339 nodes
}

// Misplaced tiles gave up on the third board, so its total is only a bound, and so is the speed-up over it.
func ExampleResults_Summary() {
	run := func(board, heuristic string, status search.Status, nodes float64) experiment.Run {
		return experiment.Run{Instance: board, Configuration: heuristic, Status: status, Measures: []experiment.Measure{{Name: "nodes", Value: nodes}}}
	}
	results := experiment.Results{
		run("1", "Misplaced", search.Solved, 900), run("1", "Manhattan", search.Solved, 40),
		run("2", "Misplaced", search.Solved, 4100), run("2", "Manhattan", search.Solved, 160),
		run("3", "Misplaced", search.Limit, 10_000), run("3", "Manhattan", search.Solved, 300),
	}
	total, speedup := experiment.Total("nodes"), experiment.Speedup("nodes", "Misplaced")
	summary := results.Summary(total, speedup)
	fmt.Println(summary.Get("Misplaced", total), summary.Get("Manhattan", total).Value, summary.Get("Manhattan", speedup))
	// Output: ≥ 15,000 500 ≥ 30
}
