package automata

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/film"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Look returns what nb.Show draws: the cells, and a line about them.
func (g Grid) Look() any {
	if g.edge == "" {
		return errEmpty
	}
	r := g.still()
	return display.Card{Picture: r.picture(), Stacked: true, Note: sentences(g.describe()+", "+g.describeAlive()+".", g.Caveat(), r.grainNote())}
}

// Look returns what nb.Show draws: how the run ended, and a player that marks what changed in each round.
func (r Result) Look() any {
	if r.Start.edge == "" {
		return errEmpty
	}
	card := r.summary()
	if r.Start.rule.Sees == Line {
		return withSpaceTime(card, r.Start, r.End, r.Rounds)
	}
	recorded := r.record()
	opening := slices.IndexFunc(recorded.Frames, func(frame film.Frame) bool { return frame.Round == r.Rounds })
	if r.Status == Repeating && r.Start.IsRoom() && r.Start.canBePlayed() {
		flickering := r.Flickering()
		recorded.flickering = new(recorded.Layer(recorded.cellsOf(flickering)))
		card.Add("Flickering", words.Count(flickering.Alive(), "seat"))
		if r.Alive <= r.End.Step(Rule{}).Alive() {
			opening++ // the phase in which they are taken
		}
	}
	card.Note = sentences(card.Note, recorded.skippedRoundsNote())
	return withPlayer(card, recorded, opening)
}

// withPlayer puts a recording below a card. It opens at one of its frames.
func withPlayer(card display.Card, recorded *recording, opening int) display.Column {
	picture := recorded.picture()
	picture.Start = opening
	card.Note = sentences(card.Note, recorded.grainNote())
	return display.Column{card, display.Card{Picture: picture, Stacked: true}}
}

// withSpaceTime puts the rounds of a one-dimensional rule below a card.
func withSpaceTime(card display.Card, start, end Grid, rounds int) display.Column {
	recorded, note := start.recordSpaceTime(end, rounds)
	card.Note = sentences(card.Note, note)
	return withPlayer(card, recorded, 0)
}

func (r Result) summary() display.Card {
	alive, rounds := r.End.countAlive(r.Alive), words.Count(r.Rounds, "round")
	card := display.Card{Tone: display.Partial}
	switch r.Status {
	case Settled:
		card.Headline = fmt.Sprintf("Settled after %s, with %s", rounds, alive)
		card.Tone = display.Good
	case Repeating:
		card.Headline = fmt.Sprintf("Never settles: it repeats every %s", words.Count(r.Period, "round"))
		card.Add("Last new state", fmt.Sprintf("after %s, with %s", rounds, alive))
		card.Note = fmt.Sprintf("The count and the last grid are those of round %s. For another round, use RunTo or step --to.", humanize.Comma(int64(r.Rounds)))
	case Moving:
		card = display.Card{Headline: "A spaceship: " + r.Spaceship.String(), Tone: display.Good}
		if !r.beganAsSpaceship() {
			card.Headline = "Becomes a spaceship: " + r.Spaceship.String()
		}
		card.Add("Stopped", fmt.Sprintf("after %s, with %s", rounds, alive))
	case search.Interrupted:
		card.Headline = fmt.Sprintf("Interrupted after %s, with %s", rounds, alive)
	default:
		card.Headline = fmt.Sprintf("Stopped after %s, with %s", rounds, alive)
		card.Note = words.Capital(r.Reason) + "."
		if r.Start.canLeap() {
			card.Note += " To go further, " + adviceToLeap + "."
		}
	}
	card.Note = sentences(card.Note, r.Start.Caveat())
	card.Add("Start", r.Start.describe()+", "+r.Start.describeAlive())
	card.Add("Rule", r.Start.rule.String())
	return card
}

// String returns the summary as text.
func (r Result) String() string { return r.summary().String() }

// Fields returns the result as a row of the table that nb.Show draws for many.
func (r Result) Fields() []display.Field {
	return []display.Field{
		{Name: "grid", Value: r.Start.describe()}, {Name: "rule", Value: r.Start.rule.String()}, {Name: "status", Value: string(r.Status)},
		{Name: "alive", Value: r.Alive}, {Name: "rounds", Value: r.Rounds}, {Name: "period", Value: r.anyPeriod()},
	}
}

// ConvergenceSeries returns the cells that are alive and those that changed in each round, for plot.Convergence.
func (r Result) ConvergenceSeries() []display.Series {
	const most = 1500
	stride := len(r.History)/most | 1 // odd, so that both phases of what blinks are seen
	series := func(what string, from int, of func(Round) int) display.Series {
		name := fmt.Sprintf("%v, %s", r.Start.rule, what)
		s := display.Series{Name: name, Family: name, X: display.Axis{Name: "round"}, Y: display.Axis{Name: r.Start.cellNoun() + "s"}}
		if r.Status == search.Interrupted {
			s.Name += " (interrupted)"
		}
		for round := from; round < len(r.History); round++ {
			if round%stride == 0 || round == r.Rounds {
				s.Add(float64(round), float64(of(r.History[round])))
			}
		}
		return s
	}
	alive := series(r.Start.aliveWord(), 0, func(round Round) int { return round.Alive })
	changed := series("changed", 1, func(round Round) int { return round.Changed })
	if r.Status != Settled {
		alive.Note = fmt.Sprintf("%v: %s", r.Start.rule, r.summary().Headline)
	}
	if stride > 1 {
		changed.Note = fmt.Sprintf("one round in %d is drawn", stride)
	}
	return []display.Series{alive, changed}
}

func (g Grid) describe() string {
	kind := g.edge.noun()
	if g.IsRoom() {
		kind = "room of " + words.Count(g.Seats(), "seat")
	}
	if g.sparse != nil {
		return fmt.Sprintf("%s x %s %s", humanize.Comma(int64(g.Width())), humanize.Comma(int64(g.Height())), kind)
	}
	return fmt.Sprintf("%dx%d %s", g.Width(), g.Height(), kind)
}

func (g Grid) countAlive(n int) string { return humanize.Comma(int64(n)) + " " + g.aliveWord() }

func (g Grid) describeAlive() string { return inFull(g.Population()) + " " + g.aliveWord() }

func (g Grid) aliveWord() string {
	if g.IsRoom() {
		return "taken"
	}
	if g.States() > 2 {
		return "not empty" // such a cell may be dying, or wire, or ash
	}
	return "alive"
}

func (g Grid) cellNoun() string {
	if g.IsRoom() {
		return "seat"
	}
	return "cell"
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(strings.Fields(strings.Join(all, " ")), " ")
}
