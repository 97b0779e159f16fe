package hex

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func comma(n int) string { return humanize.Comma(int64(n)) }

// Look returns what nb.Show draws.
func (b Board) Look() any { return display.Card{Picture: scene{Board: b.picture()}.drawn()} }

// Look returns what nb.Show draws: the board, and the units with their pivots.
func (p Problem) Look() any {
	const mostUnits = 100
	if p.rules == nil {
		return errNoProblem
	}
	d := p.definition
	card := display.Card{Headline: fmt.Sprintf("Problem %d: %dx%d", d.ID, d.Width, d.Height), Picture: scene{Board: Board{p.board}.picture()}.drawn()}
	card.Add("Units", fmt.Sprintf("%s to a game, drawn from %s", comma(d.SourceLength), comma(len(d.Units))))
	card.Add("Seeds", strings.Trim(fmt.Sprint(d.SourceSeeds), "[]"))
	if len(p.units) > mostUnits {
		card.Note = fmt.Sprintf("Only the first %d units are shown.", mostUnits)
	}
	var units []unitPicture
	for _, u := range p.units[:min(len(p.units), mostUnits)] {
		units = append(units, pictureOf(u)[:1])
	}
	return display.Column{card, display.Card{Picture: &display.Picture{Drawer: "hexunits", Data: units}}}
}

func (g Game) summary() display.Card {
	s, length := g.score, g.rules.definition.SourceLength
	card := display.Card{Headline: words.Count(s.Total(), "point")}
	state := ""
	switch {
	case g.locked == length:
		state = ": the game is over"
	case g.Over():
		state = ": the game is over, as the next cannot enter"
	}
	spelt := 0
	for _, count := range g.counts {
		spelt += min(count, 1)
	}
	card.Add("Units", fmt.Sprintf("%s of %s locked%s", comma(g.locked), comma(length), state))
	card.Add("Moves", fmt.Sprintf("%s for cells, %s for %s, %s bonus", comma(s.Cells), comma(s.Rows), words.Count(g.lines, "row"), comma(s.Bonus)))
	card.Add("Phrases", fmt.Sprintf("%s for using %d of %d, %s for their letters", comma(s.Firsts), spelt, len(g.phrases), comma(s.Repeats)))
	card.Add("Game", fmt.Sprintf("problem %d, seed %d, %s", g.rules.definition.ID, g.seed, words.Count(g.length(), "command")))
	return card
}

// withPlayer adds a player of the whole game to a card.
func (g Game) withPlayer(card display.Card) display.Card {
	picture, shown := g.restarted().replay(g.Letters(), false)
	card.Picture = picture
	if shown < g.length() {
		card.Note = fmt.Sprintf("The player holds only the first %s commands.", comma(shown))
	}
	return card
}

// Look returns what nb.Show draws: the score, and a player of the game so far.
func (g Game) Look() any {
	if g.rules == nil {
		return errNoGame
	}
	return g.withPlayer(g.summary())
}

// String returns the score, and unless it is large the board, where o is the falling unit and @ or + its pivot.
func (g Game) String() string {
	if g.rules == nil {
		return errNoGame.Error()
	}
	return strings.TrimSpace(g.summary().String() + "\n" + g.drawing())
}

// Fields returns the game as a row of the table that nb.Show draws for many.
func (g Game) Fields() []display.Field {
	return []display.Field{
		{Name: "problem", Value: g.Problem().id()}, {Name: "seed", Value: g.seed}, {Name: "score", Value: g.score.Total()},
		{Name: "moves", Value: g.score.Moves()}, {Name: "phrases", Value: g.score.Phrases()}, {Name: "locked", Value: g.locked}, {Name: "rows", Value: g.lines},
	}
}

func (r Result) summary() display.Card {
	card := r.Game.summary()
	card.Add("Player", r.Player)
	card.Tone = display.Partial
	switch r.Status {
	case search.Interrupted:
		card.Headline = "Interrupted at " + card.Headline
	case search.Limit:
		card.Headline = "Out of time at " + card.Headline
	case search.Died:
		card.Headline = fmt.Sprintf("Died after %s of %s, with %s", comma(r.locked), words.Count(r.rules.definition.SourceLength, "unit"), card.Headline)
	default:
		card.Tone = display.Good
	}
	return card
}

// Look returns what nb.Show draws: the score, and a player of the game.
func (r Result) Look() any {
	if r.rules == nil {
		return errNoGame
	}
	return r.withPlayer(r.summary())
}

// String returns the summary as text.
func (r Result) String() string {
	if r.rules == nil {
		return errNoGame.Error()
	}
	return r.summary().String()
}

// Fields returns the result as a row of the table that nb.Show draws for many.
func (r Result) Fields() []display.Field {
	return append(append([]display.Field{{Name: "player", Value: r.Player}}, r.Game.Fields()...), display.Field{Name: "status", Value: r.Status})
}

// Look returns what nb.Show draws: the unit, where its pivot has been in this row, and where the command would take it.
func (e *IllegalCommand) Look() any {
	fall := e.Before.fall
	s := e.Before.scene(fall.At)
	if command, _ := e.command(); e.Cause == Repeat {
		to := placeOf(fall.At.After(command, len(fall.Unit.Shapes)))
		s.Illegal = &to
		for _, at := range fall.Held {
			s.Held = append(s.Held, [2]int{at.X, at.Y})
		}
	}
	card := display.Card{Headline: "An illegal command", Tone: display.Bad, Picture: s.drawn(), Note: "A game that holds one is worth nothing."}
	card.Add("Cause", e.Summary())
	const lettersShown = 30
	card.Add("After", fmt.Sprintf("%q", e.Before.tail(lettersShown)))
	return card
}

