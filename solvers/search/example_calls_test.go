package search_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A walk goes from 0 to its own number, by steps of one or leaps of three.
type walk int

func (walk) Start() int          { return 0 }
func (w walk) Goal() int         { return int(w) }
func (w walk) IsGoal(n int) bool { return n == int(w) }

func (w walk) Successors(n int, add search.Add[int]) {
	if n+1 <= int(w) {
		add("step", n+1, 1)
	}
	if n+3 <= int(w) {
		add("leap", n+3, 2)
	}
}

// A stack of pancakes is sorted by flipping those at its top.
type stack [6]int

func (p stack) Start() stack                                { return p }
func (stack) Goal() stack                                   { return stack{1, 2, 3, 4, 5, 6} }
func (p stack) IsGoal(s stack) bool                         { return s == p.Goal() }
func (p stack) Predecessors(s stack, add search.Add[stack]) { p.Successors(s, add) }

func (stack) Successors(s stack, add search.Add[stack]) {
	for n := 2; n <= len(s); n++ {
		flipped := s
		slices.Reverse(flipped[:n])
		add(fmt.Sprint(n), flipped, 1)
	}
}

// A run is a value: each step returns a new one, and leaves the old one as it was.
func ExampleBegin() {
	run, _ := search.Begin(walk(7), search.Options[int]{Algorithm: search.UniformCost})
	later, _ := run.Advance(context.Background(), 3)
	done, _ := later.Finish(context.Background())
	fmt.Println(run.Expanded, later.Expanded, done.Cost)
	// Output: 0 3 5
}

// In a notebook, show the run to replay the search.
func ExampleWatch() {
	run, _ := search.Watch(context.Background(), walk(7), search.Options[int]{Algorithm: search.UniformCost})
	fmt.Println(run.Status, run.Cost)
	// Output: solved 5
}

// In a notebook, show the standings to replay the searches side by side.
func ExampleRace() {
	standings, _ := search.Race(walk(7), search.BreadthFirst, search.UniformCost)
	fmt.Println(standings)
}

func ExampleCompare() {
	comparison, _ := search.Compare(context.Background(), []walk{7, 8, 9},
		search.Options[int]{Algorithm: search.UniformCost},
		search.Options[int]{Algorithm: search.IDAStar})
	fmt.Println(comparison)
}

// A leap covers three for the price of two, so the distance that is left overestimates.
func ExampleCheck() {
	left := search.Heuristic[int]{Name: "left", Estimate: func(n int) int { return 7 - n }}
	verdict, _ := search.Check(context.Background(), left, walk(7), search.CheckOptions[int]{})
	fmt.Println(verdict.Sound())
	// Output: false
}

// This is A*, in the form that any algorithm of your own takes.
func ExampleCustom() {
	mine := search.Custom("My A*", func(space *search.Space) *search.Node {
		frontier := search.NewQueue((*search.Node).F)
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
	result, _ := search.Solve(context.Background(), walk(7), search.Options[int]{Algorithm: mine})
	fmt.Println(result.Cost, result.Optimal)
	// Output: 5 true
}

// A larger weight trusts the heuristic more, and the solution may cost up to that many times the least.
func ExampleWeightedAStar() {
	half := search.Heuristic[int]{Name: "half", Admissible: true, Estimate: func(n int) int { return (30 - n) / 2 }}
	for _, weight := range []float64{1, 3} {
		result, _ := search.Solve(context.Background(), walk(30), search.Options[int]{Algorithm: search.WeightedAStar(weight), Heuristic: half})
		fmt.Println(result.Cost, result.Expanded)
	}
	// Output:
	// 20 27
	// 20 10
}

func ExampleBeam() {
	left := search.Heuristic[int]{Name: "left", Estimate: func(n int) int { return 30 - n }}
	result, _ := search.Solve(context.Background(), walk(30), search.Options[int]{Algorithm: search.Beam(2), Heuristic: left})
	fmt.Println(result.Cost, result.Optimal)
	// Output: 20 false
}

// A limit is not an error: the status says how the search ended.
func ExampleLimits() {
	result, err := search.Solve(context.Background(), walk(1000), search.Options[int]{Limits: search.Limits{Nodes: 100}})
	fmt.Println(result.Status, err)
	// Output: limit <nil>
}

// The database holds the exact costs of an easier puzzle, in which the pancakes from 4 up look alike.
func ExampleAbstract() {
	ends := search.Abstract("small pancakes", stack{3, 1, 5, 4, 2, 6}, func(s stack) stack {
		for i := range s {
			s[i] = min(s[i], 4)
		}
		return s
	})
	lookups := search.Heuristic[stack]{Estimator: ends, Admissible: true}
	result, _ := search.Solve(context.Background(), stack{3, 1, 5, 4, 2, 6}, search.Options[stack]{Heuristic: lookups})
	fmt.Println(result.Cost)
}
