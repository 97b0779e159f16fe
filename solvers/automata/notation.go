package automata

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/must"
)

var ruleNames = []struct {
	name string
	rule Rule
}{{"Adjacent", Adjacent}, {"Sight", Sight}, {"Life", Life}}

// The patterns are compiled on first use, since every cell is a new process.
var (
	ruleForms = compiled(
		`^b(?P<b>[0-8]*)/?s(?P<s>[0-8]*)$`, `^s(?P<s>[0-8]*)/?b(?P<b>[0-8]*)$`, `^(?P<s>[0-8]*)/(?P<b>[0-8]*)$`)
	otherFamilies = compiled(`^[bs\d]*/[bs\d]*/[cg]?\d+`, `^[bs\d/]+h$`, `^r\d+,`, `^b([0-8][-acei-knqrtwyz]*)*/?s([0-8][-acei-knqrtwyz]*)*$`)
	familyNames   = []string{"a Generations rule", "a hexagonal rule", "a Larger than Life rule", "a non-totalistic rule"}
	boundsForm    = compiled(`^([pt])(\d+)(?:,(\d+))?$`)
)

func compiled(patterns ...string) func() []*regexp.Regexp {
	return sync.OnceValue(func() (all []*regexp.Regexp) {
		for _, pattern := range patterns {
			all = append(all, regexp.MustCompile(pattern))
		}
		return all
	})
}

// ParseRule reads adjacent, sight, life, or a Life-like rule: B36/S23 is born with 3
// or 6 neighbours and survives with 2 or 3, and 23/36 is the same. A final V means
// Beside, as in Golly, and a final "in sight" means InSight. Case does not matter.
func ParseRule(text string) (Rule, error) {
	plain := squeezed(text)
	for _, named := range ruleNames {
		if plain == squeezed(named.name) {
			return named.rule, nil
		}
	}
	sees := Around
	for suffix, neighborhood := range map[string]Neighborhood{"v": Beside, "insight": InSight} {
		if rest, ok := strings.CutSuffix(plain, suffix); ok && sees == Around {
			plain, sees = rest, neighborhood
		}
	}
	for _, form := range ruleForms() {
		if match := form.FindStringSubmatch(plain); match != nil {
			counts := map[bool]string{false: match[form.SubexpIndex("b")], true: match[form.SubexpIndex("s")]}
			return Rule{sees, Custom(func(alive bool, count int) bool { return strings.Contains(counts[alive], strconv.Itoa(count)) })}, nil
		}
	}
	if strings.Contains(plain, ":") {
		return Rule{}, fmt.Errorf("the rule %.60q has bounds, which belong to a grid: put them in its file, or use its WithRule", text)
	}
	for i, family := range otherFamilies() {
		if family.MatchString(plain) {
			return Rule{}, fmt.Errorf("the rule %.60q is not supported: it is %s", text, familyNames[i])
		}
	}
	return Rule{}, fmt.Errorf("the rule %.60q is not supported: use adjacent, sight, life, or counts from 0 to 8 as in B36/S23", text)
}

// MustParseRule is ParseRule for a rule typed into a cell or a program. Bad text ends the cell, or panics.
func MustParseRule(text string) Rule { return must.Get(ParseRule(text)) }

func squeezed(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// String returns the rule's name, or else its notation. ParseRule reads either.
func (r Rule) String() string {
	for _, named := range ruleNames {
		if r == named.rule {
			return named.name
		}
	}
	return r.notation()
}

func (r Rule) notation() string {
	return r.Next.String() + map[Neighborhood]string{Beside: "V", InSight: " in sight"}[r.Sees]
}

// String returns the transition in B/S notation.
func (t Transition) String() string {
	var counts [2]string
	for state, fates := range t.table {
		for count, lives := range fates {
			if lives {
				counts[state] += strconv.Itoa(count)
			}
		}
	}
	return "B" + counts[0] + "/S" + counts[1]
}

// WithRule returns the grid with a rule of its own, as ParseRule reads it. The rule
// may end in Golly's bounds: ":P80,50" puts a pattern in the middle of a bounded
// grid of that width and height, and ":T80,50" of a torus.
func (g Grid) WithRule(text string) (Grid, error) {
	rule, edge, size, err := parseBoundedRule(text)
	if g.rule = rule; err != nil || edge == "" {
		return g, err
	}
	return g.On(edge, size.X, size.Y)
}

// parseBoundedRule returns no edge if the text has no bounds.
func parseBoundedRule(text string) (rule Rule, edge Edge, size image.Point, err error) {
	name, bounds, hasBounds := strings.Cut(text, ":")
	if rule, err = ParseRule(name); err != nil || !hasBounds {
		return rule, "", size, err
	}
	match := boundsForm()[0].FindStringSubmatch(squeezed(bounds))
	if match != nil {
		size.X, _ = strconv.Atoi(match[2]) // too many digits give the largest int
		size.Y, _ = strconv.Atoi(cmp.Or(match[3], match[2]))
	}
	if size.X == 0 || size.Y == 0 {
		return rule, "", size, fmt.Errorf("the bounds %.60q are not supported: use :P or :T with a width and a height above 0, and no shift or twist", ":"+bounds)
	}
	return rule, map[string]Edge{"p": Bounded, "t": Torus}[match[1]], size, checkSize(size.X, size.Y)
}

// boundedRule returns a pattern's rule and edge as Golly writes them.
func (g Grid) boundedRule() string {
	rule := g.rule
	if rule.Sees == InSight { // with no floor, it is the same
		rule.Sees = Around
	}
	if rule.Sees == Beside { // Golly refuses counts that cannot occur
		rule.Next = Custom(func(alive bool, count int) bool { return count <= 4 && g.rule.Next.Alive(alive, count) })
	}
	if g.edge == Plane {
		return rule.notation()
	}
	return fmt.Sprintf("%s:%s%d,%d", rule.notation(), map[Edge]string{Bounded: "P", Torus: "T"}[g.edge], g.Width(), g.Height())
}
