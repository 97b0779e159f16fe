package search

// A capacity is the most that a player shows of one search.
type capacity struct{ expansions, nodes int }

// A node of a map takes a few bits of the output, and one of a tree needs its state's picture.
var (
	treeCapacity = capacity{5000, 20_000}
	mapCapacity  = capacity{300_000, 600_000}
)

// tableRows is how many nodes of the frontier the player lists.
const tableRows = 12

// A recording is how a search grew. Frame n is the search after n expansions. A recording
// is only ever appended to, so a copy of it is the search up to that moment.
type recording struct {
	traced  []tracedNode
	changes []change
	frames  []recordedFrame // where two have one number, the search paused between them, and the later counts
	bounds  []float64       // for each root, that of its pass, if the algorithm makes passes
	full    bool            // the search went on after the last frame
	pooled  bool            // it kept its frontier out of sight
}

type tracedNode struct {
	node     *Node // only its state may be read, as the search goes on changing the rest
	parent   int   // -1 for a root
	backward bool
	reopens  bool
}

// A change is what a node has become. Each node has one in its first frame.
type change struct {
	node int
	standing
}

type standing struct {
	fate    fate
	g, h, f float64
}

// A fate is where a node stands. The browser's side is web/src/recording.js.
type fate int

const (
	waiting  fate = iota + 1 // in the frontier
	expanded                 // and not in the frontier again
	cutOff                   // out of the frontier unexpanded, or never in it
	replaced                 // by a cheaper way to its state, before it was expanded
)

type recordedFrame struct {
	number         int
	nodes, changes int     // how many there are by its end
	rows           []int32 // the first nodes of the frontier; the next frame expands the first of them
}

// add records a node unless it is there already, and returns its place, or -1 if the recording is full.
func (t *trace) add(n *Node) int {
	if n.extra != nil && n.extra.traced > 0 {
		return n.extra.traced - 1
	}
	parent := -1
	if n.Parent != nil && !t.full {
		parent = t.add(n.Parent)
	}
	if len(t.traced) == 2*t.capacity.nodes { // one expansion has very many children
		t.full = true
	}
	if t.full {
		return -1
	}
	if iterations := t.space.stats.Iterations; parent < 0 && t.passes && len(iterations) > 0 {
		t.bounds = append(t.bounds, iterations[len(iterations)-1].Bound)
	}
	t.traced = append(t.traced, tracedNode{node: n, parent: parent, backward: n.tree.backward, reopens: n.reopens})
	t.live = append(t.live, liveNode{node: n})
	n.extras().traced = len(t.traced)
	if t.followsPath() && !t.evidence.recurses {
		t.evidence.births[n.State]++
		if t.evidence.births[n.State] == 1 {
			t.evidence.firstborn[n.State] = n
		}
	}
	t.touch(n)
	return len(t.traced) - 1
}

// touch notes that a node may have changed in this frame.
func (t *trace) touch(n *Node) {
	if place := t.add(n); !t.full {
		t.touched = append(t.touched, place)
	}
}

// endFrame records the search as it stands. It looks only at the nodes that were touched, and at the table's rows.
func (t *trace) endFrame() {
	t.listUntried()
	if t.full {
		return
	}
	first := t.frontier(tableRows)
	rows := make([]int32, len(first))
	for i, n := range first {
		rows[i] = int32(t.add(n))
		t.touch(n)
	}
	for _, place := range t.touched {
		if now := t.standingOf(place); now != t.live[place].recorded {
			t.live[place].recorded = now
			t.changes = append(t.changes, change{place, now})
		}
	}
	t.touched = t.touched[:0]
	t.frames = append(t.frames, recordedFrame{t.expansions, len(t.traced), len(t.changes), rows})
}

func (t *trace) standingOf(place int) standing {
	n := t.live[place].node
	now := standing{cutOff, n.G, n.H, t.f(n)}
	switch {
	case n.extra.holds > 0 && n.extra.traced == place+1: // a root that begins another pass has a new place
		now.fate = waiting
	case n.expanded:
		now.fate = expanded
	case t.live[place].outdone:
		now.fate = replaced
	}
	return now
}

// endsOf returns the recorded nodes that a solution leads to: its goal, or the two at which a search from both ends met.
func (t *trace) endsOf(solution []*Node) []int {
	if len(solution) == 0 || t.full {
		return nil
	}
	isTraced := func(n *Node) bool { return n.extra != nil && n.extra.traced > 0 }
	goal := solution[len(solution)-1]
	if isTraced(goal) {
		return []int{t.add(goal)}
	}
	// The algorithm has put the solution together from other nodes, as Space.Join does.
	for i := len(solution) - 1; i >= 0; i-- {
		if n := solution[i]; isTraced(n) {
			if other := t.cheapest(n.State, true); other >= 0 {
				return []int{t.add(n), other}
			}
			break
		}
	}
	if same := t.cheapest(goal.State, false); same >= 0 && !t.space.cheaper(goal.G, t.live[same].node.G) {
		return []int{same}
	}
	if place := t.add(goal); place >= 0 { // the algorithm returned a child that it never queued
		return []int{place}
	}
	return nil
}

// cheapest returns the place of the cheapest recorded node of a state from one end, or -1.
func (t *trace) cheapest(state StateID, backward bool) int {
	best := -1
	for place, live := range t.live {
		if n := live.node; n.State == state && n.tree.backward == backward && (best < 0 || n.G < t.live[best].node.G) {
			best = place
		}
	}
	return best
}
