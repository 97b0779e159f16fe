package reader

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// What a character says of its cell. They lie 16 bits apart, so that one word gathers them for 16 cells.
const (
	seat  = 1
	alive = 1 << 16
	known = 1 << 32
)

// An alphabet is the characters of a kind of picture.
type alphabet struct {
	meaning [256]uint64
	legend  string
}

var (
	room    = alphabet{[256]uint64{'.': known, 'L': known | seat, 'l': known | seat, '#': known | seat | alive}, ". (floor), L (an empty seat) or # (a taken one)"}
	pattern = alphabet{[256]uint64{'.': known, 'O': known | alive, 'o': known | alive, '*': known | alive}, ". (dead) or O (alive)"}
	crosses = alphabet{[256]uint64{'.': known, 'X': known | alive, 'x': known | alive}, ". (dead) or X (alive)"}
)

// isSeparator is for grids saved from a spreadsheet, or typed with spaces.
func isSeparator(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;|"`, c) }

func dropSeparator(c rune) rune {
	if isSeparator(c) {
		return -1
	}
	return c
}

// A row is a line of cells.
type row struct {
	line
	cells string // without separators
}

// hasSeparators spares most rooms a slower pass. The last of its bytes begins a no-break space.
func hasSeparators(text string) bool {
	return slices.ContainsFunc([]byte(" \t,;|\"\xc2"), func(c byte) bool { return strings.IndexByte(text, c) >= 0 })
}

func (r row) isBlank() bool { return r.cells == "" }

// isPair matches a line of Life 1.06.
func (r row) isPair() bool {
	_, err := r.pairOf(r.text)
	return err == nil
}

// errorAtCell names the column of a row's nth cell, or of its end.
func (r row) errorAtCell(n int, format string, args ...any) error {
	offset := strings.IndexFunc(r.text, func(c rune) bool {
		if !isSeparator(c) {
			n--
		}
		return n < 0
	})
	if offset < 0 {
		offset = len(r.text)
	}
	return r.errorAt(offset, format, args...)
}

// readPicture reads a room, or a pattern in plaintext.
func readPicture(text string) (sheet Sheet, err error) {
	rows, commented, err := sheet.gather(text)
	if err != nil {
		return sheet, err
	}
	if len(rows) > 0 && rows[0].isPair() && rows[len(rows)-1].isPair() {
		return sheet, rows[0].errorAt(0, `these are numbers and not cells: if each line is a live cell's x and y, begin the text with "#Life 1.06"`)
	}
	if err := checkSpacing(rows); err != nil {
		return sheet, err
	}
	letters, width := alphabetOf(rows, commented && !sheet.IsRoom), 0
	if letters == &room {
		if rows, err = rectangle(rows); err != nil {
			return sheet, err
		}
	}
	for _, r := range rows {
		if width = max(width, len(r.cells)); width > bitmap.MaxSide {
			return sheet, r.errorAtCell(bitmap.MaxSide, tooLarge)
		}
	}
	if len(rows) > bitmap.MaxSide {
		return sheet, rows[bitmap.MaxSide].errorAt(0, tooLarge)
	}
	seats, live := bitmap.New(width, len(rows)), bitmap.New(width, len(rows))
	for y, r := range rows {
		if !letters.pack(r.cells, y, seats, live) {
			return sheet, letters.strangerIn(r)
		}
	}
	sheet.Cells = bitmap.Planes{live}
	if letters == &room {
		sheet.Seats = seats
	}
	return sheet, nil
}

// gather returns the lines from the first row of cells to the last, without comments.
func (s *Sheet) gather(text string) (rows []row, commented bool, err error) {
	rows = make([]row, 0, min(strings.Count(text, "\n")+1, bitmap.MaxSide))
	used, separated := 0, hasSeparators(text)
	for l := range lines(text) {
		if found, err := s.noteRule(l); err != nil {
			return nil, false, err
		} else if found {
			commented = true
			continue
		}
		if comment, ok := strings.CutPrefix(l.text, "!"); ok {
			if err := s.noteComment(l, comment); err != nil {
				return nil, false, err
			}
			commented = true
			continue
		}
		r := row{line: l}
		r.text, _, _ = strings.Cut(l.text, "!")
		if r.cells = r.text; separated && hasSeparators(r.text) {
			r.cells = strings.Map(dropSeparator, r.text)
		}
		switch {
		case r.cells == "" && (used == 0 || len(rows) > 2*bitmap.MaxSide):
		case len(rows) > 2*bitmap.MaxSide: // too many, even with a blank line after each
			return nil, false, l.errorAt(0, tooLarge)
		default:
			if rows = append(rows, r); r.cells != "" {
				used = len(rows)
			}
		}
	}
	if used == 0 && (!commented || s.IsRoom) {
		return nil, false, errors.New("there is no grid: no line has cells")
	}
	rows, err = withoutTitles(rows[:used])
	return rows, commented, err
}

var positionComment = inputs.Pattern(`^\s*(-?\d+)\s*,\s*(-?\d+)[\s,;]*$`)

// noteComment reads the comments that Plaintext writes besides the rule: "!Position: 10,-4" and "!Room".
func (s *Sheet) noteComment(l line, comment string) error {
	name, value, _ := strings.Cut(comment[:min(len(comment), maxHeader)], ":")
	switch strings.ToLower(strings.TrimFunc(name, isSeparator)) {
	case "room":
		s.IsRoom = s.IsRoom || value == ""
	case "position":
		if match := positionComment().FindStringSubmatch(value); match != nil {
			at, err := l.pointOf(match[1], match[2])
			s.Position = &at
			return err
		}
	}
	return nil
}

// alphabetOf goes by the first row that is all of one alphabet and not all dots, as others may have words in them.
// Without such a row, it goes by the first cell that is not a dot.
func alphabetOf(rows []row, commented bool) *alphabet {
	var first *alphabet
	for _, r := range rows {
		if i := strings.IndexAny(r.cells, "Ll#Oo*Xx"); i >= 0 {
			alphabets := []*alphabet{&room, &pattern, &crosses}
			letters := alphabets[slices.IndexFunc(alphabets, func(a *alphabet) bool { return a.meaning[r.cells[i]] != 0 })]
			if !strings.ContainsFunc(r.cells, letters.isStranger) {
				return letters
			}
			first = cmp.Or(first, letters)
		}
	}
	if first != nil {
		return first
	}
	if commented {
		return &pattern
	}
	return &room
}

// rectangle checks that a room's rows are of one length. In plaintext they need not be, and a blank line is a dead row.
func rectangle(rows []row) ([]row, error) {
	filled := rows
	if blank := slices.IndexFunc(rows, row.isBlank); blank >= 0 {
		filled = slices.DeleteFunc(slices.Clone(rows), row.isBlank)
		for i := 1; i < len(filled); i++ { // text that was pasted double-spaced has a blank line after every row
			if filled[i].number == filled[i-1].number+1 {
				return nil, fmt.Errorf("line %d: a blank line splits the room: remove it, or give each room a file of its own", rows[blank].number)
			}
		}
	}
	for _, r := range filled {
		if width := len(filled[0].cells); len(r.cells) != width {
			return nil, cmp.Or(room.strangerIn(filled[0]), room.strangerIn(r),
				r.errorAtCell(min(width, len(r.cells)), "this row has %d cells, and the first has %d", len(r.cells), width))
		}
	}
	return filled, nil
}

// pack writes a row into the maps, and reports whether it knew every character.
func (a *alphabet) pack(cells string, y int, seats, live bitmap.Map) bool {
	for x := 0; x < len(cells); x += 16 {
		part := cells[x:min(x+16, len(cells))]
		var gathered uint64
		for i := len(part) - 1; i >= 0; i-- {
			gathered = gathered<<1 | a.meaning[part[i]]
		}
		if gathered/known != 1<<len(part)-1 {
			return false
		}
		word := seats.Index(x>>6, y)
		seats.Words[word] |= gathered % alive << (x & 63)
		live.Words[word] |= gathered % known / alive << (x & 63)
	}
	return true
}

func (a *alphabet) isStranger(c rune) bool { return c >= utf8.RuneSelf || a.meaning[c] == 0 }

// strangerIn returns an error for the first character that is not in the alphabet, or nil.
func (a *alphabet) strangerIn(r row) error {
	for i, c := range r.cells {
		if a.isStranger(c) {
			return r.errorAtCell(i, "%q is not %s", c, a.legend)
		}
	}
	return nil
}
