package permute_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/permute"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func ExamplePancakes() {
	fmt.Println(permute.Pancakes(4).Moves(), permute.Pancakes(4).Positions())
	// Output: [f2 f3 f4] 24
}

func ExampleTopSpin() {
	fmt.Println(permute.TopSpin(8, 4).Positions())
	// Output: 5040
}

// Six times these four turns change nothing.
func ExamplePosition_Move() {
	position, _ := permute.Cube3.Solved().Move(strings.Repeat("R U R' U' ", 6))
	fmt.Println(position.IsGoal())
	// Output: true
}

func ExamplePosition_Replay() {
	fmt.Println(permute.Pancakes(4).Solved().Replay("f2 f4")) // in a notebook, nb.Show gives a player
	// Output: From 1 2 3 4: f2 f4
}

func ExamplePuzzle_Scrambled() {
	result, _ := permute.Solve(context.Background(), permute.Pancakes(7).Scrambled(3, 1), permute.Options{})
	fmt.Println(result.Length() <= 3)
	// Output: true
}

func ExampleSolveAll() {
	results, _ := permute.SolveAll(context.Background(), permute.Pancakes(7).Sample(3, 1), permute.Options{})
	for _, result := range results {
		fmt.Println(result.Length(), result.Optimal)
	}
	// Output:
	// 6 true
	// 6 true
	// 6 true
}

func ExampleCompare() {
	comparison, _ := permute.Compare(context.Background(), permute.Pancakes(6).Sample(5, 1),
		permute.Options{Algorithm: search.AStar},
		permute.Options{Algorithm: search.Greedy})
	fmt.Println(comparison)
}

// No stack of six pancakes needs more than seven flips.
func ExampleTakeCensus() {
	census, _ := permute.TakeCensus(context.Background(), permute.Pancakes(6))
	fmt.Println(census.Total(), census.Farthest())
	// Output: 720 7
}

// The databases may take a megabyte.
func ExampleDatabases() {
	result, _ := permute.Solve(context.Background(), permute.TopSpin(8, 4).Random(1), permute.Options{Heuristic: permute.Databases(1)})
	fmt.Println(result.Length(), result.Optimal)
	// Output: 6 true
}
