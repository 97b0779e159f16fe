package automata

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

var ruleNames = []struct {
	name string
	rule Rule
}{{"Adjacent", Adjacent}, {"Sight", Sight}, {"Life", Life}, {"Brian's Brain", BriansBrain}, {wireworld, Wireworld}, {lifeHistory, LifeHistory}}

// otherNames are the usual names of rules, squeezed.
var otherNames = map[string]string{
	"conway": "b3/s23", "conwayslife": "b3/s23", "gameoflife": "b3/s23", "highlife": "b36/s23", "seeds": "b2/s",
	"dayandnight": "b3678/s34678", "daynight": "b3678/s34678", "diamoeba": "b35678/s5678", "longlife": "b345/s5",
	"serviettes": "b234/s", "persianrug": "b234/s", "lifewithoutdeath": "b3/s012345678", "34life": "b34/s34", "2x2": "b36/s125",
	"maze": "b3/s12345", "mazectric": "b3/s1234", "morley": "b368/s245", "move": "b368/s245", "replicator": "b1357/s1357",
	"anneal": "b4678/s35678", "coral": "b3/s45678", "gnarl": "b1/s1", "drylife": "b37/s23", "pedestrianlife": "b38/s23",
	"justfriends": "b2-a/s12", "tlife": "b3/s2-i34q",
	"starwars": "345/2/4", "banners": "2367/3457/5", "bloomerang": "234/34678/24", "caterpillars": "124567/378/4", "cooties": "23/2/8",
	"fireworks": "2/13/21", "frogs": "12/34/3", "lava": "12345/45678/8", "lines": "012345/458/3", "sticks": "3456/2/6",
	"transers": "345/26/5", "xtasy": "1456/2356/16",
}

// half is the births or the survivals: counts, each perhaps with the letters of some arrangements.
const half = `(?:[0-8]-?[acei-knqrtwyz]*)*`

var (
	nameSpelling = strings.NewReplacer("&", "and", "-", "", "_", "", "'", "", "’", "")

	// As in Golly, one letter tells both halves apart, and with none, survival comes first.
	ruleForms = []func() *regexp.Regexp{
		inputs.Pattern(`^b(?P<b>` + half + `)(?:(?:/|/?s)(?P<s>` + half + `))?$`),
		inputs.Pattern(`^s?(?P<s>` + half + `)/(?P<b>` + half + `)$`),
		inputs.Pattern(`^s(?P<s>` + half + `)(?:/?b(?P<b>` + half + `))?$`),
		inputs.Pattern(`^(?P<s>` + half + `)/b(?P<b>` + half + `)$`),
		inputs.Pattern(`^(?P<b>` + half + `)/s(?P<s>` + half + `)$`),
	}
	generationsForms = []func() *regexp.Regexp{
		inputs.Pattern(`^(?P<rule>[^/]*/[^/]*)/[cg]?(?P<states>\d+)(?P<sees>[hv]?)$`), // 345/2/4 or B2/S345/C4
		inputs.Pattern(`^(?P<rule>b[^/]*s[^/]*)/[cg]?(?P<states>\d+)(?P<sees>[hv]?)$`),
		inputs.Pattern(`^g(?P<states>\d+)/?(?P<rule>b.*)(?P<sees>)$`), // g4b2s345
	}
	wolframForm = inputs.Pattern(`^(?:w|rule|wolfram)(\d+)$`)
	mapForm     = inputs.Pattern(`^map([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:/(\d+))?$`)

	suffixes = map[Neighborhood]string{Beside: "V", Hexagonal: "H", InSight: " in sight"}
)

// otherFamilies are the rules that Golly has and this package has not.
var otherFamilies = []struct {
	name string
	form func() *regexp.Regexp
}{
	{"a Larger than Life rule", inputs.Pattern(`^r\d+,|^\d+(,\d+){4}$`)},
	{"a hexagonal non-totalistic rule", inputs.Pattern(`^b[-\dmop]*/?s[-\dmop]*h$`)},
	{"a rule of von Neumann's family of constructors", inputs.Pattern(`^(jvn|nobili|hutton)-?\d+$`)},
	{"a Margolus rule, which Golly plays from a rule table", inputs.Pattern(`margolus|^m\d+(,\d+){15}$`)},
	{"a turmite, which Golly plays from a rule table", inputs.Pattern(`turmite|^langtons-?ant|^worm-`)},
	{"a self-replicating loop, which Golly plays from a rule table", inputs.Pattern(`loop|^(chou-reggia|perrier|tempesti)`)},
	{"a rule of Codd's family, which Golly plays from a rule table", inputs.Pattern(`^(codd|devore)`)},
	{"a rule of Banks's family, which Golly plays from a rule table", inputs.Pattern(`^banks-`)},
	{"a rule table of Golly's", inputs.Pattern(`^(hpp|ed-rep|lifeonthe(edge|slope))$|emulated$`)},
}

