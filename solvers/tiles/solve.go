package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/fault"
	"github.com/puzzlelab/puzzlelab/internal/grid"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/ida"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/pattern"
)

// Options change how a board is solved. The zero value is the fastest way.
type Options struct {
	// Heuristic, if set, also makes the node counts the textbook's.
	Heuristic Heuristic
	// Prune skips sequences of moves that only repeat what others do. It changes
	// the counts but not the solution, and is always on when Heuristic is not set.
	Prune bool
	// Algorithm, if set, is one of package search's readable algorithms in place of the
	// tuned IDA*. It uses one core and no pruning, and Manhattan unless Heuristic is set.
	Algorithm search.Algorithm
	// Technique, if set, fixes how the default search goes about a 5x5 board.
	Technique Technique
	// Costs, if set, make the best solution the cheapest and not the shortest. The tuned IDA* counts
	// moves, so unless Algorithm is set search.IBEX does the search, on one core.
	Costs Costs
	// Goal, if set, replaces the board's own.
	Goal Goal
	// Limits apply to each board.
	Limits search.Limits
	// Cores is the most to use; 0 means all. It changes nothing but the time.
	Cores int

	pauseAfter    int64 // nodes
	bestByDefault bool  // the user chose no algorithm, so no heuristic means the best and not Manhattan
}

// resolved fills in the algorithm that costs call for.
func (o Options) resolved() Options {
	if o.Costs.areUnit() || o.Algorithm != (search.Algorithm{}) {
		return o
	}
	o.bestByDefault = true
	o.Algorithm = search.IBEX // IDA* would gain little with each bound, as few nodes share an f
	return o
}

// isTuned reports whether the tuned IDA* does the search, and not package search.
func (o Options) isTuned() bool { return o.Algorithm == search.Algorithm{} && o.Costs.areUnit() }

// prunes reports whether the tuned IDA* prunes duplicates.
func (o Options) prunes() bool { return o.Prune || o.Heuristic == Heuristic{} }

// Solve finds a shortest solution by IDA*: of those, the first when the blank
// tries up, left, right and down. An unsolvable board, a limit and an ended
// context are not errors: the result's Status says which it was.
//
// Given no heuristic, it plans the search of a hard 5x5 board: see Technique. The
// solution may then be another of the shortest, but is the same on any number of cores.
//
// A board of more than 25 cells is rarely within reach. Given no heuristic and
// no limit, Solve does what SolveFast does.
func Solve(ctx context.Context, b Board, options Options) (Result, error) {
	options = options.resolved()
	result, err := begin(b, options)
	if err != nil {
		return Result{}, err
	}
	return result.solveOrResume(ctx, options)
}

func (r Result) solve(ctx context.Context, options Options) (Result, error) {
	switch {
	case r.Status == search.Unsolvable:
		return r, nil
	case !r.Tuned:
		return r.solveGeneric(ctx, options)
	case options.Heuristic == Heuristic{} && options.Limits == search.Limits{} && len(r.Board.used()) > pattern.MaxCells:
		return r.solveFast(ctx, options)
	default:
		return r.deepen(ctx, options)
	}
}

// begin returns the result of a search that has done nothing yet.
func begin(b Board, options Options) (result Result, err error) {
	if err := b.check(); err != nil {
		return Result{}, err
	}
	if options.Cores < 0 {
		return Result{}, errors.New("cores cannot be negative")
	}
	if err := options.Limits.Check(); err != nil {
		return Result{}, err
	}
	b.puzzle, err = b.puzzle.withGoal(options.Goal)
	if err != nil {
		return Result{}, err
	}
	if err := cmp.Or(options.Costs.check(b.puzzle), options.checkTechnique(b.puzzle)); err != nil {
		return Result{}, err
	}

	result = Result{Board: b, Costs: options.Costs}
	result.Algorithm = options.Algorithm.String()
	if options.isTuned() {
		result.Tuned, result.Pruned = true, options.prunes()
		result.Algorithm = search.IDAStar.String()
		result.Heuristic = options.heuristicName(b.puzzle)
	}
	if !b.Solvable() {
		result.Status, result.Reason = search.Unsolvable, b.whyUnsolvable()
	} else if result.Tuned {
		result.next.remember(options)
	}
	return result, nil
}

// job gathers what a search of r's board needs, building any table that is missing.
func (r Result) job(ctx context.Context, h Heuristic) (*prepared, ida.Job, error) {
	ready, err := prepare(ctx, h, r.Board.puzzle)
	if err != nil {
		return nil, ida.Job{}, err
	}
	machine, err := machineFor(ctx, r.Board.puzzle.shape(), r.Pruned)
	return ready, ida.Job{
		Start: r.Board.cells, Machine: machine, Earlier: r.Stats,
		Title:  "IDA* with " + r.Name(),
		Advice: "Stop it, and use tiles.SolveFast (or --fast) for a good solution in seconds.",
		Likely: r.Board.likelyLength(),
	}, err
}

// deepen runs more iterations of r's search.
func (r Result) deepen(ctx context.Context, options Options) (_ Result, err error) {
	ready, job, err := r.job(ctx, options.Heuristic)
	if err != nil {
		return r.stoppedBy(ctx, err)
	}
	job.Limits, job.PauseAfter = options.Limits, options.pauseAfter
	job.Cores = ready.cores(options)
	if ready.unproven {
		job.Earlier.LowerBound = r.next.bound
	}
	defer fault.Catch(&err)
	var moves []grid.Direction
	if !options.isDefaultOn5x5(r.Board.puzzle) || r.Board.IsGoal() {
		r.Stats, moves = ready.Engine.Search(ctx, job)
	} else if moves, err = r.searchByDefault(ctx, options, ready, job); err != nil {
		return r.stoppedBy(ctx, err)
	}
	if ready.unproven { // its bounds prove nothing
		r.next.bound = r.LowerBound
		r.LowerBound = r.Costs.manhattan(r.Board)
	}
	if r.Status != search.Solved {
		return r, nil
	}
	return r.solvedBy(moves, ready)
}

// stoppedBy makes a result of an error that only says that ctx ended while a table was being built.
func (r Result) stoppedBy(ctx context.Context, err error) (Result, error) {
	if !errors.Is(err, ctx.Err()) {
		return Result{}, err
	}
	r.Status = search.Interrupted
	r.LowerBound = max(r.LowerBound, r.Costs.manhattan(r.Board))
	return r, nil
}

// solvedBy records a solution, after replaying it.
func (r Result) solvedBy(moves []grid.Direction, ready *prepared) (Result, error) {
	r.Status, r.next = search.Solved, continuation{}
	r.Moves, r.Cost = spell(moves), float64(len(moves))
	r.Optimal = r.Cost == r.LowerBound && !ready.unproven
	if end, err := r.Board.Move(r.Moves); err != nil || !end.IsGoal() {
		return Result{}, fmt.Errorf("internal error: the moves %s do not solve %s", r.Moves, r.Board.Line())
	}
	return r, nil
}

// likelyLength guesses from a straight line fitted to Korf and Felner's boards, scaled by the shape's mean Manhattan distance.
func (b Board) likelyLength() int {
	const mostTimesManhattan, perManhattan, perMean = 1.5, 0.89, 0.44
	width, height := float64(b.Width()), float64(b.Height())
	manhattan := float64(b.manhattan())
	mean := (width*height - 1) * (width - 1/width + height - 1/height) / 3
	return int(min(mostTimesManhattan*manhattan, perManhattan*manhattan+perMean*mean))
}
