package search

import "slices"

// A nodeID is a node's place in the order of generation.
type nodeID int32

const noNode nodeID = -1

// A node is one way to reach a state.
type node[State comparable] struct {
	state  State
	g      int
	parent nodeID
	depth  int32
}

// A tree is all that a search remembers: its nodes, the best one for each state, and those yet to be expanded.
type tree[State comparable] struct {
	watch     *watch[State]
	neighbors func(State, Add[State])
	pages     []*[pageSize]node[State] // growing one slice would need room for two copies
	size      nodeID
	reached   map[State]nodeID
	frontier  frontier
	held      []waiting // the rest of a beam's layer, when it stopped
	traceIDs  []int     // of each node, if the search is being recorded
}

const pageSize = 512

func (w *watch[State]) plant(root State, neighbors func(State, Add[State])) *tree[State] {
	t := &tree[State]{watch: w, neighbors: neighbors, reached: map[State]nodeID{}}
	w.trees = append(w.trees, t)
	t.add(node[State]{state: root, parent: noNode})
	return t
}

func (t *tree[State]) at(id nodeID) *node[State] { return &t.pages[id/pageSize][id%pageSize] }

func (t *tree[State]) add(n node[State]) nodeID {
	w, id := t.watch, t.size
	if t.size++; id%pageSize == 0 {
		t.pages = append(t.pages, new([pageSize]node[State]))
	}
	*t.at(id), t.reached[n.state] = n, id
	h := w.heuristic.Guarded(n.state)
	t.frontier.push(waiting{w.algorithm.f(int(n.depth), n.g, h), float32(h), id})
	if w.trace != nil {
		t.traceIDs = append(t.traceIDs, w.trace.add(n.state, t.traced(n.parent), int(n.depth), n.g, h))
	}
	return id
}

func (t *tree[State]) traced(id nodeID) int {
	if id == noNode || int(id) >= len(t.traceIDs) {
		return -1
	}
	return t.traceIDs[id]
}

// isCurrent reports whether no cheaper way to a node's state has been found since.
func (t *tree[State]) isCurrent(id nodeID) bool { return t.reached[t.at(id).state] == id }

// next returns the frontier's first node, and leaves it there.
func (t *tree[State]) next() (id nodeID, f float64, ok bool) {
	for ; len(t.frontier) > 0; t.frontier.pop() {
		if first := t.frontier[0]; t.isCurrent(first.id) {
			return first.id, first.f, true
		}
	}
	return noNode, 0, false
}

func (t *tree[State]) pathTo(id nodeID) (states []State) {
	for ; id != noNode; id = t.at(id).parent {
		states = append(states, t.at(id).state)
	}
	slices.Reverse(states)
	return states
}
