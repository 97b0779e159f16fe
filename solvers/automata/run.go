package automata

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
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
	Engine Engine // Fastest, if empty
	Cores  int    // the most to use; all, if zero
	Memory int64  // the most bytes for HashLife's squares; if zero, a quarter of the machine's, up to 4 GiB
}

// The ways in which a run ends, beside search.Limit and search.Interrupted.
const (
	Settled   search.Status = "settled"   // nothing changes any more
	Repeating search.Status = "repeating" // some cells flicker for ever
	Moving    search.Status = "spaceship" // the pattern keeps its shape and flies on for ever
)

// A Result is where a run ended: just before it would have come to a state for the second time.
type Result struct {
	Start, End Grid
	Status     search.Status
	Reason     string    // which limit ended it
	Alive      int       // in End
	Rounds     int       // from Start to End; for a grid that settles, those that changed something
	Period     int       // the length of the cycle that End is on: 1 if it is settled, and 0 if none was found
	Spaceship  Spaceship // how End moves, if the status is Moving
	History    []Round
	Time       time.Duration
}

// anyPeriod returns the period of the cycle or of the spaceship, or 0 if neither was found.
func (r Result) anyPeriod() int { return cmp.Or(r.Period, r.Spaceship.Period) }

// A Round is a line of a run's history, in which round 0 is the start.
type Round struct {
	Alive   int
	Changed int // cells that differ from the round before
}

// Run plays a grid until a state repeats, and proves the repeat by comparing cells.
// It keeps a few numbers for each round, and no copies. On the plane a state includes
// its place, so a glider never repeats: it is played to the limit, and ends as Moving.
// A pattern on the plane may grow to any size, as HashLife plays one that is large or mostly empty.
// Reaching a limit is not an error. For the grid at a given round, call RunTo.
func Run(ctx context.Context, g Grid, options Options) (Result, error) {
	began := time.Now()
	g = g.under(options.Rule)
	if options.Rounds == 0 {
		options.Rounds = PatternRounds
		if g.IsRoom() {
			options.Rounds = RoomRounds
		}
	}
	r, err := newRunner(ctx, g, options)
	if err != nil {
		return Result{}, err
	}
	defer progress.Watch(ctx, r.report)()
	if r.stepper == nil {
		r.leapFrom(r.Start)
	} else {
		r.run()
	}
	r.History = r.History[:r.Rounds+1]
	r.Alive = r.History[r.Rounds].Alive
	if g.grows() && r.Status == search.Limit && r.Rounds == options.Rounds {
		if r.Spaceship = r.findSpaceship(); r.Spaceship.Period > 0 {
			r.Status, r.Reason = Moving, ""
		}
	}
	r.Time = time.Since(began)
	return r.Result, nil
}

func newRunner(ctx context.Context, g Grid, options Options) (*runner, error) {
	if err := checkRounds(options.Rounds); err != nil {
		return nil, err
	}
	g, err := g.checkedFor(0, Options{Rule: options.Rule, Engine: options.Engine, Memory: options.Memory})
	if err != nil {
		return nil, err
	}
	r := &runner{ctx: ctx, options: options, Result: Result{Start: g}}
	if g.beginsWithLeaps(options.Engine) {
		alive, err := asInt(g.Population(), adviceToLeap)
		r.History = []Round{{Alive: alive}}
		return r, err
	}
	r.History, r.hashes = make([]Round, 0, searchEvery), make([]uint64, 0, searchEvery)
	r.stepper, err = newStepper(g, options)
	return r, err
}

func checkRounds(rounds int) error {
	if rounds < 0 || rounds > MaxRounds {
		return fmt.Errorf("the rounds are from 0 to %s, not %d: to go further, %s", humanize.Comma(MaxRounds), rounds, adviceToLeap)
	}
	return nil
}

// A runner is one call of Run. It finds a repeat by the hash of each round.
type runner struct {
	Result
	ctx     context.Context
	options Options
	stepper *stepper // nil while HashLife plays
	played  atomic.Int64

	hashes   []uint64 // of each round
	searched int      // so many of them are in seen
	seen     map[uint64]bool
}

// searchEvery is how many rounds pass between two searches for a long cycle. Most rooms settle sooner.
const searchEvery = 128

