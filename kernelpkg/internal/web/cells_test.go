package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
)

const gliderGun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"

// A glance is what the browser's player shows of one frame, as testdata/probe.js reports it.
type glance struct {
	Caption string
	Pitch   float64
	Status  []string // for a lattice of pointers over the panel
}

func playerOf(looker interface{ Look() any }) any {
	if column, ok := looker.Look().(display.Column); ok {
		return column[1]
	}
	return looker.Look()
}

// readStatus takes apart what the player says of the cell or the dot under the pointer.
func readStatus(t *testing.T, status string) (side, row, column int, words string) {
	t.Helper()
	place, words, _ := strings.Cut(strings.ReplaceAll(status, ",", ""), ": ")
	if !strings.Contains(place, "×") {
		place = "1 × 1 cells from " + place
	}
	if _, err := fmt.Sscanf(place, "%d × %d cells from row %d column %d", &side, &side, &row, &column); err != nil {
		t.Fatalf("%q: %v", status, err)
	}
	return side, row, column, words
}

// checkGlance holds all that the pointer is told to a grid, and returns how often it met a live cell.
func checkGlance(t *testing.T, seen glance, start, g automata.Grid) (live int) {
	t.Helper()
	for _, status := range seen.Status {
		side, row, column, words := readStatus(t, status)
		row, column = row+start.Origin().Row-g.Origin().Row, column+start.Origin().Column-g.Origin().Column
		if sample, isSampled := strings.CutPrefix(words, "the first is "); isSampled {
			side, words = 1, sample
		}
		alive := 0
		for i := range side * side {
			if g.IsAlive(row+i/side, column+i%side) {
				alive++
			}
		}
		isRight := slices.Contains([]string{"alive", "just born", "taken", "just taken", "flickers"}, words) == (alive == 1)
		switch {
		case strings.HasPrefix(words, "some") || strings.HasPrefix(words, "none"):
			isRight = strings.HasPrefix(words, "some") == (alive > 0)
		case side > 1:
			isRight = strings.HasPrefix(words, fmt.Sprint(alive, " "))
		case g.States() > 2:
			isRight = strings.Fields(strings.TrimPrefix(words, "state "))[0] == fmt.Sprint(g.State(row, column))
		}
		if !isRight {
			t.Fatalf("%s: %q, but the grid has state %d there and %d alive", seen.Caption, status, g.State(row, column), alive)
		}
		live += min(alive, 1)
	}
	return live
}

func TestThePlayerShowsTheCellsOfEachRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := testenv.Must(automata.FromFunc(70, 50, func(int, int) int { return random.IntN(256) }))(t)
	cyclic := automata.NewRule("count on", automata.Beside, 256, func(cell int, _ automata.Neighbors) int { return (cell + 1) % 256 })
	soup := func(width, height int, rule string) automata.Grid {
		return testenv.Must(testenv.Must(automata.Soup(width, height, 0.4, 5))(t).WithRule(rule))(t)
	}
	starts := []automata.Grid{
		testenv.Must(automata.Room(37, 21, 0.1, 1))(t), soup(90, 70, "B3/S23"), soup(40, 30, "B2/S34H"), soup(60, 60, "B2/S/C3"),
		soup(700, 600, "B3/S23"), soup(1500, 1300, "B3/S23"), testenv.Must(automata.Soup(1900, 1700, 0.02, 5))(t), soup(1500, 1300, "B2/S/C3"),
		testenv.Must(noise.Following(cyclic))(t),
		automata.MustParse("#CXRLE Pos=-1000003,999999\n" + gliderGun),
	}
	if testing.Short() {
		starts = starts[:4]
	}
	var cards []any
	for _, start := range starts {
		cards = append(cards, playerOf(testenv.Must(automata.Run(t.Context(), start, automata.Options{Rounds: 2}))(t)))
	}
	for i, glances := range probe[[]glance](t, "glances", cards) {
		for round, seen := range glances {
			if live := checkGlance(t, seen, starts[i], starts[i].Advance(automata.Rule{}, round)); live == 0 && round > 0 || len(glances) != 3 {
				t.Errorf("grid %d has %d frames, and no live cell was seen in round %d", i, len(glances), round)
			}
		}
	}
}

