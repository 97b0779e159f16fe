package hex_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

func ExampleGenerate() {
	problem, _ := hex.Generate(hex.Recipe{Width: 8, Height: 6, Games: 3})
	fmt.Println(len(problem.Games()), problem.Start(0).Board().Width())
	// Output: 3 8
}

func ExampleLoad() {
	problem, err := hex.Load("problem_0.json")
	fmt.Println(problem, err)
}

func ExamplePlay() {
	problem, _ := hex.Generate(hex.Recipe{Length: 10})
	result, _ := hex.Play(context.Background(), problem.Start(0), hex.Options{Player: hex.Beam(4)})
	fmt.Println(result.Locked(), result.Over())
	// Output: 10 true
}

func ExamplePlayAll() {
	problem, _ := hex.Generate(hex.Recipe{Length: 10, Games: 2})
	results, _ := hex.PlayAll(context.Background(), problem.Games(), hex.Options{Player: hex.Greedy(hex.DefaultWeights())})
	for _, result := range results {
		fmt.Println(result.Seed(), result.Locked())
	}
	// Output:
	// 0 10
	// 1 10
}

// This ranks the places where the unit can lock by their depth alone.
func ExampleGame_Rank() {
	game := hex.MustParse(". . .\n . . .\n# . #\n\n@").Start(0)
	ranking, _ := game.Rank(hex.Weights{hex.Depth})
	fmt.Println(ranking.Best())
	// Output:
	// . . .
	//  . . .
	// # @ #
}

func ExampleCustom() {
	clears := hex.Custom("Clears", func(p hex.Placement) float64 { return float64(p.Lines()) })
	ranking, _ := hex.MustParse(". . .\n . . .\n# . #\n\n@").Start(0).Rank(hex.Weights{clears})
	fmt.Println(ranking.Best().Lines())
	// Output: 1
}

// A solution is all that it takes to play a game again.
func ExampleProblem_Replay() {
	problem, _ := hex.Generate(hex.Recipe{Length: 10})
	result, _ := hex.Play(context.Background(), problem.Start(0), hex.Options{Player: hex.Greedy(hex.DefaultWeights())})
	again, err := problem.Replay(result.Solution())
	fmt.Println(again.Score() == result.Score(), err)
	// Output: true <nil>
}

// The fitness of some weights is the score of a greedy player that has them.
func ExampleWeights_Fitness() {
	problem, _ := hex.Generate(hex.Recipe{Length: 30})
	fitness := hex.Weights{hex.Depth, hex.Holes}.Fitness(problem.Games()...)
	fmt.Println(fitness([]float64{1, -1}) > fitness([]float64{-1, 1}))
	// Output: true
}
