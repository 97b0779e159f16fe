package evolve_test

import (
	"context"
	"fmt"
	"math"

	"github.com/puzzlelab/puzzlelab/solvers/evolve"
)

func ExampleRun() {
	hill := func(w []float64) float64 { return -math.Abs(w[0] - 0.5) }
	run, _ := evolve.Run(context.Background(), hill, evolve.Options{Names: []string{"x"}})
	fmt.Printf("%.1f\n", run.Best.Weights)
	// Output: [0.5]
}

func ExampleCMAES() {
	hill := func(w []float64) float64 { return -math.Hypot(w[0]-0.5, w[1]+0.2) }
	run, _ := evolve.CMAES(context.Background(), hill, evolve.Options{Names: []string{"x", "y"}})
	fmt.Printf("%.1f\n", run.Best.Weights)
	// Output: [0.5 -0.2]
}

// The first generation is random, and each step breeds one more.
func ExampleBegin() {
	hill := func(w []float64) float64 { return -math.Abs(w[0] - 0.5) }
	first, _ := evolve.Begin(context.Background(), hill, evolve.Options{Names: []string{"x"}})
	second, _ := first.Step(context.Background(), hill)
	fmt.Println(len(first.Generations), len(second.Generations))
	// Output: 1 2
}

// Weights that were evolved for one task are tried on another.
func ExampleTry() {
	near := func(w []float64) float64 { return -math.Abs(w[0] - 0.5) }
	far := func(w []float64) float64 { return -math.Abs(w[0] - 2) }
	run, _ := evolve.Run(context.Background(), near, evolve.Options{Names: []string{"x"}, Name: "evolved for near"})
	transfer, _ := evolve.Try(context.Background(), []evolve.Test{{Name: "near", Fitness: near}, {Name: "far", Fitness: far}}, run)
	fmt.Println(transfer)
}
