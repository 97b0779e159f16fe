package automata

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func init() { testenv.SeedProperties() }

func run(t testing.TB, g Grid, options Options) Result {
	r, err := Run(context.Background(), g, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func outcome(r Result) string { return fmt.Sprint(r.Alive, r.Rounds, r.Period) }

var glider = MustParse(".O.\n..O\nOOO")

func TestReferenceRooms(t *testing.T) {
	for _, row := range testenv.SharedTable(t, "automata/layouts/expected.tsv") {
		room := testenv.Must(Load(testenv.Shared(t, "automata/layouts/"+row["layout"])))(t)
		for engine := range engines {
			if isPlain := engine == Naive || engine == Cached; isPlain && testing.Short() && room.Seats() > 1000 {
				continue
			}
			got := outcome(run(t, room, Options{Rule: MustParseRule(row["rule"]), Engine: engine}))
			if want := row["occupied"] + " " + row["rounds"] + " " + row["period"]; got != want {
				t.Errorf("%s, %s, %s: got %s, want %s", row["layout"], row["rule"], engine, got, want)
			}
		}
	}
}

// Stopped in any round, every engine at every level has the same cells and history.
func TestEnginesAgreeOnEmptyRooms(t *testing.T) {
	defer func() { machine.Vectors = machine.BestLevel() }()
	rapid.Check(t, func(rt *rapid.T) {
		side := rapid.IntRange(1, 80)
		room := testenv.Must(Room(side.Draw(rt, "width"), side.Draw(rt, "height"), rapid.Float64Range(0, 1).Draw(rt, "floor"), rapid.Int().Draw(rt, "seed")))(t)
		options := Options{Rule: Rule{InSight, LeaveAt(rapid.IntRange(0, 9).Draw(rt, "crowd"))}, Rounds: rapid.IntRange(0, 12).Draw(rt, "rounds"), Engine: Naive}
		want := run(t, room, options)
		for machine.Vectors = range machine.BestLevel() + 1 {
			for options.Engine = range engines {
				if got := run(t, room, options); outcome(got) != outcome(want) || !got.End.Equal(want.End) || !slices.Equal(got.History, want.History) {
					rt.Fatalf("%q, %v: got %s, want %s, or other cells", options.Engine, machine.Vectors, outcome(got), outcome(want))
				}
			}
		}
	})
}

func TestSeededRoomsAgreeWithTheOracle(t *testing.T) {
	oracle := testenv.Shared(t, "automata/oracle.py")
	var rooms, ours []string
	for seed := range testenv.Trimmed(300, 12) {
		width, height := []int{1, 7, 30, 62, 63, 64, 65, 66, 127, 128, 129, 130}[seed%12], 1+seed%17
		if seed%5 == 0 {
			width, height = height, width
		}
		room := testenv.Must(Room(width, height, []float64{0.05, 0.18, 0.18, 0.3, 0.6, 0.9, 0}[seed%7], seed))(t)
		if seed%11 < 4 {
			room = testenv.Must(room.Fill(float64(1+seed%11)/4, seed))(t)
		}
		rooms = append(rooms, room.String())
		ours = append(ours, outcome(run(t, room, Options{Rule: Adjacent}))+" "+outcome(run(t, room, Options{Rule: Sight})))
	}
	command := exec.Command("python3", "-B", "-c", `import sys, oracle
for text in sys.stdin.read().split("\n\n"):
    print(*(n for rule in oracle.RULES for n in oracle.settle(oracle.parse(text), rule)))`)
	command.Dir, command.Stdin = filepath.Dir(oracle), strings.NewReader(strings.Join(rooms, "\n\n"))
	theirs := strings.Split(string(testenv.Must(command.Output())(t)), "\n")
	for i := range ours {
		if ours[i] != theirs[i] {
			t.Errorf("got %s, want %s for\n%s", ours[i], theirs[i], rooms[i])
		}
	}
}

func TestSoupsAgreeWithGolly(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("Golly is not installed")
	}
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	golly := func(rounds int) Grid {
		testenv.OK(t, exec.Command("bgolly", "-a", "QuickLife", "-m", fmt.Sprint(rounds), "-q", "-q", "-o", out, in).Run())
		_, cells, _ := strings.Cut(string(testenv.Must(os.ReadFile(out))(t)), "\n") // cropped, so its header's bounds would centre it anew
		return MustParse(cells)
	}
	shape := func(g Grid) string { return testenv.Must(g.On(Plane, 0, 0))(t).picture() }
	for seed, rule := range []string{"B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B1357/S1357", "B368/S245", "B1/S012345678", "B13/S012V"}[:testenv.Trimmed(8, 1)] {
		for _, edge := range []Edge{Bounded, Torus, Plane} {
			soup := testenv.Must(Soup(61+seed*11, 140-seed*9, 0.4, seed))(t)
			soup = testenv.Must(testenv.Must(soup.WithRule(rule))(t).On(edge, 0, 0))(t)
			testenv.OK(t, soup.Save(in))
			if shape(golly(300)) != shape(soup.Advance(Rule{}, 300)) {
				t.Errorf("%s, %s: the cells differ from Golly's", rule, edge)
			}
		}
	}
	// Where a pattern starts in a bounded grid shows in how it meets the walls.
	for _, header := range []string{
		"x = 3, y = 3, rule = B3/S23:P21,14", "x = 4, y = 6, rule = 23/3:P20", "x = 0, y = 0, rule = B3/S23:P15,18",
		"x = 30, y = 3, rule = B3/S23:P15,18", "#CXRLE Pos=-7,2\nx = 3, y = 3, rule = B3/S23:P21,14",
	} {
		testenv.OK(t, os.WriteFile(in, []byte(header+"\nb2o$2o$bo!\n"), 0o600))
		if shape(golly(45)) != shape(testenv.Must(Load(in))(t).Advance(Rule{}, 45)) {
			t.Errorf("%s: the cells differ from Golly's", header)
		}
	}
}

// The definition of a run, with a copy of every round.
func TestRunStopsAtTheFirstRepeat(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		const limit = 150
		side := rapid.IntRange(1, 9)
		g := testenv.Must(Soup(side.Draw(rt, "width"), side.Draw(rt, "height"), 0.4, rapid.Int().Draw(rt, "seed")))(t)
		g = testenv.Must(g.On(rapid.SampledFrom([]Edge{Bounded, Torus, Plane}).Draw(rt, "edge"), 0, 0))(t)
		rule := MustParseRule(rapid.SampledFrom([]string{"life", "B36/S125", "B34/S34", "B2/S", "B24/S1V"}).Draw(rt, "rule"))
		var grids []Grid
		period := 0
		for round, now := range g.Rounds(rule) {
			if first := slices.IndexFunc(grids, now.Equal); first >= 0 {
				period = round - first
				break
			}
			if grids = append(grids, now); round == limit {
				break
			}
		}
		end := grids[len(grids)-1]
		for _, engine := range []Engine{BitParallel, Cached, HashLife} {
			if engine == HashLife && g.edge != Plane {
				continue
			}
			if engine == Cached && g.edge == Plane && len(grids) > 30 {
				continue // for time
			}
			r := run(t, g, Options{Rule: rule, Rounds: limit, Engine: engine})
			if want := fmt.Sprint(end.Alive(), len(grids)-1, period); outcome(r) != want || !r.End.Equal(end) {
				rt.Fatalf("%s: got %s, want %s", engine, outcome(r), want)
			}
			for round, now := range grids[1:] {
				area := now.area().Union(grids[round].area())
				if want := (Round{now.Alive(), now.within(area).Xor(grids[round].within(area)).Count()}); r.History[round+1] != want {
					rt.Fatalf("%s, round %d: got %v, want %v", engine, round+1, r.History[round+1], want)
				}
			}
		}
	})
}

