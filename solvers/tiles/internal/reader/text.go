package reader

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/grid"
)

// A scanner turns lines into rows.
type scanner struct {
	rows   []row
	line   int
	next   row     // what is known of the coming row
	header *header // of a table that has each board in one column
}

func textRows(text string) ([]row, error) {
	var s scanner
	for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		s.line++
		if err := s.scan(line); err != nil {
			return nil, err
		}
		if len(s.rows) > MaxSide*MaxBoards {
			return nil, errorAt(s.line, "there are more than the limit of %d boards", MaxBoards)
		}
	}
	return s.rows, nil
}

func (s *scanner) scan(line string) error {
	line, _, _ = strings.Cut(line, "#")
	if strings.TrimFunc(line, isSpacing) == "" {
		s.next.apart = true
		return nil
	}
	if strings.TrimFunc(line, isRuling) == "" {
		return nil
	}
	if s.header != nil {
		if found, err := s.scanRecord(line); found || err != nil {
			return err
		}
	}
	if h := headerOf(line); h != nil {
		s.header = h
		return nil
	}
	if shape, ok := sizeOf(line); ok {
		s.next.shape, s.next.starts = shape, true
		return nil
	}
	return s.scanTiles(line)
}

func isSpacing(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"'`, r) }

// isRuling matches the lines that are drawn around and between rows.
func isRuling(r rune) bool {
	return isSpacing(r) || strings.ContainsRune("+-=|:[](){}", r) || r >= '─' && r <= '╿'
}

// sizeOf reads a line that can only be a size, such as "4x4", "4×3" or "size: 4 x 3".
// A plain "4x3" may be a row with its blank in the middle, and is left to isHeading.
func sizeOf(line string) (grid.Shape, bool) {
	line, labelled := strings.CutPrefix(strings.TrimFunc(strings.ToLower(line), isSpacing), "size")
	width, height, _ := strings.Cut(strings.ReplaceAll(line, "×", "x"), "x")
	w, errWidth := strconv.Atoi(strings.Trim(width, ":= "))
	h, errHeight := strconv.Atoi(strings.TrimSpace(height))
	return grid.Shape{Width: w, Height: h}, errWidth == nil && errHeight == nil && (labelled || w == h || strings.Contains(line, "×"))
}

// scanTiles adds a line's rows, unless it is a title.
func (s *scanner) scanTiles(line string) error {
	label, line := cutLabel(line)
	if strings.Contains(strings.ToLower(label), "goal") && strings.TrimFunc(line, isSpacing) != "" {
		return errorAt(s.line, "this line names a goal, which is not read from here: remove it, and give the goal as an option")
	}
	var rows [][]string
	for _, text := range splitRows(line) {
		if words := spreadOut(splitFields(text)); slices.ContainsFunc(words, func(w string) bool { return w != "" }) {
			rows = append(rows, words)
		}
	}
	if len(rows) == 0 {
		s.next.apart = true
		return nil
	}
	if words := slices.Concat(rows...); s.isTitle(words) {
		s.next.apart = true
		return nil
	}
	s.next.starts = s.next.starts || len(rows) > 1
	for _, words := range rows {
		if err := s.add(words); err != nil {
			return err
		}
	}
	return nil
}

// cutLabel separates what comes before the tiles, as in "12.", "3)", "easy:" or "start =".
func cutLabel(line string) (label, rest string) {
	if i := strings.LastIndexAny(line, ":="); i >= 0 {
		if before := strings.Fields(line[:i]); len(before) <= 1 || strings.ContainsFunc(before[0], unicode.IsLetter) {
			if len(strings.Fields(strings.Map(spaceForSeparator, line[i+1:]))) != 1 || len(strings.TrimSpace(line[i+1:])) >= 6 {
				return line[:i], line[i+1:]
			}
			return line, "" // "Seed: 42" is a title
		}
	}
	trimmed := strings.TrimLeftFunc(line, unicode.IsSpace)
	rest = strings.TrimLeftFunc(trimmed, unicode.IsDigit)
	if len(rest) < len(trimmed) && len(rest) > 2 && (rest[0] == '.' || rest[0] == ')') && (rest[1] == ' ' || rest[1] == '\t') {
		return trimmed[:len(trimmed)-len(rest)], rest[1:]
	}
	return "", line
}

func spaceForSeparator(r rune) rune {
	if strings.ContainsRune(",;/|", r) {
		return ' '
	}
	return r
}

// splitRows cuts a line that has a whole grid on it. A slash or a semicolon ends
// a row only if something else separates the tiles.
func splitRows(line string) []string {
	if rows := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("])}", r) }); len(rows) != 1 {
		for i := range rows {
			rows[i] = rows[i][strings.LastIndexAny(rows[i], "[({")+1:]
		}
		if rows = slices.DeleteFunc(rows, func(row string) bool { return strings.TrimFunc(row, isSpacing) == "" }); len(rows) != 1 {
			return rows
		}
		line = rows[0]
	}
	line = strings.Map(func(r rune) rune {
		if strings.ContainsRune("[](){}", r) {
			return ' '
		}
		return r
	}, line)
	for _, separator := range []string{"/", ";", "|"} {
		rows := strings.Split(line, separator)
		if len(rows) > 1 && !slices.ContainsFunc(rows[:len(rows)-1], func(row string) bool { return len(spreadOut(splitFields(row))) < 2 }) {
			return rows
		}
	}
	return []string{line}
}

