package search_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A target is a number to reach from 1, by adding one or doubling.
type target int

func (target) Start() int          { return 1 }
func (t target) IsGoal(n int) bool { return n == int(t) }
func (t target) Successors(n int, add search.Add[int]) {
	if n < int(t) {
		add("+1", n+1, 1)
		add("×2", 2*n, 2)
	}
}

func ExampleSolve() {
	result, err := search.Solve(context.Background(), target(25), search.Options[int]{Algorithm: search.UniformCost})
	fmt.Println(result.Actions, result.Cost, result.Optimal, err)
	// Output: [+1 +1 ×2 ×2 ×2 +1] 9 true <nil>
}
