package reader

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/grid"
)

// tidy undoes two ways of laying out a whole file: a tile on each line, and a
// first column that only numbers the lines.
func tidy(rows []row) []row {
	if len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool { return len(filled(r.fields)) != 1 }) {
		var column []int
		for _, r := range rows {
			column = append(column, filled(r.fields)...)
		}
		rows[0].fields = column
		return rows[:1]
	}
	body := rows
	if len(rows) > 2 && namesColumnsByNumber(rows[0]) {
		body = rows[1:]
	}
	if !countsUp(body) {
		return rows
	}
	// The first column of a plain grid can count up too, and then the rows make sense as they are.
	length := len(body[0].fields)
	if _, err := gather(rows, grid.Shape{}); err == nil && (length <= MaxSide || !isSquare(length-1)) {
		return rows
	}
	numbered := slices.Clone(body)
	for i := range numbered {
		numbered[i].fields = numbered[i].fields[1:]
	}
	if _, err := gather(numbered[:min(len(numbered), MaxSide)], grid.Shape{}); err != nil && length <= MaxSide && len(body) == length {
		return rows // a square grid with a mistake in it
	}
	return numbered
}

// namesColumnsByNumber matches the header that pandas writes: ",0,1,2".
func namesColumnsByNumber(r row) bool {
	for i, field := range r.fields[1:] {
		if field != i {
			return false
		}
	}
	return r.fields[0] == empty
}

func countsUp(rows []row) bool {
	for i, r := range rows {
		if len(r.fields) < 3 || r.fields[0] != rows[0].fields[0]+i || r.fields[0] < 0 {
			return false
		}
	}
	return len(rows) > 1 && (rows[0].fields[0] <= 1 || len(rows[0].fields) > MaxSide)
}

// filled returns the fields that are not empty, which are not to be changed.
func filled(fields []int) []int {
	if !slices.Contains(fields, empty) {
		return fields
	}
	return slices.DeleteFunc(slices.Clone(fields), func(field int) bool { return field == empty })
}

// gather splits rows into boards. Blank lines prove nothing, as people put them
// anywhere. What does is that the tiles of a board differ and those of two repeat.
func gather(rows []row, size grid.Shape) (boards []Board, err error) {
	for len(rows) > 0 {
		if len(boards) == maxBoards {
			return nil, tooMany(rows[0].line)
		}
		var heading *row
		if isHeading(rows) {
			heading, rows = &rows[0], rows[1:]
			if len(boards) == 0 && isHeading(rows) && len(filled(heading.fields)) == 1 {
				heading, rows = &rows[0], rows[1:] // the first was the number of boards
			}
		}
		n := rowsOfBoard(rows)
		board, err := assemble(rows[:n], heading, size)
		if err != nil {
			return nil, err
		}
		boards, rows = append(boards, board), rows[n:]
	}
	return boards, nil
}

// A tileSet has the tiles seen so far, with the blank as 0.
type tileSet [MaxSide*MaxSide + 1]bool

func (s *tileSet) add(r row) {
	for _, field := range r.fields {
		if field != empty && field < len(s) {
			s[max(field, 0)] = true
		}
	}
}

func (s *tileSet) repeats(rows ...row) (count int) {
	for _, r := range rows {
		for _, field := range r.fields {
			if field != empty && field < len(s) && s[max(field, 0)] {
				count++
			}
		}
	}
	return count
}

func rowsOfBoard(rows []row) int {
	var seen tileSet
	for n := 1; n < len(rows); n++ {
		seen.add(rows[n-1])
		r, length := rows[n], len(filled(rows[n].fields))
		if r.starts || 2*seen.repeats(r) > length || n > MaxSide*MaxSide {
			return n
		}
		// A larger board may begin with tiles that the last one lacks.
		otherLength := len(r.fields) != len(rows[n-1].fields)
		looksNew := otherLength && (r.apart || length == 1 || length > MaxSide) || r.apart && seen.repeats(paragraph(rows[n:])...) > 1
		if looksNew && isComplete(rows[:n]) {
			return n
		}
	}
	return len(rows)
}

// paragraph returns the rows up to the next blank line or title, but no more than a board has.
func paragraph(rows []row) []row {
	n := 1
	for n < min(len(rows), MaxSide) && !rows[n].apart {
		n++
	}
	return rows[:n]
}

func isComplete(rows []row) bool {
	tiles, _ := tilesOf(rows)
	return len(tiles) >= 4 && checkTiles(rows, tiles) == nil
}

// isHeading reports whether the first row is a size line, such as "3", "4 3" or "4 x 3".
func isHeading(rows []row) bool {
	fields := filled(rows[0].fields)
	switch {
	case len(rows) < 2 || rows[0].shape != grid.Shape{} || rows[0].starts && rows[0].line == rows[1].line:
		return false
	case len(fields) == 1:
		return fields[0] > 0
	case len(fields) == 3 && fields[1] == blank:
		fields = []int{fields[0], fields[2]}
	}
	if len(fields) != 2 || min(fields[0], fields[1]) < 2 {
		return false
	}
	board := rows[1:][:rowsOfBoard(rows[1:])]
	tiles, _ := tilesOf(board)
	return len(rows[0].fields) != len(rows[1].fields) && len(fields) == len(filled(rows[0].fields)) && len(filled(rows[1].fields)) > 2 ||
		len(tiles) == fields[0]*fields[1] && checkTiles(board, tiles) == nil
}
