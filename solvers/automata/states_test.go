package automata

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/snapshot"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// cyclic is Griffeath's rule: a cell is eaten by a neighbour that is one state ahead of it.
func cyclic(states int) func(int, Neighbors) int {
	return func(cell int, around Neighbors) int {
		if next := (cell + 1) % states; around.Count(next) > 0 {
			return next
		}
		return cell
	}
}

// hodgepodge is Gerhardt and Schuster's rule for a chemical reaction, in which 0 is healthy and 99 is ill.
func hodgepodge(cell int, around Neighbors) int {
	healthy, ill := around.Count(0), around.Count(99)
	switch cell {
	case 0:
		return (8-healthy-ill)/2 + ill/3
	case 99:
		return 0
	}
	return min((cell+around.Sum())/(9-healthy)+20, 99)
}

func highest(cell int, around Neighbors) int {
	for _, state := range around.All() {
		cell = max(cell, state-1)
	}
	return cell
}

// sampleRules has every family, every question that a function can ask, and functions that get no circuit.
func sampleRules() []Rule { return slices.Clone(madeSampleRules()) }

var madeSampleRules = sync.OnceValue(makeSampleRules)

func makeSampleRules() (all []Rule) {
	for _, text := range strings.Fields("/2/3 345/2/4 23/34/200 2/24/5H 1/12/3V 2-a/2k3/4 B2/S34H B2-a/S12 B3/S23 B03/S2a W30 W110 W73 Wireworld LifeHistory") {
		all = append(all, MustParseRule(text))
	}
	return append(all,
		NewRule("cyclic", Around, 14, cyclic(14)), NewRule("long cycle", Beside, 256, cyclic(256)), NewRule("ring", Line, 5, cyclic(5)),
		NewRule("few", Hexagonal, 3, highest), NewRule("many", Around, 100, highest), NewRule("row", Line, 200, highest),
		NewRule("hodgepodge", Around, 100, func(cell int, around Neighbors) int { return hodgepodge(cell, around) * min(cell+around.Sum(), 1) }),
		NewRule("cross", Beside, 30, highest),
		NewRule("sum", Hexagonal, 7, func(cell int, around Neighbors) int { return (cell + around.Sum()) % 7 }),
		NewRule("wind", Around, 2, func(cell int, around Neighbors) int { return around.At(-1, 1) ^ around.At(0, -1)&cell }),
		NewRule("vote", Around, 5, func(cell int, around Neighbors) int {
			if ahead := around.Count((cell + 1) % 5); ahead > around.Count(cell) && cell > 0 || around.Count(1, 2, 2, 9) == 3 {
				return (cell + ahead) % 5
			}
			return cell
		}))
}

var sampleBounds = strings.Fields(":P%d,%d :T%d,%d :T%d+3,%d :T%d,%d-2 :K%d*+1,%d :K%d,%d*+1 :C%d,%d :S%[1]d :T0,%[2]d :P%[1]d,0 :P0,0")

// soupUnder returns a soup with all the states of a rule, in the middle of one of sampleBounds.
func soupUnder(t testing.TB, rule Rule, bounds string, width, height, seed int) Grid {
	if strings.Contains(bounds, "S") {
		height = width
	}
	if strings.Contains(bounds, "%") {
		bounds = fmt.Sprintf(bounds, width, height)
	}
	g := testenv.Must(testenv.Must(Soup(width, height, 0, 0))(t).Following(rule))(t)
	g = testenv.Must(g.Fill(0.4, seed))(t)
	b := testenv.Must(parseBoundedRule("life"+bounds, ParseRule))(t)
	return testenv.Must(g.centred(b.surface, b.size))(t)
}