// Look returns what nb.Show draws: the unit in its place.
func (p Placement) Look() any {
	if p.game == nil {
		return errNoPlacement
	}
	return display.Card{Picture: p.game.scene(p.Position).drawn()}
}

// String returns the board, where o is the unit and @ or + its pivot.
func (p Placement) String() string {
	return p.Before().drawnWith(marksOf(p.Cells(), p.Pivot(), memberMark))
}

func (p Placements) summary() display.Card {
	card := display.Card{Headline: words.Count(len(p.All), "placement")}
	card.Add("Tried", words.Count(p.Tried, "position")+": each orientation on each cell")
	card.Add("Fit", comma(p.Fit))
	card.Add("Reachable", comma(p.Reachable))
	card.Add("Lockable", fmt.Sprintf("%s, of which %s cover the same cells as another", comma(p.Lockable), comma(p.Lockable-len(p.All))))
	return card
}

// Look returns what nb.Show draws: the counts, and a player of the placements over the cells that any of them covers.
func (p Placements) Look() any {
	const mostShown = 20_000
	card := p.summary()
	var positions []Position
	for _, placement := range p.All[max(len(p.All)-mostShown, 0):] {
		positions = append(positions, placement.Position)
	}
	if len(p.All) > mostShown {
		card.Note = fmt.Sprintf("Only the lowest %s are shown.", comma(mostShown))
	}
	card.Picture = p.game.scene(positions...).drawn()
	card.Picture.Start = max(len(positions)-1, 0)
	return card
}

// String returns the counts.
func (p Placements) String() string { return p.summary().String() }

func (r Ranking) shown() []Ranked { return r.All[:max(min(r.Shown, len(r.All)), 0)] }

// Look returns what nb.Show draws: the best few placements, each over bars of what the evaluators gave it.
func (r Ranking) Look() any {
	largest := 0.0
	for _, ranked := range r.shown() {
		for i, value := range ranked.Values {
			largest = max(largest, math.Abs(value*ranked.weights[i].Weight))
		}
	}
	var cards display.Gallery
	for place, ranked := range r.shown() {
		s := ranked.game.scene(ranked.Position)
		s.Largest = largest
		for i, value := range ranked.Values {
			s.Terms = append(s.Terms, term{Name: ranked.weights[i].Name, Value: value, Weight: ranked.weights[i].Weight})
		}
		cards = append(cards, display.Card{Headline: r.headline(place), Picture: s.drawn(), Stacked: true})
	}
	return cards
}

func (r Ranking) headline(place int) string {
	return fmt.Sprintf("%s of %s: %s", humanize.Ordinal(place+1), comma(len(r.All)), words.Brief(r.All[place].Sum))
}

// String returns what the evaluators gave the best few.
func (r Ranking) String() string {
	var lines []string
	for place, ranked := range r.shown() {
		var terms []string
		for i, value := range ranked.Values {
			terms = append(terms, fmt.Sprintf("%s %s × %s", ranked.weights[i].Name, words.Brief(value), words.Brief(ranked.weights[i].Weight)))
		}
		lines = append(lines, r.headline(place)+" = "+strings.Join(terms, " + "))
	}
	return strings.Join(lines, "\n")
}

// Fields returns what each evaluator measured, as a row of the table that nb.Show draws for many.
func (r Ranked) Fields() []display.Field {
	fields := []display.Field{{Name: "sum", Value: r.Sum}, {Name: "pivot", Value: fmt.Sprintf("(%d, %d)", r.X, r.Y)}, {Name: "turns", Value: r.Turn}}
	for i, value := range r.Values {
		fields = append(fields, display.Field{Name: r.weights[i].Name, Value: value})
	}
	return fields
}

func (p Path) summary() display.Card {
	card := display.Card{Headline: words.Count(p.Points, "point") + " for phrases", Stacked: true}
	if p.Search.Status == search.Solved {
		card.Headline = "Cheapest: a cost of " + comma(int(p.Search.Cost))
		card.Add("A*", words.Count(p.Search.Expanded, "position")+" expanded")
	}
	var spelt []string
	for i, phrase := range p.to.phrases {
		if times := p.to.counts[i] - p.from.counts[i]; times == 1 {
			spelt = append(spelt, phrase)
		} else if times > 1 {
			spelt = append(spelt, fmt.Sprintf("%s ×%d", phrase, times))
		}
	}
	card.Add("Commands", comma(len(p.Letters)))
	if spelt != nil {
		card.Add("Spelt", strings.Join(spelt, ", "))
	}
	return card
}

// Look returns what nb.Show draws: a player of the unit on its way, with each phrase in a colour.
func (p Path) Look() any {
	if p.from.rules == nil {
		return errNoPlacement
	}
	card := p.summary()
	card.Picture, _ = p.from.replay(p.Letters, true)
	return card
}

// String returns the summary and the letters.
func (p Path) String() string {
	card := p.summary()
	card.Add("Letters", fmt.Sprintf("%q", p.Letters))
	return card.String()
}
