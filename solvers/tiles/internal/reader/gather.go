package reader

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/grid"
)

// tidy undoes two ways of laying out a whole file: a tile on each line, and a
// first column that only numbers the lines.
func tidy(rows []row) []row {
	if len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool { return len(filled(r.fields)) != 1 }) {
		for _, r := range rows[1:] {
			rows[0].fields = append(filled(rows[0].fields), filled(r.fields)...)
		}
		return rows[:1]
	}
	if countsUp(rows) {
		numbered := make([]row, len(rows))
		for i, r := range rows {
			numbered[i], numbered[i].fields = r, r.fields[1:]
		}
		// The first column of a clean grid can count up too. Then it is needed.
		if _, err := gather(rows, grid.Shape{}); err != nil || len(rows[0].fields) > MaxSide && len(rows) > 1 && isSquare(len(rows[0].fields)-1) {
			return numbered
		}
	}
	return rows
}

func countsUp(rows []row) bool {
	for i, r := range rows {
		if len(r.fields) < 3 || r.fields[0] != rows[0].fields[0]+i || r.fields[0] < 0 {
			return false
		}
	}
	return len(rows) > 1 && (rows[0].fields[0] <= 1 || len(rows[0].fields) > MaxSide)
}

func filled(fields []int) []int {
	return slices.DeleteFunc(slices.Clone(fields), func(field int) bool { return field == empty })
}

// gather splits rows into boards. Blank lines prove nothing, as people put them
// anywhere. What does is that the tiles of a board differ and those of two repeat.
func gather(rows []row, size grid.Shape) (boards []Board, err error) {
	for len(rows) > 0 {
		if len(boards) == MaxBoards {
			return nil, errorAt(rows[0].line, "there are more than the limit of %d boards", MaxBoards)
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

func rowsOfBoard(rows []row) int {
	var seen [MaxSide*MaxSide + 1]bool
	for n, r := range rows {
		fields := filled(r.fields)
		repeats := 0
		for _, field := range fields {
			if field < len(seen) && seen[max(field, 0)] {
				repeats++
			}
		}
		if n > 0 && (r.starts || 2*repeats > len(fields) || n > MaxSide*MaxSide) {
			return n
		}
		if n > 0 && len(r.fields) != len(rows[n-1].fields) && (r.apart || len(fields) == 1 || len(fields) > MaxSide) && isComplete(rows[:n]) {
			return n
		}
		for _, field := range fields {
			if field < len(seen) {
				seen[max(field, 0)] = true
			}
		}
	}
	return len(rows)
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