func drawSoup(t testing.TB, rt *rapid.T, all []Rule) Grid {
	side := rapid.SampledFrom([]int{1, 2, 3, 9, 20, 63, 64, 65, 70})
	rule, bounds := all[rapid.IntRange(0, len(all)-1).Draw(rt, "rule")], rapid.SampledFrom(sampleBounds).Draw(rt, "bounds")
	return soupUnder(t, rule, bounds, side.Draw(rt, "width"), side.Draw(rt, "height"), rapid.IntRange(0, 99).Draw(rt, "seed"))
}

// withoutTree returns a rule that is played by calling the user's own function, and not by what NewRule learned of it.
func withoutTree(rule Rule) Rule {
	if own := rule.Next.more.own; own != nil {
		rule.Next.more.own = &ownRule{name: own.name, sees: own.sees, next: own.next}
	}
	return rule
}

func TestARuleIsWhatItsFunctionDidInNewRule(t *testing.T) {
	for _, states := range []int{3, 256} {
		threshold := 1
		next := func(cell int, around Neighbors) int {
			if around.Count((cell+1)%states) >= threshold {
				return (cell + 1) % states
			}
			return cell
		}
		rule := NewRule("", Around, states, next)
		g := soupUnder(t, rule, ":T%d,%d", 30, 30, 1)
		want := g.Advance(NewRule("", Around, states, cyclic(states)), 3)
		threshold = 3
		for engine := range engines {
			if !runTo(t, g, 3, Options{Engine: engine}).End.Equal(want) {
				t.Errorf("%d states: the engine %q follows the variable", states, engine)
			}
		}
		identity := func(rule Rule) fingerprint.Sum {
			settings := Options{Rule: rule}.Adapter().Settings
			return fingerprint.NewHasher().Of(reflect.ValueOf(settings[len(settings)-1].Value)).Sum
		}
		if identity(rule) == identity(NewRule("", Around, states, next)) || identity(rule) != identity(want.Rule()) {
			t.Errorf("%d states: an experiment does not know the rule by what it does", states)
		}
	}
}

func TestEveryRuleOnEveryEdgeAgreesWithThePlainEngine(t *testing.T) {
	defer func() { machine.Vectors = machine.BestLevel() }()
	all := sampleRules()
	for i, rule := range all {
		for j, bounds := range sampleBounds {
			if !testenv.Thorough() && (i+j)%testenv.Trimmed(2, 11) != 0 {
				continue
			}
			sides := []int{1, 2, 5, 30, 63, 64, 65, 70}
			g := soupUnder(t, rule, bounds, sides[(i+3*j)%8], sides[(3*i+j)%7], i)
			want, err := Run(t.Context(), g, Options{Rule: withoutTree(rule), Engine: Naive, Rounds: 7})
			if err != nil && !rule.fillsEmptySpace() {
				t.Fatal(err)
			}
			for machine.Vectors = machine.BestLevel(); machine.Vectors >= machine.Portable && err == nil; machine.Vectors-- {
				got := run(t, g, Options{Rounds: 7})
				if !got.End.Equal(want.End) || !slices.Equal(got.History, want.History) || got.Status != want.Status {
					t.Errorf("%s, %v: got %v\n%v\nwant %v\n%v", g.fileRule(), machine.Vectors, got.History, got.End, want.History, want.End)
				}
			}
			machine.Vectors = machine.BestLevel()
		}
	}
}

// These are the cells that Golly 3.3 plays with, as TestGollyOpensAllThatIsSaved confirms.
func TestAShiftedKleinBottleIsGollys(t *testing.T) {
	g := testenv.Must(MustParse("O").WithRule("B3/S23:K4*+1,3"))(t)
	for column, want := range []int{2, 1, 0, 3} {
		const up, down = 1, 6 // among the neighbours in reading order
		above, below := g.Neighbors(Life, 0, column)[up], g.Neighbors(Life, 2, column)[down]
		if above != (Cell{2, want}) || below != (Cell{0, want}) {
			t.Errorf("column %d has %v above it and %v below, and Golly has column %d", column, above, below, want)
		}
	}
}

