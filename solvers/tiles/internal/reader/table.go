package reader

import (
	"encoding/csv"
	"slices"
	"strings"
)

// boardNames are what a column, or a JSON key, that holds a whole board may be called.
var boardNames = []string{"tiles", "board", "puzzle", "state", "start", "initial", "grid"}

// A header says which columns of a table matter. One that is absent is -1.
type header struct {
	separator                  rune
	tiles, width, height, goal int
}

func headerOf(line string) *header {
	if !strings.ContainsAny(line, "aeiAEI") {
		return nil
	}
	for _, separator := range "\t;," {
		names := record(strings.ToLower(line), separator)
		h := &header{separator, -1, slices.Index(names, "width"), slices.Index(names, "height"), slices.Index(names, "goal")}
		for _, name := range slices.Backward(boardNames) {
			if i := slices.Index(names, name); i >= 0 {
				h.tiles = i
			}
		}
		if h.tiles >= 0 && len(names) > 1 {
			return h
		}
	}
	return nil
}

func record(line string, separator rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes = separator, true
	fields, _ := r.Read() // a line that is no record has no fields
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}

// scanRecord reads a line under a header. It finds nothing if the column has less
// than a board, as when the header was "board, a, b, c" over one tile a field.
func (s *scanner) scanRecord(line string) (found bool, err error) {
	fields := record(line, s.header.separator)
	field := func(column int) string {
		if column < 0 || column >= len(fields) {
			return ""
		}
		return fields[column]
	}
	tiles := field(s.header.tiles)
	if words := filledWords(tiles); len(words) < 2 && len(spreadOut(words)) < 4 || !strings.ContainsAny(tiles, "123456789") {
		return false, nil
	}
	s.next.starts, s.next.goal = true, strings.ToLower(field(s.header.goal))
	for column, side := range map[int]*int{s.header.width: &s.next.shape.Width, s.header.height: &s.next.shape.Height} {
		if text := field(column); text != "" {
			var ok bool
			if *side, ok = parseField(text); !ok || *side < 0 {
				return true, errorAt(s.line, "%q is not a width or a height", text)
			}
		}
	}
	return true, s.scanTiles(tiles)
}
