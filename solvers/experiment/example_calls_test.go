package experiment_test

import (
	"context"
	"fmt"
	"math"
	"os"

	"github.com/puzzlelab/puzzlelab/solvers/experiment"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Any function can be the solver. The runs are stored, so a second call does only those that are missing.
func ExampleExperiment_Run() {
	folder, _ := os.MkdirTemp("", "experiments")
	defer os.RemoveAll(folder)
	powers := experiment.Experiment[int, int]{
		Name:           "powers",
		Version:        "1", // change it when Solve changes
		Folder:         folder,
		Instances:      []int{2, 3},
		Configurations: []int{2, 10},
		Solve: func(_ context.Context, t experiment.Trial[int, int]) (experiment.Outcome, error) {
			power := math.Pow(float64(t.Instance), float64(t.Configuration))
			return experiment.Outcome{Measures: experiment.Measures{"power": power}}, nil
		},
	}
	results, err := powers.Run(context.Background())
	fmt.Println(results.Of("10").Values("power"), err)
	// Output: [1024 59049] <nil>
}

// It reads stored runs without the experiment that made them.
func ExampleLoad() {
	results, err := experiment.Load("experiments/eight")
	fmt.Println(len(results), err)
}

func ExampleResults_Where() {
	results, _ := experiment.Load("experiments/eight")
	hard := results.Where(func(run experiment.Run) bool { return run.Get("nodes") > 1000 })
	fmt.Println(len(hard))
}

func ExampleResults_SaveCSV() {
	results, _ := experiment.Load("experiments/eight")
	fmt.Println(results.SaveCSV("eight.csv"))
}

// The instances are problems, and the configurations are ways to search them.
func ExampleSearches() {
	folder, _ := os.MkdirTemp("", "experiments")
	defer os.RemoveAll(folder)
	trips := experiment.Search[route.GraphProblem]{
		Name:      "trips",
		Folder:    folder,
		Instances: []route.GraphProblem{route.Romania().Between("Arad", "Bucharest")},
		Configurations: experiment.Searches[route.GraphProblem](
			search.Options[string]{Algorithm: search.BreadthFirst},
			search.Options[string]{Algorithm: search.UniformCost}),
	}
	results, err := trips.Run(context.Background())
	fmt.Println(results.Values("cost"), err)
	// Output: [450 418] <nil>
}
