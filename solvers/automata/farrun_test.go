package automata

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func TestARunGoesOnBeyondABitmap(t *testing.T) {
	rounds := testenv.Trimmed(1_000_000, 70_000)
	for name, g := range map[string]Grid{"acorn": acorn, "gun": gun} {
		r := run(t, g, Options{Rounds: rounds})
		if r.Status != search.Limit || r.Rounds != rounds || r.End.sparse == nil || !r.End.Equal(g.Advance(Life, rounds)) {
			t.Errorf("%s: %v", name, r)
		}
		for round := 1; round <= rounds; round = 5*round + 2 {
			if want := g.Advance(Life, round).Alive(); r.History[round].Alive != want {
				t.Errorf("%s, round %d: got %d alive, want %d", name, round, r.History[round].Alive, want)
			}
		}
		if shown := fmt.Sprint(r.Look()); !strings.Contains(shown, "Stopped after") || r.Flickering().Alive() != 0 {
			t.Errorf("%s is shown as %s", name, shown)
		}
		if _, err := r.Settling(t.Context()); err == nil {
			t.Errorf("%s is too large for Settling", name)
		}
	}
}

func TestHashLifeCountsEveryRound(t *testing.T) {
	for seed, rule := range []string{"life", "B36/S23", "B23/S13V"} {
		soup := planeSoup(t, 70, 50, seed)
		options := Options{Rule: MustParseRule(rule), Rounds: testenv.Trimmed([]int{3001, 1500, 150}, []int{501, 200, 40})[seed], Engine: BitParallel}
		want := run(t, soup, options)
		for _, options.Memory = range []int64{0, 300_000} {
			options.Engine = HashLife
			if got := run(t, soup, options); outcome(got) != outcome(want) || !got.End.Equal(want.End) || !slices.Equal(got.History, want.History) {
				t.Errorf("%s in %d bytes: got %v, want %v", rule, options.Memory, got, want)
			}
		}
	}
}

// A cycle may begin before HashLife takes over, in round 127, and close after it.
func TestAChangeOfEngineHidesNoRepeat(t *testing.T) {
	// A pi-heptomino is at rest after 173 rounds, but for its blinkers. A pentadecathlon has a period of 15.
	const pentadecathlon = "2bo4bo$2ob4ob2o$2bo4bo"
	pi := MustParse("3o$obo$obo2100$2100b" + strings.ReplaceAll(pentadecathlon, "$", "$2100b") + "!")
	for _, ahead := range []int{60, 75, 0, 46, 47, 74, 76, 77, 173}[:testenv.Trimmed(9, 1)] {
		g, last := pi.Advance(Life, ahead), 173-ahead+29
		if r := run(t, g, Options{Rounds: last + 1}); r.Status != Repeating || r.Rounds != last || r.Period != 30 || !r.End.Equal(g.Advance(Life, last)) {
			t.Errorf("from round %d: got %v, want the last new state in round %d", ahead, r, last)
		}
		if r := run(t, g, Options{Rounds: last}); r.Status != search.Limit || r.Rounds != last || !r.End.Equal(g.Advance(Life, last)) {
			t.Errorf("from round %d with a limit of %d: got %v", ahead, last, r)
		}
	}
}

func TestASparsePatternSettlesOrRepeats(t *testing.T) {
	for text, want := range map[string]string{"2o$2o99999$2o$2o!": "8 0 1", "2o$o99999$2o$2o!": "8 1 1", "3o99999$3o!": "6 1 2", "o99999$o!": "0 1 1"} {
		if got := outcome(run(t, MustParse(text), Options{})); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAFarRunIsInterruptedAtARoundThatItKnows(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer stop()
	r := testenv.Must(Run(ctx, gun, Options{Rounds: MaxRounds, Engine: HashLife}))(t)
	if r.Status != search.Interrupted || !r.End.Equal(gun.Advance(Life, r.Rounds)) || r.Alive != r.End.Alive() {
		t.Error(r)
	}
}

func TestASpaceshipSolvesAnExperiment(t *testing.T) {
	got := testenv.Must(Options{Rounds: 40}.runInExperiment(t.Context(), glider, 0, search.Limits{}))(t)
	if got.Status != search.Solved || got.Answer != "spaceship" || got.Measures["period"] != 4 || !strings.Contains(got.Detail, "1 row down") {
		t.Errorf("got %+v", got)
	}
}

func TestHashLifeDoesNotCrawlInTooLittleMemory(t *testing.T) {
	for _, memory := range []int64{10_000, 30_000, 100_000} {
		f := runTo(t, gun, LastRound, Options{Memory: memory})
		if f.Status != search.Limit || !strings.Contains(f.Reason, "memory") || !f.End.Equal(gun.Advance(Life, f.Round)) {
			t.Errorf("in %d bytes: %v", memory, f)
		}
	}
}