// The plane gives a pattern a new frame now and then, which must not delay the finding of a repeat.
func TestANewFrameHidesNoRepeat(t *testing.T) {
	const lifetime = 173 // of the pi-heptomino, which ends in blinkers
	for round, pi := range MustParse("OOO\nO.O\nO.O").Rounds(Life) {
		for pi.origin.X = 0; pi.origin.X < 64; pi.origin.X += 11 {
			if r := run(t, pi, Options{}); r.Rounds != lifetime+1-round || r.Period != 2 {
				t.Fatalf("from round %d at %v: %d rounds and period %d", round, pi.origin, r.Rounds, r.Period)
			}
		}
		if round == 110 {
			break
		}
	}
}

func TestAHashAloneProvesNothing(t *testing.T) {
	m := testenv.Must(newStepper(glider, Options{}))(t)
	r := runner{ctx: t.Context(), stepper: m, Result: Result{Start: glider}, hashes: make([]uint64, 9)}
	if r.findCycle() {
		t.Error("a forged collision was taken for a repeat")
	}
}

func TestAGliderOnEachEdge(t *testing.T) {
	far := run(t, glider, Options{})
	if far.Status != Moving || far.Reason != "" || outcome(far) != "5 10000 0" || far.End.String() != glider.String() || far.End.Origin() != (Cell{2500, 2500}) {
		t.Errorf("on the plane: %v at %v", far, far.End.Origin())
	}
	if r := run(t, testenv.Must(glider.On(Torus, 70, 130))(t), Options{}); outcome(r) != "5 3639 3640" || r.Status != Repeating {
		t.Errorf("on a torus: %v", r)
	}
	if r := run(t, testenv.Must(glider.On(Bounded, 20, 20))(t), Options{}); r.Status != Settled || r.Alive != 4 {
		t.Errorf("in a box it should become a block: %v", r)
	}
}

