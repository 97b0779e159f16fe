package automata

import (
	"fmt"
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Look returns what nb.Show draws: the round that was reached, and a player of it and of some rounds on the way.
func (f Future) Look() any {
	if f.Start.edge == "" {
		return errEmpty
	}
	card := f.summary()
	if f.Start.rule.Sees == Line {
		return withSpaceTime(card, f.Start, f.End, f.Round)
	}
	recorded := f.record()
	return withPlayer(card, recorded, len(recorded.Frames)-1)
}

func (f Future) summary() display.Card {
	round, target, alive := humanize.Comma(int64(f.Round)), humanize.Comma(int64(f.Target)), f.End.describeAlive()
	card := display.Card{Tone: display.Partial}
	switch f.Status {
	case Reached:
		card.Headline = fmt.Sprintf("Round %s has %s", round, alive)
		card.Tone = display.Good
	case search.Interrupted:
		card.Headline = fmt.Sprintf("Interrupted at round %s of %s, with %s", round, target, alive)
	default:
		card.Headline = fmt.Sprintf("Stopped at round %s of %s, with %s", round, target, alive)
		card.Note = words.Capital(f.Reason) + "."
	}
	card.Note = sentences(card.Note, f.Start.Caveat())
	card.Add("Start", f.Start.describe()+", "+f.Start.describeAlive())
	if f.End.edge == Plane && f.End.Width() > 0 {
		card.Add("End", f.End.describe())
	}
	card.Add("Rule", f.Start.rule.String())
	if f.Engine == HashLife {
		work := "HashLife, which worked out " + words.Count(f.Squares, "square")
		if f.Collections > 0 {
			work += " and filled its memory " + words.Count(f.Collections, "time")
		}
		card.Add("Engine", work)
	}
	return card
}

// String returns the summary as text.
func (f Future) String() string { return f.summary().String() }

// Fields returns the future as a row of the table that nb.Show draws for many.
func (f Future) Fields() []display.Field {
	return []display.Field{
		{Name: "grid", Value: f.Start.describe()}, {Name: "rule", Value: f.Start.rule.String()}, {Name: "status", Value: string(f.Status)},
		{Name: "round", Value: exactly(big.NewInt(int64(f.Round)))}, {Name: "alive", Value: exactly(f.End.Population())},
		{Name: "engine", Value: string(f.Engine)}, {Name: "squares", Value: f.Squares},
	}
}

// exactly returns a count as a number, or as text if a browser would round it.
func exactly(count *big.Int) any {
	const exactBits = 53
	if count.BitLen() > exactBits {
		return inFull(count)
	}
	return int(count.Int64())
}

// PopulationSeries returns the live cells at each census, for plot.Population.
func (f Future) PopulationSeries() []display.Series {
	s := f.Start.newPopulationSeries()
	for _, census := range f.History {
		alive, _ := census.Alive.Float64()
		addToLogAxes(&s, census.Round, alive)
	}
	s.AddNotes("counted only at each power of two, and at the end") // under Replicator, those are the very rounds with few cells
	if f.Status != Reached {
		s.AddNotes(f.summary().Headline)
	}
	return []display.Series{s}
}

// PopulationSeries returns the live cells in each round, for plot.Population. Later rounds are thinned out, as log axes crowd them.
func (r Result) PopulationSeries() []display.Series {
	const everyRoundUntil = 200
	s := r.Start.newPopulationSeries()
	for round := 0; round < r.Rounds; round += 1 + round/everyRoundUntil {
		addToLogAxes(&s, round, float64(r.History[round].Alive))
	}
	addToLogAxes(&s, r.Rounds, float64(r.Alive))
	return []display.Series{s}
}

func (g Grid) newPopulationSeries() display.Series {
	name := fmt.Sprintf("%v, from %s", g.rule, g.describeAlive())
	return display.Series{
		Name: name, Family: name,
		X: display.Axis{Name: "round", Log: true}, Y: display.Axis{Name: g.cellNoun() + "s " + g.aliveWord(), Log: true},
	}
}

// addToLogAxes leaves out round 0, for which log axes have no place. The series' name has its count.
func addToLogAxes(s *display.Series, round int, alive float64) {
	if round > 0 {
		s.Add(float64(round), alive)
	}
}