// ParseRule reads a rule in its usual notation, or by a name such as adjacent, sight, life, HighLife, Brian's Brain,
// Wireworld or LifeHistory. Case does not matter.
//
//	B36/S23, 23/36      Life-like: born with 3 or 6 live neighbours, and survives with 2 or 3
//	B2/S34H, B2/S013V   the same for Hexagonal or Beside; a final "in sight" means InSight
//	B2-a/S12            isotropic non-totalistic: Hensel's letters pick arrangements of the neighbours
//	345/2/4, B2/S345/C4 Generations: a cell that does not survive goes through the states from 2 on, here to 3
//	W110, rule 110      one-dimensional, by Wolfram's number
//	MAP…                Golly's list of all the cases of two states
func ParseRule(text string) (Rule, error) {
	plain := squeezed(text)
	for _, named := range ruleNames {
		if nameSpelling.Replace(plain) == nameSpelling.Replace(squeezed(named.name)) {
			return named.rule, nil
		}
	}
	rule, err := parseNotation(cmp.Or(otherNames[nameSpelling.Replace(plain)], strings.Join(strings.Fields(text), "")))
	switch {
	case err != nil:
		return Rule{}, fmt.Errorf("the rule %.60q is not supported: %w", text, err)
	case rule != Rule{}:
		return rule, nil
	case strings.Contains(plain, ":"):
		return Rule{}, fmt.Errorf("the rule %.60q has bounds, which belong to a grid: put them in its file, or use its WithRule", text)
	}
	for _, family := range otherFamilies {
		if family.form().MatchString(plain) {
			return Rule{}, fmt.Errorf("the rule %.60q is not supported: it is %s", text, family.name)
		}
	}
	return Rule{}, fmt.Errorf("the rule %.60q is not supported: use adjacent, sight, life, a name such as HighLife or Wireworld, counts from 0 to 8 as in "+
		"B36/S23, or a form such as B2/S34H, B2-a/S12, 345/2/4 or W110. Write one of Golly's rule tables as a function, with NewRule", text)
}

// MustParseRule is ParseRule for a rule typed into a cell or a program. Bad text ends the cell, or panics.
func MustParseRule(text string) Rule { return must.Get(ParseRule(text)) }