// splitFields returns the words of a row. It keeps empty fields, which may be the blank.
func splitFields(text string) (words []string) {
	text = strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(";/|│", r):
			return ','
		case r == '"' || r == '\'':
			return ' '
		}
		return r
	}, text)
	separator := ","
	if !strings.Contains(text, separator) {
		separator = "\t"
	}
	for field := range strings.SplitSeq(text, separator) {
		if inside := strings.Fields(field); len(inside) > 0 {
			words = append(words, inside...)
		} else {
			words = append(words, "")
		}
	}
	return words
}

// spreadOut reads a lone word such as "23415x768" or "78_" as one tile a character.
func spreadOut(words []string) []string {
	filled := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == "" })
	if len(filled) != 1 || len(filled[0]) < 3 || len(filled[0]) > 10 {
		return words
	}
	characters := strings.Split(filled[0], "")
	if strings.Trim(filled[0], "_.*xX") == "" || strings.HasSuffix(filled[0], ".0") ||
		slices.ContainsFunc(characters, func(c string) bool { _, ok := parseField(c); return !ok }) {
		return words
	}
	return characters
}

func parseField(word string) (int, bool) {
	switch {
	case word == "":
		return empty, true
	case strings.Trim(word, "_") == "" || slices.Contains([]string{"x", "xx", ".", "..", "*", "**", "-", "null"}, strings.ToLower(word)):
		return blank, true
	}
	n, err := strconv.ParseFloat(word, 64) // spreadsheets write 7.0, and NumPy 7.0e+00
	return int(n), err == nil && n >= 0 && n < 1e9 && n == math.Trunc(n) && !strings.ContainsAny(word, "_xX")
}

// isTitle reports whether a line is words rather than tiles. One that is mostly
// numbers never is, nor one that has any and stands where the grid's next row would.
func (s *scanner) isTitle(words []string) bool {
	var numbers, others int
	for _, word := range words {
		if isNumber(word) {
			numbers++
		} else if _, isBlank := parseField(word); !isBlank {
			others++
		}
	}
	continuesGrid := len(s.rows) > 0 && !s.next.apart && len(s.rows[len(s.rows)-1].fields) == len(words) && len(words) <= MaxSide
	return others > 0 && others >= numbers && (numbers == 0 || !continuesGrid)
}

// isNumber also matches a mistyped board in one word, such as "2341Sx768", but not a date or a time.
func isNumber(word string) bool {
	digits := len(word) - len(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, word))
	return 2*digits > len(word) && !strings.ContainsAny(word[1:], "-:") || word[:min(len(word), 1)] == "-" && digits > 0
}

func (s *scanner) add(words []string) error {
	r := s.next
	r.line, s.next = s.line, row{}
	for i, word := range spreadOut(words) {
		field, ok := parseField(word)
		if !ok && i == 0 && len(words) > MaxSide+1 && len(word) > 2 && unicode.IsLetter([]rune(word)[0]) {
			continue // the board's name
		}
		if !ok {
			return errorAt(s.line, "%q is not a tile: tiles are whole numbers, and the blank is 0, _, x, . or *", word[:min(len(word), 40)])
		}
		r.fields = append(r.fields, field)
	}
	s.rows = append(s.rows, r)
	return nil
}
