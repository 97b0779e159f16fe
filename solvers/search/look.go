package search

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Summary returns how a search went, for a result to show. Cost puts a cost into words, as in "54 moves".
func (s Stats) Summary(cost func(int) string) display.Card {
	card := display.Card{Tone: display.Partial, Note: s.Reason}
	atLeast := "at least " + cost(s.LowerBound)
	switch {
	case s.Status == Unsolvable:
		card.Headline, card.Tone = "Unsolvable", display.Bad
	case s.Status == Interrupted:
		card.Headline = "Interrupted: it needs " + atLeast
	case s.Status != Solved:
		card.Headline = "Stopped at a limit: it needs " + atLeast
	case s.Optimal:
		card.Headline, card.Tone = words.Capital(cost(s.Cost))+", optimal", display.Good
	default:
		card.Headline = words.Capital(cost(s.Cost)) + ", not proven optimal"
		card.Add("Proven", atLeast)
	}
	if s.Status == Unsolvable && s.Generated == 0 {
		return card
	}
	how := s.Algorithm
	if s.Heuristic != "" {
		how += " with " + s.Heuristic
	}
	if s.Pruned {
		how += ", duplicates pruned"
	}
	card.Add("Search", how)
	if n := len(s.Iterations); n == 1 {
		card.Add("Iterations", fmt.Sprintf("1, bound %d", s.Iterations[0].Bound))
	} else if n > 1 {
		card.Add("Iterations", fmt.Sprintf("%d, bounds %d to %d", n, s.Iterations[0].Bound, s.Iterations[n-1].Bound))
	}
	card.Add("Nodes", humanize.Comma(s.Generated)+" generated, "+humanize.Comma(s.Expanded)+" expanded")
	return card
}

// Fields returns the search as a row of the table that nb.Show draws for many.
func (s Stats) Fields() []display.Field {
	var cost any
	if s.Status == Solved {
		cost = s.Cost
	}
	return []display.Field{
		{Name: "search", Value: s.Name()}, {Name: "status", Value: string(s.Status)}, {Name: "cost", Value: cost},
		{Name: "at least", Value: s.LowerBound}, {Name: "generated", Value: s.Generated}, {Name: "expanded", Value: s.Expanded},
	}
}

// Look returns what nb.Show draws: a summary.
func (r Result[State]) Look() any { return r.summary() }

func (r Result[State]) String() string { return r.summary().String() }

func (r Result[State]) summary() display.Card {
	const mostActions = 300
	card := r.Summary(func(cost int) string { return "cost " + humanize.Comma(int64(cost)) })
	if r.Status == Solved {
		actions := strings.Join(r.Actions[:min(len(r.Actions), mostActions)], " ")
		if len(r.Actions) > mostActions {
			actions += " …"
		}
		card.Add(words.Count(len(r.Actions), "action"), actions)
	}
	return card
}

// Fields returns the node as a row of a table.
func (n Node[State]) Fields() []display.Field {
	state := strings.ReplaceAll(fmt.Sprint(n.State), "\n", " / ")
	return []display.Field{{Name: "state", Value: state}, {Name: "depth", Value: n.Depth}, {Name: "g", Value: n.G}, {Name: "h", Value: n.H}, {Name: "f", Value: n.F}}
}

func (r Run[State]) String() string { return r.runSummary().String() }

func (r Run[State]) runSummary() display.Card {
	card := r.summary()
	if r.Status == Limit && r.Reason == "" {
		card.Headline = "Paused after " + words.Count(r.Expanded, "expansion")
	}
	return card
}
