package automata

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/snapshot"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

var (
	acorn  = MustParse("bo$3bo$2o2b3o!")
	gun    = MustParse("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!")
	beacon = MustParse("2o$2o$2b2o$2b2o!")
)

func runTo(t testing.TB, g Grid, round int, options Options) Future {
	t.Helper()
	return testenv.Must(RunTo(context.Background(), g, round, options))(t)
}

func planeSoup(t testing.TB, width, height, seed int) Grid {
	return testenv.Must(testenv.Must(Soup(width, height, 0.4, seed))(t).On(Plane, 0, 0))(t)
}

func TestHashLifeAgreesWithPlayingEachRound(t *testing.T) {
	defer func() { machine.Vectors = machine.BestLevel() }()
	rapid.Check(t, func(rt *rapid.T) {
		side, place := rapid.IntRange(1, 90), rapid.IntRange(-200, 200)
		g := planeSoup(t, side.Draw(rt, "width"), side.Draw(rt, "height"), rapid.Int().Draw(rt, "seed"))
		g.origin = image.Pt(place.Draw(rt, "x"), place.Draw(rt, "y"))
		g = g.cropped()
		rule := Life
		if rapid.Bool().Draw(rt, "another rule") {
			fates := rapid.Uint32().Draw(rt, "fates") * 0x9E3779B1 &^ 1
			rule = Rule{rapid.SampledFrom([]Neighborhood{Around, Beside, InSight}).Draw(rt, "sees"), Custom(func(alive bool, count int) bool {
				return alive && fates>>(9+count)&1 != 0 || !alive && fates>>count&1 != 0
			})}
		}
		round := rapid.IntRange(0, testenv.Trimmed(300, 70)).Draw(rt, "round")
		want := runTo(t, g, round, Options{Rule: rule, Engine: BitParallel})
		for machine.Vectors = range machine.BestLevel() + 1 {
			for _, engine := range []Engine{HashLife, Fastest} {
				got := runTo(t, g, round, Options{Rule: rule, Engine: engine})
				if got.Round != round || !got.End.Equal(want.End) || fmt.Sprint(got.History) != fmt.Sprint(want.History) {
					rt.Fatalf("%q, %v: got %v, want %v, or other cells", engine, machine.Vectors, got, want)
				}
			}
		}
	})
}

func TestWholeCyclesAreLeftOut(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		side := rapid.IntRange(1, 9)
		g := testenv.Must(Soup(side.Draw(rt, "width"), side.Draw(rt, "height"), 0.4, rapid.Int().Draw(rt, "seed")))(t)
		g = testenv.Must(g.On(rapid.SampledFrom([]Edge{Bounded, Torus}).Draw(rt, "edge"), 0, 0))(t)
		r, round := run(t, g, Options{}), rapid.OneOf(rapid.IntRange(0, 99), rapid.IntRange(0, LastRound)).Draw(rt, "round")
		same := round
		if round > r.Rounds {
			same = r.Rounds + (round-r.Rounds)%r.Period
		}
		for n, want := range g.Rounds(Life) {
			if n == same {
				if got := g.Advance(Life, round); !got.Equal(want) {
					rt.Fatalf("got\n%v\nwant\n%v", got, want)
				}
				break
			}
		}
	})
}

func TestTheFarFuture(t *testing.T) {
	if far := glider.Advance(Life, LastRound); far.String() != glider.String() || far.Origin() != (Cell{1 << 58, 1 << 58}) {
		t.Errorf("the glider is at %v", far.Origin())
	}
	if got := acorn.Advance(Life, 1_000_000); got.Alive() != 633 || got.Width() <= MaxSide {
		t.Errorf("the acorn is a %v", got)
	}
	const periods = LastRound / 30 // each adds a glider
	if got := gun.Advance(Life, 30*periods).Alive(); got != 36+5*periods {
		t.Errorf("the gun has %d", got)
	}
	if even, odd := beacon.Advance(Life, LastRound).Alive(), beacon.Advance(Life, LastRound-1).Alive(); even != 8 || odd != 6 {
		t.Errorf("the beacon has %d and %d", even, odd)
	}
}

