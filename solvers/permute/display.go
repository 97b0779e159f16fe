package permute

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A picture has the position in each frame, and the moves between them.
type picture struct {
	layout
	Frames    []string  `json:"frames,omitempty"`
	Moves     []string  `json:"moves,omitempty"`
	Estimates []float64 `json:"estimates,omitempty"`
}

// longestShown is well above any solution but depth-first search's.
const longestShown = 1000

// A Replay is a position and some moves. It shows as a player.
type Replay struct {
	Position Position
	Moves    []string // each is one frame, and may be a sequence such as "R U"
}

// Replay returns a player of some moves from the position, such as the Actions of a search.Result, or "R U R' U'".
func (p Position) Replay(moves ...string) Replay {
	if len(moves) == 1 && !strings.ContainsAny(moves[0], "([") {
		moves = strings.Fields(moves[0])
	}
	return Replay{p, moves}
}

// String returns the position and the moves.
func (r Replay) String() string {
	return fmt.Sprintf("From %v: %s", r.Position, strings.Join(r.Moves, " "))
}

// Look returns what nb.Show draws: a player.
func (r Replay) Look() any {
	card, err := r.card(display.Card{}, nil)
	if err != nil {
		return err
	}
	return card
}

// card adds the player to a card.
func (r Replay) card(card display.Card, along []search.Waypoint) (display.Card, error) {
	ready, err := r.Position.puzzle.prepared()
	if err != nil {
		return card, err
	}
	drawn, at := picture{layout: ready.layout(), Moves: r.Moves[:min(len(r.Moves), longestShown)]}, r.Position
	drawn.Frames = []string{drawn.encode(at)}
	for i, move := range drawn.Moves {
		if at, err = at.Move(move); err != nil {
			return card, fmt.Errorf("move %d: %w", i+1, err)
		}
		drawn.Frames = append(drawn.Frames, drawn.encode(at))
	}
	for _, waypoint := range along[:min(len(along), len(drawn.Frames))] {
		drawn.Estimates = append(drawn.Estimates, words.Rounded(waypoint.Estimate))
	}
	if len(r.Moves) > longestShown {
		card.Note += fmt.Sprintf("Only the first %s are shown.", words.Count(longestShown, "move"))
	}
	card.Picture = &display.Picture{Drawer: drawer, Data: drawn, Frames: len(drawn.Frames)}
	return card, nil
}

// Look returns what nb.Show draws: the position.
func (p Position) Look() any { return p.Replay().Look() }

// Look returns what nb.Show draws: the solved position, and what follows from the definition.
func (p Puzzle) Look() any {
	ready, err := p.prepared()
	if err != nil {
		return err
	}
	card, moves := display.Card{Headline: words.Capital(p.String())}, p.Moves()
	if p.source[0] == '{' {
		card.Headline = p.String()
	}
	const mostListed = 24
	if count := len(moves); count > mostListed {
		moves = append(moves[:mostListed-2], "…", moves[count-1], fmt.Sprintf("(%d in all)", count))
	}
	card.Add("Moves", strings.Join(moves, " "))
	if positions := ready.Positions(); positions != nil {
		card.Add("Positions", bigNumber(positions))
	}
	card, _ = p.Solved().Replay().card(card, nil)
	return card
}

// bigNumber writes up to 24 digits in full.
func bigNumber(n *big.Int) string {
	if digits := n.String(); len(digits) > 24 {
		return fmt.Sprintf("about %s.%s × 10^%d", digits[:1], digits[1:3], len(digits)-1)
	}
	return humanize.BigComma(n)
}

// Look returns what nb.Show draws: a summary, and a player of the solution.
func (r Result) Look() any {
	along := r.Along
	if r.Heuristic == "" {
		along = nil
	}
	card, err := Replay{r.Position, strings.Fields(r.Moves)}.card(r.summary(), along)
	if err != nil {
		return err
	}
	return card
}

func (r Result) summary() display.Card {
	card := r.Summary(func(cost float64) string { return words.Count(int(cost), "move") })
	card.Facts = append([]display.Fact{{Name: "Puzzle", Value: r.Position.puzzle.String()}}, card.Facts...)
	if r.Heuristic == growingName && r.Generated > 0 {
		card.Add("Databases", fmt.Sprintf("up to %d MB", r.last.megabytes+r.last.backedBy))
	}
	if moves := strings.Fields(r.Moves); len(moves) > 0 {
		card.Add("Moves", strings.Join(moves[:min(len(moves), longestShown)], " "))
	}
	return card
}

// String returns the summary as text.
func (r Result) String() string { return r.summary().String() }

// Fields returns the result as a row of the table that nb.Show draws for many. The position comes last, as a cube's fills a screen.
func (r Result) Fields() (fields []display.Field) {
	for _, field := range r.Stats.Fields() {
		if field.Name == "cost" {
			field.Name = "moves"
		}
		fields = append(fields, field)
	}
	return append(fields, display.Field{Name: "solution", Value: r.Moves}, display.Field{Name: "position", Value: r.Position.String()})
}
