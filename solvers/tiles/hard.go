package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/grid"
	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/hard"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/ida"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/kernel"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/pattern"
	"github.com/puzzlelab/puzzlelab/tables/cache"
	"github.com/puzzlelab/puzzlelab/tables/pruning"
)

// A Technique is a way to speed up the default search of a 5x5 board. Each includes those before it.
// If none is set, an easy board gets plain IDA*, and a hard one EitherEnd or TwoEnded, whichever looks better.
type Technique int

// The techniques. One that is set is used from the first iteration, which shows what it buys.
const (
	// Ordered searches first below the nodes that have come furthest with a low f.
	Ordered = Technique(hard.Ordered)
	// ChosenPartitions picks the partitions of the tiles that prune the most on this board.
	ChosenPartitions = Technique(hard.ChosenViews)
	// EitherEnd searches from the goal back to the board, if that tree is the smaller.
	EitherEnd = Technique(hard.EitherEnd)
	// TwoEnded searches from both ends, and each prunes with the error of the other's heuristic.
	TwoEnded = Technique(hard.TwoEnded)
)

// String returns the name that the technique has in legends, and in "IDA* with two ends".
func (t Technique) String() string {
	return map[Technique]string{Ordered: "ordering", ChosenPartitions: "chosen partitions", EitherEnd: "either end", TwoEnded: "two ends"}[t]
}

// isDefaultOn5x5 reports whether the options leave it to the solver how to search a 24-puzzle.
func (o Options) isDefaultOn5x5(p Puzzle) bool {
	return o.isTuned() && o.Heuristic == Heuristic{} && p.shape() == TwentyFour.shape()
}

// heuristicName returns what the tuned solver's results call its heuristic. The default search of a 24-puzzle has a
// name of its own, so that its counts are not taken for those of the double database. Easy boards share the name, so
// that a chart pools them with the hard ones.
func (o Options) heuristicName(p Puzzle) string {
	if o.isDefaultOn5x5(p) {
		return cmp.Or(o.Technique.String(), "double database, planned if hard")
	}
	return o.Heuristic.resolve(p).String()
}

func (o Options) checkTechnique(p Puzzle) error {
	switch {
	case o.Technique == 0:
		return nil
	case o.Technique.String() == "":
		return fmt.Errorf("there is no technique %d", o.Technique)
	case p.shape() != TwentyFour.shape():
		return fmt.Errorf("the technique %q covers 5x5 boards, not %v", o.Technique, p.shape())
	case !o.isDefaultOn5x5(p):
		return fmt.Errorf("the technique %q is part of Solve's default search, so it cannot go with a heuristic, an algorithm or costs", o.Technique)
	}
	return nil
}

// plainNodes is how far plain IDA* goes before a board counts as hard: about a second on one core. Tests lower it.
var plainNodes int64 = 32_000_000

// roomToPlan is the memory that the search of a hard board stays within, tables included.
const roomToPlan = 2_000_000_000

// searchByDefault is plain IDA* for as long as the board may be easy, and then the planned search of package hard.
func (r *Result) searchByDefault(ctx context.Context, options Options, ready *prepared, job ida.Job) (moves []grid.Direction, err error) {
	r.Fallback = ""
	var spent search.Counts
	if options.Technique == 0 && completed(job.Earlier).nodes <= plainNodes {
		brief := job
		brief.Limits.Nodes = plainNodes
		endsSooner := job.Limits.Nodes > 0 && job.Limits.Nodes <= plainNodes
		if endsSooner {
			brief.Limits = job.Limits
		}
		r.Stats, moves = ready.Engine.Search(ctx, brief)
		last := r.Iterations[len(r.Iterations)-1]
		if endsSooner || r.Status != search.Limit || !last.CutShort || r.Generated < plainNodes {
			return moves, nil
		}
		job, spent = restOf(job, r.Stats), last.Counts
	}

	planned, err := hardJob(ctx, options, ready, job, r.Board.puzzle)
	if errors.Is(err, cache.ErrNoRoom) && options.Technique == 0 {
		r.Fallback = fmt.Sprintf("This hard board got plain IDA*, which is several times slower: there is %v.", err)
		r.Plan = Plan{} // any was of an earlier iteration
		job.Title += ", for want of room to do better"
		r.Stats, moves = ready.Engine.Search(ctx, job)
		return moves, nil
	}
	if err != nil {
		return nil, err
	}
	planned.Spent, planned.Title = spent, "IDA* planned for a hard board"
	var plan hard.Plan
	r.Stats, moves, plan = hard.Search(ctx, planned)
	if plan.Bound > 0 {
		r.Plan = planOf(r.Board, plan)
	}
	if r.Status == search.Solved {
		r.Along = ready.Engine.Along(r.Board.puzzle.shape(), r.Board.cells, moves)
	}
	return moves, nil
}

type work struct {
	iterations int
	nodes      int64
}

// completed adds up the iterations that were not cut short.
func completed(stats search.Stats) (w work) {
	for _, iteration := range stats.Iterations {
		if !iteration.CutShort {
			w = work{w.iterations + 1, w.nodes + iteration.Generated}
		}
	}
	return w
}

// restOf returns the job that goes on from where one has come to, under what is left of its limits.
func restOf(job ida.Job, sofar search.Stats) ida.Job {
	if job.Limits.Iterations > 0 {
		job.Limits.Iterations -= completed(sofar).iterations - completed(job.Earlier).iterations
	}
	if job.Limits.Time > 0 {
		job.Limits.Time = max(job.Limits.Time-(sofar.Time-job.Earlier.Time), time.Nanosecond)
	}
	job.Earlier = sofar
	return job
}

// hardJob gathers what a planned search needs, building any table that is missing.
func hardJob(ctx context.Context, options Options, ready *prepared, job ida.Job, p Puzzle) (planned hard.Job, err error) {
	goal := p.forKernel()
	planned = hard.Job{Job: job, Goal: goal, Technique: hard.Technique(options.Technique), Usual: kernel.ViewsOf(goal, ready.databases...)}
	if options.Technique == Ordered {
		return planned, nil
	}
	tables, err := openLibrary(ctx, options.Limits.Memory)
	planned.Library, planned.Backward = tables.database, tables.backward
	return planned, err
}

// A library is the tables that only hard boards need. They serve every goal.
type library struct {
	database *pattern.Database
	backward pruning.Machine
}

var libraries memo[grid.Shape, library]

// openLibrary fails with cache.ErrNoRoom if the machine, or a limit that is not 0, leaves too little memory.
func openLibrary(ctx context.Context, limit int64) (library, error) {
	memory := machine.Memory()
	if limit > 0 {
		memory = min(memory, uint64(limit))
	}
	if memory < roomToPlan {
		return library{}, fmt.Errorf("%w for the tables of hard boards: they need %s of memory, and the limit here is %s",
			cache.ErrNoRoom, humanize.Bytes(roomToPlan), humanize.Bytes(memory))
	}
	shape := TwentyFour.shape()
	return libraries.get(&shape, func() (l library, err error) {
		l.database, err = pattern.Open(ctx, hard.LibraryPlan())
		if err == nil {
			l.backward, err = pruning.Backward(ctx, shape)
		}
		return l, err
	})
}

// BuildHardTables builds the tables that the first hard 5x5 board would, and returns their size in bytes.
func BuildHardTables(ctx context.Context) (int, error) {
	l, err := openLibrary(ctx, 0)
	if err != nil {
		return 0, err
	}
	return 8 * len(l.database.Words), nil
}
