package reader

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/grid"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// assemble makes one board of its rows and of the size line before them, if any.
func assemble(rows []row, heading *row, size grid.Shape) (Board, error) {
	tiles, lengths := tilesOf(rows)
	if len(tiles) > MaxSide*MaxSide+1 {
		return Board{}, errorAt(rows[0].line, "this board has %d cells, and the largest is %dx%d", len(tiles), MaxSide, MaxSide)
	}
	if len(rows) == 1 && size.Cells() != len(tiles) {
		tiles = withoutNumber(rows, tiles)
	}
	shape, err := shapeOf(rows, lengths, len(tiles), heading, size)
	if err == nil {
		err = checkTiles(rows, tiles)
	}
	if err != nil {
		return Board{}, err
	}
	board := Board{Shape: shape, Tiles: make([]uint8, len(tiles)), Goal: rows[0].goal, Line: rows[0].line}
	for cell, tile := range tiles {
		board.Tiles[cell] = uint8(tile)
	}
	return board, nil
}

// tilesOf returns the tiles with 0 for the blank, and how many each row has.
// An empty field is the blank only if nothing else is, and likewise the number of cells.
func tilesOf(rows []row) (tiles, lengths []int) {
	marked := hasMarkedBlank(rows)
	tiles = make([]int, 0, len(rows[0].fields))
	for _, r := range rows {
		fields := filled(r.fields)
		if !marked && len(rows) == 1 {
			fields = trimLine(r.fields)
		} else if !marked {
			fields = inUsedColumns(r, rows)
		}
		for _, field := range fields {
			tiles = append(tiles, max(field, 0))
		}
		lengths = append(lengths, len(fields))
	}
	if i := slices.Index(tiles, len(tiles)); i >= 0 && !slices.Contains(tiles, 0) {
		tiles[i] = 0
	}
	return tiles, lengths
}

// hasMarkedBlank reports whether the rows make do without their empty fields.
func hasMarkedBlank(rows []row) bool {
	var all []int
	for _, r := range rows {
		all = append(all, filled(r.fields)...)
	}
	isWhole := isSquare(len(all)) || len(rows) > 1 && len(all)%len(rows) == 0
	return slices.Contains(all, 0) || slices.Contains(all, blank) || isWhole && slices.Contains(all, len(all))
}

func inUsedColumns(r row, rows []row) (fields []int) {
	for column, field := range r.fields {
		if slices.ContainsFunc(rows, func(other row) bool { return column < len(other.fields) && other.fields[column] != empty }) {
			fields = append(fields, field)
		}
	}
	return fields
}

// trimLine drops the empty fields at the ends of a board on one line, but for the one that is its blank.
// If it could be at either end, both stay, and checking the board says so.
func trimLine(fields []int) []int {
	first, end := 0, len(fields)
	for first < end && fields[first] == empty {
		first++
	}
	for first < end && fields[end-1] == empty {
		end--
	}
	if slices.Contains(fields[first:end], empty) {
		return fields[first:end]
	}
	return fields[max(first-1, 0):min(end+1, len(fields))]
}

// withoutNumber drops the number that may come before a square board on one line, as in Korf's list.
func withoutNumber(rows []row, tiles []int) []int {
	if len(tiles) < 10 || !isSquare(len(tiles)-1) || checkTiles(rows, tiles) == nil || tiles[0] == tiles[len(tiles)-1] {
		return tiles
	}
	first := slices.IndexFunc(rows[0].fields, func(field int) bool { return field != empty })
	rest, _ := tilesOf([]row{{fields: rows[0].fields[first+1:]}})
	if checkTiles(rows, rest) != nil && len(tiles) == 10 {
		return tiles
	}
	return rest
}

func isSquare(n int) bool { return side(n)*side(n) == n }

func side(cells int) int { return int(math.Sqrt(float64(cells))) }

