package reader

import (
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

var (
	header = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)[\s,;]*(?:rule\s*=\s*(.*))?$`)
	})
	position = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^#CXRLE.*\bPos\s*=\s*(-?\d+)\s*,\s*(-?\d+)`) })
)

func isHeader(text string) bool {
	return len(text) > 1 && text[0]|' ' == 'x' && strings.HasPrefix(strings.TrimSpace(text[1:]), "=")
}

// isRLE looks for a header, or else for a text that ends as only RLE does.
func isRLE(text string) bool {
	last := ""
	for l := range lines(text) {
		if isHeader(l.text) {
			return true
		}
		if l.text != "" {
			last = l.text
		}
	}
	return last[0] != '!' && last[len(last)-1] == '!' && strings.Trim(last, "0123456789boBO$! ") == ""
}

func readRLE(text string) (sheet Sheet, err error) {
	body := 1 // its first line
	for l := range lines(text) {
		if err := sheet.note(l); err != nil {
			return sheet, err
		}
		if isHeader(l.text) { // whatever comes before it is a comment or a title
			body = l.number + 1
			break
		}
	}
	var size image.Point
	if err := sheet.runs(text, body, func(x, y, length int) { size = image.Pt(max(size.X, x+length), y+1) }); err != nil {
		return sheet, err
	}
	sheet.Alive = bitmap.New(size.X, size.Y)
	return sheet, sheet.runs(text, body, sheet.Alive.SetRun)
}

// note takes from a line before the cells what it says of them.
func (s *Sheet) note(l line) error {
	if rule, ok := strings.CutPrefix(l.text, "#r "); ok && strings.Contains(rule, "/") { // XLife's way
		s.Rule, s.RuleLine = rule, l.number
	}
	if match := position().FindStringSubmatch(l.text); match != nil {
		const farthest = 1 << 30
		if s.Position = new(pointOf(match)); !s.Position.In(image.Rect(-farthest, -farthest, farthest, farthest)) {
			return l.errorAt(0, "the position is over a billion cells from the origin")
		}
	}
	if !isHeader(l.text) {
		return nil
	}
	match := header().FindStringSubmatch(l.text)
	if match == nil {
		return l.errorAt(0, "the header is not of the form x = 3, y = 3, rule = B3/S23")
	}
	if s.Box = pointOf(match); max(s.Box.X, s.Box.Y) > bitmap.MaxSide {
		return l.errorAt(0, tooLarge)
	}
	if rule := strings.TrimRight(match[3], ",; \t"); rule != "" {
		s.Rule, s.RuleLine = rule, l.number
	}
	return nil
}

// pointOf reads two runs of digits. Too many give the largest int, which the callers refuse.
func pointOf(match []string) (p image.Point) {
	p.X, _ = strconv.Atoi(match[1])
	p.Y, _ = strconv.Atoi(match[2])
	return p
}

// runs calls live for each run of live cells, from a line of the text onwards.
func (s *Sheet) runs(text string, from int, live func(x, y, length int)) error {
	var x, y, count, last int
	for l := range lines(text) {
		if last = l.number; l.number < from || strings.HasPrefix(l.text, "#") {
			continue
		}
		for i, c := range l.text {
			n := max(count, 1)
			switch {
			case c >= '0' && c <= '9':
				if count = 10*count + int(c-'0'); count > bitmap.MaxSide {
					return l.errorAt(i, tooLarge)
				}
				continue
			case unicode.IsSpace(c): // a line may be wrapped even inside a count
				continue
			case c == '!':
				return nil
			case c == '$':
				x, y = 0, y+n
			case c == 'b' || c == 'B' || c == '.':
				x += n
			case c == 'o' || c == 'O' || c == 'A':
				if x += n; x <= bitmap.MaxSide && y < bitmap.MaxSide {
					live(x-n, y, n)
				} else {
					return l.errorAt(i, tooLarge)
				}
			default:
				return l.errorAt(i, "%q is not b (dead), o (alive), $ (end of row), ! (end) or a count", c)
			}
			if count = 0; max(x, y) > bitmap.MaxSide {
				return l.errorAt(i, tooLarge)
			}
		}
	}
	if s.Box.Y > 0 && y+min(x, 1) >= s.Box.Y && count == 0 { // the final ! is optional, and the header's rows are all there
		return nil
	}
	return fmt.Errorf("line %d: the pattern does not end in !, so it may be cut short", last)
}
