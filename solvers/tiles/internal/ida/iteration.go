package ida

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

const (
	noLimit = math.MaxInt64

	// An iteration is shared among cores in subtrees of about nodesPerTree,
	// once the iterations before it suggest that there are fewestTrees.
	nodesPerTree = 20_000
	fewestTrees  = 8
	treesPerCore = 1000
	growth       = 6 // about how much larger each iteration is than the last
)

// A run is what the walkers of one iteration share.
type run struct {
	ctx           context.Context
	bound         int
	earlier       []search.Iteration
	done          int64 // their nodes
	searchStarted time.Time

	generated atomic.Int64
	// horizon is the place, as subtree.before.Generated, of the earliest subtree
	// known to end the iteration. The textbook would not reach those after it.
	horizon atomic.Int64
}

func (r *run) abandoned(before search.Counts) bool { return before.Generated > r.horizon.Load() }

func (r *run) endsBy(before search.Counts) {
	for old := r.horizon.Load(); before.Generated < old; old = r.horizon.Load() {
		r.horizon.CompareAndSwap(old, before.Generated)
	}
}

// iterate searches the whole tree under one bound, generating at most limit nodes.
func iterate[Node any](run *run, walkers []*walker[Node], root subtree[Node], limit int64) outcome {
	run.horizon.Store(noLimit)
	wanted := min(min(run.done, limit/growth)*growth/nodesPerTree, treesPerCore*int64(len(walkers)))
	if len(walkers) == 1 || wanted < fewestTrees {
		return walkers[0].walk(run, root, limit)
	}
	var trees []subtree[Node]
	depth := 0
	for len(trees) < int(wanted) {
		depth++
		var top outcome
		if trees, top = walkers[0].split(run, root, depth, noLimit); len(trees) == 0 || top.ending == found {
			return walkers[0].walk(run, root, limit) // the tree is too shallow to share
		}
	}

	outcomes := make([]outcome, len(trees))
	var finished atomic.Int64
	parallel.Each(len(walkers), len(trees), func(worker, i int) {
		if run.ctx.Err() != nil || run.abandoned(trees[i].before) {
			outcomes[i].ending = stopped
			return
		}
		// The true allowance is not known until all earlier subtrees are done.
		outcomes[i] = walkers[worker].walk(run, trees[i], max(limit-finished.Load(), 0))
		finished.Add(outcomes[i].Generated)
		if outcomes[i].ending != exhausted {
			run.endsBy(trees[i].before)
		}
	})
	run.horizon.Store(noLimit)
	return walkers[0].merge(run, root, trees, outcomes, limit)
}

// merge adds up subtrees in textbook order, as far as the one that ends the
// iteration. One that was not walked under its true allowance is walked again.
func (w *walker[Node]) merge(run *run, root subtree[Node], trees []subtree[Node], outcomes []outcome, limit int64) outcome {
	below := outcome{excess: NoExcess}
	for i, tree := range trees {
		before, own := below.Plus(tree.before), outcomes[i]
		allowance := limit - before.Generated
		if allowance < 0 {
			break // the limit falls in the levels above
		}
		if own.Generated > allowance || own.ending == outOfNodes || own.ending == stopped && run.ctx.Err() == nil {
			own = w.walk(run, tree, allowance)
		}
		if own.ending != exhausted {
			own.Counts = own.Plus(before)
			return own
		}
		below.Counts, below.excess = below.Plus(own.Counts), min(below.excess, own.excess)
	}
	_, top := w.split(run, root, len(trees[0].path), limit-below.Generated)
	top.Counts, top.excess = top.Plus(below.Counts), min(top.excess, below.excess)
	return top
}
