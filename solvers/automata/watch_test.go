package automata

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// The browser's reading of these pictures is tested in kernelpkg/internal/web.

func ExampleWatch() {
	shift := func(rows [][]bool) [][]bool { return append(rows[1:], rows[0]) }
	start := [][]bool{{true, false}, {false, false}, {false, true}}
	fmt.Println(Watch(Steps(start, shift, 10))) // in a notebook, nb.Show gives a player
	// Output: 11 grids. The first has 2x3 cells.
}

func ExampleSteps() {
	double := func(n int) int { return 2 * n }
	fmt.Println(slices.Collect(Steps(1, double, 4)))
	// Output: [1 2 4 8 16]
}

func ExampleGrid_Editor() {
	sheet := Blank(Wireworld).Editor() // in a notebook, nb.Show(sheet) gives a grid to draw on
	_, isRefused := sheet.(error)
	fmt.Println(isRefused)
	fmt.Println(MustParse("300o!").Editor())
	// Output:
	// false
	// a grid to draw on has up to 200 cells a side, and this is 300x1
}

func ExampleGrid_NextState() {
	blinker := MustParse("OOO")
	fmt.Println(blinker.NextState(Life, 0, 0), blinker.NextState(Life, 0, 1))
	// Output: 0 1
}

func TestNextStateAgreesWithStep(t *testing.T) {
	grids := []Grid{testenv.Must(Room(12, 9, 0.2, 1))(t).Advance(Sight, 3)}
	for _, rule := range []string{"B3/S23:T12,9", "B2/S34H:P12,9", "B2-a/S12:K12*,9", "B2/S/C4:T12,9", "B1/S12V:P12,9"} {
		grids = append(grids, testenv.Must(testenv.Must(Soup(12, 9, 0.3, 2))(t).WithRule(rule))(t).Step(Rule{}))
	}
	for _, g := range grids {
		for row, states := range g.Step(Rule{}).Rows() {
			for column, want := range states {
				if got := g.NextState(Rule{}, row, column); got != want {
					t.Fatalf("%v: row %d, column %d goes to %d, not %d", g.Rule(), row, column, want, got)
				}
			}
		}
	}
}

func TestHexagonsAndStatesAreSavedAsAPicture(t *testing.T) {
	path, g := filepath.Join(t.TempDir(), "a.png"), MustParse("x = 2, y = 2, rule = B2/S/C3H\nAB$BA!")
	testenv.OK(t, g.Save(path))
	picture := testenv.Must(png.Decode(bytes.NewReader(testenv.Must(os.ReadFile(path))(t))))(t)
	for at, want := range map[image.Point]string{{32, 18}: aliveColor, {64, 18}: fading[0], {16, 46}: fading[0], {48, 46}: aliveColor, {4, 8}: deadColor} {
		if got := color.RGBAModel.Convert(picture.At(at.X, at.Y)); got != rgbOf(want) {
			t.Errorf("%v is %v, not %s", at, got, want)
		}
	}
}

func TestARunIsShownAsItsCardTellsIt(t *testing.T) {
	for name, c := range map[string]struct {
		pattern         string
		opening, period int
	}{
		"a pentadecathlon, which is recorded a round further": {"10o!", 16, 15},
		"a glider":        {"bo$2bo$3o!", 40, 4},
		"a block's start": {"2o$o!", 1, 1},
	} {
		result := testenv.Must(Run(t.Context(), MustParse(c.pattern), Options{Rounds: 40}))(t)
		player := result.Look().(display.Column)[1].(display.Card).Picture
		if player.Start != c.opening || result.Rounds != c.opening {
			t.Errorf("%s: the player opens at round %d and the card is of round %d, not %d", name, player.Start, result.Rounds, c.opening)
		}
		if fields := result.Fields(); !slices.Contains(fields, display.Field{Name: "period", Value: c.period}) {
			t.Errorf("%s: its row of a table lacks the period %d: %v", name, c.period, fields)
		}
	}
}

func watched(t *testing.T, sequence any, options WatchOptions) string {
	t.Helper()
	return string(testenv.Must(json.Marshal(testenv.Must(watch(sequence, options))(t).Picture))(t))
}

func TestEachFormOfASequenceGivesOnePicture(t *testing.T) {
	soup := testenv.Must(testenv.Must(Soup(20, 12, 0.4, 3))(t).On(Bounded, 0, 0))(t)
	step := func(g Grid) Grid { return g.Step(Life) }
	grids := slices.Collect(Steps(soup, step, 9))
	var ints [][][]int
	var bools [][12][20]bool
	for round, g := range grids {
		ints, bools = append(ints, g.Rows()), append(bools, [12][20]bool{})
		for x, y := range g.alive.All() {
			bools[round][y][x] = true
		}
	}
	inPlace := func(rows [][]int) [][]int {
		copy(rows, step(testenv.Must(FromRows(rows))(t)).Rows())
		return rows
	}
	want := watched(t, grids, WatchOptions{})
	for name, sequence := range map[string]any{
		"Steps": Steps(soup, step, 9), "Rounds": soup.Rounds(Life), "ints": ints, "bools": bools, "in place": Steps(soup.Rows(), inPlace, 9),
	} {
		if got := watched(t, sequence, WatchOptions{Rounds: 9}); got != want {
			t.Errorf("%s gives\n%s, not\n%s", name, got, want)
		}
	}
}

