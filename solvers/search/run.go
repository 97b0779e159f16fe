package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Run is a search that has been taken some way, to be looked at. It never
// changes: Advance and Step search again from the start, and stop a little later.
// That is quick for as many expansions as anyone could look at.
type Run[State comparable] struct {
	Result[State]
	// Frontier has the nodes that wait, the next to be expanded first. For the
	// deepening searches, they are the children not yet tried along the path.
	Frontier Nodes[State]
	// Path leads from the start to the next node to be expanded, or to the goal.
	Path Nodes[State]

	problem Problem[State]
	options Options[State]
	trace   *trace[State]
}

// A Node is a state as a search has reached it.
type Node[State comparable] struct {
	State State
	Depth int
	G, H  int
	F     float64 // what the algorithm orders or bounds by
}

// Nodes show as a table.
type Nodes[State comparable] = []Node[State]

// Begin returns a search that has expanded nothing yet.
func Begin[State comparable](problem Problem[State], options Options[State]) (Run[State], error) {
	return Run[State]{problem: problem, options: options}.rerun(context.Background(), 0, options.Limits.Iterations)
}

// Advance returns the search after so many more expansions, or at its end if that comes first.
func (r Run[State]) Advance(ctx context.Context, expansions int) (Run[State], error) {
	if expansions < 0 {
		return r, fmt.Errorf("cannot advance by %d expansions", expansions)
	}
	return r.rerun(ctx, r.Expanded+int64(expansions), r.options.Limits.Iterations)
}

// Step returns the search at the end of the iteration that it is in, or of the next if it is between two.
func (r Run[State]) Step(ctx context.Context) (Run[State], error) {
	finished := len(r.Iterations)
	if finished > 0 && r.Iterations[finished-1].CutShort {
		finished--
	}
	return r.rerun(ctx, -1, finished+1)
}

// Finish returns the search run to its end.
func (r Run[State]) Finish(ctx context.Context) (Run[State], error) {
	return r.rerun(ctx, -1, r.options.Limits.Iterations)
}

func (r Run[State]) rerun(ctx context.Context, expansions int64, iterations int) (_ Run[State], err error) {
	if r.problem == nil {
		return r, errors.New("the run is empty: get one from Begin")
	}
	options := r.options
	options.Limits.Iterations = iterations
	w := newWatch(ctx, r.problem, options)
	w.trace = &trace[State]{pauseAt: expansions}
	if r.Result, err = w.solve(); err != nil {
		return Run[State]{}, err
	}
	defer CatchFault(&err)
	r.trace, r.Path, r.Frontier = w.trace, w.trace.unwound, w.trace.untried
	slices.Reverse(r.Path)
	for _, tree := range w.trees {
		r.Frontier = append(r.Frontier, tree.waitingNodes()...)
	}
	switch {
	case r.Status == Solved:
		r.Path = nil
		for depth, state := range r.States {
			r.Path = append(r.Path, w.describe(state, depth, r.Cost-r.Along[depth].Remaining))
		}
	case len(w.trees) > 0:
		r.Path = w.pathToNext()
		if w.algorithm.kind == bidirectional {
			slices.SortStableFunc(r.Frontier, func(a, b Node[State]) int { return a.G - b.G })
		}
	case len(r.Path) > 0:
		r.Frontier = slices.Insert(r.Frontier, 0, r.Path[len(r.Path)-1])
	}
	return r, nil
}

func (w *watch[State]) describe(state State, depth, g int) Node[State] {
	h := w.heuristic.Guarded(state)
	return Node[State]{state, depth, g, h, w.algorithm.f(depth, g, h)}
}

func (t *tree[State]) describe(id nodeID) Node[State] {
	n := t.at(id)
	return t.watch.describe(n.state, int(n.depth), n.g)
}

// waitingNodes lists the frontier in order, as far as anyone could read it.
func (t *tree[State]) waitingNodes() (nodes Nodes[State]) {
	const longest = 100_000
	for _, kept := range t.held {
		nodes = append(nodes, t.describe(kept.id))
	}
	for rest := slices.Clone(t.frontier); len(rest) > 0 && len(nodes) < longest; {
		if id := rest.pop().id; t.isCurrent(id) {
			nodes = append(nodes, t.describe(id))
		}
	}
	return nodes
}

func (w *watch[State]) pathToNext() (path Nodes[State]) {
	var nearest *tree[State]
	next, lowest := noNode, 0.0
	for _, t := range w.trees {
		if id, f, ok := t.next(); len(t.held) > 0 {
			nearest, next = t, t.held[0].id
		} else if ok && (nearest == nil || f < lowest) {
			nearest, next, lowest = t, id, f
		}
	}
	for ; next != noNode; next = nearest.at(next).parent {
		path = append(path, nearest.describe(next))
	}
	slices.Reverse(path)
	return path
}
