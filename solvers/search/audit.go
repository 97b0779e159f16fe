package search

import (
	"maps"
	"math"
	"slices"
)

// An audit proves a lower bound for a user's algorithm, without trusting it.
//
// Call a node a leaf from when it is generated until all its children are. A cheapest
// solution leaves the expanded nodes through a leaf that was reached at its least cost, so
// with an admissible h, no solution costs less than the lowest g + h of any leaf. A leaf
// can be left out if another node reached its state as cheaply, and a goal stays a leaf.
// The audit keeps no nodes: only how many leaves have each f.
type audit struct {
	space   *Space
	usesH   bool
	leaves  map[uint64]int // by the bits of f
	ceiling float64        // leaves at or above it are no longer counted
}

const (
	fewestValues     = 1 << 12 // of f, that an audit has room for
	nearestAncestors = 64      // that are searched for a leaf's state
)

// beginAudit starts the audit of a root at the start, and takes the bound from the one before.
func (s *Space) beginAudit(root *Node) {
	if !s.job.own {
		return
	}
	s.stats.LowerBound = max(s.stats.LowerBound, s.auditedBound())
	a := &audit{space: s, usesH: s.informed && s.job.heuristic.admissible, leaves: map[uint64]int{}, ceiling: math.Inf(1)}
	s.audited, root.tree.audit = a, a
	a.count(root)
}

// auditedBound returns what the latest audit proves. It is +Inf if there is no solution.
func (s *Space) auditedBound() float64 {
	if s.audited == nil {
		return 0
	}
	lowest := s.audited.ceiling
	for bits := range s.audited.leaves {
		lowest = min(lowest, math.Float64frombits(bits))
	}
	return s.provenBy(lowest)
}

func (a *audit) f(n *Node) float64 {
	if a.usesH {
		return a.space.f(n.given.g, n.rest, n.given.h)
	}
	return n.given.g
}

func (a *audit) generated(child *Node) {
	if child.Parent.G != child.Parent.given.g { // the algorithm has changed G, so the costs below are its own
		a.ceiling = 0
	}
	child.excused = a.hasBetterAncestor(child)
	if !child.excused {
		a.count(child)
	}
}

// handled excuses a child if the queue has as good a node. By now that lookup is in the cache.
func (a *audit) handled(child *Node) {
	if queue := a.space.queues[0]; queue != nil && child.counted && a.standsFor(queue.Best(child.State), child) {
		a.excuse(child)
	}
}

// standsFor reports whether one node makes another needless.
func (a *audit) standsFor(n, other *Node) bool {
	return n != nil && n != other && n.State == other.State && n.tree == other.tree && !n.excused && !a.space.cheaper(other.given.g, n.given.g)
}

func (a *audit) hasBetterAncestor(child *Node) bool {
	reach := nearestAncestors
	if a.space.queues[0] != nil { // the queue knows them all
		reach = 2
	}
	for ancestor := child.Parent; ancestor != nil && reach > 0; ancestor = ancestor.Parent {
		if a.standsFor(ancestor, child) {
			return true
		}
		reach--
	}
	return false
}

func (a *audit) excuse(n *Node) {
	n.excused = true
	a.discount(n)
}

func (a *audit) count(n *Node) {
	f := a.f(n)
	n.counted = f < a.ceiling
	if !n.counted {
		return
	}
	a.leaves[math.Float64bits(f)]++
	room := fewestValues
	if queue := a.space.queues[0]; queue != nil {
		room += 4 * queue.best.used
	}
	if len(a.leaves) > room {
		a.forgetUpperHalf()
	}
}

// forgetUpperHalf keeps the audit of a search with real costs in bounded memory.
func (a *audit) forgetUpperHalf() {
	values := slices.Sorted(maps.Keys(a.leaves)) // positive numbers are in the order of their bits
	upper := values[len(values)/2:]
	a.ceiling = min(a.ceiling, math.Float64frombits(upper[0]))
	for _, bits := range upper {
		delete(a.leaves, bits)
	}
}

func (a *audit) expanded(n *Node) {
	if n.counted && !a.space.graph.isGoal(n) {
		a.discount(n)
	}
}

// outdone notes that a cheaper node has been found for a node's state.
func (a *audit) outdone(n, by *Node) {
	if n.counted && a.standsFor(by, n) {
		a.excuse(n)
	}
}

func (a *audit) discount(n *Node) {
	n.counted = false
	if bits := math.Float64bits(a.f(n)); a.leaves[bits] > 1 {
		a.leaves[bits]--
	} else {
		delete(a.leaves, bits)
	}
}
