package tiles

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A boardPicture is what the browser's "tiles" drawer takes.
type boardPicture struct {
	Width     int    `json:"width"`
	Tiles     []int  `json:"tiles"`
	Goal      []int  `json:"goal"`
	Moves     string `json:"moves,omitempty"`
	Estimates []int  `json:"estimates,omitempty"`
	Groups    []int  `json:"groups,omitempty"` // for each tile
}

func (b Board) picture() boardPicture {
	return boardPicture{Width: b.Width(), Tiles: b.Tiles(), Goal: b.puzzle.Solved().Tiles()}
}

func (p boardPicture) drawn() *display.Picture {
	return &display.Picture{Drawer: "tiles", Data: p, Frames: len(p.Moves) + 1}
}

// Look returns what nb.Show draws: the board, with the tiles that are at home filled in.
func (b Board) Look() any {
	if err := b.check(); err != nil {
		return err
	}
	return display.Card{Picture: b.picture().drawn()}
}

// Look returns what nb.Show draws: the goal.
func (p Puzzle) Look() any {
	if err := p.check(); err != nil {
		return err
	}
	return display.Card{Headline: p.String(), Picture: p.Solved().picture().drawn()}
}

// Look returns what nb.Show draws: a summary, and a player of the solution.
func (r Result) Look() any {
	if err := r.Board.check(); err != nil {
		return err
	}
	card := r.summary()
	picture := r.Board.picture()
	picture.Moves = r.Moves
	for _, waypoint := range r.Along {
		picture.Estimates = append(picture.Estimates, waypoint.Estimate)
	}
	card.Picture = picture.drawn()
	return card
}

func (r Result) summary() display.Card {
	card := display.Card{Tone: display.Partial, Note: r.Reason}
	fact := func(name, value string) { card.Facts = append(card.Facts, display.Fact{Name: name, Value: value}) }
	fact("Board", r.Board.puzzle.String())
	atLeast := "at least " + words.Count(r.LowerBound, "move")
	switch {
	case r.Status == search.Unsolvable:
		card.Headline, card.Tone = "Unsolvable", display.Bad
		return card
	case r.Status == search.Interrupted:
		card.Headline = "Interrupted: it needs " + atLeast
	case r.Status == search.Limit:
		card.Headline = "Stopped at a limit: it needs " + atLeast
	case r.Optimal:
		card.Headline, card.Tone = words.Count(r.Length(), "move")+", optimal", display.Good
	default:
		card.Headline = words.Count(r.Length(), "move") + ", not proven optimal"
		fact("Proven", atLeast)
	}
	fact("Search", r.Algorithm+" with "+r.Heuristic+map[bool]string{true: ", duplicates pruned"}[r.Pruned])
	if n := len(r.Iterations); n > 0 {
		bounds := fmt.Sprintf("%d, bound %d", n, r.Iterations[0].Bound)
		if n > 1 {
			bounds = fmt.Sprintf("%d, bounds %d to %d", n, r.Iterations[0].Bound, r.Iterations[n-1].Bound)
		}
		fact("Iterations", bounds)
		fact("Nodes", humanize.Comma(r.Generated)+" generated, "+humanize.Comma(r.Expanded)+" expanded")
	}
	if r.Moves != "" {
		fact("Blank's moves", r.Moves)
	}
	return card
}

// String returns the summary as text.
func (r Result) String() string {
	card := r.summary()
	lines := []string{card.Headline}
	for _, fact := range card.Facts {
		lines = append(lines, fmt.Sprintf("  %-14s %s", fact.Name, fact.Value))
	}
	return strings.TrimSpace(strings.Join(append(lines, card.Note), "\n"))
}

// Fields returns the result as a row of the table that nb.Show draws for many.
func (r Result) Fields() []display.Field {
	var length any
	if r.Status == search.Solved {
		length = r.Length()
	}
	return []display.Field{
		{Name: "board", Value: r.Board.Line()},
		{Name: "search", Value: r.Name()},
		{Name: "status", Value: string(r.Status)},
		{Name: "moves", Value: length},
		{Name: "at least", Value: r.LowerBound},
		{Name: "nodes", Value: r.Generated},
	}
}

// ConvergenceSeries returns those of each result, for plot.Convergence.
func (rs Results) ConvergenceSeries() []display.Series { return rs.series(Result.ConvergenceSeries) }

// NodeSeries returns those of each result, for plot.NodeCounts.
func (rs Results) NodeSeries() []display.Series { return rs.series(Result.NodeSeries) }

// AccuracySeries returns those of each result, for plot.Accuracy.
func (rs Results) AccuracySeries() []display.Series { return rs.series(Result.AccuracySeries) }

func (rs Results) series(of func(Result) []display.Series) (all []display.Series) {
	for _, r := range rs {
		all = append(all, of(r)...)
	}
	return all
}
