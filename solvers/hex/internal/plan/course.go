// Package plan is the strong player. It has two searches, both beams that go a unit at a time:
//
//   - The quick one chooses placements alone, and credits each row that a unit falls
//     with what phrases usually earn there. The letters are found afterwards.
//   - The joint one spells as it goes. It is a hundred times narrower for the same work,
//     but it sees which placement lets a phrase run on into the next unit.
//
// Both judge a board by weights that are first tuned to the game. play.go shares the budget among them.
package plan

import (
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// A Course is what is left of a game.
type Course struct {
	Board   *board.Board
	Fall    board.Fall    // of the first unit
	Units   []*board.Unit // from that one on
	Cleared int           // by the last lock
	// Phrases returns the book for units that will fall so many rows, and how far the game is in it.
	Phrases func(units []*board.Unit, rows int) (*spell.Book, spell.Progress)

	book     *spell.Book
	progress spell.Progress
}

// expect prices the phrases for a game whose units fall so many rows.
func (c *Course) expect(rows int) { c.book, c.progress = c.Phrases(c.Units, rows) }

func (c *Course) fall(t int) board.Fall {
	if t == 0 {
		return c.Fall
	}
	return c.Units[t].Enter()
}

// A Line is a way to play a course, or its beginning.
type Line struct {
	Places  []board.Position
	Letters string // empty until it is spelt
	Points  int    // a guess until it is spelt
}

// rows returns how many rows the pivots of a line cross.
func (c *Course) rows(places []board.Position) (rows int) {
	for t, at := range places {
		rows += at.Y - c.fall(t).At.Y + 1
	}
	return rows
}

// A piece is what the search works out once about a unit.
type piece struct {
	*board.Unit
	openRow int     // see board.OpenRow
	rate    float64 // the credit for a row fallen
	rows    [6][]rowShare
	halos   [6][2][]touch // by turn, and by the parity of the pivot's row
}

// A rowShare is how many of a shape's members are in one of its rows.
type rowShare struct{ offset, members int }

// attained is the part of the best rate that spelling reaches on a real board.
const attained = 0.95

// pieces returns the piece of each of a course's units.
func (c *Course) pieces() []*piece {
	known, pieces := map[*board.Unit]*piece{}, make([]*piece, len(c.Units))
	for t, u := range c.Units {
		if known[u] == nil {
			known[u] = c.newPiece(u)
		}
		pieces[t] = known[u]
	}
	return pieces
}

func (c *Course) newPiece(u *board.Unit) *piece {
	p := &piece{Unit: u, openRow: board.OpenRow(u, c.Board.Width, c.Board.Height), rate: attained * c.book.Rate(u)}
	for turn, shape := range u.Shapes {
		for _, offset := range shape.Offsets[0] {
			if rows := p.rows[turn]; len(rows) == 0 || rows[len(rows)-1].offset != offset.Y {
				p.rows[turn] = append(rows, rowShare{offset: offset.Y})
			}
			p.rows[turn][len(p.rows[turn])-1].members++
		}
		for parity, offsets := range shape.Offsets {
			p.halos[turn][parity] = haloOf(offsets, parity, c.Board.Width)
		}
	}
	return p
}
