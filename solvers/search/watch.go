package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A watch is one search. The algorithms tell it what they are about to do, and it
// counts that, records it, and says whether they may.
type watch[State comparable] struct {
	ctx       context.Context
	problem   Problem[State]
	algorithm Algorithm
	heuristic Heuristic[State]
	limits    Limits

	stats    Stats
	started  time.Time
	cheapest int // of the actions seen
	trees    []*tree[State]
	trace    *trace[State] // nil unless a Run is being recorded

	steps    [][]step[State] // one list for each depth, used again and again
	listed   []step[State]
	addStep  Add[State]
	baseline uint64 // the heap when it was first measured
	report   atomic.Pointer[string]
}

type step[State any] struct {
	state State
	cost  int
}

func newWatch[State comparable](ctx context.Context, problem Problem[State], options Options[State]) *watch[State] {
	w := &watch[State]{ctx: ctx, problem: problem, algorithm: cmp.Or(options.Algorithm, AStar), limits: options.Limits, started: time.Now(), cheapest: math.MaxInt32}
	w.heuristic.Admissible = true
	if w.algorithm.Informed() && options.Heuristic.Estimate != nil {
		w.heuristic = options.Heuristic
		w.stats.Heuristic = cmp.Or(w.heuristic.Name, "my heuristic")
	}
	if w.stats.Algorithm = w.algorithm.name; w.algorithm.kind == bestFirst && w.algorithm.cost > 0 {
		w.stats.Weight = w.algorithm.estimate
	}
	w.stats.Generated = 1 // the start
	w.addStep = func(_ string, other State, cost int) { w.listed = append(w.listed, step[State]{other, cost}) }
	return w
}

// list returns a state's neighbours. They are good until the next call with that depth.
func (w *watch[State]) list(neighbors func(State, Add[State]), state State, depth int) []step[State] {
	if depth == len(w.steps) {
		w.steps = append(w.steps, nil)
	}
	w.listed = w.steps[depth][:0]
	neighbors(state, w.addStep)
	for _, s := range w.listed {
		if w.cheapest = min(w.cheapest, s.cost); s.cost < 0 || s.cost > largestEstimate {
			panic(&Fault{fmt.Sprintf("an action costs %d, which is not between 0 and 2^40,", s.cost), state})
		}
	}
	w.steps[depth] = w.listed
	return w.listed
}

func (w *watch[State]) prove(bound int) { w.stats.LowerBound = max(w.stats.LowerBound, bound) }

func (w *watch[State]) exhausted() {
	w.stats.Status, w.stats.Reason = Unsolvable, "No goal can be reached: the search tried every way."
}

// stop always returns false, for its callers to pass on.
func (w *watch[State]) stop(status Status, reason string) bool {
	w.stats.Status, w.stats.Reason = status, reason
	if n := len(w.stats.Iterations); n > 0 {
		w.stats.Iterations[n-1].CutShort = true
	}
	return false
}

// reach begins an iteration if f is the highest yet. It reports false if no more are allowed.
func (w *watch[State]) reach(f float64) bool {
	bound, n := int(math.Ceil(math.Abs(f))), len(w.stats.Iterations)
	if n > 0 && bound <= w.stats.Iterations[n-1].Bound {
		return true
	}
	if n == w.limits.Iterations && n > 0 {
		w.stats.Status = Limit
		return false
	}
	w.stats.Iterations = append(w.stats.Iterations, Iteration{Bound: bound})
	if n == 0 {
		w.stats.Iterations[0].Generated = 1
		if w.heuristic.Admissible {
			w.prove(w.heuristic.Guarded(w.problem.Start()))
		}
	}
	return true
}

func (w *watch[State]) generating() bool {
	if w.stats.Generated == w.limits.Nodes {
		return w.stop(Limit, "")
	}
	w.stats.Generated++
	w.stats.Iterations[len(w.stats.Iterations)-1].Generated++
	return true
}

func (w *watch[State]) expanding(traced int) bool {
	const checkEvery = 256
	if w.trace != nil && !w.trace.expanding(traced, w.stats.Expanded) {
		return w.stop(Limit, "")
	}
	if w.stats.Expanded%checkEvery == 0 && !w.mayGoOn() {
		return false
	}
	w.stats.Expanded++
	w.stats.Iterations[len(w.stats.Iterations)-1].Expanded++
	return true
}

func (w *watch[State]) canDescend(depth int) bool {
	const deepest = 100_000 // well within Go's stack
	return depth < deepest || w.stop(Limit, "The path is 100,000 steps long. Are there cycles that cost nothing?")
}

func (w *watch[State]) mayGoOn() bool {
	const firstLook = 1024 // expansions; smaller searches are spared the cost of looking
	switch {
	case w.ctx.Err() != nil:
		return w.stop(Interrupted, "")
	case w.limits.Time > 0 && time.Since(w.started) > w.limits.Time:
		return w.stop(Limit, "")
	case w.stats.Expanded < firstLook:
		return true
	}
	detail := fmt.Sprintf("bound %d · %s nodes · %s a second", w.stats.Iterations[len(w.stats.Iterations)-1].Bound,
		words.Rough(float64(w.stats.Generated)), words.Rough(float64(w.stats.Generated)/time.Since(w.started).Seconds()))
	w.report.Store(&detail)
	return w.hasMemory()
}

var defaultMemory = sync.OnceValue(func() uint64 { return min(machine.Memory()/2, 4e9) })

// hasMemory measures the heap, as only that shows what a state's strings and pointers hold.
func (w *watch[State]) hasMemory() bool {
	w.baseline = cmp.Or(w.baseline, heapBytes())
	limit := cmp.Or(uint64(w.limits.Memory), defaultMemory())
	if heapBytes() < w.baseline+limit {
		return true
	}
	if runtime.GC(); heapBytes() < w.baseline+limit/4*3 { // most of it was garbage
		return true
	}
	return w.stop(Limit, fmt.Sprintf("It ran into its memory limit of %s. IDA* needs almost none; a better heuristic or a beam needs less.", humanize.Bytes(limit)))
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func (w *watch[State]) showProgress() (stop func()) {
	title := w.stats.Name()
	w.report.Store(new(string))
	return progress.Watch(w.ctx, func() progress.Report {
		return progress.Report{Title: title, Detail: *w.report.Load(), Fraction: progress.Unknown}
	})
}