func TestABitmapsEngineStopsAtItsLimit(t *testing.T) {
	testenv.SkipIfShort(t, "a bitmap of the greatest width is slow to copy")
	r := run(t, MustParse("x = 0, y = 0, rule = B2/S\n2o16300b2o!"), Options{Engine: BitParallel})
	if r.Status != search.Limit || !strings.Contains(r.Reason, "16,384") || r.End.Width() > MaxSide {
		t.Errorf("%v, %d wide", r, r.End.Width())
	}
}

func TestALongRunKeepsNoCopies(t *testing.T) {
	soup := testenv.Must(Soup(512, 512, 0.5, 1))(t) // 32 KB a round
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := run(t, soup, Options{Rule: MustParseRule("B2/S"), Rounds: 5000})
	if runtime.ReadMemStats(&after); r.Rounds != 5000 || after.TotalAlloc-before.TotalAlloc > 2<<20 {
		t.Errorf("%d rounds took %d bytes", r.Rounds, after.TotalAlloc-before.TotalAlloc)
	}
}

func TestAnInterruptedRunSaysSo(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if r := testenv.Must(Run(ctx, glider, Options{}))(t); r.Status != search.Interrupted || !r.End.Equal(glider) {
		t.Error(r)
	}
}

func TestRunsThatAreRefused(t *testing.T) {
	for want, try := range map[string]struct {
		Grid
		Options
	}{
		"zero value": {}, "B0": {glider, Options{Rule: Adjacent}},
		"not naive": {glider, Options{Engine: "fast"}}, "10,000,000": {glider, Options{Rounds: 1e9}}, "neighbourhood": {glider, Options{Rule: Rule{Sees: "far"}}},
		"4,096": {MustParse("5000o!"), Options{Engine: Naive}},
	} {
		if _, err := Run(t.Context(), try.Grid, try.Options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHallsSettle(t *testing.T) {
	for seed := range 20 {
		hall := testenv.Must(Hall(95, 40+seed*5, seed))(t)
		if run(t, hall, Options{Rule: Adjacent}).Status != Settled || run(t, hall, Options{Rule: Sight}).Status != Settled || !hall.Equal(testenv.Must(Hall(95, 40+seed*5, seed))(t)) {
			t.Errorf("hall %d flickers, or is not the same again", seed)
		}
	}
}

func TestSettlingIsTheLastChange(t *testing.T) {
	room, soup := testenv.Must(Room(testenv.Trimmed(200, 70), testenv.Trimmed(150, 70), 0.12, 1))(t), testenv.Must(Soup(70, 70, 0.4, 1))(t)
	for name, g := range map[string]Grid{
		"room": room, "sight": room.Step(Sight), "torus": testenv.Must(soup.On(Torus, 0, 0))(t),
		"long cycle": testenv.Must(glider.On(Torus, 130, 130))(t), "plane": testenv.Must(soup.On(Plane, 0, 0))(t),
	} {
		r := run(t, g, Options{Rounds: testenv.Trimmed(1500, 550)})
		settling, flickering := testenv.Must(r.Settling(t.Context()))(t), r.Flickering()
		area := settling.area.area()
		want, before := map[image.Point]int{}, g
		for round, now := range g.Rounds(Rule{}) {
			for x, y := range now.within(area).Xor(before.within(area)).All() {
				if want[image.Pt(x, y)] = round; round > r.Rounds {
					want[image.Pt(x, y)] = Never
				}
			}
			if before = now; round == r.Rounds+r.Period {
				break
			}
		}
		offset := area.Min.Sub(g.origin)
		for x, y := range settling.area.seatMap().All() {
			if got := settling.At(y+offset.Y, x+offset.X); got != want[image.Pt(x, y)] || flickering.IsAlive(y, x) != (got == Never) {
				t.Fatalf("%s, row %d, column %d: got %d, want %d", name, y, x, got, want[image.Pt(x, y)])
			}
		}
		if name == "room" && flickering.Alive() == 0 {
			t.Error("the test needs a room that flickers")
		}
	}
}

func TestAnInterruptedSettlingSaysSo(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	s := testenv.Must(run(t, glider, Options{Rounds: 9}).Settling(ctx))(t)
	if shown := fmt.Sprint(s.Look()); !strings.Contains(shown, "interrupted, and covers only 0 rounds") {
		t.Error(shown)
	}
}

func TestAnInterruptedSweepShowsWhatItLacks(t *testing.T) {
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	points := testenv.Must(Sweep(stopped, SweepOptions{LeaveAt: []int{3, 9}, Floors: []float64{0}}))(t)
	if text := fmt.Sprint(points.Look()); !strings.HasPrefix(text, "Interrupted: only 0 of 2 points finished") {
		t.Errorf("got %s", text)
	}
}

func TestSweep(t *testing.T) {
	points := testenv.Must(Sweep(t.Context(), SweepOptions{LeaveAt: []int{3, 9}, Floors: []float64{0}, Side: 8, Rooms: 3}))(t)
	if want := (SweepResult{{3, 0, 0, 1, 1}, {9, 0, 1, 1, 1}}); !slices.Equal(points, want) {
		t.Errorf("got %v, want %v", points, want)
	}
}
