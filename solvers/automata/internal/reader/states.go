package reader

import (
	"fmt"
	"image"
	"iter"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// lettersInARound is how many states have a capital letter alone. Later ones have a small letter before it, for each round of those.
const lettersInARound = 24

const tooLargeForStates = "the pattern passes the limit of 16,384 cells a side for many states"

// A stateRuns is the runs of a pattern with many states, in RLE or in MCell.
type stateRuns struct {
	lines       iter.Seq[line] // with nothing but runs in their text
	firstPrefix rune           // p in RLE, and a in MCell
	states      int

	// What read has found.
	rows     int
	ended    bool
	dangling bool
}

// planes measures the pattern, and then reads it.
func (r *stateRuns) planes() (bitmap.Planes, error) {
	var size image.Point
	highest := 1
	err := r.read(func(x, y, length, state int) {
		size, highest = image.Pt(max(size.X, x+length), y+1), max(highest, state)
	})
	if err != nil {
		return nil, err
	}
	cells := bitmap.NewPlanes(size.X, size.Y, bits.Len(uint(highest)))
	return cells, r.read(cells.SetRun)
}

// read calls visit for each run of cells that are not in state 0.
func (r *stateRuns) read(visit func(x, y, length, state int)) error {
	var x, y, count, prefix int
	for l := range r.lines {
		for i, c := range l.text {
			n, state := max(count, 1), 0
			switch {
			case c >= '0' && c <= '9':
				if count = 10*count + int(c-'0'); count > 1<<30 {
					return l.errorAt(i, tooLargeForStates)
				}
				continue
			case unicode.IsSpace(c):
				continue
			case c >= 'A' && c < 'A'+lettersInARound:
				state = prefix*lettersInARound + int(c-'A') + 1
			case prefix > 0:
				return l.errorAt(i, "a capital letter from A to X must follow %q", r.firstPrefix+rune(prefix-1))
			case c >= r.firstPrefix && c < r.firstPrefix+10:
				prefix = int(c-r.firstPrefix) + 1
				continue
			case c == '!':
				r.ended = true
				return nil
			case c == '$':
				x, y, count = 0, y+n, 0
				continue
			case c == 'o':
				state = 1
			case c != '.' && c != 'b':
				return l.errorAt(i, "%q is not . (state 0), a letter from A (state 1) on, $ (end of row), ! (end) or a count", c)
			}
			switch {
			case state >= r.states:
				return l.errorAt(i, "this cell is in state %d, and the rule has only the states from 0 to %d", state, r.states-1)
			case state > 0 && max(x+n, y+1) > bitmap.MaxSide:
				return l.errorAt(i, tooLargeForStates)
			case state > 0:
				visit(x, y, n, state)
			}
			x, count, prefix = x+n, 0, 0
		}
	}
	r.rows, r.dangling = y+min(x, 1), count > 0 || prefix > 0
	return nil
}

// readStates reads the cells of an RLE text whose rule has many states.
func (s *Sheet) readStates(text string, from, states int) (err error) {
	runs, last := stateRuns{firstPrefix: 'p', states: states}, from-1
	runs.lines = func(yield func(line) bool) {
		for l := range lines(text) {
			l.text, _, _ = strings.Cut(l.text, "#")
			if l.number < from || l.text == "" {
				continue
			}
			last = l.number
			if !yield(l) {
				return
			}
		}
	}
	if s.Cells, err = runs.planes(); err == nil && !runs.ended && (runs.dangling || last < from || runs.rows < s.Box.Y) {
		return fmt.Errorf("line %d: %s", last, stopsEarly)
	}
	return err
}

// numberRows returns the rows of a picture in which each cell is its state's number, or a dot for 0.
// It returns nil if the text is no such picture. Lines of words above and below it are titles.
func (s *Sheet) numberRows(text string) (rows []line, err error) {
	isNotNumber := func(c rune) bool { return c != '.' && (c < '0' || c > '9') && !isSeparator(c) }
	isWord := func(c rune) bool { return unicode.IsLetter(c) && !strings.ContainsRune("LlOoXx", c) }
	hasDigits, ended := false, false
	for l := range lines(text) {
		if found, err := s.noteRule(l); found || err != nil {
			if err != nil {
				return nil, err
			}
			continue
		}
		cells, comment, _ := strings.Cut(l.text, "!")
		if l.text = strings.TrimSpace(cells); l.text == "" {
			if err := s.noteComment(l, comment); err != nil {
				return nil, err
			}
			continue
		}
		switch isRow := !strings.ContainsFunc(l.text, isNotNumber); {
		case isRow && !ended && len(rows) <= bitmap.MaxSide:
			rows, hasDigits = append(rows, l), hasDigits || strings.ContainsAny(l.text, "0123456789")
		case isRow && !ended:
			return nil, l.errorAt(0, tooLarge)
		case isRow || !strings.ContainsFunc(l.text, isWord) || strings.ContainsAny(l.text[:1], ".0123456789"):
			return nil, nil
		default:
			ended = len(rows) > 0
		}
	}
	if !hasDigits || s.Rule == "" && (row{line: rows[0]}).isPair() && (row{line: rows[len(rows)-1]}).isPair() {
		return nil, nil
	}
	return rows, nil
}

// readNumbers takes each digit for a cell, unless the rows have separators between their numbers.
func (s *Sheet) readNumbers(rows []line) error {
	const mostStates = 256
	isSeparated := false
	for _, l := range rows {
		if len(l.text) > 8*bitmap.MaxSide {
			return l.errorAt(0, tooLarge)
		}
		isSeparated = isSeparated || strings.ContainsFunc(l.text, isSeparator)
	}
	cellsOf := func(l line) []string {
		if isSeparated {
			return strings.FieldsFunc(l.text, isSeparator)
		}
		return strings.Split(l.text, "")
	}
	width := len(cellsOf(rows[0]))
	if width > bitmap.MaxSide || len(rows) > bitmap.MaxSide {
		return rows[0].errorAt(0, tooLarge)
	}
	for _, l := range rows {
		if n := len(cellsOf(l)); n != width {
			return l.errorAt(0, "this row has %d cells, and the first has %d: write each cell in state 0 as 0 or as a dot", n, width)
		}
	}
	s.Cells = bitmap.NewPlanes(width, len(rows), 1)
	for y, l := range rows {
		for x, cell := range cellsOf(l) {
			state, err := strconv.Atoi(cell)
			if cell != "." && (err != nil || state >= mostStates) {
				return l.errorAt(strings.Index(l.text, cell), "a state is a whole number from 0 to 255, not %.20q", cell)
			}
			for state>>len(s.Cells) != 0 {
				s.Cells = append(s.Cells, bitmap.New(width, len(rows)))
			}
			s.Cells.SetRun(x, y, 1, state)
		}
	}
	return nil
}
