package reader

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

var (
	header   = inputs.Pattern(`^x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)[\s,;]*(?:\w+\s*=\s*\d+[\s,;]*)*?(?:rule\s*=\s*([^#]*))?(?:#.*)?$`)
	position = inputs.Pattern(`^#CXRLE.*\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)`)
	bareRuns = inputs.Pattern(`^[\dboxy$ ]*(\$|\d[bo]|[bo][\d ]*!)[\dboxy$ ]*([!#]|$)`)
	plainRow = inputs.Pattern(`^[.o*]*(\.[o*]|[o*]\.)[.o*]*$`)
)

const stopsEarly = "the pattern stops early and does not end in !, so it may be cut short"

const maxHeader = 1000 // bytes of a line that the patterns look at

func isHeader(text string) bool {
	return len(text) > 1 && text[0]|' ' == 'x' && strings.HasPrefix(strings.TrimSpace(text[1:]), "=")
}

// findRLE returns the header, or else the first line that has runs as only RLE writes them.
func findRLE(text string) (first line, found bool) {
	const enough = 80 // bytes of a line
	for l := range lines(text) {
		if l.text == "" || room.meaning[l.text[0]] != 0 { // a row of a picture, or a comment
			continue
		}
		start := l.text[:min(len(l.text), enough)]
		mayBeRuns := strings.ContainsAny(start, "bB$!123456789") && strings.ContainsAny(start, "boBO$") // spares most lines the pattern
		if isHeader(l.text) || mayBeRuns && bareRuns().MatchString(start) && (strings.Contains(start, "$") || !isCapitalized(start)) {
			return l, true
		}
	}
	return line{}, false
}

// isCapitalized tells a title such as "Box!" from runs.
func isCapitalized(text string) bool {
	return len(text) > 1 && unicode.IsUpper(rune(text[0])) && unicode.IsLower(rune(text[1]))
}

// readRLE takes the lines before the first for comments and titles.
func readRLE(text string, first line, statesOf func(rule string) int) (sheet Sheet, err error) {
	runs := runReader{text: text, from: first.number}
	if isHeader(first.text) {
		runs.from++
	}
	for l := range lines(text) {
		if l.number == runs.from {
			break
		}
		if err := sheet.note(l, first); err != nil {
			return sheet, err
		}
	}
	if states := statesOf(sheet.Rule); states > 2 {
		err = sheet.readStates(text, runs.from, states)
		return sheet, err
	}
	var size image.Point
	alive := 0
	measure := func(x, y, length int) bool {
		size = image.Pt(max(size.X, x+length), y+1)
		alive += length
		return max(size.X, size.Y) <= bitmap.MaxSide || alive <= quadtree.MaxLeaves*quadtree.LeafSide*quadtree.LeafSide
	}
	if err := runs.read(measure); err != nil {
		return sheet, err
	}
	if err := runs.check(sheet.Box); err != nil {
		return sheet, err
	}
	if max(size.X, size.Y) > bitmap.MaxSide {
		sheet.Tree, err = runs.tree(*cmp.Or(sheet.Position, &image.Point{}), size)
		return sheet, err
	}
	sheet.Cells = bitmap.NewPlanes(size.X, size.Y, 1)
	return sheet, runs.read(func(x, y, length int) bool {
		sheet.Cells[0].SetRun(x, y, length)
		return true
	})
}

// tree reads cells that are too far apart for a bitmap.
func (r *runReader) tree(origin, size image.Point) (*quadtree.Tree, error) {
	var cells quadtree.Builder
	if area := (image.Rectangle{Max: size}).Add(origin); !area.In(quadtree.Square(quadtree.MaxLevel)) {
		return nil, fmt.Errorf("line %d: %w", r.last, quadtree.ErrTooFar)
	}
	if err := r.read(func(x, y, length int) bool { return cells.SetRun(origin.Add(image.Pt(x, y)), length) }); err != nil {
		return nil, err
	}
	return cells.Tree()
}

