package tiles

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Results are the searches of many boards. They show as a table, and the charts take them whole.
type Results []Result

// SolveAll solves many boards, and returns for each what Solve would.
func SolveAll(ctx context.Context, boards []Board, options Options) (Results, error) {
	results, errs := make(Results, len(boards)), make([]error, len(boards))
	cores := parallel.Cores(options.Cores)
	for i, b := range boards {
		var err error
		if results[i], err = begin(b, options); err == nil && results[i].Status != search.Unsolvable && ctx.Err() == nil {
			var ready *prepared
			if ready, err = results[i].buildTables(ctx, options); err == nil { // once, with their own progress
				cores = min(cores, ready.cores(options))
			}
		}
		if err != nil && !errors.Is(err, ctx.Err()) {
			return nil, fmt.Errorf("board %d: %w", i+1, err)
		}
	}
	if options.Algorithm != (search.Algorithm{}) {
		cores = 1 // the memory limit measures the whole heap
	}
	tally, stop := watchMany(ctx, len(boards))
	defer stop()

	// Most boards are done before they could be shared out, so each core takes its
	// own. One that proves hard is paused, and later gets every core.
	alone, quiet := options, ctx
	if cores > 1 && len(boards) > 1 {
		quiet = progress.WithSink(ctx, nil) // a display for each core would be a blur
	}
	alone.Cores = max(cores/max(len(boards), 1), 1)
	if options.Limits == (search.Limits{}) && cores > 1 {
		alone.pauseAfter = hardBoardNodes
	}
	paused := func(r Result) bool { return alone.pauseAfter > 0 && r.Status == search.Limit }
	parallel.Each(cores, len(boards), func(_, i int) {
		if results[i], errs[i] = results[i].solve(quiet, alone); !paused(results[i]) {
			tally(results[i])
		}
	})
	for i := range results {
		if paused(results[i]) {
			results[i], errs[i] = results[i].solve(ctx, options)
			tally(results[i])
		}
		if errs[i] != nil {
			return nil, fmt.Errorf("board %d: %w", i+1, errs[i])
		}
	}
	return results, nil
}

const hardBoardNodes = 5_000_000

func (r Result) buildTables(ctx context.Context, options Options) (*prepared, error) {
	if !r.Tuned {
		return prepare(ctx, options.forGeneric(), r.Board.puzzle)
	}
	ready, _, err := r.job(ctx, options.Heuristic)
	return ready, err
}

func watchMany(ctx context.Context, boards int) (tally func(Result), stop func()) {
	var done, nodes atomic.Int64
	started := time.Now()
	tally = func(r Result) {
		done.Add(1)
		nodes.Add(r.Generated)
	}
	return tally, progress.Watch(ctx, func() progress.Report {
		n := float64(nodes.Load())
		return progress.Report{
			Title:    "Solving " + words.Count(boards, "board"),
			Detail:   fmt.Sprintf("%d done · %s nodes · %s a second", done.Load(), words.Rough(n), words.Rough(n/time.Since(started).Seconds())),
			Fraction: float64(done.Load()) / float64(boards),
		}
	})
}
