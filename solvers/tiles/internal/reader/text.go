package reader

import (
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
		if s.line++; len(line) > maxLine {
			return nil, tooLong(s.line)
		}
		if err := s.scan(line); err != nil {
			return nil, err
		}
	}
	return s.rows, nil
}

func (s *scanner) scan(line string) error {
	if mark := missingValue(line); mark != "" && s.header == nil {
		return errorAt(s.line, "%s stands where a tile should", mark)
	}
	line, _, _ = strings.Cut(line, "#")
	if strings.TrimFunc(line, isSpacing) == "" {
		s.next.apart = true
		return nil
	}
	if fields := plainNumbers(line); len(fields) > 1 && s.header == nil {
		return s.addFields(fields)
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

// plainNumbers reads a line that has nothing but small numbers, with spaces or one comma between
// them, and returns nil for any other. Large files are of this kind, and need none of the guesswork.
func plainNumbers(line string) []int {
	fields := make([]int, 0, MaxSide*MaxSide)
	digits, commas := 0, 1 // since the last number began; none may come before the first
	for _, c := range []byte(line) {
		switch {
		case c >= '0' && c <= '9' && digits == 0:
			fields, digits, commas = append(fields, int(c-'0')), 1, 0
		case c >= '0' && c <= '9' && digits == 1:
			fields[len(fields)-1], digits = 10*fields[len(fields)-1]+int(c-'0'), 2
		case c == ' ':
			digits = 0
		case c == ',' && commas == 0:
			digits, commas = 0, 1
		default:
			return nil
		}
	}
	if commas > 0 {
		return nil
	}
	return slices.Clone(fields)
}

// missingValue returns a first field in which a spreadsheet says that it has no number. Its row would pass for a title or a comment.
func missingValue(line string) string {
	first := line[:max(strings.IndexAny(line, ",;\t"), 0)]
	for _, mark := range []string{"N/A", "#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"} {
		if strings.EqualFold(first, mark) {
			return mark
		}
	}
	return ""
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
		if words := spreadOut(splitFields(text)); len(withoutEmpty(words)) > 0 {
			rows = append(rows, words)
		}
	}
	if len(rows) == 0 || s.isTitle(splitFields(withoutBrackets.Replace(line))) {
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
		before, after := filledWords(line[:i]), filledWords(line[i+1:])
		numbers := len(slices.DeleteFunc(slices.Clone(before), func(word string) bool { return !isNumber(word) }))
		switch {
		case numbers > 1: // too many for a label
		case len(after) == 1 && len(after[0]) < 6 && numbers < len(before):
			return line, "" // "Seed: 42" is a title
		default:
			return line[:i], line[i+1:]
		}
	}
	trimmed := strings.TrimLeftFunc(line, unicode.IsSpace)
	rest = strings.TrimLeftFunc(trimmed, unicode.IsDigit)
	if len(rest) < len(trimmed) && len(rest) > 2 && (rest[0] == '.' || rest[0] == ')') && (rest[1] == ' ' || rest[1] == '\t') {
		return trimmed[:len(trimmed)-len(rest)], rest[1:]
	}
	return "", line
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

func (s *scanner) add(words []string) error {
	fields := make([]int, 0, len(words))
	for i, word := range words {
		field, ok := parseField(word)
		if !ok && i == 0 && len(words) > MaxSide+1 && len(word) > 2 && unicode.IsLetter([]rune(word)[0]) {
			continue // the board's name
		}
		if !ok {
			return errorAt(s.line, "%q is not a tile: tiles are whole numbers, and the blank is 0, _, x, . or *", word[:min(len(word), 40)])
		}
		fields = append(fields, field)
	}
	return s.addFields(fields)
}

func (s *scanner) addFields(fields []int) error {
	s.next.line, s.next.fields = s.line, fields
	if s.rows, s.next = append(s.rows, s.next), (row{}); len(s.rows) > MaxSide*maxBoards {
		return tooMany(s.line)
	}
	return nil
}
