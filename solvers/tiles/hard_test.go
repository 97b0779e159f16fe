package tiles

import (
	"context"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// hardAfter makes boards count as hard after few nodes, so that a test of them is quick.
func hardAfter(t *testing.T, nodes int64) {
	testenv.SkipIfShort(t, "it needs the tables for 24-puzzles")
	usual := plainNodes
	plainNodes = nodes
	t.Cleanup(func() { plainNodes = usual })
}

var plainSearch = Options{Heuristic: DoubleDatabase, Prune: true}

// middling takes the plain search about seven million nodes.
func middling() Board { return TwentyFour.Scrambled(100, 1) }

func TestAnEasy24PuzzleGetsThePlainSearch(t *testing.T) {
	hardAfter(t, 0)
	want := solve(t, middling(), plainSearch)
	plainNodes = want.Generated
	want.Heuristic = "double database, planned if hard"
	if got := solve(t, middling(), Options{}); !reflect.DeepEqual(timeless(got), timeless(want)) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachTechniqueSolvesWithEachGoal(t *testing.T) {
	hardAfter(t, 1000)
	for seed, goal := range []Goal{BlankLast, BlankFirst, Snail} {
		b := puzzle(t, 5, 5, goal).Scrambled(70, seed)
		want := solve(t, b, plainSearch)
		for technique := range TwoEnded + 1 {
			got := solve(t, b, Options{Technique: technique})
			if !got.Optimal || got.Length() != want.Length() || len(got.Along) != len(want.Along) || got.Plan.Bound != want.Length() {
				t.Errorf("%q gives %v, want %d moves", technique, got, want.Length())
			}
			if isTwoEnded := got.Plan.Ends() == "two-ended"; isTwoEnded != (technique == TwoEnded) {
				t.Errorf("%q searched %v", technique, got.Plan)
			}
			if err, failed := got.Plan.Look().(error); failed {
				t.Error(err)
			}
		}
	}
}

func TestATechniqueSolvesTheEasiestBoards(t *testing.T) {
	hardAfter(t, 1000)
	for moves := range 3 {
		if r := solve(t, TwentyFour.Scrambled(moves, 1), Options{Technique: TwoEnded}); !r.Optimal || r.Length() != moves {
			t.Errorf("got %v, want %d moves", r, moves)
		}
	}
}

func TestAHardBoardIsTheSameOnAnyCoresAndAfterAnyStop(t *testing.T) {
	hardAfter(t, 50_000)
	for _, technique := range []Technique{0, TwoEnded} {
		options := Options{Technique: technique, Cores: 1}
		want := timeless(solve(t, middling(), options))
		for _, nodes := range []int64{plainNodes - 1, plainNodes + 1, want.Generated - 1} {
			options.Limits.Nodes, options.Cores = nodes, 1
			alone := solve(t, middling(), options)
			options.Cores = 0
			part := solve(t, middling(), options)
			if part.Generated != nodes || part.Status != search.Limit || !reflect.DeepEqual(timeless(part), timeless(alone)) {
				t.Errorf("%q under %d nodes: %v on all cores, and %v on one", technique, nodes, part, alone)
			}
			if got := timeless(testenv.Must(kept(t, part).Finish(t.Context()))(t)); !reflect.DeepEqual(got, want) {
				t.Errorf("%q goes on from %d nodes to %v, want %v", technique, nodes, got, want)
			}
		}
		r := solve(t, middling(), Options{Technique: technique, Limits: search.Limits{Iterations: 1}})
		for steps := 1; r.Status == search.Limit; steps++ {
			if len(r.Iterations) != steps {
				t.Fatalf("%q has %d iterations after %d steps", technique, len(r.Iterations), steps)
			}
			r = testenv.Must(r.Step(t.Context()))(t)
		}
		if !reflect.DeepEqual(timeless(r), want) {
			t.Errorf("%q step by step gives %v, want %v", technique, r, want)
		}
	}
}

// A forecastWatcher stops a search once its progress has a forecast, and is some way into it.
type forecastWatcher struct {
	stop context.CancelFunc
	once sync.Once
	seen progress.Report
}

func (w *forecastWatcher) Close() {}
func (w *forecastWatcher) Update(report progress.Report) {
	if strings.Contains(report.Title, "planned") && strings.Contains(report.Detail, "left in this iteration") && report.Fraction > 0 {
		w.once.Do(func() { w.seen = report })
		w.stop()
	}
}

func TestAHardBoardStopsWithAProvenBound(t *testing.T) {
	hardAfter(t, 1_000_000)
	const length = 113
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	watcher := &forecastWatcher{stop: stop}
	r := testenv.Must(Solve(progress.WithSink(ctx, func() progress.Display { return watcher }), KorfFelner(50), Options{}))(t)
	last := r.Iterations[len(r.Iterations)-1]
	if r.Status != search.Interrupted || !last.CutShort || r.LowerBound != last.Bound || r.LowerBound > length || watcher.seen.Fraction <= 0 {
		t.Errorf("got %v after the report %+v", r, watcher.seen)
	}
	if r := testenv.Must(r.Continue(t.Context(), search.Limits{Time: 50 * time.Millisecond}))(t); r.Status != search.Limit || r.LowerBound < last.Bound {
		t.Errorf("under a time limit it goes on to %v", r)
	}
}

func TestWithLittleMemoryAHardBoardGetsThePlainSearch(t *testing.T) {
	hardAfter(t, 1000)
	want, little := solve(t, middling(), plainSearch), search.Limits{Memory: 1e9}
	got := solve(t, middling(), Options{Limits: little})
	if got.Moves != want.Moves || !reflect.DeepEqual(got.Iterations, want.Iterations) || got.Plan.Ends() != "plain" || !strings.Contains(got.String(), "the limit here is 1.0 GB") {
		t.Errorf("got %v, want %v and the reason", got, want)
	}
	planned := solve(t, middling(), Options{Limits: search.Limits{Iterations: len(want.Iterations) - 1}})
	if r := testenv.Must(planned.Continue(t.Context(), little))(t); planned.Plan.Bound == 0 || r.Plan.Bound != 0 || r.Fallback == "" {
		t.Errorf("%v goes on with little memory to %v", planned, r)
	}
	if _, err := Solve(t.Context(), middling(), Options{Technique: TwoEnded, Limits: little}); err == nil || !strings.Contains(err.Error(), "2.0 GB of memory") {
		t.Errorf("a technique that does not fit gives the error %v", err)
	}
}

func TestATechniqueBelongsToTheDefaultSearchOf24Puzzles(t *testing.T) {
	for want, c := range map[string]struct {
		Board
		Options
	}{
		"covers 5x5 boards, not 4x4": {Korf(1), Options{Technique: Ordered}},
		"cannot go with a heuristic": {KorfFelner(1), Options{Technique: Ordered, Heuristic: Manhattan}},
		"an algorithm or costs":      {KorfFelner(1), Options{Technique: TwoEnded, Costs: Heavy}},
		"no technique 9":             {KorfFelner(1), Options{Technique: 9}},
	} {
		if _, err := Solve(t.Context(), c.Board, c.Options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
	_, err := Begin(t.Context(), KorfFelner(1), Options{Technique: TwoEnded})
	wantError(t, err, "has no player")
}
