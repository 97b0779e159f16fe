package search

import "slices"

// bidirectional grows a uniform-cost search from each end, always the one that has
// got less far. The first meeting need not be the cheapest: it goes on until the two
// frontiers' least costs add up to the best meeting's.
func (w *watch[State]) bidirectional() []State {
	problem := w.problem.(Reversible[State])
	forward, backward := w.plant(problem.Start(), problem.Successors), w.plant(problem.Goal(), problem.Predecessors)
	best, meeting := -1, problem.Start()
	meet := func(state State) {
		ahead, reachedAhead := forward.reached[state]
		behind, reachedBehind := backward.reached[state]
		if reachedAhead && reachedBehind {
			if cost := forward.at(ahead).g + backward.at(behind).g; best < 0 || cost < best {
				best, meeting = cost, state
			}
		}
	}
	meet(problem.Start())
	for {
		id, gAhead, okAhead := forward.next()
		idBehind, gBehind, okBehind := backward.next()
		if !okAhead || !okBehind || best >= 0 && int(gAhead+gBehind) >= best {
			break
		}
		if w.prove(int(gAhead + gBehind)); !w.reach(gAhead + gBehind) {
			return nil
		}
		side := forward
		if gBehind < gAhead {
			side, id = backward, idBehind
		}
		if !side.expand(id, func(child nodeID) { meet(side.at(child).state) }) {
			return nil
		}
	}
	if best < 0 {
		w.exhausted()
		return nil
	}
	w.prove(best)
	rest := backward.pathTo(backward.reached[meeting])
	slices.Reverse(rest)
	return append(forward.pathTo(forward.reached[meeting]), rest[1:]...)
}
