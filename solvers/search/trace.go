package search

// The most that a player shows. It keeps the output of a run under a megabyte.
const (
	maxTracedExpansions = 5000
	maxTracedNodes      = 20_000
)

// A trace records how a search grows. Its methods do nothing on a nil trace.
type trace[State comparable] struct {
	pauseAt    int64 // expansions; never if negative
	nodes      []tracedNode[State]
	expansions int  // that are recorded
	full       bool // later ones are not

	// A deepening search has its path and frontier on Go's stack, so they are noted as it unwinds.
	unwound, untried Nodes[State]
}

// Times in a trace are numbers of expansions done.
type tracedNode[State comparable] struct {
	state               State
	parent, depth, g, h int
	born, expanded      int // expanded is 0 if it never was
	cutOff              bool
}

// add returns the node's place in the trace, or -1.
func (t *trace[State]) add(state State, parent, depth, g, h int) int {
	if t == nil || t.full {
		return -1
	}
	t.nodes = append(t.nodes, tracedNode[State]{state: state, parent: parent, depth: depth, g: g, h: h, born: t.expansions})
	t.full = len(t.nodes) == maxTracedNodes
	return len(t.nodes) - 1
}

func (t *trace[State]) cutOff(node int) {
	if node >= 0 {
		t.nodes[node].cutOff = true
	}
}

// expanding reports false when it is time to pause.
func (t *trace[State]) expanding(node int, done int64) bool {
	if done == t.pauseAt {
		return false
	}
	if t.full = t.full || t.expansions == maxTracedExpansions; !t.full {
		t.expansions++
		t.nodes[node].expanded = t.expansions
	}
	return true
}

func (d *dive[State]) noteUnwinding(state State, depth, g int, untried []step[State]) {
	if d.trace == nil {
		return
	}
	d.trace.unwound = append(d.trace.unwound, d.describe(state, depth, g))
	for _, step := range untried {
		if !d.wouldCycle(step.state, depth) {
			d.trace.untried = append(d.trace.untried, d.describe(step.state, depth+1, g+step.cost))
		}
	}
}
