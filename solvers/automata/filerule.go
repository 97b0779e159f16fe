package automata

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/surface"
)

var (
	remarkForm   = inputs.Pattern(`^(\S*/\S*?)[,;]?\s+[^\s\d:/$]{2}[^$]*$`)
	functionForm = inputs.Pattern(`^(.*) \(a function of (\d{1,3}) states, (\w+)\)$`)
)

// withoutRemark drops the words that a file may have after its rule, as in "B3/S23 by Conway".
func withoutRemark(rule string) string {
	match := remarkForm().FindStringSubmatch(rule)
	if match == nil || strings.HasPrefix(squeezed(rule[len(match[1]):]), "insight") {
		return rule
	}
	return match[1]
}

// WithRule returns the grid with a rule of its own, as ParseRule reads it. The rule may end in Golly's bounds:
// ":P80,50" puts a pattern in the middle of a bounded grid of that width and height, and ":T80,50" of a torus.
// docs/formats.md has the others.
func (g Grid) WithRule(text string) (Grid, error) {
	bounded, err := parseBoundedRule(text, ParseRule)
	if err != nil {
		return g, err
	}
	if bounded.hasBounds {
		g = g.asPattern()
	}
	if g, err = g.Following(bounded.rule); err != nil || !bounded.hasBounds {
		return g, err
	}
	return g.centred(bounded.surface, bounded.size)
}

// A boundedRule is a rule as a file gives it, with the grid's edge.
type boundedRule struct {
	rule      Rule
	hasBounds bool
	surface   surface.Surface // the plane, if it has none
	size      image.Point     // 0 in a direction with no end
}

func parseBoundedRule(text string, parse func(string) (Rule, error)) (b boundedRule, err error) {
	name, bounds, hasBounds := strings.Cut(text, ":")
	b.surface, b.hasBounds = surfaces[Plane], hasBounds
	if b.rule, err = parse(name); err != nil || !hasBounds {
		return b, err
	}
	if b.surface, b.size, err = surface.Parse(bounds); err != nil {
		return b, err
	}
	return b, checkSize(cmp.Or(b.size.X, 1), cmp.Or(b.size.Y, 1))
}

// parseFileRule also reads the name under which a function was saved.
func parseFileRule(text string) (Rule, error) {
	if strings.HasSuffix(text, ")") {
		if match := functionForm().FindStringSubmatch(text); match != nil {
			states, _ := strconv.Atoi(match[2])
			if sees := Neighborhood(match[3]); shapes[sees] != 0 && states >= 2 && states <= MaxStates {
				return namedRule(match[1], sees, states), nil
			}
		}
	}
	return ParseRule(text)
}

// fileRule returns a pattern's rule and edge as Parse reads them. Of a function with many states, that is only the name.
func (g Grid) fileRule() string {
	if notation := g.rule.notation(); notation != "" {
		return notation + g.bounds()
	}
	words := strings.FieldsFunc(g.rule.String(), func(c rune) bool { return c <= ' ' || strings.ContainsRune(`:/#!"`, c) })
	name := cmp.Or(strings.Trim(strings.Join(words, " "), ",;| "), "your rule")
	return fmt.Sprintf("%.60s (a function of %d states, %s)%s", name, g.States(), g.rule.Sees, g.bounds())
}

func (g Grid) bounds() string {
	if g.edge == Plane {
		return ""
	}
	return ":" + g.surface().Notation(g.alive.Rect().Max)
}

// gollyRule returns a rule and an edge that Golly accepts. If that is not the grid's own rule, a comment says which is.
func (g Grid) gollyRule(inMacrocell bool) (rule, comment string) {
	notation := g.rule.notation()
	fillsSpace := notation != "" && g.rule.fillsEmptySpace()
	switch {
	case g.States() > 2 && (notation == "" || fillsSpace):
		rule = fmt.Sprint("012345678//", g.States()) // it has the states, and does little
	case notation == "" || inMacrocell && fillsSpace && !g.rule.fates(rules.Moore)[1].Has(int(rules.Moore)): // Golly's HashLife takes no space that blinks
		rule = "B/S012345678"
	case g.rule.Sees == Line && (g.isRow() || fillsSpace): // under Golly's W, a row is never replaced
		rule = "MAP" + g.rule.fates(rules.Moore).Map(rules.Moore)
	default:
		return g.fileRule(), ""
	}
	rule += g.bounds()
	return rule, fmt.Sprintf("#C The rule %s stands for %s\n", rule, g.fileRule())
}
