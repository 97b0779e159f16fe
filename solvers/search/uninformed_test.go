package search_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// The map of Romania brings a heuristic, which an uninformed search does not see.
func ExampleUninformed() {
	cheapestFirst := search.Uninformed("Cheapest first", func(space *search.Space) *search.Node {
		frontier := search.NewQueue(func(n *search.Node) float64 { return n.G + n.H })
		frontier.Push(space.Start())
		for node := range frontier.Drain() {
			if space.IsGoal(node) {
				return node
			}
			for child := range space.Children(node) {
				frontier.Offer(child)
			}
		}
		return nil
	})
	trip := route.Romania().Between("Arad", "Bucharest")
	result, err := search.Solve(context.Background(), trip, search.Options[string]{Algorithm: cheapestFirst})
	fmt.Println(result.Name(), result.Cost, result.Optimal, result.Expanded, err)
	// Output: Cheapest first 418 true 12 <nil>
}
