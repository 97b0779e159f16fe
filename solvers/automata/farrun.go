package automata

import (
	"errors"
	"slices"
	"sort"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/hashlife"
)

// A run on the plane goes on by HashLife once its pattern is mostly empty space, or too large for a bitmap.
// HashLife counts each round that it leaps over, so the history is the same as if each had been played.

// errMayLeap ends the part of a run that is played round by round.
var errMayLeap = errors.New("the pattern is better played by HashLife")

// beginsWithLeaps reports whether a run of this grid is played by HashLife from its start.
func (g Grid) beginsWithLeaps(engine Engine) bool {
	return engine == HashLife || engine == Fastest && g.sparse != nil
}

// mayLeap reports whether HashLife may take over a run that began round by round.
func (r *runner) mayLeap() bool { return r.options.Engine == Fastest && r.Start.canLeap() }

// isMostlyEmpty reports whether the bit engine spends its time on empty space. The numbers were found by timing.
func (r *runner) isMostlyEmpty() bool {
	const leastArea, cellsPerChange = 2048 * 2048, 4096
	area := r.stepper.frame.Width() * r.stepper.frame.Height()
	return area >= leastArea && r.History[r.stepper.round].Changed < area/cellsPerChange
}

// fitsBitmap reports whether a stepper can play the run again, and one more period of it.
// A pattern grows by at most a cell a round on each side, so only a long or large run is played to find out.
func (r Result) fitsBitmap() bool {
	if !r.Start.canLeap() {
		return true
	}
	area := r.Start.area().Union(r.End.area())
	if max(area.Dx(), area.Dy()) > MaxSide-2 {
		return false
	}
	g, left := r.Start, r.Rounds+r.Period
	for {
		safe := (MaxSide - max(g.Width(), g.Height())) / 2
		if safe >= left || safe < 1 {
			return safe >= left
		}
		g, left = g.Advance(Rule{}, safe), left-safe
	}
}

// A farRun is the part of a run that HashLife plays.
type farRun struct {
	*runner
	engine *hashlife.Engine
	from   Grid
	first  int            // the round that from is
	rounds map[uint64]int // the last one after first that had each hash
}

// leapFrom plays the rest of a run, from the last round of its history.
func (r *runner) leapFrom(g Grid) {
	f := farRun{runner: r, from: g, first: len(r.History) - 1, rounds: map[uint64]int{}}
	r.End, r.Rounds = g, f.first
	var err error
	if f.engine, err = g.newHashLife(r.options); err == nil {
		defer f.engine.Close()
		err = f.run()
	}
	if err != nil {
		r.stop(r.Rounds, r.End, err)
	}
}

// run returns nil if it has ended the run at a repeat, and otherwise why it stopped.
func (f *farRun) run() error {
	limit := f.options.Rounds
	repeats, err := f.surveyUntil(limit)
	if repeats {
		return nil
	}
	f.Rounds, f.End = f.first+f.engine.Round, f.from.patternOf(f.engine)
	if err != nil {
		return err
	}
	// The last state may be a repeat of one from before HashLife took over, whose hash is of another kind.
	// Then it is on a cycle, which shows if the run goes on for as many rounds as lack a hash.
	alive := f.History[limit].Alive
	if slices.ContainsFunc(f.History[:f.first+1], func(round Round) bool { return round.Alive == alive }) {
		if repeats, err = f.surveyUntil(limit + f.first + 1); repeats || err != nil {
			return err
		}
	}
	return errNoRepeat(limit)
}

// surveyUntil adds to the history up to a round, and reports whether it ended the run at a repeat.
func (f *farRun) surveyUntil(last int) (bool, error) {
	const firstLeap = 16 // rounds; later ones grow, so that little is played beyond an early repeat
	var pace pace
	for left := last - (len(f.History) - 1); left > 0; left = last - (len(f.History) - 1) {
		if err := pace.check(f.engine, left); err != nil {
			return false, err
		}
		tallies, err := f.engine.Survey(f.ctx, min(left, max(f.engine.Round, firstLeap)))
		if err != nil {
			return false, err
		}
		for _, tally := range tallies {
			round := len(f.History)
			f.History = append(f.History, Round{Alive: tally.Alive, Changed: tally.Changed})
			if earlier, seen := f.rounds[tally.Hash]; seen && f.confirmCycle(earlier, round-earlier) {
				if f.Period == 0 {
					return false, errNoRepeat(f.options.Rounds)
				}
				return true, nil
			}
			f.rounds[tally.Hash] = round
		}
		f.played.Store(int64(min(len(f.History)-1, f.options.Rounds)))
	}
	return false, nil
}

// confirmCycle reports whether a round comes again after a period, by comparing cells.
// If so it ends the run at the first repeat, unless that lies beyond the limit.
func (f *farRun) confirmCycle(round, period int) bool {
	comesAgain := func(round int) bool {
		g := f.gridAt(round)
		later, reached := f.advance(g, period)
		return reached && later.Equal(g)
	}
	if !comesAgain(round) {
		return false
	}
	if round == f.first+1 { // the first with a hash: the cycle may have begun earlier
		round = sort.Search(round, comesAgain)
	}
	last := round + period - 1
	if last >= f.options.Rounds {
		return true
	}
	status := Repeating
	if period == 1 {
		status = Settled
	}
	if end := f.gridAt(last); end.edge != "" && f.ctx.Err() == nil {
		f.end(status, last, end, period)
	}
	return f.Period > 0
}

// gridAt plays a round again. It returns the zero grid if it is stopped.
func (f *farRun) gridAt(round int) Grid {
	from := f.Start
	if round >= f.first {
		from, round = f.from, round-f.first
	}
	if g, reached := f.advance(from, round); reached {
		return g
	}
	return Grid{}
}

// advance returns a grid so many rounds later, and whether it got there.
func (r *runner) advance(g Grid, rounds int) (Grid, bool) {
	t, err := newTraveller(r.ctx, g, rounds, Options{Cores: r.options.Cores, Memory: r.options.Memory})
	if err == nil {
		err = t.travel()
	}
	if err != nil {
		return Grid{}, false
	}
	return t.End, t.Status == Reached
}