// Small patterns in a large grid let tiles fall asleep, and wake them again.
func TestSleepingTilesAreWoken(t *testing.T) {
	for _, text := range []string{"/2/3:T150,130", "LifeHistory:K140*,70", "B2-a/S12:P129,129", "W30:P200,70"} {
		g := testenv.Must(testenv.Must(Soup(12, 9, 0.4, 3))(t).WithRule(text))(t)
		rounds := testenv.Trimmed(150, 15)
		got, want := run(t, g, Options{Rounds: rounds}), run(t, g, Options{Rounds: rounds, Engine: Naive})
		if !got.End.Equal(want.End) || !slices.Equal(got.History, want.History) || got.Period != want.Period {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestAFunctionSeesItsNeighbours(t *testing.T) {
	rows := [][]int{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}
	middleUnder := func(sees Neighborhood, ask func(Neighbors) int) int {
		return testenv.Must(FromRows(rows))(t).Step(NewRule("", sees, 256, func(_ int, around Neighbors) int { return ask(around) % 256 })).State(1, 1)
	}
	for sees, want := range map[Neighborhood][]int{Around: {1, 2, 3, 4, 6, 7, 8, 9}, Beside: {2, 4, 6, 8}, Hexagonal: {1, 2, 4, 6, 8, 9}} {
		for i, state := range want[:testenv.Trimmed(len(want), 1)] {
			if got := middleUnder(sees, func(n Neighbors) int { return n.All()[i] }); got != state {
				t.Errorf("%s: neighbour %d is %d", sees, i, got)
			}
		}
		if got := middleUnder(sees, func(n Neighbors) int { return n.Count(0, 1, 2, 2, 5, 300) }); got != min(len(want)/3, 2) {
			t.Errorf("%s: the count is %d", sees, got)
		}
	}
	if above, left := middleUnder(Around, func(n Neighbors) int { return n.At(-1, 0) }), middleUnder(Around, func(n Neighbors) int { return n.At(0, -1) }); above != 2 || left != 4 {
		t.Errorf("%d is above and %d on the left", above, left)
	}
}

func failureOf(do func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	do()
	return ""
}

func TestMistakesInARuleAreExplained(t *testing.T) {
	random, wires := rand.New(rand.NewPCG(1, 2)), MustParse("Rule: Wireworld\n2133")
	moved := NewRule("moved", Around, 4, cyclic(4))
	moved.Sees = Beside
	for want, do := range map[string]func(){
		"depends on chance": func() {
			NewRule("fire", Around, 3, func(cell int, _ Neighbors) int { return cell * min(random.IntN(1000), 1) })
		},
		"voter must depend on its arguments alone": func() { // it asks too much to be explored
			NewRule("voter", Around, 20, func(_ int, around Neighbors) int { return around.All()[random.IntN(8)] })
		},
		"from 2 to 256 states, not 257": func() { NewRule("", Around, 257, cyclic(257)) },
		"returns 4 for a cell in state 3": func() {
			wires.Step(NewRule("up", Around, 4, func(cell int, _ Neighbors) int { return cell + min(cell, 1) }))
		},
		"At(-1, 1), which is not one of": func() { wires.Step(NewRule("", Hexagonal, 4, func(_ int, n Neighbors) int { return n.At(-1, 1) })) },
		"cells in state 3, and the rule": func() { wires.Step(BriansBrain) },
		"would fill the plane":           func() { wires.Step(NewRule("", Around, 4, func(int, Neighbors) int { return 1 })) },
		"a torus of height 1":            func() { glider.Step(MustParseRule("W1")) },
		"no rule of its own":             func() { MustParse("123").Step(Rule{}) },
		"call NewRule again":             func() { wires.Step(moved) },
		"a room's rule counts":           func() { MustParse("L.L").Step(Wireworld) },
		"has 8 neighbours, not 2":        func() { Wireworld.Apply(3, 1, 1) },
		"begins with a single row":       func() { glider.SpaceTime(MustParseRule("W30"), 3) },
		"under a rule with two states": func() {
			panic(func() error { _, err := RunTo(t.Context(), wires, 9, Options{Engine: HashLife}); return err }())
		},
		"was left behind when the grid wa": func() { MustParse(testenv.Must(wires.Step(NewRule("", Around, 4, highest)).RLE())(t)).Step(Rule{}) },
	} {
		if got := failureOf(do); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestManyStatesAreSavedAndLoaded(t *testing.T) {
	all := sampleRules()
	rapid.Check(t, func(rt *rapid.T) {
		want := drawSoup(t, rt, all)
		for _, text := range []string{testenv.Must(want.RLE())(t), testenv.Must(want.Macrocell())(t), want.Plaintext()} {
			got, err := Parse(text)
			if err != nil || !got.Equal(want) || got.fileRule() != want.fileRule() {
				rt.Fatalf("%s\nreads as %v\n%s", text, err, got.Plaintext())
			}
		}
	})
}

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	want := MustParse("x = 3, y = 2, rule = WireWorld\n.AB$C.C!")
	for _, text := range []string{
		"Rule: Wireworld\n.12\n3.3", "\uFEFFA clock\r\nrule = WIREWORLD\r\n\r\n  012\r\n  303\r\n", "!Rule: wireworld\n0,1,2\n3,0,3,\nthe end", "Rule: WireWorld\n. 1\t2 ! a pulse\n3 . 3",
		"#MCell 4.00\r\n#GAME Rules table\r\n#GOLLY WireWorld\r\n#D A clock\r\n#L .AB$\r\n#L C.C", "x=3,y=2,rule=wireworld\n.A\nB$C.C\n",
	} {
		if got, err := Parse(text); !got.Equal(want) || got.Rule() != Wireworld {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	if got := fmt.Sprint(want.Rows(), want.Counts(), want.Alive(), want.States(), " ", want); got != "[[0 1 2] [3 0 3]] [2 1 1 2] 4 4 .12\n3.3" {
		t.Error(got)
	}
}

func TestManyShortLinesTakeLittleMemory(t *testing.T) {
	for head, line := range map[string]string{"x = 1, y = 1, rule = /2/3\nA": ".\n", "#MCell\n#RULE /2/3\n#L A\n": "#L .\n"} {
		text := head + strings.Repeat(line, 50_000)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		alive := MustParse(text).Alive()
		runtime.ReadMemStats(&after)
		if used := int(after.TotalAlloc - before.TotalAlloc); alive != 1 || used > 10*len(text) {
			t.Errorf("%q: %d alive, and %d bytes for a text of %d", head, alive, used, len(text))
		}
	}
}

func TestRulesHaveOneNotation(t *testing.T) {
	for want, texts := range map[string]string{
		"Brian's Brain": "/2/3 B2/S/C3 b2/s/3 g3b2s briansbrain B2_S_G3", "345/2/4": "StarWars B2/S345/C4 345/2/4", "B2-a/S12": "B2cekin/S12 b2-a_s12 12/2-a",
		"B23/S": "B2aceikn3/S B2-3/S", "B3/S": "B2-aceikn3/S", "B4aceikny/S": "B4-qjrtwz/S", "W110": "w110 Rule110", "B2/S34H": "34/2h", "3/2/5H": "B2/S3H/C5 3/2/5h",
		"Life": "23/3/2 MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got, err := ParseRule(text); err != nil || got.String() != want || got != MustParseRule(want) {
				t.Errorf("%s: got %v, %v, want %s", text, got, err, want)
			}
		}
	}
}

func TestOneDimension(t *testing.T) {
	rule30, seed := MustParseRule("W30"), MustParse("O")
	const want = "...O...\n..OOO..\n.OO..O.\nOO.OOOO"
	ring := testenv.Must(seed.On(Torus, 7, 1))(t)
	for _, got := range []Grid{seed.Advance(rule30, 3), seed.SpaceTime(rule30, 3), ring.SpaceTime(rule30, 3), run(t, ring, Options{Rule: rule30, Rounds: 3}).SpaceTime()} {
		if got.String() != want {
			t.Errorf("got\n%v", got)
		}
	}
	// Rule 90 draws Pascal's triangle modulo 2, whose first 2^n rows have 3^n odd numbers.
	if got := seed.Advance(MustParseRule("W90"), 1<<30-1).Alive(); got != 205_891_132_094_649 {
		t.Errorf("Sierpinski's triangle has %d cells", got)
	}
	if got := run(t, ring, Options{Rule: MustParseRule("W170")}); got.Period != 7 { // each cell takes the state on its right
		t.Errorf("a shift: %v", got)
	}
}

func TestHashLifeAgreesUnderOtherRules(t *testing.T) {
	defer func() { machine.Vectors = machine.BestLevel() }()
	for _, rule := range sampleRules() {
		if rule.States() > 2 || rule.fillsEmptySpace() {
			continue
		}
		g := soupUnder(t, rule, ":P0,0", 40, 30, 1)
		for machine.Vectors = machine.BestLevel(); machine.Vectors >= machine.Portable; machine.Vectors-- {
			if got, want := runTo(t, g, 171, Options{Engine: HashLife}), runTo(t, g, 171, Options{Engine: BitParallel}); !got.End.Equal(want.End) {
				t.Errorf("%v, %v: got %v, want %v", rule, machine.Vectors, got, want)
			}
		}
		machine.Vectors = machine.BestLevel()
	}
}

func TestCyclesAndSpaceshipsWithManyStates(t *testing.T) {
	clock := MustParse("Rule: Wireworld\n.213.\n3...3\n.333.")
	if got := run(t, clock, Options{}); got.Period != 8 || !clock.Advance(Rule{}, 8e17).Equal(clock) {
		t.Errorf("a loop of 8 cells: %v", got)
	}
	if got := run(t, MustParse("Rule: /2/3\n21\n21"), Options{Rounds: 100}); got.Spaceship != (Spaceship{1, Cell{0, 1}}) {
		t.Errorf("a glider of Brian's Brain: %v", got)
	} else if text := got.Spaceship.String(); text != "it moves 1 column right every round" {
		t.Error(text)
	}
	if got := run(t, testenv.Must(glider.On(Tube, 0, 10))(t), Options{Rounds: 100}); got.Spaceship != (Spaceship{40, Cell{0, 10}}) {
		t.Errorf("a glider that winds around a tube: %v", got)
	}
}

// What nb.Keep does to a result leaves its rule playable, if the function could be explored.
func TestAKeptRuleStillPlays(t *testing.T) {
	testenv.OK(t, snapshot.Check(reflect.TypeFor[Result]()))
	for function, plays := range map[string]bool{"cyclic": true, "many": false} {
		all := sampleRules()
		g := soupUnder(t, all[slices.IndexFunc(all, func(r Rule) bool { return r.String() == function })], ":T%d,%d", 20, 20, 1)
		result, kept := run(t, g, Options{Rounds: 5}), Result{}
		testenv.OK(t, snapshot.Decode(testenv.Must(snapshot.Encode(&result))(t).Data, &kept))
		again, err := Run(t.Context(), kept.Start, Options{Rounds: 5})
		if !kept.End.Equal(result.End) || plays != (err == nil) || plays && !again.End.Equal(result.End) {
			t.Errorf("%s: %v", function, err)
		}
	}
}

// gollyAlgorithm returns the name of the algorithm that Golly has for a grid's file.
func gollyAlgorithm(g Grid, path string) string {
	switch {
	case g.rule == Wireworld || g.rule == LifeHistory:
		return "RuleLoader"
	case g.States() > 2:
		return "Generations"
	case g.rule.fillsEmptySpace() && !strings.HasSuffix(path, ".mc"):
		return "QuickLife"
	}
	return "HashLife"
}

// agreesWithGolly plays a file in Golly, and compares its population and its cells with ours.
func agreesWithGolly(t *testing.T, path string, g Grid, rounds int) {
	out := filepath.Join(t.TempDir(), "out.rle")
	alive := gollyWith(t, gollyAlgorithm(g, path), path, rounds, out)
	got := g.Advance(Rule{}, rounds)
	if inFull(got.Population()) != alive {
		t.Errorf("%s, %s: %v are alive, and in Golly %s", path, g.fileRule(), got.Population(), alive)
	}
	if got.sparse == nil && got.Alive() > 0 {
		shape := func(g Grid) Grid { return testenv.Must(g.On(Plane, 0, 0))(t) }
		if want := testenv.Must(Load(out))(t); !shape(got).sameCells(shape(want)) {
			t.Errorf("%s, %s: the cells differ from Golly's", path, g.fileRule())
		}
	}
}

func TestGollyOpensAllThatIsSaved(t *testing.T) {
	testenv.SkipIfShort(t, "it runs Golly many times")
	all, dir := sampleRules(), t.TempDir()
	for count, letters := range strings.Fields("ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce") {
		for _, letter := range letters {
			all = append(all, MustParseRule(fmt.Sprintf("B%d%c/S012345678", count+1, letter)))
		}
	}
	for i, rule := range all {
		for j, bounds := range sampleBounds {
			if !testenv.Thorough() && (i+j)%len(sampleBounds) != 0 && (i > 2 || j%2 != i%2) {
				continue
			}
			g := soupUnder(t, rule, bounds, 44, 37, i)
			if rule.Sees == Line && j < 2 {
				g = soupUnder(t, rule, bounds, 44, 1, i)
			}
			path := filepath.Join(dir, []string{"in.rle", "in.mc"}[(i+j/2)%2])
			if rule.String() == "wind" { // Golly 3.3 plays a MAP rule upside down if it comes from a macrocell file, even its own
				path = filepath.Join(dir, "in.rle")
			}
			testenv.OK(t, g.Save(path))
			if rule.notation() == "" || rule.fillsEmptySpace() { // Golly plays another rule
				if alive := gollyWith(t, gollyAlgorithm(g, path), path, 0, filepath.Join(dir, "out.rle")); alive != inFull(g.Population()) {
					t.Errorf("%s: Golly finds %s cells", g.fileRule(), alive)
				}
				continue
			}
			agreesWithGolly(t, path, g, 24)
		}
	}
}

// Every file of Golly's collection opens, or is refused by the name of its rule's family. Those with other rules
// than Life's kind, or with other edges, are compared with Golly here, and the rest in TestGollysCollection.
func TestGollysOtherRules(t *testing.T) {
	testenv.SkipIfShort(t, "it runs Golly on many files")
	var paths []string
	for _, pattern := range []string{"*/*.*", "*/*/*.*"} {
		paths = append(paths, testenv.Must(filepath.Glob(filepath.Join(gollyPatterns, pattern)))(t)...)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, ".lua") || strings.HasSuffix(path, ".zip") })
	rounds, opened, compared := 32, 0, 0
	if testenv.Thorough() {
		rounds = 512
	}
	for _, path := range paths {
		if !testenv.Thorough() && strings.HasSuffix(path, ".gz") {
			continue
		}
		g, err := Load(path)
		if err != nil {
			if !strings.Contains(err.Error(), "is not supported: it is ") {
				t.Error(err)
			}
			continue
		}
		opened++
		if g.edge != Plane || !g.rule.onlyCounts() {
			agreesWithGolly(t, path, g, rounds)
			compared++
		}
	}
	t.Logf("%d of %d files open, and %d were compared", opened, len(paths), compared)
}
