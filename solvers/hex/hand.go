package hex

import (
	"github.com/puzzlelab/puzzlelab/internal/display"
)

// mostUnitsByHand is how many units one picture lets the reader place.
const mostUnitsByHand = 1000

// An opening is a replay with no letters yet, and with the order of the units to come. hexhand.js says what each field is.
type opening struct {
	replay
	Score     int            `json:"score"`
	Held      []placePicture `json:"held"`
	Cleared   int            `json:"cleared"`
	Locked    int            `json:"locked"`
	Length    int            `json:"length"`
	IsBlocked bool           `json:"isBlocked"`
}

// ByHand returns the game as a picture in which you play on from here, with the keys or with buttons.
// Below it are your commands, as a text to paste into a cell. The picture takes no illegal command,
// so Type accepts that text, and gives the game that you saw.
func (g Game) ByHand() any {
	if g.rules == nil {
		return errNoGame
	}
	o := opening{
		replay:    g.emptyReplay(),
		Score:     g.score.Total(),
		Held:      []placePicture{},
		Cleared:   g.cleared,
		Locked:    g.locked,
		Length:    g.rules.definition.SourceLength,
		IsBlocked: g.Over(),
	}
	for _, at := range g.fall.Held {
		o.Held = append(o.Held, placeOf(at))
	}
	if !g.Over() {
		o.enter(g.fall)
		for _, unit := range g.upcoming()[1:min(o.Length-o.Locked, mostUnitsByHand)] {
			o.enter(unit.Enter())
		}
	}
	card := display.Card{Headline: "Play by hand", Picture: &display.Picture{Drawer: "hexhand", Data: o}}
	card.Note = "Click the board first. To spell a phrase, type its letters. The text below the board has your commands, for the game's Type."
	card.Add("← →", "west and east; with Shift, south-west and south-east")
	card.Add("↑", "turn clockwise; with Shift, counter-clockwise")
	card.Add("↓", "go down one row")
	card.Add("Enter", "go down until the unit locks")
	card.Add("Backspace", "undo")
	return card
}
