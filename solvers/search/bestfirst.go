package search

import "math"

// bestFirst always expands the frontier's node with the lowest f. With the right
// f it is breadth-first, depth-first, uniform-cost, greedy, A* or weighted A*.
func (w *watch[State]) bestFirst() []State {
	tree := w.plant(w.problem.Start(), w.problem.Successors)
	for {
		id, f, ok := tree.next()
		if !ok {
			w.exhausted()
			return nil
		}
		if !w.reach(f) {
			return nil
		}
		w.proveFrom(f)
		if w.problem.IsGoal(tree.at(id).state) {
			return tree.pathTo(id)
		}
		if !tree.expand(id, nil) {
			return nil
		}
	}
}

// expand generates a node's children, and puts in the frontier each that is the
// best way yet to its state. It reports false if the search must stop.
func (t *tree[State]) expand(id nodeID, added func(nodeID)) bool {
	w, parent := t.watch, *t.at(id)
	if !w.expanding(t.traced(id)) {
		return false
	}
	if len(t.frontier) > 0 && t.frontier[0].id == id { // a beam has already taken it out
		t.frontier.pop()
	}
	for _, step := range w.list(t.neighbors, parent.state, 0) {
		if !w.generating() {
			return false
		}
		g := parent.g + step.cost
		// A cheaper way to a state reopens it. That keeps A* optimal with an inconsistent heuristic.
		if known, seen := t.reached[step.state]; seen && (w.algorithm.cost == 0 || g >= t.at(known).g) {
			continue
		}
		child := t.add(node[State]{step.state, g, id, parent.depth + 1})
		if added != nil {
			added(child)
		}
	}
	return true
}

// proveFrom raises the lower bound, given that no node left to expand has a lower f.
func (w *watch[State]) proveFrom(f float64) {
	switch a := w.algorithm; {
	case a.steps > 0: // every action that a shorter path could take has been seen
		w.stats.LowerBound = int(f) * w.cheapest
	case a.cost > 0 && (a.estimate == 0 || w.heuristic.Admissible):
		w.prove(int(math.Ceil(f/max(a.estimate, 1) - 1e-9)))
	}
}