func shapeOf(rows []row, lengths []int, cells int, heading *row, size grid.Shape) (grid.Shape, error) {
	line, stated := rows[0].line, rows[0].shape
	if stated.Width > 0 && stated.Height == 0 {
		stated.Height = cells / stated.Width
	}
	var seen grid.Shape // from the layout
	if len(rows) > 1 {
		usual := mostCommon(lengths)
		for i, length := range lengths {
			if length != usual && size.Cells() != cells {
				return seen, errorAt(rows[i].line, "this row has %s, and others have %d", words.Count(length, "tile"), usual)
			}
		}
		if usual*len(rows) == cells {
			seen = grid.Shape{Width: usual, Height: len(rows)}
		}
	}
	if heading != nil {
		var err error
		if stated, err = readHeading(heading, cells, seen, size); err != nil {
			return seen, err
		}
	}
	shape := cmp.Or(size, seen, stated)
	switch {
	case shape == grid.Shape{} && !isSquare(cells):
		return shape, askForSize(rows, cells)
	case shape == grid.Shape{}:
		shape = grid.Shape{Width: side(cells), Height: side(cells)}
	case shape.Cells() != cells:
		return shape, errorAt(line, "the board has %d cells, and a %v board has %d", cells, shape, shape.Cells())
	case seen != grid.Shape{} && seen != shape:
		return shape, errorAt(line, "the board is laid out as %v, but the size given is %v", seen, shape)
	case stated != grid.Shape{} && stated != shape && stated != grid.Shape{Width: shape.Height, Height: shape.Width}:
		return shape, errorAt(line, "the board is %v, but the text says %v", shape, stated)
	}
	if err := CheckShape(shape); err != nil {
		return shape, errorAt(line, "%w", err)
	}
	return shape, nil
}

func mostCommon(numbers []int) (best int) {
	counts := map[int]int{}
	for _, n := range numbers {
		if counts[n]++; counts[n] > counts[best] {
			best = n
		}
	}
	return best
}

// readHeading returns the shape that a size line states, or none if it only counts or numbers boards.
func readHeading(heading *row, cells int, seen, size grid.Shape) (grid.Shape, error) {
	fields := filled(heading.fields)
	a, b := fields[0], fields[len(fields)-1]
	switch {
	case len(fields) == 1 && a*a != cells && a >= 3 && a <= MaxSide && seen.Width == a && seen.Height != a && !isSquare(cells) && seen.Height < a:
		return grid.Shape{}, errorAt(heading.line, "the size line says %d, but %s follow", a, words.Count(seen.Height, "row"))
	case len(fields) == 1:
		return grid.Shape{}, nil
	case len(fields) == 2 && a != b && cmp.Or(seen, size) == grid.Shape{}:
		return grid.Shape{}, errorAt(heading.line, "the size %d %d could be width or height first: write it as WIDTHxHEIGHT", a, b)
	default:
		return grid.Shape{Width: a, Height: b}, nil
	}
}

func askForSize(rows []row, cells int) error {
	var shapes []string
	for width := MaxSide; width >= 2; width-- {
		if shape := (grid.Shape{Width: width, Height: cells / width}); shape.Cells() == cells && CheckShape(shape) == nil {
			shapes = append(shapes, shape.String())
		}
	}
	tiles, _ := tilesOf(rows)
	if err := checkTiles(rows, tiles); err != nil && cells <= MaxSide*MaxSide {
		return fmt.Errorf("%w; the line has %d cells", err, cells)
	}
	if len(shapes) == 0 {
		return errorAt(rows[0].line, "no board from 2x2 to %dx%d has %s", MaxSide, MaxSide, words.Count(cells, "cell"))
	}
	return errorAt(rows[0].line, "%d cells could be %s (width x height): write the rows apart, or give the size", cells, strings.Join(shapes, " or "))
}

// checkTiles says what keeps tiles from being each of 0 to cells-1 once.
func checkTiles(rows []row, tiles []int) error {
	counts := make([]int, len(tiles))
	var faults []string
	line := rows[0].line
	fault := func(cell int, text string) {
		if len(faults) == 0 {
			line = rows[cell*len(rows)/len(tiles)].line
		}
		faults = append(faults, text)
	}
	for cell, tile := range tiles {
		if tile >= len(tiles) {
			fault(cell, fmt.Sprintf("tile %d is too large for a board of %d cells", tile, len(tiles)))
		} else if counts[tile]++; counts[tile] == 2 {
			fault(cell, tileName(tile)+" is doubled")
		}
	}
	for tile, count := range counts {
		if count == 0 {
			faults = append(faults, tileName(tile)+" is missing")
		}
	}
	if len(faults) > 6 {
		faults = append(faults[:5], "more")
	}
	if len(faults) > 0 {
		return errorAt(line, "%s", words.List(faults))
	}
	return nil
}

func tileName(tile int) string {
	if tile == 0 {
		return "the blank"
	}
	return fmt.Sprint("tile ", tile)
}
