package search

import "slices"

// frontier returns the first so many nodes that wait, in order.
func (t *trace) frontier(most int) []*Node {
	most = min(most, t.waiting)
	nodes := make([]*Node, 0, most)
	if t.next != nil {
		nodes = append(nodes, t.next)
	}
	for _, l := range slices.Backward(t.levels) {
		if len(nodes) >= most {
			break
		}
		for _, n := range l.listed {
			if n != t.next {
				nodes = append(nodes, n)
			}
		}
	}
	nodes = t.pool.appendTo(nodes, most)
	sides := t.queuedNodes(most)
	for len(nodes) < most && len(sides[0])+len(sides[1]) > 0 {
		side := 0
		if len(sides[0]) == 0 || len(sides[1]) > 0 && t.f(sides[1][0]) < t.f(sides[0][0]) {
			side = 1
		}
		nodes = append(nodes, sides[side][0])
		sides[side] = sides[side][1:]
	}
	return nodes[:min(len(nodes), most)]
}

// queuedNodes returns the first so many nodes of each queue, for the search from each end.
func (t *trace) queuedNodes(most int) (sides [2][]*Node) {
	listed := map[*Node]bool{}
	for _, q := range slices.Backward(t.queues) {
		seen := 0
		for n := range q.All() {
			if seen == most {
				break
			}
			seen++
			if n == t.next || listed[n] {
				continue
			}
			if n.extra.holds > 1 {
				listed[n] = true
			}
			sides[n.tree.side()] = append(sides[n.tree.side()], n)
		}
	}
	return sides
}

// A level is an expansion on the path of a depth-first search. The frontier of such
// a search is the children that are not yet tried along its path, deepest first.
type level struct {
	node     *Node
	open     *expansion // nil once the algorithm has left its loop over the children
	children []*Node    // generated so far
	ahead    []*Node    // stand-ins for the children that the loop has yet to generate, by action; nil for a repeat
	listed   []*Node    // that it holds in the frontier
}

// untried returns the children that the search has yet to go down to.
func (l *level) untried() (nodes []*Node) {
	candidates := l.children
	if e := l.open; e != nil {
		if l.ahead == nil {
			l.lookAhead()
		}
		candidates = l.ahead[e.tried:]
	}
	for _, n := range candidates {
		if n != nil && !n.expanded {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (l *level) lookAhead() {
	e := l.open
	l.ahead = make([]*Node, len(e.costs))
	for i := e.tried; i < len(e.costs); i++ {
		if child := e.listing.neighbor(i); !e.repeats(child) {
			e.complete(child, i)
			l.ahead[i] = child
		}
	}
}

// foreseen returns the stand-in for the child that was just generated, or nil.
func (l *level) foreseen() *Node {
	if l.ahead == nil || l.open == nil {
		return nil
	}
	return l.ahead[l.open.tried-1]
}

// close ends the loop over the children. Visited says whether the search went down from within it.
func (l *level) close(visited bool) {
	switch e := l.open; {
	case e == nil:
	case !e.finished: // it left at one child, and never came to those after it
		l.children = l.children[max(len(l.children)-1, 0):]
		l.children = append(l.children, l.ahead[min(e.tried, len(l.ahead)):]...)
	case visited:
		l.children = nil
	}
	l.open, l.ahead = nil, nil
}

// levelOf returns the index of a node's level, or -1 if it is not on the path.
func (t *trace) levelOf(n *Node) int {
	if len(t.levels) == 0 {
		return -1
	}
	if i := n.Depth - t.levels[0].node.Depth; i >= 0 && i < len(t.levels) && t.levels[i].node == n {
		return i
	}
	return -1
}

// backUpTo shortens the path so that it ends at a node, which is nil before a root.
func (t *trace) backUpTo(n *Node) {
	kept := len(t.levels)
	for kept > 0 && t.levels[kept-1].node != n {
		kept--
	}
	if kept == 0 && n != nil && n.expanded || kept > 0 && t.putsAside(t.levels[kept:]) {
		t.beginPool()
		return
	}
	t.keepLevels(kept)
}

func (t *trace) keepLevels(kept int) {
	for _, l := range t.levels[kept:] {
		for _, n := range l.listed {
			t.release(n)
		}
	}
	t.levels = t.levels[:kept]
	t.unsettle(kept)
}

// unsettle notes that a level, and those below it, must be listed again.
func (t *trace) unsettle(level int) { t.settled = max(min(t.settled, level), 0) }

// listUntried brings up to date what the levels hold.
func (t *trace) listUntried() {
	if t.space.exhausted && !t.queued {
		t.keepLevels(0)
		t.endPool()
		t.expect(nil)
	}
	for ; t.settled < len(t.levels); t.settled++ {
		l := &t.levels[t.settled]
		for _, n := range l.listed {
			t.release(n)
		}
		l.listed = slices.DeleteFunc(slices.Clone(l.untried()), t.isDroppedRepeat)
		for _, n := range l.listed {
			t.hold(n)
		}
	}
}
