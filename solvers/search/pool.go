package search

import (
	"container/list"
	"runtime"
	"slices"
)

// A pool stands for the frontier of an algorithm that keeps it out of sight, in a slice or a heap of its own.
// It holds the cheapest node of each state that was generated and not expanded, in the order that they came.
type pool struct {
	nodes   list.List
	entries map[StateID]*list.Element // nil for a state that was expanded
}

// An evidence is what tells a depth-first search from one with a pool, while it still follows a path.
type evidence struct {
	callDepth    int             // of the first expansion
	recurses     bool            // the second was made from deeper in the program's stack
	births       map[StateID]int // how many recorded nodes each state has
	keepsRepeats bool            // it has expanded a node that was not the first for its state
	firstborn    map[StateID]*Node
}

// observe notes whether a node that is expanded is a repeat, and how deep in the program's stack the first two expansions are made.
func (t *trace) observe(n *Node) {
	if t.isDroppedRepeat(n) {
		t.evidence.keepsRepeats = true
		t.unsettle(0)
	}
	if t.expansions > 2 {
		return
	}
	depth := runtime.Callers(0, make([]uintptr, 100))
	if t.expansions == 1 {
		t.evidence.callDepth = depth
	}
	t.evidence.recurses = depth > t.evidence.callDepth
}

// isPlainLoop reports whether the search has shown neither recursion nor a bound.
func (t *trace) isPlainLoop() bool {
	return !t.evidence.recurses && !t.passes && t.space.best.nodes == nil
}

// isDroppedRepeat reports whether a child is taken never to have entered the frontier.
// A plain loop is taken to keep only the first node for each state, until it expands another.
func (t *trace) isDroppedRepeat(n *Node) bool {
	first := t.evidence.firstborn[n.State]
	return first != nil && first != n && t.isPlainLoop() && !t.evidence.keepsRepeats
}

// putsAside reports whether a search that backs up from some levels will return to their children, as a breadth-first
// one does. A search that recurses, or has a bound, is taken to cut them off. A plain loop leaves behind only repeats.
func (t *trace) putsAside(levels []level) bool {
	if len(levels) == 0 || t.full || !t.isPlainLoop() {
		return false
	}
	isOnlyWay := func(n *Node) bool { return t.evidence.births[n.State] == 1 }
	return slices.ContainsFunc(levels, func(l level) bool { return slices.ContainsFunc(l.untried(), isOnlyWay) })
}

// beginPool is called when a search without a queue turns out not to be depth first.
func (t *trace) beginPool() {
	t.keepLevels(0)
	t.pool, t.pooled = &pool{entries: map[StateID]*list.Element{}}, true
	for _, live := range t.live {
		if live.node.expanded {
			t.pool.entries[live.node.State] = nil
		}
	}
	for _, live := range t.live {
		t.addToPool(live.node)
	}
}

func (t *trace) addToPool(n *Node) {
	if entry, known := t.pool.entries[n.State]; known {
		if entry == nil || !t.space.cheaper(n.G, entry.Value.(*Node).G) {
			return
		}
		t.takeFromPool(n)
	}
	t.pool.entries[n.State] = t.pool.nodes.PushBack(n)
	t.hold(n)
}

// takeFromPool takes out the node that waits for another's state, if there is one.
func (t *trace) takeFromPool(n *Node) {
	if entry := t.pool.entries[n.State]; entry != nil {
		held := t.pool.nodes.Remove(entry).(*Node)
		t.release(held)
		if held != n {
			t.outdo(held)
		}
	}
	t.pool.entries[n.State] = nil
}

// endPool empties the pool, as when a new pass begins.
func (t *trace) endPool() {
	if t.pool == nil {
		return
	}
	for entry := t.pool.nodes.Front(); entry != nil; entry = entry.Next() {
		t.release(entry.Value.(*Node))
	}
	t.pool = &pool{entries: map[StateID]*list.Element{}}
}

// appendTo adds the first nodes of the pool to a list, until that has so many. A nil pool has none.
func (p *pool) appendTo(nodes []*Node, most int) []*Node {
	if p == nil {
		return nodes
	}
	for entry := p.nodes.Front(); entry != nil && len(nodes) < most; entry = entry.Next() {
		nodes = append(nodes, entry.Value.(*Node))
	}
	return nodes
}
