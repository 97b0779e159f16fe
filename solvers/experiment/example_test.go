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