// note takes from a line before the cells what it says of them. First is the header, if there is one.
func (s *Sheet) note(l, first line) error {
	s.noteStandIn(l)
	hasHeader := isHeader(first.text)
	headerHasRule := hasHeader && strings.Contains(first.text[:min(len(first.text), maxHeader)], "rule") // it replaces any other
	start := l.text[:min(len(l.text), maxHeader)]
	if _, err := s.noteRule(l); err != nil && !headerHasRule {
		return err
	}
	if match := position().FindStringSubmatch(start); match != nil {
		at, err := l.pointOf(match[1], match[2])
		s.Position = &at
		return err
	}
	if plainRow().MatchString(start) || !hasHeader && strings.ContainsAny(start, "$") && start[0] != '#' {
		return l.errorAt(0, "this line has cells, but RLE begins below it")
	}
	if !isHeader(start) {
		return nil
	}
	match := header().FindStringSubmatch(start)
	if match == nil {
		return l.errorAt(0, "the header is not of the form x = 3, y = 3, rule = B3/S23")
	}
	s.Box.X, _ = strconv.Atoi(match[1]) // too many digits give the largest int, and a size need not be true
	s.Box.Y, _ = strconv.Atoi(match[2])
	if rule := strings.TrimRight(match[3], ",; \t"); rule != "" {
		s.Rule, s.RuleLine = rule, l.number
	}
	return nil
}

// A runReader reads the cells of an RLE text.
type runReader struct {
	text string
	from int // their first line

	// What read has found.
	letters  [unicode.MaxASCII + 1]bool
	firstB   error // for a capital B
	last     int   // line
	length   int   // in bytes
	rows     int
	ended    bool // by a !
	dangling bool // a count has no letter after it
}

// read calls live for each run of live cells, which says whether it fits. As in Golly, x and y are alive too.
func (r *runReader) read(live func(x, y, length int) (fits bool)) error {
	var x, y, count int
	for l := range lines(r.text) {
		if l.number < r.from {
			continue
		}
		cells, _, _ := strings.Cut(l.text, "#")
		r.last, r.length = l.number, r.length+len(cells)
		for i, c := range cells {
			n := max(count, 1)
			switch c {
			case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
				if count > planeSide/10 {
					return l.errorAt(i, tooFar)
				}
				count = 10*count + int(c-'0')
				continue
			case '!':
				r.ended = true
				return nil
			case '$':
				x, y = 0, y+n
			case 'b', '.', 'B':
				x += n
				if c == 'B' && r.firstB == nil {
					r.firstB = l.errorAt(i, "'B' is a cell in a third state: give a rule with more states in the header, or write a dead cell as b")
				}
			case 'o', 'O', 'A', 'x', 'y':
				x += n
				if c == 'A' && i > 0 && cells[i-1] >= 'x' {
					return l.errorAt(i-1, "%q is a cell in a third state: give a rule with more states in the header", cells[i-1:i+1])
				}
				if !live(x-n, y, n) {
					return l.errorAt(i, tooMany)
				}
			default:
				if unicode.IsSpace(c) { // a line may be wrapped even inside a count
					continue
				}
				return l.errorAt(i, "%q is not b (dead), o (alive), $ (end of row), ! (end) or a count", c)
			}
			count, r.letters[c] = 0, true
			if uint(x) > planeSide || uint(y) > planeSide {
				return l.errorAt(i, tooFar)
			}
		}
	}
	r.rows, r.dangling = y+min(x, 1), count > 0
	return nil
}

// check refuses cells that may mean something else, or may be only a part of a pattern.
func (r *runReader) check(box image.Point) error {
	allCapitals := r.letters['O'] && !r.letters['b'] && !r.letters['o'] && !r.letters['A'] && !r.letters['.']
	if r.firstB != nil && !allCapitals {
		return r.firstB
	}
	if !r.ended && (r.dangling || r.length == 0 || r.rows < box.Y) {
		return fmt.Errorf("line %d: %s", max(r.last, r.from-1), stopsEarly)
	}
	return nil
}