func (r *runner) run() {
	m := r.stepper
	for {
		tally := m.Tally()
		r.History = append(r.History, Round{Alive: tally.Alive, Changed: tally.Changed})
		r.hashes = append(r.hashes, tally.Hash)
		r.played.Store(int64(m.round))
		if m.round == 0 {
			r.History[0].Changed = 0
		} else if r.endIfRepeated(tally) {
			return
		}
		if err := r.step(); err != nil {
			r.endSteps(err)
			return
		}
	}
}

// endSteps ends the run for want of a further step, unless HashLife can go on with it.
func (r *runner) endSteps(cause error) {
	if r.findCycle() {
		return
	}
	round, last := r.stepper.round, r.stepper.grid()
	if r.mayLeap() && r.ctx.Err() == nil && round < r.options.Rounds {
		r.stepper, r.hashes, r.seen = nil, nil, nil
		r.leapFrom(last)
		return
	}
	r.stop(round, last, cause)
}

// endIfRepeated ends the run if a state has come twice, and reports whether it did. The engine
// itself notices periods of 1 and 2. Longer ones are searched for only now and then.
func (r *runner) endIfRepeated(tally engine.Tally) bool {
	m := r.stepper
	if tally.Changed == 0 {
		r.end(Settled, m.round-1, m.grid(), 1)
		return true
	}
	isSearchDue := m.round%searchEvery == 0 && !tally.Blinks || r.mayHaveMissedPeriod2()
	if isSearchDue && r.findCycle() {
		return true
	}
	if !tally.Blinks {
		return false
	}
	// The last new state was the round before this one. One more step gives its cells again.
	if err := m.step(); err != nil {
		return false
	}
	r.end(Repeating, m.round-2, m.grid(), 2)
	return true
}

// mayHaveMissedPeriod2 reports whether the round before may have been a repeat already. An engine
// that was started anew on the plane cannot compare its first round with an older one.
func (r *runner) mayHaveMissedPeriod2() bool {
	before := r.stepper.round - 1
	return before >= 2 && r.hashes[before] == r.hashes[before-2]
}

// step plays a round, or says why not.
func (r *runner) step() error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	round := r.stepper.round
	if round == r.options.Rounds {
		return errNoRepeat(round)
	}
	if round%searchEvery == searchEvery-1 && r.mayLeap() && r.isMostlyEmpty() {
		return errMayLeap
	}
	return r.stepper.step()
}

func errNoRepeat(rounds int) error {
	return fmt.Errorf("no state came twice in the limit of %s", words.Count(rounds, "round"))
}

func (r *runner) end(status search.Status, rounds int, last Grid, period int) {
	r.Status = status
	r.Rounds = rounds
	r.End = last
	r.Period = period
}

func (r *runner) stop(round int, last Grid, cause error) {
	r.end(search.Interrupted, round, last, 0)
	if r.ctx.Err() == nil {
		r.Status = search.Limit
		r.Reason = cause.Error()
	}
}

// findCycle looks for a round whose hash has come up before, and whose cells have too.
func (r *runner) findCycle() bool {
	if r.seen == nil {
		r.seen = map[uint64]bool{}
	}
	for ; r.searched < len(r.hashes); r.searched++ {
		hash := r.hashes[r.searched]
		if r.seen[hash] && r.confirmRepeat(r.searched) {
			return true
		}
		r.seen[hash] = true
	}
	return false
}

// confirmRepeat plays the run again, to compare a round with the earlier ones that have its hash.
func (r *runner) confirmRepeat(round int) bool {
	again, _ := newStepper(r.Start, r.stepper.options) // it worked before
	suspects := map[int]Grid{}
	var last Grid
	for again.round < round {
		if r.ctx.Err() != nil {
			return false
		}
		if r.hashes[again.round] == r.hashes[round] {
			suspects[again.round] = again.grid()
		}
		if again.round == round-1 {
			last = again.grid()
		}
		again.mustStep()
	}
	for first, g := range suspects {
		if g.Equal(again.grid()) {
			r.end(Repeating, round-1, last, round-first)
			return true
		}
	}
	return false
}

func (r *runner) report() progress.Report {
	played, limit := r.played.Load(), int64(r.options.Rounds)
	return progress.Report{
		Title:    fmt.Sprint("Running ", r.Start.rule),
		Detail:   fmt.Sprintf("round %s of at most %s", humanize.Comma(played), humanize.Comma(limit)),
		Fraction: float64(played) / float64(limit),
	}
}
