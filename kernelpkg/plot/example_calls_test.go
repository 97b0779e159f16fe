package plot_test

import (
	"math"

	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/kernelpkg/plot"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
	"github.com/puzzlelab/puzzlelab/solvers/experiment"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
	"github.com/puzzlelab/puzzlelab/solvers/permute"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

var study = experiment.Tiles{
	Name:           "eight",
	Instances:      tiles.Eight.Sample(20, 1),
	Configurations: []tiles.Options{{Heuristic: tiles.Misplaced}, {Heuristic: tiles.Manhattan}},
}

func ExampleConvergence() {
	result := nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Random(1), tiles.Options{Heuristic: tiles.Manhattan}))
	nb.Show(plot.Convergence(result))
	// Output: Chart: Convergence
}

func ExampleAccuracy() {
	result := nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Random(1), tiles.Options{Heuristic: tiles.Manhattan}))
	nb.Show(plot.Accuracy(result))
	// Output: Chart: Heuristic accuracy
}

func ExampleGrowth() {
	results := nb.Must(tiles.SolveAll(nb.Context(), tiles.Eight.Sample(10, 1), tiles.Options{Heuristic: tiles.Manhattan}))
	nb.Show(plot.Growth(results))
	// Output: Chart: How the work grows
}

func ExampleAnytime() {
	result := nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Random(1), tiles.Options{Heuristic: tiles.Manhattan, Algorithm: search.ARAStar(5, 1)}))
	nb.Show(plot.Anytime(result))
	// Output: Chart: Cost against work
}

func ExampleQuality() {
	var results tiles.Results
	for _, weight := range []float64{1, 2, 5} {
		options := tiles.Options{Heuristic: tiles.Manhattan, Algorithm: search.WeightedAStar(weight)}
		results = append(results, nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Random(1), options)))
	}
	nb.Show(plot.Quality(results))
	// Output: Chart: What a weight costs
}

func ExampleCurves() {
	doubling := plot.Curve{Name: "2^n"}
	for n := range 10 {
		doubling.Add(float64(n), math.Pow(2, float64(n)))
	}
	nb.Show(plot.Curves(plot.Axes{Title: "Doubling", X: "n", Y: "states", LogY: true}, doubling))
	// Output: Chart: Doubling
}

func ExampleHeat() {
	small := nb.Must(tiles.NewPuzzle(3, 2, tiles.BlankLast))
	verdict := nb.Must(tiles.Check(nb.Context(), tiles.Manhattan, small, tiles.CheckOptions{}))
	nb.Show(plot.Heat(verdict))
	// Output: Chart: Estimate against truth: Manhattan
}

func ExampleErrors() {
	small := nb.Must(tiles.NewPuzzle(3, 2, tiles.BlankLast))
	verdict := nb.Must(tiles.Check(nb.Context(), tiles.Manhattan, small, tiles.CheckOptions{}))
	nb.Show(plot.Errors(verdict))
	// Output: Chart: How far h falls short
}

func ExampleDistribution() {
	tables := nb.Must(tiles.Database(4, 4).Tables(nb.Context(), tiles.Eight))
	nb.Show(plot.Distribution(tables))
}

func ExamplePrediction() {
	prediction := nb.Must(tiles.Predict(nb.Context(), tiles.Manhattan, tiles.Eight))
	results := nb.Must(tiles.SolveAll(nb.Context(), tiles.Eight.Sample(20, 1), tiles.Options{Heuristic: tiles.Manhattan}))
	nb.Show(plot.Prediction(prediction.Beside(results)))
}

func ExampleCensus() {
	nb.Show(plot.Census(nb.Must(permute.TakeCensus(nb.Context(), permute.Pancakes(6)))))
	// Output: Chart: Positions by distance
}

func ExamplePopulation() {
	glider := automata.MustParse(".O.\n..O\nOOO")
	nb.Show(plot.Population(nb.Must(automata.RunTo(nb.Context(), glider, 100, automata.Options{}))))
}

func ExampleSweep() {
	nb.Show(plot.Sweep(nb.Must(automata.Sweep(nb.Context(), automata.SweepOptions{}))))
}

func ExampleScore() {
	game := nb.Must(hex.Generate(hex.Recipe{Length: 10})).Start(0)
	nb.Show(plot.Score(nb.Must(hex.Play(nb.Context(), game, hex.Options{Player: hex.Greedy(hex.DefaultWeights())}))))
	// Output: Chart: Score, by part
}

func ExampleEvolution() {
	hill := func(w []float64) float64 { return -math.Hypot(w[0]-0.5, w[1]) }
	nb.Show(plot.Evolution(nb.Must(evolve.Run(nb.Context(), hill, evolve.Options{Names: []string{"x", "y"}}))))
	// Output: Chart: Evolution
}

func ExampleWeights() {
	hill := func(w []float64) float64 { return -math.Hypot(w[0]-0.5, w[1]) }
	nb.Show(plot.Weights(nb.Must(evolve.Run(nb.Context(), hill, evolve.Options{Names: []string{"x", "y"}}))))
	// Output: Chart: How the weights move
}

func ExampleTransfer() {
	near := func(w []float64) float64 { return -math.Abs(w[0] - 0.5) }
	far := func(w []float64) float64 { return -math.Abs(w[0] - 2) }
	run := nb.Must(evolve.Run(nb.Context(), near, evolve.Options{Names: []string{"x"}}))
	tests := []evolve.Test{{Name: "near", Fitness: near}, {Name: "far", Fitness: far}}
	nb.Show(plot.Transfer(nb.Must(evolve.Try(nb.Context(), tests, run))))
	// Output: Chart: Weights on other tests
}

func ExampleSolved() {
	nb.Show(plot.Solved(nb.Must(study.Run(nb.Context())), "nodes"))
}

func ExampleBoxes() {
	nb.Show(plot.Boxes(nb.Must(study.Run(nb.Context())), "nodes"))
}

func ExampleVersus() {
	nb.Show(plot.Versus(nb.Must(study.Run(nb.Context())), "nodes", "Misplaced tiles", "Manhattan"))
}

func ExampleScaling() {
	nb.Show(plot.Scaling(nb.Must(study.Run(nb.Context())), "moves", "nodes"))
}
