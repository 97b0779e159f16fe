package route

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/octile"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/shortest"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A searcher has the memory for one tuned search of a world at a time. That is large, so a world lends it out again.
type searcher struct {
	lender  *sharedWork
	general shortest.Searcher
	uniform *octile.Searcher
	budget  budget
}

func borrowSearcher(w world) *searcher {
	if s, isSpare := w.shared().searchers.Get().(*searcher); isSpare {
		return s
	}
	return &searcher{lender: w.shared()}
}

// giveBack ends a loan. The searcher may be nil.
func (s *searcher) giveBack() {
	if s != nil {
		s.lender.searchers.Put(s)
	}
}

// forWorld returns the searcher if it is that world's, and else exchanges it for one that is. It may be nil.
func (s *searcher) forWorld(w world) *searcher {
	if s != nil && s.lender == w.shared() {
		return s
	}
	s.giveBack()
	return borrowSearcher(w)
}

// prepare builds the tables that a tuned search needs, unless they are there.
func (s *searcher) prepare(ctx context.Context, t trip, o Options, e estimator) error {
	method, isUniform := t.methodFor(o, e)
	if !isUniform {
		return nil
	}
	if s.uniform == nil {
		s.uniform = octile.NewSearcher(t.area.grid())
	}
	if err := s.uniform.Prepare(ctx, method, parallel.Cores(o.Cores)); err != nil {
		return fmt.Errorf("%v: %w", o.Algorithm, err)
	}
	return nil
}

// solveTuned completes the statistics, and returns the stops of the route.
func (s *searcher) solveTuned(ctx context.Context, t trip, o Options, e estimator, stats *search.Stats, showsProgress bool) []int32 {
	method, isUniform := t.methodFor(o, e)
	var network shortest.Network
	if !isUniform {
		network = t.world().network(false)
	}
	if showsProgress {
		title := stats.Name()
		defer progress.Watch(ctx, func() progress.Report {
			return progress.Report{Title: title, Detail: words.Rough(float64(s.budget.seen.Load())) + " nodes", Fraction: progress.Unknown}
		})()
	}

	s.budget.ctx, s.budget.limits, s.budget.started = ctx, o.Limits, time.Now()
	var found shortest.Found
	if isUniform {
		found = s.uniform.Search(method, t.start, t.goal, &s.budget)
		found.Cost *= t.area.content().Cheapest
	} else {
		found = s.general.Search(network, t.start, t.goal, e.at, &s.budget)
	}
	stats.Time = time.Since(s.budget.started)

	found.Cost = rounded(found.Cost)
	stats.Tuned, stats.Pruned = true, isUniform
	stats.Counts = search.Counts{Generated: found.Generated, Expanded: found.Expanded}
	if o.Algorithm.Informed() {
		stats.Weight = 1
	}
	switch {
	case found.Reached:
		stats.Status, stats.Optimal, stats.Cost, stats.LowerBound = search.Solved, true, found.Cost, found.Cost
	case !found.Stopped:
		stats.Status, stats.Reason = search.Unsolvable, "No goal can be reached: the search tried every way."
	case ctx.Err() != nil:
		stats.Status, stats.LowerBound = search.Interrupted, found.Cost
	default:
		stats.Status, stats.LowerBound = search.Limit, found.Cost
	}
	return found.Route
}

// rounded keeps 13 digits of a fraction, about as package search does, so that 0.1 + 0.2 is 0.3.
func rounded(cost float64) float64 {
	if cost != math.Trunc(cost) {
		var digits [32]byte
		cost, _ = strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], cost, 'e', 12, 64)), 64) // it reads all that it writes
	}
	return cost
}

// methodFor returns the search of package octile that suits a problem, and whether there is one.
func (t trip) methodFor(o Options, e estimator) (octile.Method, bool) {
	switch {
	case !t.isOnMap() || !t.area.content().isUniform() || t.area.Neighborhood() == Hexagons:
		return 0, false
	case o.Algorithm == JPS:
		return octile.JPS, true
	case o.Algorithm == JPSPlus:
		return octile.JPSPlus, true
	case e.kind == manhattan:
		return octile.ManhattanAStar, true
	case e.kind == diagonal:
		return octile.OctileAStar, true
	}
	return octile.Dijkstra, e.kind == zero
}

func (m Map) grid() *octile.Grid {
	d := m.content()
	return d.derived.grid.get(func() *octile.Grid { return octile.NewGrid(d.Width, d.Height, d.moves(), m.Neighborhood() == Eight) })
}

// A budget ends a tuned search at a limit, or with its context.
type budget struct {
	ctx     context.Context
	limits  search.Limits
	started time.Time
	seen    atomic.Int64 // the nodes generated, for a progress report
}

// Allow lets a search finish the expansion in which it reaches its limit of nodes.
func (b *budget) Allow(generated int64) int64 {
	const nodesPerLook = 1 << 12
	b.seen.Store(generated)
	switch {
	case b.ctx.Err() != nil, b.limits.Time > 0 && time.Since(b.started) > b.limits.Time:
		return 0
	case b.limits.Nodes > 0:
		return max(0, min(nodesPerLook, b.limits.Nodes-generated))
	}
	return nodesPerLook
}
