// Package hex is the game of the ICFP Programming Contest 2015: units fall on a
// board of hexagons, full rows clear, and the commands also spell phrases for points.
//
// A Problem starts a Game, which is a value: a command returns a new one. A unit can
// be played in stages, each with a picture:
//
//	game.Placements()             everywhere that it can lock
//	game.Rank(weights)            how good each of those is
//	placement.Path(ctx, costs)    the cheapest way there
//	placement.Spell()             the way that earns most for phrases
//	path.Lock()                   the game after it
//
// Play does all that for a whole game. docs/hex.md has the rules.
package hex

import (
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// A Cell is a hexagon, with fields X and Y. (0, 0) is at the top left, and odd rows lie
// half a cell to the right. Its method Neighbors returns the six cells around it.
type Cell = board.Cell

// A Position is where a unit is: X and Y of its pivot, and Turn, the number of clockwise turns since it entered.
type Position = board.Position

// A Command moves or turns the unit. If the unit would not fit, it locks where it is.
type Command = board.Command

// The commands, and the characters that stand for them.
const (
	West             = board.West             // p ' ! . 0 3
	East             = board.East             // b c e f y 2
	SouthWest        = board.SouthWest        // a g h i j 4
	SouthEast        = board.SouthEast        // l m n o 5 and the space
	Clockwise        = board.Clockwise        // d q r v z 1
	CounterClockwise = board.CounterClockwise // k s t u w x
)

// A Board is the full and empty cells of a game at one moment.
type Board struct{ bits *board.Board }

func (b Board) cells() *board.Board {
	if b.bits == nil {
		return board.New(0, 0)
	}
	return b.bits
}

// Width returns the number of columns.
func (b Board) Width() int { return b.cells().Width }

// Height returns the number of rows.
func (b Board) Height() int { return b.cells().Height }

// Full reports whether a cell is full. All that is off the board is.
func (b Board) Full(c Cell) bool { return b.cells().Blocked(c) }

// Cells returns the full cells, row by row.
func (b Board) Cells() []Cell { return b.cells().Cells() }

// Top returns the first row with a full cell, or Height if there is none.
func (b Board) Top() int { return b.cells().Top() }

// String returns the board as a picture, with # for a full cell.
func (b Board) String() string { return b.drawnWith(nil) }

func (b Board) drawnWith(marks map[Cell]byte) string {
	rows := drawCells(Cell{}, Cell{X: b.Width() - 1, Y: b.Height() - 1}, func(c Cell) byte {
		if mark, marked := marks[c]; marked {
			return mark
		} else if b.Full(c) {
			return fullMark
		}
		return emptyMark
	})
	return strings.Join(rows, "\n")
}

// Phrases returns the contest's 18 phrases of power, which a game has unless it is given others.
func Phrases() []string { return slices.Clone(contestPhrases) }

var contestPhrases = []string{
	"ei!", "ia! ia!", "r'lyeh", "yuggoth", "tsathoggua", "yogsothoth", "necronomicon", "vigintillion", "cthulhu fhtagn!",
	"the laundry", "planet 10", "yoyodyne", "monkeyboy", "john bigboote", "blue hades", "case nightmare green",
	"ph'nglui mglw'nafh cthulhu r'lyeh wgah'nagl fhtagn.",
	"in his house at r'lyeh dead cthulhu waits dreaming.",
}
