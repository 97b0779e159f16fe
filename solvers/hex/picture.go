package hex

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// These are what the browser's drawers take. hexgrid.js, hex.js and hexgame.js say what each field is.
type (
	boardPicture struct {
		Width  int      `json:"width"`
		Height int      `json:"height"`
		Rows   []string `json:"rows"`
	}
	unitPicture  [][2][]int
	placePicture [3]int

	scene struct {
		Board   boardPicture   `json:"board"`
		Unit    unitPicture    `json:"unit,omitempty"`
		Places  []placePicture `json:"places,omitempty"`
		Held    [][2]int       `json:"held,omitempty"`
		Illegal *placePicture  `json:"illegal,omitempty"`
		Terms   []term         `json:"terms,omitempty"`
		Largest float64        `json:"largest,omitempty"`
	}
	term struct {
		Name   string  `json:"name"`
		Value  float64 `json:"value"`
		Weight float64 `json:"weight"`
	}

	replay struct {
		Board    boardPicture    `json:"board"`
		Units    []unitPicture   `json:"units"`
		Spawns   []placePicture  `json:"spawns"`
		Order    []int           `json:"order"`
		Locks    []int           `json:"locks"`
		Points   []int           `json:"points"`
		Letters  string          `json:"letters"`
		Commands []string        `json:"commands"`
		Before   string          `json:"before,omitempty"`
		Phrases  []phrasePicture `json:"phrases"`
		Path     bool            `json:"path,omitempty"`

		kinds []board.Fall // of which Units and Spawns are the pictures
	}
	phrasePicture struct {
		Text  string `json:"text"`
		First int    `json:"first"`
		Each  int    `json:"each"`
	}
)

// picture writes each row in hexadecimal digits of four cells each, without the empty cells at its end.
func (b Board) picture() boardPicture {
	picture := boardPicture{Width: b.Width(), Height: b.Height(), Rows: make([]string, b.Height())}
	for y := range picture.Rows {
		var digits []byte
		for x := 0; x < b.Width(); x += 4 {
			digits = append(digits, "0123456789abcdef"[b.bits.Row(y)[x/64]>>(x%64)&15])
		}
		picture.Rows[y] = strings.TrimRight(string(digits), "0")
	}
	return picture
}

func pictureOf(u *board.Unit) unitPicture {
	picture := make(unitPicture, len(u.Shapes))
	for turn, shape := range u.Shapes {
		for parity, offsets := range shape.Offsets {
			for _, offset := range offsets {
				picture[turn][parity] = append(picture[turn][parity], offset.X, offset.Y)
			}
		}
	}
	return picture
}

func placeOf(at Position) placePicture { return placePicture{at.X, at.Y, at.Turn} }

// scene returns the game's board, with its falling unit at each of some positions.
func (g Game) scene(positions ...Position) scene {
	s := scene{Board: g.Board().picture()}
	if !g.Over() {
		s.Unit = pictureOf(g.fall.Unit)
		for _, at := range positions {
			s.Places = append(s.Places, placeOf(at))
		}
	}
	return s
}

func (s scene) drawn() *display.Picture {
	return &display.Picture{Drawer: "hex", Data: s, Frames: len(s.Places)}
}

// The most that a player holds, which comes to about 2 MB.
const (
	mostLetters = 1_500_000
	mostLocks   = 30_000
)

// emptyReplay returns a replay from this game on, which has no unit and no letter yet.
func (g Game) emptyReplay() replay {
	r := replay{
		Board:    g.Board().picture(),
		Commands: board.Letters[:],
		Before:   strings.ToLower(g.tail(maxPhraseLength)),
		// The browser needs these as empty lists, where nil would give it null.
		Units: []unitPicture{}, Order: []int{}, Locks: []int{}, Points: []int{}, Phrases: []phrasePicture{},
	}
	for i, phrase := range g.phrases {
		p := phrasePicture{Text: phrase, Each: spell.PerLetter * len(phrase)}
		if g.counts[i] == 0 {
			p.First = spell.FirstTime
		}
		r.Phrases = append(r.Phrases, p)
	}
	return r
}

// enter adds the next unit to fall, if there is one. A unit that starts where it has started before is sent only once.
func (r *replay) enter(fall board.Fall) {
	if fall.Unit == nil {
		return
	}
	kind := slices.IndexFunc(r.kinds, func(other board.Fall) bool { return other.Unit == fall.Unit && other.At == fall.At })
	if kind < 0 {
		kind = len(r.kinds)
		r.kinds = append(r.kinds, fall)
		r.Units = append(r.Units, pictureOf(fall.Unit))
		r.Spawns = append(r.Spawns, placeOf(fall.At))
	}
	r.Order = append(r.Order, kind)
}

// replay returns a player of some legal letters, typed from this game on, and how many of them it holds.
func (g Game) replay(letters string, isPath bool) (picture *display.Picture, shown int) {
	r := g.emptyReplay()
	r.Letters = strings.ToLower(letters[:min(len(letters), mostLetters)])
	r.Path = isPath
	r.enter(g.fall)
	g.retype(r.Letters, func(index int, after *state) {
		if len(r.Locks) == mostLocks {
			r.Letters = r.Letters[:r.Locks[mostLocks-1]]
			return
		}
		r.Locks = append(r.Locks, index+1)
		r.Points = append(r.Points, after.score.Moves()-g.score.Moves())
		if !isPath {
			r.enter(after.fall)
		}
	})
	return &display.Picture{Drawer: "hexgame", Data: r, Frames: len(r.Letters) + 1, Start: len(r.Letters)}, len(r.Letters)
}

// retype types letters that are known to be legal, and calls locked after each lock, with the index of its letter.
func (g Game) retype(letters string, locked func(index int, after *state)) {
	_, _ = g.typeWithCallback(letters, locked) // the letters have been typed once already
}

// restarted returns the game before its first command.
func (g Game) restarted() Game {
	start := g.Problem().Start(g.seed)
	start.phrases = g.phrases
	start.counts = make([]int, len(g.phrases))
	return start
}
