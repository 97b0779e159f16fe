package automata

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A run keeps no copies of its rounds, so its picture plays them again.

// replay returns a stepper for a grid that a run has played before.
func (g Grid) replay() *stepper { return must.Get(newStepper(g, Options{Engine: BitParallel})) }

// canBePlayed reports whether the grid's rule is at hand. One that is a Go function may not be, after nb.Keep.
func (g Grid) canBePlayed() bool {
	_, err := g.ruleFor(Rule{})
	return err == nil
}

// roundsToReplay returns how many of the rounds from g to a later grid a picture plays again, one by one.
// It is a few seconds' work at most, so that a very long run can still show where it got to.
func (g Grid) roundsToReplay(end Grid, rounds int, status search.Status) int {
	if g.sparse != nil || !g.canBePlayed() {
		return 0
	}
	work := 1 << 36 // cells times rounds
	if g.world(g.rule).SeesFar {
		work /= 4 // a long aisle keeps every tile awake, in eight directions
	}
	if g.States() > 2 {
		work /= 16
	}
	if status == search.Interrupted {
		work /= 16 // a cell that does not end soon after the stop button is killed
	}
	const leastArea, mostSide = 1 << 16, MaxSide / 2 // a pattern that ends larger than that is far smaller at first
	width := min(max(g.Width(), end.Width()), max(g.Width(), mostSide))
	height := min(max(g.Height(), end.Height()), max(g.Height(), mostSide))
	return min(rounds, work/max(width*height, leastArea))
}

// record plays the run again. One that repeats goes a round further, to close its cycle.
func (r Result) record() *recording {
	recorded := r.Start.newRecording()
	recorded.add(0, r.Start)
	played := recorded.addRounds(r.Start, r.Start.roundsToReplay(r.End, r.Rounds, r.Status))
	if played < r.Rounds {
		recorded.add(r.Rounds, r.End)
	}
	if r.Status == Repeating && r.Start.canBePlayed() {
		recorded.addStep(r.Rounds+1, r.End, r.End.Step(Rule{}))
	}
	for i := range recorded.Frames {
		if frame := &recorded.Frames[i]; frame.Round > 0 && frame.Round < len(r.History) {
			frame.Changed = &r.History[frame.Round].Changed
		}
	}
	return recorded
}

// addRounds records as many of the rounds after a grid as the film can afford. It returns the last,
// which is the one that was asked for unless the pattern outgrew a bitmap.
func (r *recording) addRounds(start Grid, last int) (recorded int) {
	if last == 0 {
		return 0
	}
	m, before := start.replay(), start
	for m.round < last {
		for range r.Stride(last-m.round) - 1 {
			if m.step() != nil {
				return recorded
			}
		}
		if m.round != recorded {
			before = m.grid()
		}
		if m.step() != nil {
			return recorded
		}
		now := m.grid()
		r.addStep(m.round, before, now)
		before, recorded = now, m.round
	}
	return recorded
}

// record has the start and the end, and between them as many rounds of the history as are quick to reach again.
func (f Future) record() *recording {
	const mostBetween, mostSquares = 15, 100_000
	recorded := f.Start.newRecording()
	recorded.add(0, f.Start)
	stride := len(f.History)/mostBetween + 1
	lastByRounds := f.Start.roundsToReplay(f.End, f.Round, f.Status) / 16
	now, round, squares := f.Start, 0, 0
	for i := stride; i < len(f.History)-1 && squares < mostSquares && !recorded.IsFull() && f.Start.canBePlayed(); i += stride {
		next := f.History[i].Round
		if next > lastByRounds && (f.Engine != HashLife || f.Squares > mostSquares) {
			break
		}
		leap := must.Get(RunTo(context.Background(), now, next-round, Options{}))
		now, round, squares = leap.End, round+leap.Round, squares+leap.Squares
		recorded.add(round, now)
	}
	if f.Round > 0 {
		recorded.add(f.Round, f.End)
	}
	return recorded
}

// recordSpaceTime draws the rounds of a one-dimensional rule from g to a later grid below one another.
// It takes only as many as a picture can hold cell by cell, and then returns a note that says so.
func (g Grid) recordSpaceTime(end Grid, rounds int) (recorded *recording, note string) {
	const mostCells, mostOnThePlane, least = 1 << 20, 900, 64
	shown := min(rounds, max(mostCells/max(g.Width(), 1)-1, least))
	if g.grows() {
		shown = min(shown, mostOnThePlane)
	}
	switch {
	case !g.canBePlayed():
		return end.still(), "The picture is of the last round."
	case g.isRow():
		end = g.SpaceTime(Rule{}, shown)
	case shown < rounds:
		end = g.Advance(Rule{}, shown)
	}
	if shown < rounds {
		note = fmt.Sprintf("The picture has the first %s.", words.Count(shown, "round"))
	}
	recorded = end.newRecording()
	recorded.origin = g.origin
	recorded.isStill = true
	recorded.add(0, end)
	return recorded, note
}
