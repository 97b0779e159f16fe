// Package plan is the strong player. It has two searches, both beams that go a unit at a time:
//
//   - The quick one chooses placements alone, and credits each row that a unit falls
//     with what phrases usually earn there. The letters are found afterwards.
//   - The joint one spells as it goes. It is far narrower for the same work,
//     but it sees which placement lets a phrase run on into the next unit.
//
// Both judge a board by weights that are first tuned to the game. stages.go shares the budget among them.
package plan

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// A Course is what is left of a game.
type Course struct {
	Board    *board.Board
	Fall     board.Fall    // of the first unit
	Units    []*board.Unit // from that one on
	Cleared  int           // by the last lock
	Book     *spell.Book
	Progress spell.Progress

	attained float64 // the part of the best rate for a row that spelling reaches on this board
	steps    int     // the most that a speller has room for
}

func (c *Course) fall(t int) board.Fall {
	if t == 0 {
		return c.Fall
	}
	return c.Units[t].Enter()
}

// A Line is a way to play a course, or its beginning.
type Line struct {
	moves  []*move
	Points int  // a guess until it is spelt
	over   bool // no unit is left that could be placed
}

// A move is a link in the history that games share. The quick search leaves its spelling nil.
type move struct {
	before *move
	at     board.Position
	*spelling
}

// A spelling is the letters that lock one unit, and the progress after them.
type spelling struct {
	spell.Progress
	letters string
}

func lineTo(last *move, points int) Line {
	line := Line{Points: points}
	for m := last; m != nil; m = m.before {
		line.moves = append(line.moves, m)
	}
	slices.Reverse(line.moves)
	return line
}

// Letters returns the commands of a line that is spelt.
func (l Line) Letters() string {
	var text strings.Builder
	for _, m := range l.moves {
		text.WriteString(m.letters)
	}
	return text.String()
}

// rows returns how many rows the pivots of a line cross.
func (c *Course) rows(l Line) (rows int) {
	for t, m := range l.moves {
		rows += m.at.Y - c.fall(t).At.Y + 1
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
	p := &piece{Unit: u, openRow: board.OpenRow(u, c.Board.Width, c.Board.Height), rate: c.Book.Rate(u)}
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
