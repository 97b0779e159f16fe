package automata

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// The limits on a run's rounds.
const (
	PatternRounds = 10_000     // the default for a pattern
	RoomRounds    = 100_000    // the default for a room; the largest need about 15,000
	MaxRounds     = 10_000_000 // the most that may be asked for
)

// Options adjust a run. The zero value suits most.
type Options struct {
	Rule   Rule   // the grid's own, if zero
	Rounds int    // the most to play: PatternRounds or RoomRounds, if zero
	Engine Engine // BitParallel, if empty
	Cores  int    // the most to use; all, if zero
}

// The ways in which a run ends, beside search.Limit and search.Interrupted.
const (
	Settled   search.Status = "settled"   // nothing changes any more
	Repeating search.Status = "repeating" // some cells flicker for ever
)

// A Result is where a run ended: just before it would have come to a state for the second time.
type Result struct {
	Start, End Grid
	Status     search.Status
	Reason     string // which limit ended it
	Alive      int    // in End
	Rounds     int    // from Start to End; for a grid that settles, those that changed something
	Period     int    // the length of the cycle that End is on: 1 if it is settled, and 0 if none was found
	History    []Round
	Time       time.Duration
}

// A Round is a line of a run's history, in which round 0 is the start.
type Round struct {
	Alive   int
	Changed int // cells that differ from the round before
}

// Run plays a grid until a state repeats, and proves the repeat by comparing cells.
// It keeps a few numbers for each round, and no copies. On the plane a state includes
// its place, so a glider never repeats. Reaching a limit is not an error.
func Run(ctx context.Context, g Grid, options Options) (Result, error) {
	began := time.Now()
	if options.Rounds == 0 {
		if options.Rounds = PatternRounds; g.isRoom() {
			options.Rounds = RoomRounds
		}
	}
	m, err := newMachine(g, options)
	if err != nil {
		return Result{}, err
	}
	g.rule = m.frame.rule
	r := runner{ctx: ctx, machine: m, Result: Result{Start: g, History: make([]Round, 0, 128)}, firstSeen: map[uint64]int{}}
	defer progress.Watch(ctx, r.report)()
	r.run()
	r.History = r.History[:r.Rounds+1]
	r.Alive, r.Time = r.History[r.Rounds].Alive, time.Since(began)
	return r.Result, nil
}

type runner struct {
	Result
	ctx       context.Context
	machine   *machine
	firstSeen map[uint64]int // the round in which each hash came up
	played    atomic.Int64
}

func (r *runner) run() {
	m := r.machine
	r.History, r.firstSeen[m.Tally().Hash] = append(r.History, Round{Alive: m.Tally().Alive}), 0
	for {
		switch {
		case r.ctx.Err() != nil:
			r.stop(search.Interrupted, "")
			return
		case m.round == m.options.Rounds:
			r.stop(search.Limit, fmt.Sprintf("no state came twice in the limit of %s rounds", humanize.Comma(int64(m.round))))
			return
		}
		if err := m.step(); err != nil {
			r.stop(search.Limit, err.Error())
			return
		}
		tally := m.Tally()
		r.History = append(r.History, Round{tally.Alive, tally.Changed})
		r.played.Store(int64(m.round))
		switch {
		case tally.Changed == 0:
			r.Status, r.Period, r.Rounds, r.End = Settled, 1, m.round-1, m.grid()
			return
		case tally.Blinks && m.step() == nil: // one more round is the one before
			r.Status, r.Period, r.Rounds, r.End = Repeating, 2, m.round-2, m.grid()
			return
		case r.repeats(tally.Hash):
			return
		}
	}
}

func (r *runner) stop(status search.Status, reason string) {
	r.Status, r.Reason, r.Rounds, r.End = status, reason, r.machine.round, r.machine.grid()
}

// repeats finds longer cycles. A hash that has come up before is only a suspicion,
// so the run is played again to compare the states themselves.
func (r *runner) repeats(hash uint64) bool {
	first, suspect := r.firstSeen[hash]
	if !suspect {
		r.firstSeen[hash] = r.machine.round
		return false
	}
	now, period := r.machine.grid(), 0
	again, _ := newMachine(r.Start, r.machine.options) // it worked before
	for r.ctx.Err() == nil {
		if period == 0 && again.round >= first && again.Tally().Hash == hash && again.grid().Equal(now) {
			period = r.machine.round - again.round
		}
		if again.round == r.machine.round-1 {
			if period > 0 {
				r.Status, r.Period, r.Rounds, r.End = Repeating, period, again.round, again.grid()
			}
			return period > 0
		}
		again.mustStep()
	}
	return false
}

func (r *runner) report() progress.Report {
	played, limit := r.played.Load(), int64(r.machine.options.Rounds)
	return progress.Report{
		Title:    fmt.Sprint("Running ", r.Start.rule),
		Detail:   fmt.Sprintf("round %s of at most %s", humanize.Comma(played), humanize.Comma(limit)),
		Fraction: float64(played) / float64(limit),
	}
}

// Flickering returns the cells that change for ever, as the live cells of a grid like End.
// It has none unless the run is Repeating.
func (r Result) Flickering() Grid {
	flickering := r.End
	flickering.alive = r.End.alive.Xor(r.End.alive)
	if r.Status != Repeating {
		return flickering.cropped()
	}
	for round, g := range r.End.Rounds(Rule{}) {
		area := flickering.area().Union(g.area())
		flickering.alive, flickering.origin = flickering.within(area).Or(g.within(area).Xor(r.End.within(area))), area.Min
		if round == r.Period-1 {
			break
		}
	}
	return flickering.cropped()
}