func TestAPopulationIsExactOrRefused(t *testing.T) {
	square := MustParse("O").Advance(MustParseRule("B12345678/S012345678"), LastRound)
	side := big.NewInt(2*LastRound + 1)
	if got := square.Population(); got.Cmp(side.Mul(side, side)) != 0 || !strings.Contains(fmt.Sprint(square), inFull(side)) {
		t.Errorf("got %v", square)
	}
	if _, err := square.RLE(); !errors.Is(err, errNoRLE) {
		t.Errorf("as RLE: %v", err)
	}
	if f := runTo(t, square, LastRound, Options{}); f.Status != search.Limit || !strings.Contains(f.Reason, "end of the plane") || f.End.Width() != 2*(LastRound+f.Round)+1 {
		t.Errorf("at the end of the plane: %v", f)
	}
	defer func() {
		if err := recover(); !strings.Contains(fmt.Sprint(err), "call Population") {
			t.Errorf("Alive gave %v", err)
		}
	}()
	square.Alive()
}

func TestCollectingChangesNothing(t *testing.T) {
	soup := planeSoup(t, 100, 100, 1)
	want, got := runTo(t, soup, 1e6, Options{}), runTo(t, soup, 1e6, Options{Memory: 90_000})
	if want.Collections != 0 || got.Collections < 5 || got.Status != Reached || !got.End.Equal(want.End) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	// The first rounds are counted without leaping to them, unless the memory is too small for that.
	for _, memory := range []int64{0, 90_000, 300_000, 700_000} {
		if got := runTo(t, soup, 1e6, Options{Memory: memory, Engine: HashLife}); fmt.Sprint(got.History) != fmt.Sprint(want.History) {
			t.Errorf("in %d bytes the history is %v, want %v", memory, got.History, want.History)
		}
	}
	for memory := int64(1); memory < 60_000; memory += 3001 {
		f := runTo(t, soup, 5000, Options{Rule: MustParseRule("B2/S"), Memory: memory, Engine: HashLife})
		if f.Status != search.Limit || !strings.Contains(f.Reason, "memory") || !f.End.Equal(soup.Advance(MustParseRule("B2/S"), f.Round)) {
			t.Errorf("in %d bytes: %v", memory, f)
		}
	}
}

func TestAnInterruptedFutureIsATrueRound(t *testing.T) {
	soup, seeds := planeSoup(t, 50, 50, 1), MustParseRule("B2/S")
	for _, engine := range []Engine{HashLife, Fastest} {
		ctx, stop := context.WithTimeout(t.Context(), 10*time.Millisecond)
		f := testenv.Must(RunTo(ctx, soup, LastRound, Options{Rule: seeds, Engine: engine}))(t)
		stop()
		if f.Status != search.Interrupted || !f.End.Equal(soup.Advance(seeds, f.Round)) || f.History[len(f.History)-1].Round != f.Round {
			t.Error(f)
		}
	}
}

