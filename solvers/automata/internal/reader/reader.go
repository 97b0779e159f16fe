// Package reader reads rooms and patterns: pictures, plaintext .cells, RLE, macrocell, MCell, and Life 1.05 and 1.06.
// It measures a text before it allocates anything, and every error has its line.
package reader

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// A Sheet is what a text says.
type Sheet struct {
	Cells  bitmap.Planes
	Tree   *quadtree.Tree // in place of Cells and Position, for a macrocell file or a pattern too large for a bitmap
	Seats  bitmap.Map     // only of a room
	IsRoom bool           // a comment says so

	Rule     string // as written, with any bounds
	RuleLine int
	standIn  []string     // a comment has said that the first rule stands for the second
	Box      image.Point  // the size that a header claims
	Position *image.Point // of the top left cell, if it is given
}

// Read tells the formats apart by what is in the text. With an error, the sheet has only the rule, if that was reached.
// It asks statesOf how many states a rule has, as the letters of RLE depend on that.
func Read(text string, statesOf func(rule string) int) (Sheet, error) {
	sheet, err := read(strings.TrimSuffix(strings.TrimPrefix(text, "\uFEFF"), "\x1a"), statesOf) // DOS ended files with Ctrl-Z
	if sheet.standIn != nil && sheet.standIn[0] == sheet.Rule {
		sheet.Rule = sheet.standIn[1]
	}
	return sheet, err
}

func read(text string, statesOf func(rule string) int) (Sheet, error) {
	start := strings.TrimSpace(text)
	if isMCell(start) {
		return readMCell(text, statesOf)
	}
	if isMacrocell(start) {
		return readMacrocell(text)
	}
	if start == "" {
		return Sheet{}, errors.New("there is no grid: the text is empty")
	}
	if first, isRLE := findRLE(text); isRLE {
		return readRLE(text, first, statesOf)
	}
	if isLife(start) {
		return readLife(text)
	}
	var sheet Sheet
	rows, err := sheet.numberRows(text)
	if err == nil && rows == nil {
		return readPicture(text)
	}
	if err == nil {
		err = sheet.readNumbers(rows)
	}
	return sheet, err
}

// A line is one line of the text.
type line struct {
	number int
	whole  string
	text   string // without the space around it
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for number, whole := range inputs.Lines(text) {
			if !yield(line{number, whole, strings.TrimSpace(whole)}) {
				return
			}
		}
	}
}

// errorAt names the column of a byte of l.text.
func (l line) errorAt(offset int, format string, args ...any) error {
	before := l.whole[:strings.Index(l.whole, l.text)+offset]
	return fmt.Errorf("line %d, column %d: %s", l.number, utf8.RuneCountInString(before)+1, fmt.Sprintf(format, args...))
}

const (
	tooLarge = "the grid passes the limit of 16,384 cells a side"
	tooMany  = "the pattern passes 16,384 cells a side, and has too many live cells for that: they may touch 524,288 squares of 32x32"
	tooFar   = "the pattern passes the end of the plane, which is 2^61 cells from its middle"
)

// planeSide is the width and the height of the whole plane.
const planeSide = 1 << quadtree.MaxLevel

// pointOf reads two whole numbers as a place on the plane.
func (l line) pointOf(x, y string) (image.Point, error) {
	column, errX := strconv.Atoi(x)
	row, errY := strconv.Atoi(y)
	at := image.Pt(column, row)
	if errX != nil || errY != nil || !at.In(quadtree.Square(quadtree.MaxLevel)) {
		return at, l.errorAt(0, "a position is two whole numbers, less than 2^61 cells from the origin")
	}
	return at, nil
}
