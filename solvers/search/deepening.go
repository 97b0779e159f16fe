package search

import (
	"math"
	"slices"
)

// A dive is one depth-first pass under a bound on f.
type dive[State comparable] struct {
	*watch[State]
	bound  float64
	beyond float64 // the least f that was cut off
	path   []State
	found  bool
}

// deepen is IDA*, or with depth for f, iterative deepening. Each bound is the least f that the last one cut off.
func (w *watch[State]) deepen() []State {
	start := w.problem.Start()
	for bound := w.algorithm.f(0, 0, w.heuristic.Guarded(start)); ; {
		if w.proveFrom(bound); !w.reach(bound) {
			return nil
		}
		d := dive[State]{watch: w, bound: bound, beyond: math.Inf(1)}
		switch goOn := d.visit(start, 0, -1); {
		case d.found:
			return d.path
		case !goOn:
			return nil
		case math.IsInf(d.beyond, 1):
			w.exhausted()
			return nil
		}
		bound = d.beyond
	}
}

// visit searches below a state reached at cost g. It reports whether to go on.
func (d *dive[State]) visit(state State, g, tracedParent int) bool {
	depth, h := len(d.path), d.heuristic.Guarded(state)
	traced := d.trace.add(state, tracedParent, depth, g, h)
	if f := d.algorithm.f(depth, g, h); f > d.bound {
		d.beyond = min(d.beyond, f)
		d.trace.cutOff(traced)
		return true
	}
	d.path = append(d.path, state)
	if d.found = d.problem.IsGoal(state); d.found || !d.expanding(traced) || !d.canDescend(depth) {
		d.noteUnwinding(state, depth, g, nil)
		return false
	}
	steps := d.list(d.problem.Successors, state, depth)
	for i, step := range steps {
		if d.wouldCycle(step.state, depth) {
			continue
		}
		if !d.generating() || !d.visit(step.state, g+step.cost, traced) {
			d.noteUnwinding(state, depth, g, steps[i+1:])
			return false
		}
	}
	d.path = d.path[:depth]
	return true
}

func (d *dive[State]) wouldCycle(next State, depth int) bool {
	if d.algorithm.parentOnly {
		return depth > 0 && next == d.path[depth-1]
	}
	return slices.Contains(d.path[:depth+1], next)
}
