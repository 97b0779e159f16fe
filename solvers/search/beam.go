package search

// beam expands a whole layer at a time, and keeps only the best of the next.
func (w *watch[State]) beam() []State {
	tree, dropped := w.plant(w.problem.Start(), w.problem.Successors), false
	for len(tree.frontier) > 0 {
		var layer []waiting
		for _, _, ok := tree.next(); ok; _, _, ok = tree.next() {
			if first := tree.frontier.pop(); len(layer) < w.algorithm.width {
				layer = append(layer, first)
			} else {
				dropped = true
				w.trace.cutOff(tree.traced(first.id))
				delete(tree.reached, tree.at(first.id).state) // a later layer may have room for it
			}
		}
		for i, kept := range layer {
			if !w.reach(layer[0].f) {
				return nil
			}
			if w.problem.IsGoal(tree.at(kept.id).state) {
				return tree.pathTo(kept.id)
			}
			if !tree.expand(kept.id, nil) {
				tree.held = layer[i:]
				return nil
			}
		}
	}
	if dropped {
		w.stop(Limit, "Every path in the beam came to a dead end. A wider beam may find a solution.")
	} else {
		w.exhausted()
	}
	return nil
}
