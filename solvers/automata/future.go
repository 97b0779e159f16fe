package automata

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/hashlife"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// LastRound is the furthest that RunTo and Advance can go.
const LastRound = 1 << 60

// Reached is the status of a Future that is at the round which was asked for.
const Reached search.Status = "reached"

// A Future is a grid at a given round.
type Future struct {
	Start, End Grid
	Status     search.Status // Reached, search.Limit or search.Interrupted
	Reason     string        // which limit ended it
	Round      int           // the one that End is; it is Target if that was reached
	Target     int           // the one that was asked for
	History    []Census      // of rounds 0, 1, 2, 4, 8 and so on, and of the last
	Engine     Engine        // the one that played the last round
	Time       time.Duration

	Squares     int // how many squares' futures HashLife worked out
	Collections int // how often its memory was full
}

// A Census is the number of live cells in a round.
type Census struct {
	Round int
	Alive *big.Int
}

// RunTo plays a grid to exactly a round, up to LastRound. On the plane it leaps there by HashLife, unless
// playing each round is faster. With edges it plays until a state repeats, and leaves out whole cycles.
// Reaching a limit is not an error, nor is the end of ctx: the result then has the last round that is known.
func RunTo(ctx context.Context, g Grid, round int, options Options) (Future, error) {
	t, err := newTraveller(ctx, g, round, options)
	if err != nil {
		return Future{}, err
	}
	defer progress.Watch(ctx, t.report)()
	if err := t.travel(); err != nil {
		return Future{}, err
	}
	return t.Future, nil
}

func newTraveller(ctx context.Context, g Grid, round int, options Options) (*traveller, error) {
	g, err := g.checkedFor(round, options)
	t := &traveller{ctx: ctx, options: options, Future: Future{Start: g, End: g, Status: Reached, Target: round}}
	t.End.mayBePattern = false
	return t, err
}

// travel fills in the future. Its error is for a journey that cannot begin.
func (t *traveller) travel() error {
	began := time.Now()
	t.count(t.Start.Population())
	var err error
	if t.beginsWithSteps() {
		m, errAtStart := newStepper(t.Start, Options{Engine: cmp.Or(t.options.Engine, BitParallel), Cores: t.options.Cores})
		if errAtStart != nil {
			return errAtStart
		}
		err = t.step(m)
	}
	if err == nil && t.ctx.Err() == nil && t.Round < t.Target {
		err = t.leap()
	}
	if t.ctx.Err() != nil && t.Round < t.Target {
		t.Status = search.Interrupted
	} else if err != nil {
		t.Status, t.Reason = search.Limit, err.Error()
	}
	if t.History[len(t.History)-1].Round < t.Round {
		t.count(t.End.Population())
	}
	t.Time = time.Since(began)
	return nil
}

// checkedFor returns the grid under the rule of some options, if RunTo can play it.
func (g Grid) checkedFor(round int, options Options) (_ Grid, err error) {
	g = g.under(options.Rule)
	switch g.rule, err = g.ruleFor(options.Rule); {
	case err != nil:
		return g, err
	case round < 0 || round > LastRound:
		return g, fmt.Errorf("the round is from 0 to 2^60, not %d", round)
	case options.Rounds != 0:
		return g, errors.New("Options.Rounds is a limit for Run: leave it out, as RunTo is given its round")
	case options.Memory < 0:
		return g, fmt.Errorf("the memory is a number of bytes, not %d", options.Memory)
	case options.Engine == HashLife && !g.canLeap():
		return g, errors.New("the hashlife engine takes only patterns on the plane, under a rule with two states")
	}
	return g, nil
}

// A traveller is one call of RunTo.
type traveller struct {
	Future
	ctx     context.Context
	options Options
	played  atomic.Int64
}

// When HashLife takes over. It is several times slower than playing each round while most of a pattern
// is chaos, and any number of times faster once it is not. These were found by timing.
const (
	fewRounds     = 64      // are not worth building a tree for
	busyShare     = 48      // a pattern is busy if more than one in so many cells of its box changes
	busyArea      = 1 << 12 // and the box has so many cells
	patientRounds = 1 << 11 // a pattern that is still busy then goes to HashLife, if its target is far
	farTarget     = 1 << 16
)

func (t *traveller) beginsWithSteps() bool {
	if t.options.Engine != Fastest {
		return t.options.Engine != HashLife
	}
	return !t.Start.canLeap() || t.Start.sparse == nil && t.prefersSteps(t.Start, int(t.History[0].Alive.Int64()))
}

// prefersSteps reports whether a pattern on the plane should go on round by round.
func (t *traveller) prefersSteps(g Grid, changed int) bool {
	area := g.Width() * g.Height()
	isBusy := area >= busyArea && changed*busyShare > area && !g.leapsWellInChaos()
	return t.Target-t.Round <= fewRounds || isBusy && (t.Round < patientRounds || t.Target < farTarget)
}

// nextCensus returns the next power of two, or the target if that comes first.
func (t *traveller) nextCensus() int { return min(1<<bits.Len(uint(t.Round)), t.Target) }

func (t *traveller) count(alive *big.Int) { t.History = append(t.History, Census{t.Round, alive}) }

