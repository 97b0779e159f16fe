package search

import "slices"

// A trace follows a search for a Run: it knows where its frontier is, and records it.
// The space and the queues call the methods of this file, which do nothing on a nil trace.
//
// A node is in the frontier while something holds it: a queue, a level of a depth-first
// path, the pool, or the algorithm itself, which is about to expand it.
type trace struct {
	recording
	space    *Space
	capacity capacity
	shownF   func(*Node) float64
	passes   bool // the algorithm calls Iterate

	waiting int      // the number of nodes that are held
	next    *Node    // the node that is about to be expanded, if that is known
	queues  []*Queue // that may have nodes, with the one last popped at the end
	queued  bool     // the algorithm uses a queue
	levels  []level  // of an algorithm without one: the expansions on its path
	settled int      // so many levels have not changed since they were listed
	pool    *pool    // of an algorithm that has no queue, and is not depth first either

	evidence   evidence
	expansions int
	live       []liveNode // beside recording.traced
	touched    []int      // places in that
}

// A liveNode is what the trace knows of a recorded node now.
type liveNode struct {
	node     *Node
	recorded standing
	outdone  bool // a cheaper node has its state
}

func newTrace(space *Space) *trace {
	t := &trace{space: space, capacity: treeCapacity, evidence: evidence{births: map[StateID]int{}, firstborn: map[StateID]*Node{}}}
	if space.graph.placing().cell != nil {
		t.capacity = mapCapacity
	}
	return t
}

// f returns what a table shows as a node's f.
func (t *trace) f(n *Node) float64 {
	switch {
	case n.extra != nil && n.extra.hasF:
		return n.extra.f
	case t.shownF != nil:
		return t.shownF(n)
	}
	return n.F()
}

// followsPath reports whether the search has been depth first so far, with no queue.
func (t *trace) followsPath() bool { return !t.queued && t.pool == nil }

func (t *trace) hold(n *Node) {
	if n.extras().holds == 0 {
		t.waiting++
		t.touch(n)
	}
	n.extra.holds++
}

func (t *trace) release(n *Node) {
	n.extra.holds--
	if n.extra.holds == 0 {
		t.waiting--
		t.touch(n)
	}
}

// expect notes the node that is about to be expanded, or with nil that none is known to be.
func (t *trace) expect(n *Node) {
	if n != nil {
		t.hold(n)
	}
	if t.next != nil {
		t.release(t.next)
	}
	t.next = n
}

// planted notes a new root. The queues of the last tree from that end are no longer the frontier.
func (t *trace) planted(root *Node) {
	if t == nil {
		return
	}
	if root.extra != nil {
		t.touch(root)
		root.extra.traced = 0
	}
	t.forgetQueues(func(q *Queue) bool {
		first := q.Peek()
		return first == nil || first.tree.backward == root.tree.backward
	})
}

func (t *trace) forgetQueues(isPast func(*Queue) bool) {
	t.queues = slices.DeleteFunc(t.queues, func(q *Queue) bool {
		if !isPast(q) {
			return false
		}
		for n := range q.All() {
			t.release(n)
		}
		return true
	})
}

func (t *trace) iterating() {
	if t != nil {
		t.passes = true
		t.keepLevels(0)
		t.endPool()
		t.expect(nil)
	}
}

// aboutToExpand ends a frame: this is where a Run pauses.
func (t *trace) aboutToExpand(n *Node) {
	if t == nil {
		return
	}
	t.expect(n)
	if t.followsPath() {
		t.backUpTo(n.Parent)
	}
	if t.pool != nil {
		if n.Parent == nil && !n.tree.backward { // the search begins again
			t.endPool()
		}
		t.takeFromPool(n)
	}
	t.endFrame()
}

func (t *trace) expanding(e *expansion) {
	if t == nil {
		return
	}
	t.full = t.full || t.expansions == t.capacity.expansions || len(t.traced) >= t.capacity.nodes
	t.expansions++
	t.expect(nil)
	if place := t.add(e.parent); !t.full {
		t.live[place].recorded.fate = expanded // the frame implies it
		t.touch(e.parent)
	}
	if t.followsPath() {
		t.observe(e.parent)
		t.unsettle(len(t.levels) - 1)
		t.levels = append(t.levels, level{node: e.parent, open: e})
	}
}

// generated records each child of a search without a queue. With one, only those that are pushed are drawn.
func (t *trace) generated(child *Node) {
	if t == nil || t.queued {
		return
	}
	if i := t.levelOf(child.Parent); i >= 0 {
		t.unsettle(i)
		t.levels[i].children = append(t.levels[i].children, child)
		t.succeed(t.levels[i].foreseen(), child)
	}
	t.touch(child)
	if t.pool != nil {
		t.addToPool(child)
	}
}

// succeed gives a child the place of the node that stood for it while it was untried, if one did.
func (t *trace) succeed(standIn, child *Node) {
	if standIn != nil && standIn.extra != nil && standIn.extra.traced > 0 {
		child.extras().traced = standIn.extra.traced
		t.live[standIn.extra.traced-1].node = child
	}
}

func (t *trace) closing(e *expansion) {
	if t == nil {
		return
	}
	if i := t.levelOf(e.parent); i >= 0 {
		t.unsettle(i)
		t.levels[i].close(i < len(t.levels)-1)
	}
}

// mostQueues bounds the list of an algorithm that makes queues and abandons them.
const mostQueues = 64

func (t *trace) pushed(q *Queue, n *Node, f float64) {
	if t == nil {
		return
	}
	if !t.queued {
		t.keepLevels(0)
		t.endPool()
		t.queued, t.pool = true, nil
	}
	if t.next == n {
		t.expect(nil)
	}
	if n.queue == q {
		n.extras().f, n.extra.hasF = f, true
	}
	t.touch(n)
	if slices.Contains(t.queues, q) {
		t.hold(n)
		return
	}
	t.forgetQueues(func(old *Queue) bool { return old.Len() == 0 })
	if len(t.queues) == mostQueues {
		oldest := t.queues[0]
		t.forgetQueues(func(old *Queue) bool { return old == oldest })
	}
	t.queues = slices.Insert(t.queues, 0, q)
	for held := range q.All() {
		t.hold(held)
	}
}

func (t *trace) removed(q *Queue, n *Node) {
	if t != nil && slices.Contains(t.queues, q) {
		t.release(n)
	}
}

func (t *trace) popped(q *Queue, n *Node) {
	if t == nil {
		return
	}
	t.expect(n)
	if best := q.Best(n.State); best != nil && t.space.cheaper(best.G, n.G) {
		t.outdo(n)
	}
	if i := slices.Index(t.queues, q); i >= 0 {
		t.queues = append(slices.Delete(t.queues, i, i+1), q)
	}
}

// left notes that a node is out of the frontier for good.
func (t *trace) left(n *Node, why fate) {
	if t == nil {
		return
	}
	if t.next == n {
		t.expect(nil)
	}
	if why == replaced {
		t.outdo(n)
	}
	t.touch(n)
}

func (t *trace) outdo(n *Node) {
	if place := t.add(n); place >= 0 {
		t.live[place].outdone = true
	}
}