func TestASetOfCellsIsAPatternOnThePlane(t *testing.T) {
	want := watched(t, []Grid{MustParse("#CXRLE Pos=-2,5\n3o$o!"), MustParse("#CXRLE Pos=9,-4\no!")}, WatchOptions{})
	for _, sequence := range []any{
		[]map[Cell]bool{{{5, -2}: true, {5, -1}: true, {5, 0}: true, {6, -2}: true, {7, 7}: false}, {{-4, 9}: true}},
		[]map[[2]int]int{{{5, -2}: 1, {5, -1}: 1, {5, 0}: 1, {6, -2}: 1}, {{-4, 9}: 1}},
		[]map[image.Point]struct{}{{{-2, 5}: {}, {-1, 5}: {}, {0, 5}: {}, {-2, 6}: {}}, {{9, -4}: {}}},
	} {
		if got := watched(t, sequence, WatchOptions{}); got != want {
			t.Errorf("%T gives\n%s, not\n%s", sequence, got, want)
		}
	}
}

func TestWatchNamesWhatIsWrong(t *testing.T) {
	for want, sequence := range map[string]any{
		"cannot watch a automata.Grid":                   MustParse("o!"),
		"cannot watch a <nil>":                           nil,
		"no grid to watch":                               []Grid{},
		"round 0: the grid is the zero value":            []Grid{{}},
		"round 1: row 0, column 1: the state is 256":     [][][]int{{{0, 1}}, {{0, 256}}},
		"round 0: row 0, column 0: the state is -1":      [][][]int8{{{-1}}},
		"round 0: row 1 has 1 cells":                     [][][]bool{{{true, true}, {true}}},
		"round 0: a [][]float64 is not":                  [][][]float64{{{1}}},
		"round 1: the grid is nil":                       []any{[][]int{{1}}, nil},
		"round 1: the sequence has both":                 []any{[][]int{{1}}, []int{1}},
		"round 1: its seats are not those of the first":  []Grid{MustParse("L.L"), MustParse("LL.")},
		"round 0: a grid's sides are from 1 to 16,384, ": []map[Cell]bool{{{0, 0}: true, {1e9, 0}: true}},
	} {
		if _, err := watch(sequence, WatchOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := watch([]Grid{Blank(Life)}, WatchOptions{Colors: []string{`red"/>`}}); err == nil {
		t.Error("a colour may be any text")
	}
}

func TestWatchSaysWhatItLeftOut(t *testing.T) {
	endless := testenv.Must(watch(testenv.Must(Soup(200, 200, 0.4, 1))(t).Rounds(BriansBrain), WatchOptions{Rounds: 400}))(t)
	if !strings.Contains(endless.Note, "The player has every round up to") || !strings.Contains(endless.Note, "goes on after these 400 rounds") {
		t.Error(endless.Note)
	}
	if whole := testenv.Must(watch(Steps([][]int{{1}}, slices.Clone, WatchRounds), WatchOptions{}))(t); whole.Picture.Frames != WatchRounds+1 || strings.Contains(whole.Note, "goes on") {
		t.Errorf("%d frames: %s", whole.Picture.Frames, whole.Note)
	}
}

func TestWatchClaimsNoRoundBeforeItsFirst(t *testing.T) {
	late := func(yield func(int, [][]int) bool) { _ = yield(64, [][]int{{1}}) && yield(128, [][]int{{0}}) }
	if note := testenv.Must(watch(late, WatchOptions{}))(t).Note; !strings.Contains(note, "2 of the rounds from 64 to 128") {
		t.Error(note)
	}
}

func TestAPatternsCaptionsDoNotSpeakOfSeats(t *testing.T) {
	blinker := MustParse("3o!")
	run := testenv.Must(Run(t.Context(), blinker, Options{}))(t)
	future := testenv.Must(RunTo(t.Context(), blinker, 9, Options{}))(t)
	settling := testenv.Must(run.Settling(t.Context()))(t)
	shown := []any{blinker.Look(), run.Look(), future.Look(), settling.Look(), run.ConvergenceSeries(), run.PopulationSeries(), Watch([]Grid{blinker}).(display.Card)}
	if text := string(testenv.Must(json.Marshal(shown))(t)); strings.Contains(text, "seat") || strings.Contains(text, "taken") {
		t.Error(text)
	}
}