// step plays round by round. It returns nil before the target if HashLife should go on.
//
// It finds a cycle by Brent's method: each round is compared with that of the last census, and those
// lie further and further apart. From then on, it plays only what is left over after whole cycles.
func (t *traveller) step(m *stepper) error {
	t.Engine = m.options.Engine
	mayLeap := t.options.Engine == Fastest && t.Start.canLeap()
	period, hash := 0, m.Tally().Hash
	for t.Round < t.Target {
		from, census := t.Round, t.nextCensus()
		for t.Round < census {
			if period > 0 && census-t.Round >= period {
				t.Round = census - (census-t.Round)%period
				continue
			}
			if err := t.stepOnce(m, period); err != nil {
				if t.End = m.grid(); mayLeap {
					return nil
				}
				return err
			}
			if period == 0 && m.Tally().Hash == hash && m.grid().Equal(t.End) {
				period = t.Round - from
			}
		}
		tally := m.Tally()
		t.End, hash = m.grid(), tally.Hash
		t.count(big.NewInt(int64(tally.Alive)))
		if mayLeap && period == 0 && !t.prefersSteps(t.End, min(tally.Changed, tally.Alive)) {
			break
		}
	}
	return nil
}

// stepOnce plays a round, or says why not.
func (t *traveller) stepOnce(m *stepper, period int) error {
	if period == 0 && t.Round == MaxRounds {
		return fmt.Errorf("no cycle was found in %s rounds, which is the most that are played one by one", humanize.Comma(MaxRounds))
	}
	if err := t.ctx.Err(); err != nil {
		return err
	}
	if err := m.step(); err != nil {
		return err
	}
	t.Round++
	t.played.Store(int64(t.Round))
	return nil
}

// longestFirstLeap is in rounds. Each leap goes over the whole pattern, so ten short ones would cost a large pattern dearly.
const longestFirstLeap = 1 << 10

// leap goes on by HashLife. Each leap after the first doubles the round, so there is always a recent one to stop at.
func (t *traveller) leap() error {
	e, err := t.End.newHashLife(t.options)
	if err != nil {
		return err
	}
	defer e.Close()
	t.Engine = HashLife
	var foreseen []quadtree.Count // in rounds 1, 2, 4 and so on
	if t.Round == 0 {
		foreseen, err = e.Foresee(t.ctx, min(t.Target, longestFirstLeap))
	}
	var pace pace
	for first := t.Round; t.Round < t.Target && err == nil; t.played.Store(int64(t.Round)) {
		if err = pace.check(e, t.Target-t.Round); err != nil {
			break
		}
		goal := max(t.nextCensus(), 1<<len(foreseen))
		err = e.Leap(t.ctx, goal-t.Round)
		for census := t.nextCensus(); census <= first+e.Round && census < 1<<len(foreseen); census *= 2 {
			t.History = append(t.History, Census{census, foreseen[bits.Len(uint(census))-1].Big()})
		}
		if t.Round = first + e.Round; t.Round == goal {
			t.count(e.Alive().Big())
		}
	}
	t.End, t.Squares, t.Collections = t.Start.patternOf(e), e.Futures, e.Collections
	return err
}

// newHashLife returns an engine that starts with this pattern. The caller closes it.
func (g Grid) newHashLife(options Options) (*hashlife.Engine, error) {
	tree, err := g.tree()
	if err != nil {
		return nil, err
	}
	return hashlife.New(tree, g.kernel(), options.memory())
}

// patternOf returns the round that an engine has reached, under the grid's rule.
func (g Grid) patternOf(e *hashlife.Engine) Grid {
	tree, _ := e.Pattern() // Leap accepts no pattern that this would refuse
	return patternOfTree(tree, g.rule)
}

// memory returns the bytes that HashLife may fill. However high the limit, it leaves some for the rest of the program.
func (o Options) memory() int {
	const mostByDefault = 4 << 30
	quarter := machine.Memory() / 4
	if o.Memory == 0 {
		return int(min(quarter, mostByDefault))
	}
	return int(min(uint64(o.Memory), 3*quarter))
}

// A pace is where HashLife was when its speed was last judged. In too little memory its leaps stay short, and it crawls.
type pace struct{ round, collections int }

// check gives up if, at the speed of the last few hundred collections, the rounds that are left would take far more.
func (p *pace) check(e *hashlife.Engine, left int) error {
	const judgedOver, mostTimesAsMany = 256, 256
	collections, played := e.Collections-p.collections, e.Round-p.round
	if collections < judgedOver {
		return nil
	}
	*p = pace{e.Round, e.Collections}
	if left/mostTimesAsMany <= played {
		return nil
	}
	return fmt.Errorf("the limit of %s of memory is too small to get there: it was full %d times in the last %s, so give HashLife more",
		humanize.IBytes(uint64(e.Memory())), collections, words.Count(played, "round"))
}

func (t *traveller) report() progress.Report {
	return progress.Report{
		Title:    fmt.Sprint("Running ", t.Start.rule),
		Detail:   fmt.Sprintf("round %s of %s", humanize.Comma(t.played.Load()), humanize.Comma(int64(t.Target))),
		Fraction: progress.Unknown, // a leap of a billion rounds may take less time than one of a thousand
	}
}
