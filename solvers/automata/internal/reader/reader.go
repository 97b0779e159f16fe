// Package reader reads rooms and patterns: pictures, plaintext .cells and RLE.
// It measures a text before it allocates anything, and every error has its line.
package reader

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// A Sheet is what a text says.
type Sheet struct {
	Alive bitmap.Map
	Seats bitmap.Map // only of a room

	Rule     string // as written, with any bounds
	RuleLine int
	Box      image.Point  // the size that a header claims
	Position *image.Point // of the top left cell, if it is given
}

// Read tells the formats apart by what is in the text. With an error, the sheet has only the rule, if that was reached.
func Read(text string) (Sheet, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	start := strings.TrimSpace(text)
	for mark, format := range map[string]string{"#Life 1.0": "Life 1.05 and 1.06", "[M2]": "macrocell", "#MCell": "MCell"} {
		if strings.HasPrefix(start, mark) {
			return Sheet{}, fmt.Errorf("line 1: %s files are not supported: save the pattern as RLE", format)
		}
	}
	switch {
	case start == "":
		return Sheet{}, errors.New("there is no grid: the text is empty")
	case isRLE(text):
		return readRLE(text)
	}
	return readPicture(text)
}

// A line is one line of the text.
type line struct {
	number int
	whole  string
	text   string // without the space around it
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for whole := range strings.Lines(text) {
			if number++; !yield(line{number, whole, strings.TrimSpace(whole)}) {
				return
			}
		}
	}
}

// errorAt names the column of a byte of l.text.
func (l line) errorAt(offset int, format string, args ...any) error {
	before := l.whole[:strings.Index(l.whole, l.text)+offset]
	return fmt.Errorf("line %d, column %d: %s", l.number, len([]rune(before))+1, fmt.Sprintf(format, args...))
}

const tooLarge = "the grid passes the limit of 16,384 cells a side"