func TestACaptionCountsInTheUsersWords(t *testing.T) {
	rooms := [][][]int{{{0, 1}, {1, 2}}}
	cards := []any{automata.Watch(rooms), automata.Watch(rooms, automata.WatchOptions{Names: []string{"floor", "empty", "taken"}})}
	seen := probe[[]glance](t, "glances", cards)
	for i, want := range []string{"round 0 · 3 not empty", "round 0 · 3 not floor"} {
		if got := seen[i][0].Caption; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestThePlayerFollowsTheActionAtAnySize(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays long runs")
	}
	gun, glider := automata.MustParse(gliderGun), automata.MustParse("bo$2bo$3o!")
	cards := []any{playerOf(testenv.Must(automata.Run(t.Context(), gun, automata.Options{}))(t))}
	starts, rounds := []automata.Grid{gun, gun, gun, glider}, []int{automata.PatternRounds, 65_000, automata.LastRound, automata.LastRound}
	for i := 1; i < len(starts); i++ {
		cards = append(cards, playerOf(testenv.Must(automata.RunTo(t.Context(), starts[i], rounds[i], automata.Options{}))(t)))
	}
	for i, glances := range probe[[]glance](t, "glances", cards) {
		last := glances[len(glances)-1]
		if live := checkGlance(t, last, starts[i], starts[i].Advance(automata.Life, rounds[i])); live == 0 || last.Pitch < 3 {
			t.Errorf("%s has cells of %v pixels, and %d live ones were seen", last.Caption, last.Pitch, live)
		}
		sawGun := slices.ContainsFunc(last.Status, regexp.MustCompile(`^row [3-6], column 1\d:`).MatchString)
		if starts[i].Equal(gun) && !sawGun {
			t.Errorf("%s does not show the gun", last.Caption)
		}
		if size := len(testenv.Must(json.Marshal(cards[i]))(t)); size > 300_000 {
			t.Errorf("%s takes %d bytes", last.Caption, size)
		}
	}
}

func TestTheHeatMapsPointerAgreesWithAt(t *testing.T) {
	run := testenv.Must(automata.Run(t.Context(), automata.MustParse("#CXRLE Pos=70,-9\nb2o$2o$bo!"), automata.Options{Rounds: 150}))(t)
	settling := testenv.Must(run.Settling(t.Context()))(t)
	changed := 0
	for _, status := range probe[[]glance](t, "glances", []any{settling.Look()})[0][0].Status {
		_, row, column, words := readStatus(t, status)
		want := "never changed"
		if round := settling.At(row, column); round > 0 {
			want = fmt.Sprint("last changed in round ", round)
			changed++
		}
		if words != want {
			t.Fatalf("%q, but by At it %s", status, want)
		}
	}
	if changed == 0 {
		t.Error("the pointer met no cell that changed")
	}
}

func TestAnEditorsTextIsItsGrid(t *testing.T) {
	own := automata.NewRule("mine", automata.Around, 12, func(cell int, _ automata.Neighbors) int { return cell })
	grids := []automata.Grid{
		automata.MustParse(gliderGun), automata.MustParse("L.#\n#LL"), automata.MustParse("#.#"), automata.Blank(automata.Wireworld),
		automata.MustParse("x = 3, y = 2, rule = Wireworld\nABC$C.C!"), automata.MustParse("x = 2, y = 1, rule = B2/S34H:T9,7\n2o!"),
		automata.MustParse("x = 1, y = 2, rule = B2/S/C30\nK$pA!"), automata.MustParse("x = 3, y = 1, rule = W30\nobo!"),
		testenv.Must(testenv.Must(automata.FromRows([][]int{{0, 11}, {3, 0}, {0, 0}}))(t).Following(own))(t),
	}
	var cards []any
	for _, g := range grids {
		cards = append(cards, g.Editor())
	}
	for i, code := range probe[string](t, "text", cards) {
		drawn, err := automata.Parse(strings.Split(code, "`")[1])
		if err != nil || !drawn.Equal(grids[i]) || drawn.Rule().String() != grids[i].Rule().String() {
			t.Errorf("%s\nis not\n%s(%v)", code, grids[i].Plaintext(), err)
		}
	}
}

// The pictures in testdata/released-cells.json are of the room below, as the first release showed its run and its Settling.
func TestReleasedPicturesStillPlay(t *testing.T) {
	var cards []display.Card
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile("testdata/released-cells.json"))(t), &cards))
	room := automata.MustParse("L.LL.\nLLLLL\nL.L.L\nLLLL.")
	answers := probe[[]glance](t, "glances", []any{cards[0], cards[1]})
	for i, round := range []int{0, 1, 3} {
		if live := checkGlance(t, answers[0][i], room, room.Advance(automata.Adjacent, round)); (live > 0) != (round > 0) {
			t.Errorf("round %d shows %d taken seats", round, live)
		}
	}
	if !slices.Contains(answers[1][0].Status, "row 0, column 0: last changed in round 1") {
		t.Errorf("the heat map says %q", answers[1][0].Status)
	}
}