func squeezed(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

// parseNotation returns the zero rule for text that is in no notation.
func parseNotation(text string) (Rule, error) {
	plain := strings.ReplaceAll(strings.ToLower(text), "_", "/")
	if rule, err := parseTwoStates(plain); err != nil || rule != (Rule{}) {
		return rule, err
	}
	for _, form := range generationsForms {
		if match := form().FindStringSubmatch(plain); match != nil {
			part := func(name string) string { return match[form().SubexpIndex(name)] }
			rule, err := parseTwoStates(part("rule") + part("sees"))
			if err != nil || rule == (Rule{}) || rule.Sees == InSight {
				return Rule{}, err
			}
			return rule.withStates(part("states"))
		}
	}
	if match := wolframForm().FindStringSubmatch(plain); match != nil {
		number, err := strconv.ParseUint(match[1], 10, 8)
		if err != nil {
			return Rule{}, fmt.Errorf("a Wolfram number is from 0 to 255, not %.20s", match[1])
		}
		return ruleOfFates(Line, rules.FromWolfram(int(number))), nil
	}
	if match := mapForm().FindStringSubmatch(text); match != nil {
		if fates, shape, ok := rules.ParseMap(match[1]); ok {
			sees := map[rules.Shape]Neighborhood{rules.Moore: Around, rules.Hexagon: Hexagonal, rules.VonNeumann: Beside}[shape]
			return ruleOfFates(sees, fates).withStates(cmp.Or(match[2], "2"))
		}
	}
	return Rule{}, nil
}

func parseTwoStates(plain string) (Rule, error) {
	sees := Around
	for neighborhood, suffix := range suffixes {
		if rest, ok := strings.CutSuffix(plain, squeezed(suffix)); ok && sees == Around {
			plain, sees = rest, neighborhood
		}
	}
	for _, form := range ruleForms {
		if match := form().FindStringSubmatch(plain); match != nil {
			return ruleOfHalves(sees, [2]string{match[form().SubexpIndex("b")], match[form().SubexpIndex("s")]})
		}
	}
	return Rule{}, nil
}

// ruleOfHalves takes the births and the survivals.
func ruleOfHalves(sees Neighborhood, halves [2]string) (_ Rule, err error) {
	both := halves[0] + halves[1]
	switch hasLetters := strings.Trim(both, "012345678") != ""; {
	case sees == Hexagonal && strings.ContainsAny(both, "78"):
		return Rule{}, fmt.Errorf("a hexagon has %d neighbours", rules.Hexagon.Size())
	case hasLetters && sees != Around:
		return Rule{}, fmt.Errorf("letters stand for arrangements of the eight cells around, and it sees %q", sees)
	case !hasLetters:
		counts := map[bool]string{false: halves[0], true: halves[1]}
		return Rule{sees, Custom(func(alive bool, count int) bool { return strings.Contains(counts[alive], strconv.Itoa(count)) })}, nil
	}
	var fates rules.Fates
	for cell := range fates {
		if fates[cell], err = rules.ParseHensel(halves[cell]); err != nil {
			return Rule{}, err
		}
	}
	return ruleOfFates(sees, fates), nil
}

// ruleOfFates returns a rule with two states. One that only counts is equal to the same from Custom.
func ruleOfFates(sees Neighborhood, fates rules.Fates) Rule {
	if table, onlyCounts := fates.Table(shapes[sees]); onlyCounts {
		return Rule{sees, Transition{table: table, defined: true}}
	}
	return Rule{sees, Transition{defined: true, more: extension{byArrangement: true, fates: fates}}}
}

// withStates makes a Generations rule of one with two states.
func (r Rule) withStates(text string) (Rule, error) {
	states, err := strconv.Atoi(text)
	if err != nil || states < 2 || states > MaxStates {
		return Rule{}, fmt.Errorf("a Generations rule has from 2 to 256 states, not %.20s", text)
	}
	if states > 2 {
		r = ruleOfFates(r.Sees, r.fates(shapes[r.Sees])) // without counts that cannot occur
		r.Next.more.states = states
	}
	return r, nil
}

// String returns the rule's name, or else its notation. ParseRule reads either, but for the name of a rule from NewRule.
func (r Rule) String() string {
	for _, named := range ruleNames {
		if r == named.rule {
			return named.name
		}
	}
	switch more := r.Next.more; {
	case more.own != nil:
		return more.own.name
	case r.onlyCounts(): // with any counts that cannot occur
		return countsNotation(r.Next.table) + suffixes[r.Sees]
	}
	return cmp.Or(r.notation(), fmt.Sprintf("%s (%s)", r.Family(), r.Sees))
}

// String returns the transition in B/S notation, or as a rule that sees Around.
func (t Transition) String() string {
	if t.more == (extension{}) {
		return countsNotation(t.table)
	}
	return Rule{Around, t}.String()
}

func countsNotation(table engine.Table) string {
	halves := countsOf(table)
	return "B" + halves[0] + "/S" + halves[1]
}

func countsOf(table engine.Table) (halves [2]string) {
	for state, fates := range table {
		for count, lives := range fates {
			if lives {
				halves[state] += strconv.Itoa(count)
			}
		}
	}
	return halves
}

// notation returns what the rule does to a pattern, as Golly writes it, or nothing if there is no notation for that.
func (r Rule) notation() string {
	if r.Sees == InSight { // with no floor, it is the same
		r.Sees = Around
	}
	more, shape := r.Next.more, shapes[r.Sees]
	switch {
	case r == Wireworld:
		return "WireWorld"
	case r == LifeHistory:
		return lifeHistory
	case shape == 0, more.family != "", more.own != nil && (more.own.tree == nil || r.States() > 2), r.Sees == Line && r.States() > 2:
		return ""
	case r.Sees == Line:
		return fmt.Sprint("W", r.fates(shape).Wolfram())
	}
	var states string
	if r.States() > 2 {
		states = fmt.Sprint("/", r.States())
	}
	fates := r.fates(shape)
	halves, hasHalves := halvesOf(fates, shape)
	switch {
	case !hasHalves:
		return "MAP" + fates.Map(shape) + states
	case states != "":
		return halves[1] + "/" + halves[0] + states + suffixes[r.Sees]
	}
	return "B" + halves[0] + "/S" + halves[1] + suffixes[r.Sees]
}

// halvesOf writes the births and the survivals, if counts or Hensel's letters can.
func halvesOf(fates rules.Fates, shape rules.Shape) (halves [2]string, ok bool) {
	if table, onlyCounts := fates.Table(shape); onlyCounts {
		return countsOf(table), true
	}
	births, birthsFit := fates[0].Hensel()
	survivals, survivalsFit := fates[1].Hensel()
	return [2]string{births, survivals}, birthsFit && survivalsFit && shape == rules.Moore
}

// fates returns when a cell comes to state 1 or stays there, by the live cells in a shape that holds its neighbours.
func (r Rule) fates(shape rules.Shape) rules.Fates {
	d := r.definition()
	return rules.FatesOf(shape, func(cell int, live rules.Shape) bool { return d.Apply(uint8(cell), (live&d.Shape).Bytes()) == 1 })
}
