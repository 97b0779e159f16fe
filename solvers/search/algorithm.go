package search

import (
	"cmp"
	"fmt"
	"math"
)

// An Algorithm is a way to search.
//
// Ties are broken one way. Successors are generated in the problem's order. Of
// frontier nodes with equal f, the one with the lower h goes first, and of those
// the one generated first; but DepthFirst takes the deepest, first child first.
type Algorithm struct {
	name string
	kind kind
	// f = steps*depth + cost*g + estimate*h orders a frontier, or is what a bound limits.
	steps, cost, estimate float64
	width                 int
	parentOnly            bool
}

type kind int

const (
	bestFirst kind = iota
	deepening
	beam
	bidirectional
)

// The algorithms. An optimal one needs an admissible heuristic, if it uses one, but not a consistent one.
var (
	// BreadthFirst expands the shallowest node. It is optimal if all actions cost the same.
	BreadthFirst = Algorithm{name: "Breadth-first", steps: 1}
	// DepthFirst expands the deepest node, and never enters a state twice.
	DepthFirst = Algorithm{name: "Depth-first", steps: -1}
	// UniformCost expands the node with the lowest g. It is optimal.
	UniformCost = Algorithm{name: "Uniform-cost", cost: 1}
	// Greedy expands the node with the lowest h.
	Greedy = Algorithm{name: "Greedy", estimate: 1}
	// AStar expands the node with the lowest g + h. It is optimal.
	AStar = Algorithm{name: "A*", cost: 1, estimate: 1}
	// IterativeDeepening searches depth-first to ever greater depths. It is optimal if all actions cost the same.
	IterativeDeepening = Algorithm{name: "Iterative deepening", kind: deepening, steps: 1}
	// IDAStar searches depth-first under ever greater bounds on g + h, and never to a state on its own path. It is optimal.
	IDAStar = Algorithm{name: "IDA*", kind: deepening, cost: 1, estimate: 1}
	// IDAStarParentOnly only avoids going straight back, as the tuned solver does.
	// That is quicker, but it never proves that a graph with a cycle has no solution.
	IDAStarParentOnly = Algorithm{name: "IDA* checking the parent", kind: deepening, cost: 1, estimate: 1, parentOnly: true}
	// Bidirectional runs uniform-cost searches from both ends of a Reversible problem. It is optimal.
	Bidirectional = Algorithm{name: "Bidirectional", kind: bidirectional, cost: 1}
)

// WeightedAStar expands the node with the lowest g + weight*h. Its solution costs at most weight times the least.
func WeightedAStar(weight float64) Algorithm {
	return Algorithm{name: fmt.Sprintf("Weighted A* (%g)", weight), cost: 1, estimate: weight}
}

// Beam goes a step deeper at a time, and keeps the width nodes with the lowest g + h. It may miss every solution.
func Beam(width int) Algorithm {
	return Algorithm{name: fmt.Sprintf("Beam (%d)", width), kind: beam, cost: 1, estimate: 1, width: width}
}

func (a Algorithm) String() string { return cmp.Or(a, AStar).name }

// Informed reports whether the algorithm uses a heuristic.
func (a Algorithm) Informed() bool { return cmp.Or(a, AStar).estimate != 0 }

func (a Algorithm) f(depth, g, h int) float64 {
	return a.steps*float64(depth) + a.cost*float64(g) + float64(a.estimate*float64(h)) // the conversion keeps arm64 from fusing
}

func (a Algorithm) check() error {
	if a.kind == beam && a.width < 1 || a.cost > 0 && a != UniformCost && a != Bidirectional && !(a.estimate >= 1 && a.estimate <= math.MaxInt32) {
		return fmt.Errorf("%v: a width or a weight must be at least 1", a)
	}
	return nil
}
