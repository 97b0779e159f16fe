package automata

import (
	"cmp"
	"fmt"
	"image"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/reader"
)

// Parse reads a room of . (floor), L (an empty seat) and # (a taken one), a pattern of . and O as in a .cells
// file, one of digits for many states, RLE, macrocell, MCell, or Life 1.05 or 1.06. A pattern without
// bounds is on the plane. docs/formats.md lists every form.
// An error names the line and the cause.
func Parse(text string) (Grid, error) {
	ruleOf := func(text string) (boundedRule, error) {
		return parseBoundedRule(cmp.Or(withoutRemark(text), "life"), parseFileRule)
	}
	sheet, errInCells := reader.Read(text, func(rule string) int {
		bounded, _ := ruleOf(rule)
		return bounded.rule.States()
	})
	sheet.Rule = withoutRemark(sheet.Rule)
	bounded, err := ruleOf(sheet.Rule)
	var g Grid
	switch {
	case err != nil: // a rule that is not supported explains strange cells
	case errInCells != nil:
		return Grid{}, errInCells
	case sheet.Seats.Words != nil:
		g, err = roomOf(sheet)
	default:
		g, err = patternOf(sheet, bounded)
	}
	if err != nil {
		return Grid{}, fmt.Errorf("line %d: %w", max(sheet.RuleLine, 1), err)
	}
	return g, nil
}

func roomOf(sheet reader.Sheet) (Grid, error) {
	g := Grid{alive: sheet.Cells[0], seats: sheet.Seats, edge: Bounded, rule: Adjacent}
	g.mayBePattern = !sheet.IsRoom && g.alive.Equal(g.seats) && g.Alive() > 0
	if sheet.Rule == "" {
		return g, nil
	}
	return g.WithRule(sheet.Rule)
}

// under returns the grid as a rule takes it. Text with only . and # is a room
// in which every seat is taken, unless the rule is one for patterns, with no B0.
func (g Grid) under(rule Rule) Grid {
	if rule = cmp.Or(rule, g.rule); rule.onlyCounts() && rule.Next.Alive(false, 0) {
		return g
	}
	return g.asPattern()
}

// asPattern puts a grid that may be a pattern on the plane, and leaves any other as it is.
func (g Grid) asPattern() Grid {
	if !g.mayBePattern {
		return g
	}
	return Grid{alive: g.alive, edge: Plane, rule: Life}.cropped()
}

// Caveat says how a text was read if it could have meant something else, and is otherwise empty.
func (g Grid) Caveat() string {
	if !g.mayBePattern {
		return ""
	}
	return "The text has only . and #, and was read as a room in which every seat is taken. Under a rule such as Life it is a pattern."
}

// patternOf places a pattern as Golly does, for which the middle of a bounded grid is the origin.
func patternOf(sheet reader.Sheet, b boundedRule) (g Grid, err error) {
	if sheet.Tree != nil {
		g = patternOfTree(sheet.Tree, b.rule)
	} else {
		g = Grid{edge: Plane, rule: b.rule}.withPlanes(sheet.Cells)
	}
	fits := func(box, side int) bool { return box > 0 && (box <= side || side == 0) }
	switch {
	case sheet.Tree != nil:
	case sheet.Position != nil:
		g.origin = *sheet.Position
	case !b.hasBounds:
	case fits(sheet.Box.X, b.size.X) && fits(sheet.Box.Y, b.size.Y):
		g.origin = image.Point{}.Sub(sheet.Box.Div(2))
	default:
		g.origin = image.Point{}.Sub(b.size.Div(2))
	}
	if sheet.Rule == "" {
		g = g.withDefaultRule()
	}
	if err := g.checkStates(g.rule); err != nil {
		return g, err
	}
	return g.placed(b.surface, b.size, g.origin.Add(b.size.Div(2)))
}

// MustParse is Parse for a grid typed into a cell or a program. Bad text ends the cell, or panics.
func MustParse(text string) Grid { return must.Get(Parse(text)) }

// Load reads a file that holds a room or a pattern, and may be packed with gzip. The path "-" is standard input.
func Load(path string) (Grid, error) {
	text, err := inputs.ReadPackedText(path)
	if err != nil {
		return Grid{}, err
	}
	g, err := Parse(text)
	if err != nil {
		return Grid{}, fmt.Errorf("%s: %w", path, err)
	}
	return g, nil
}
