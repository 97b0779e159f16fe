package reader

import (
	"image"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// isLife looks for Life 1.05 or 1.06. The first has blocks of . and *, each under a line "#P x y" that
// places it. The second has a line "x y" for each live cell. As in Golly, either may have both.
func isLife(text string) bool {
	return strings.HasPrefix(text, "#Life 1.0") || strings.HasPrefix(text, "#P ") || strings.Contains(text, "\n#P ") // XLife has no first line
}

func readLife(text string) (sheet Sheet, err error) {
	var box image.Rectangle
	err = sheet.lifeCells(text, func(at image.Point) bool {
		box = box.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
		return true
	})
	if err != nil {
		return sheet, err
	}
	sheet.Rule = "" // the second pass finds it again
	if max(box.Dx(), box.Dy()) > bitmap.MaxSide {
		var cells quadtree.Builder
		if err = sheet.lifeCells(text, func(at image.Point) bool { return cells.SetRun(at, 1) }); err == nil {
			sheet.Tree, err = cells.Tree()
		}
		return sheet, err
	}
	sheet.Cells, sheet.Position = bitmap.NewPlanes(box.Dx(), box.Dy(), 1), &box.Min
	err = sheet.lifeCells(text, func(at image.Point) bool {
		sheet.Cells[0].Set(at.X-box.Min.X, at.Y-box.Min.Y)
		return true
	})
	return sheet, err
}

// lifeCells calls live for each live cell. If that returns false, the pattern is too large.
func (s *Sheet) lifeCells(text string, live func(image.Point) (fits bool)) (err error) {
	var next image.Point // where the next row of a block begins
	for l := range lines(text) {
		if found, err := s.noteRule(l); err != nil {
			return err
		} else if found {
			continue
		}
		switch tag := strings.ToUpper(l.text[:min(len(l.text), 2)]); {
		case l.text == "":
		case tag == "#R":
			s.Rule, s.RuleLine = strings.TrimSpace(l.text[2:]), l.number
		case tag == "#P" && len(l.text) > 2:
			next, err = l.pairOf(l.text[2:])
		case l.text[0] == '#': // a comment, or #N for Conway's rule
		case pattern.meaning[l.text[0]] != 0:
			err = l.blockRow(next, live)
			next.Y++
		default:
			var at image.Point
			if at, err = l.pairOf(l.text); err == nil && !live(at) {
				err = l.errorAt(0, tooMany)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pairOf reads a column and a row, with a space or a comma between them, and perhaps a comment after them.
func (l line) pairOf(text string) (image.Point, error) {
	text, _, _ = strings.Cut(text, "#")
	text = strings.TrimFunc(text, isSeparator)
	end := max(strings.IndexFunc(text, isSeparator), 0)
	return l.pointOf(text[:end], strings.TrimFunc(text[end:], isSeparator))
}

func (l line) blockRow(from image.Point, live func(image.Point) bool) error {
	for x := range len(l.text) {
		switch meaning := pattern.meaning[l.text[x]]; {
		case meaning == 0:
			return pattern.strangerIn(row{l, l.text})
		case meaning&alive != 0 && !live(from.Add(image.Pt(x, 0))):
			return l.errorAt(x, tooMany)
		}
	}
	return nil
}
