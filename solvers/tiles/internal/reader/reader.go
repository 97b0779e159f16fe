// Package reader finds sliding-puzzle boards in text as people write it.
//
// It works in three steps: text or JSON becomes rows of fields, rows are gathered
// into boards, and each board gets its shape and its blank and is checked.
package reader

import (
	"errors"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/grid"
)

// Limits on what is read.
const (
	MaxSide   = 8
	maxBoards = 1_000_000
	maxLine   = 1 << 20 // bytes of a line or of a JSON string, and values of a JSON array of tiles
)

// A Board is a permutation of 0 (the blank) to cells-1.
type Board struct {
	Shape grid.Shape
	Tiles []uint8
	Goal  string // as a table's column names it, or empty
	Line  int
}

// Fields that are not numbers.
const (
	blank = -1 // a mark such as _ or x
	empty = -2 // nothing between two separators
)

// A row is a line's fields, or those between a line's row separators.
type row struct {
	line   int
	fields []int
	apart  bool       // a blank line or a title comes before it
	starts bool       // it begins a board, whatever came before
	shape  grid.Shape // if the text says so; Height may be 0
	goal   string
}

// CheckShape returns an error unless each side is from 2 to MaxSide.
func CheckShape(s grid.Shape) error {
	if min(s.Width, s.Height) < 2 || max(s.Width, s.Height) > MaxSide {
		return fmt.Errorf("a board is from 2x2 to %dx%d, not %v", MaxSide, MaxSide, s)
	}
	return nil
}

// Read returns the boards in text, at least one. Size is zero unless the user gave it.
func Read(text string, size grid.Shape) ([]Board, error) {
	if size != (grid.Shape{}) {
		if err := CheckShape(size); err != nil {
			return nil, err
		}
	}
	split := textRows
	if text = strings.TrimPrefix(text, "\uFEFF"); isJSON(text) {
		split = jsonRows
	}
	rows, err := split(text)
	if err != nil {
		return nil, err
	}
	boards, err := gather(tidy(rows), size)
	if err == nil && len(boards) == 0 {
		err = errors.New("found no board: write its tiles as numbers, with 0 or _ for the blank")
	}
	return boards, err
}

func tooMany(line int) error {
	return errorAt(line, "there are more than the limit of %d boards", maxBoards)
}

func tooLong(line int) error {
	return errorAt(line, "this line or list is longer than the limit of 1 MiB: give each board a line of its own")
}

func errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}