func TestFuturesThatAreRefused(t *testing.T) {
	torus := testenv.Must(glider.On(Torus, 9, 9))(t)
	for want, try := range map[string]struct {
		Grid
		round int
		Options
	}{
		"zero value": {}, "2^60": {glider, LastRound + 1, Options{}}, "not -1": {glider, -1, Options{}}, "B0": {glider, 1e9, Options{Rule: Adjacent}},
		"on the plane": {torus, 1, Options{Engine: HashLife}}, "limit for Run": {glider, 1, Options{Rounds: 5}}, "not naive": {glider, 1, Options{Engine: "fast"}},
	} {
		if _, err := RunTo(t.Context(), try.Grid, try.round, try.Options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSpaceships(t *testing.T) {
	for text, want := range map[string]Spaceship{
		"bo$2bo$3o!": {4, Cell{1, 1}}, "bo2bo$o$o3bo$4o!": {4, Cell{0, -2}}, "bo8bo$2bo8bo$3o6b3o!": {4, Cell{1, 1}},
		"b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!": {7, Cell{0, -1}}, // the loafer
		"bo$2bo$3o5$2o$2o!": {}, "3o$o$bo3$6bo$7bo$5b3o!": {}, "b2o$2o$bo!": {}, "3o!": {},
		"bo$2bo$3o99999$bo$2bo$3o!": {4, Cell{1, 1}}, "bo$2bo$3o99999$bo$o$3o!": {}, // sparse
	} {
		r := run(t, MustParse(text), Options{Rounds: 1500})
		if r.Spaceship != want || (r.Status == Moving) != (want.Period > 0) || strings.Contains(r.String(), "A spaceship") != (want.Period > 0) {
			t.Errorf("%s: got %v, want %v", text, r.Spaceship, want)
		}
	}
	if got := run(t, glider, Options{Rounds: 8}).String(); !strings.HasPrefix(got, "A spaceship: it moves 1 row down and 1 column right every 4 rounds") {
		t.Error(got)
	}
}

func TestAPatternThatOnlyLeadsToASpaceshipIsNotCalledOne(t *testing.T) {
	gliderAndSpark := MustParse("bo$2bo$3o9$o!")
	if got := run(t, gliderAndSpark, Options{Rounds: 100}).String(); !strings.HasPrefix(got, "Becomes a spaceship: it moves 1 row down") {
		t.Error(got)
	}
}

func TestALimitAboveTheMachinesMemoryIsNoObstacle(t *testing.T) {
	if f := runTo(t, acorn, 1e6, Options{Memory: 1 << 60}); f.Status != Reached || f.End.Alive() != 633 {
		t.Error(f)
	}
}

func TestAnInterruptedFutureDoesNotGoOnToHashLife(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if f := testenv.Must(RunTo(ctx, planeSoup(t, 100, 100, 1), 1e6, Options{}))(t); f.Status != search.Interrupted || f.Engine != BitParallel {
		t.Error(f)
	}
}

func TestAFuturesChartSaysWhichRoundsItCounts(t *testing.T) {
	f := runTo(t, MustParse("O"), 1024, Options{Rule: MustParseRule("Replicator")}) // has 8 cells at every census
	if note := f.PopulationSeries()[0].Note; !strings.Contains(note, "power of two") {
		t.Errorf("the note is %q", note)
	}
}

func TestARunSaysWhichRoundItAnswersFor(t *testing.T) {
	if got := run(t, beacon, Options{Rounds: 100}).String(); !strings.Contains(got, "those of round 1.") {
		t.Error(got)
	}
}

func TestASparsePatternIsAGrid(t *testing.T) {
	g := MustParse("#CXRLE Pos=-7,9\n3o99999$1000000b2o$1000000b2o!")
	if g.Width() != 1_000_002 || g.Height() != 100_001 || g.Alive() != 7 || g.Origin() != (Cell{9, -7}) || g.Seats() != 1_000_002*100_001 ||
		!g.IsAlive(0, 2) || g.IsAlive(0, 3) || !g.IsAlive(100_000, 1_000_001) || len(g.Neighbors(Life, 5, 5)) != 8 {
		t.Errorf("got %v at %v", g, g.Origin())
	}
	if g.Step(Life).Equal(g) || !g.Advance(Life, 2).Equal(g) || !MustParse("#Life 1.06\n0 0\n0 99999").Equal(MustParse("o99999$o!")) {
		t.Error("Equal is wrong")
	}
	if still := g.still(); still.Frames[0].Alive != "7" || still.Frames[0].Grain != 0 {
		t.Errorf("its picture is %+v", still)
	}
	_, errOfRun := Run(t.Context(), g, Options{Engine: BitParallel})
	_, errOfOn := g.On(Torus, 9, 9)
	_, errOfFill := g.Fill(0.5, 1)
	for _, err := range []error{errOfRun, errOfOn, errOfFill, g.CheckFileName("a.cells")} {
		if err == nil || !strings.Contains(err.Error(), "16,384") {
			t.Errorf("got %v", err)
		}
	}
	testenv.OK(t, g.Save(filepath.Join(t.TempDir(), "a.png")))
	testenv.OK(t, snapshot.Check(reflect.TypeFor[Future]()))
}

func TestRoundsGoOnBeyondABitmap(t *testing.T) {
	testenv.SkipIfShort(t, "a bitmap of the greatest width is slow to copy")
	apart := MustParse("3o$o$bo16379bo$16381bo$16379b3o!")
	for round, now := range apart.Rounds(Life) {
		if !now.Equal(runTo(t, apart, round, Options{Engine: HashLife}).End) {
			t.Fatalf("round %d is %v", round, now)
		}
		if now.Width() > MaxSide+1 {
			break
		}
	}
}

func TestFarPatternsAreSavedAndLoaded(t *testing.T) {
	dir := t.TempDir()
	for _, want := range []Grid{acorn.Advance(Life, LastRound), glider.Advance(Life, LastRound), gun.Advance(Life, 100_000), MustParse("40000o!")} {
		for _, name := range []string{"a.mc", "a.rle"} {
			path := filepath.Join(dir, name)
			testenv.OK(t, want.Save(path))
			testenv.OK(t, os.WriteFile(path+".gz", gzipped(testenv.Must(os.ReadFile(path))(t)), 0o600))
			if !testenv.Must(Load(path))(t).Equal(want) || !testenv.Must(Load(path+".gz"))(t).Equal(want) {
				t.Errorf("%s does not load as the %v", name, want)
			}
		}
	}
}

func gzipped(text []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(text)
	_ = w.Close()
	return packed.Bytes()
}

func TestPackedFilesThatAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.rle.gz")
	files := map[string][]byte{"cut short": gzipped([]byte("bo$2bo$3o!"))[:20], "not text": gzipped([]byte{0})}
	if !testing.Short() {
		files["unpacks to more"] = bytes.Repeat(gzipped(bytes.Repeat([]byte("o"), 1<<20)), 5000)
	}
	for want, data := range files {
		testenv.OK(t, os.WriteFile(path, data, 0o600))
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// gollyPatterns and gollyRules are where Debian's package has Golly's collections.
const gollyPatterns, gollyRules = "/usr/share/golly/Patterns", "/usr/share/golly/Rules/"

var gollyCount = regexp.MustCompile(`(?m)^([\d,.e+]+): ([\d,]+)$`)

// gollyAt returns Golly's population at a round, and has it save that round.
// Golly leaps by the greatest power of two that divides the round, so an odd one is slow.
func gollyAt(t testing.TB, path string, round int, out string) string {
	return gollyWith(t, "HashLife", path, round, out)
}

func gollyWith(t testing.TB, algorithm, path string, round int, out string) string {
	if _, err := exec.LookPath("bgolly"); err != nil {
		t.Skip("Golly is not installed")
	}
	command := exec.Command("bgolly", "-a", algorithm, "-s", gollyRules, "-m", fmt.Sprint(round), "-i", fmt.Sprint(max(round, 1)), "-o", out, path)
	text, err := command.CombinedOutput()
	counts := gollyCount.FindAllStringSubmatch(string(text), -1)
	if err != nil || counts == nil {
		t.Fatalf("%v: %v\n%s", command, err, text)
	}
	return counts[len(counts)-1][2]
}

func TestFuturesAgreeWithGolly(t *testing.T) {
	dir := t.TempDir()
	for rule, round := range map[string]int{"B3/S23": 33 << 40, "B36/S23": 33 << 12, "B368/S245": 3 << 9, "B23/S13V": 3 << 7} {
		soup := testenv.Must(planeSoup(t, 40, 30, 0).WithRule(rule))(t).Advance(Rule{}, 9)
		for _, name := range []string{"in.mc", "in.rle"} {
			in, out := filepath.Join(dir, name), filepath.Join(dir, "out.mc")
			testenv.OK(t, soup.Save(in))
			alive := gollyAt(t, in, round, out)
			if got, want := soup.Advance(Rule{}, round), testenv.Must(Load(out))(t); !got.Equal(want) || inFull(got.Population()) != alive {
				t.Errorf("%s, %s: got %v at %v, want %v at %v", rule, name, got.describe(), got.Origin(), want.describe(), want.Origin())
			}
		}
	}
}

// Every file of the collection that opens on the plane has Golly's cells later on.
func TestGollysCollection(t *testing.T) {
	testenv.SkipIfShort(t, "it runs Golly on many files")
	pattern, round := "HashLife/[jmn]*.mc", 5120
	if testenv.Thorough() {
		pattern = "*/*.*"
	}
	paths := testenv.Must(filepath.Glob(filepath.Join(gollyPatterns, pattern)))(t)
	if testenv.Thorough() {
		paths, round = append(paths, testenv.Must(filepath.Glob(filepath.Join(gollyPatterns, "*/*/*.*")))(t)...), 1024
	}
	out, compared := filepath.Join(t.TempDir(), "out.mc"), 0
	for _, path := range paths {
		g, err := Load(path)
		if err != nil && !testenv.Thorough() {
			t.Error(err)
		}
		if err != nil || !g.canLeap() || g.rule.fillsEmptySpace() || filepath.Ext(path) == ".lua" { // a script may quote a pattern
			continue
		}
		alive := gollyAt(t, path, round, out)
		got, want := runTo(t, g, round, Options{Engine: HashLife}).End, testenv.Must(Load(out))(t)
		if inFull(got.Population()) != alive || got.describe() != want.describe() || !got.alive.Equal(want.alive) || g.sparse != nil && strings.Contains(path, ".mc") && !got.Equal(want) {
			t.Errorf("%s: got %s, %v, want %s, %v", path, got.describe(), got.Population(), want.describe(), alive)
		}
		compared++
	}
	t.Logf("%d of %d files were compared", compared, len(paths))
}
