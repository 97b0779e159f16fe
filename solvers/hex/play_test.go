package hex_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func play(t testing.TB, g hex.Game, options hex.Options) hex.Result {
	t.Helper()
	return testenv.Must(hex.Play(t.Context(), g, options))(t)
}

func TestEveryPlayerFinishesAnyGame(t *testing.T) {
	players := []hex.Player{{}, hex.Beam(3), hex.Greedy(hex.DefaultWeights())}
	phrases := rapid.SliceOfN(rapid.StringMatching(`[ei!ldk]{1,5}`), 0, 4)
	rapid.Check(t, func(t *rapid.T) {
		g := wander(t, problems.Draw(t, "problem").Games()[0], 12)
		if rapid.Bool().Draw(t, "own phrases") {
			g = must.Get(g.WithPhrases(phrases.Draw(t, "phrases")...))
		}
		options := hex.Options{Player: rapid.SampledFrom(players).Draw(t, "player"), Work: rapid.SampledFrom([]int64{2e6, 1, 1e5}).Draw(t, "work")}
		r, err := hex.Play(background, g, options)
		want := search.Solved
		if r.Locked() < g.Problem().Definition().SourceLength {
			want = search.Died
		}
		if err != nil || !r.Over() || r.Status != want || !strings.HasPrefix(r.Letters(), g.Letters()) {
			t.Fatalf("%v\n%v\n%v", err, g, r)
		}
		if history := r.History(); history[len(history)-1] != r.Score() || len(history) != r.Locked()+1 {
			t.Fatalf("the history %v does not lead to %v", history, r)
		}
	})
}

func TestAGameThatDiesSaysSo(t *testing.T) {
	cramped := hex.MustParse("...\n#.#\n.#.\n\n@").Start(0)
	r := play(t, cramped, hex.Options{Player: hex.Greedy(hex.Weights{hex.Depth.Times(-1)}), Work: 1000})
	if r.Status != search.Died || !strings.HasPrefix(r.String(), "Died after ") || !strings.Contains(r.ScoreSeries()[0].Note, "Died after ") {
		t.Errorf("got %v", r)
	}
}

func TestFitnessNeedsAWeightForEachEvaluator(t *testing.T) {
	six, game := hex.DefaultWeights(), hex.MustParse("...\n...\n\n@").Start(0)
	seven := append(hex.DefaultWeights(), hex.Depth)
	for _, c := range [][2]hex.Weights{{seven, six}, {six, seven}} {
		_, err := evolve.Begin(t.Context(), c[0].Fitness(game), evolve.Options{Names: c[1].Names()})
		if want := fmt.Sprintf("it has %d evaluators but was given %d weights", len(c[0]), len(c[1])); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTheSameGameOnAnyNumberOfCores(t *testing.T) {
	recipes := []hex.Recipe{{Length: 30}, {Size: 1, Length: 20}, {Width: 70, Height: 8, Length: 10}, {Size: 9, Width: 8}}
	for _, recipe := range testenv.Trimmed(recipes, recipes[:1]) {
		for _, work := range []int64{1e5, 1e7} {
			one, all := play(t, generated(recipe), hex.Options{Work: work, Cores: 1}), play(t, generated(recipe), hex.Options{Work: work})
			if one.Letters() != all.Letters() || one.Work != all.Work || work == 1e7 && one.Work > 1.1e7 {
				t.Errorf("%+v with %d of work: %d points for %d on one core, and %d for %d on all", recipe, work, one.Score().Total(), one.Work, all.Score().Total(), all.Work)
			}
		}
	}
}

func TestMoreSearchScoresMore(t *testing.T) {
	testenv.SkipIfShort(t, "it plays three games with a large budget")
	g, last := generated(hex.Recipe{Width: 8, Length: 80}), 0
	for _, player := range []hex.Player{hex.Greedy(hex.DefaultWeights()), hex.Beam(30), {}} {
		r := play(t, g, hex.Options{Player: player, Work: 3e7})
		if r.Score().Total() <= last || r.Score().Firsts < 15*300 {
			t.Errorf("%v\nis no better than %d", r, last)
		}
		last = r.Score().Total()
	}
}

func TestPlaysForItsOwnPhrasesAlone(t *testing.T) {
	testenv.SkipIfShort(t, "it plays three games with a large budget")
	var many []string
	for i := range 100 {
		many = append(many, "b"+strings.NewReplacer("0", "a", "1", "l").Replace(fmt.Sprintf("%07b", i)))
	}
	start := generated(hex.Recipe{Height: 20, Width: 20, Length: 30})
	for want, phrases := range map[int][]string{0: nil, 2: {"Hello", "gopher"}, 100: many} {
		r := play(t, must.Get(start.WithPhrases(phrases...)), hex.Options{Work: 1e7})
		if got := r.Score().Firsts / 300; got < min(want, 55) || got > want || strings.Contains(r.Letters(), "ei!") {
			t.Errorf("%d of %d phrases in %q", got, want, r.Letters())
		}
	}
}

// The scores of the contest's winner with 10 s, on problems that each need another strength.
func TestContestScores(t *testing.T) {
	testenv.SkipIfShort(t, "it plays six games at full effort")
	for _, row := range testenv.SharedTable(t, "hex/scores.tsv") {
		if id := row.Int("problem"); id == 9 || id == 13 || id == 17 || id == 18 || id == 21 || id == 23 {
			if r := play(t, contest(t, id).Games()[0], hex.Options{}); r.Score().Total() < row.Int("winner_10s") {
				t.Errorf("%v\nis below %d", r, row.Int("winner_10s"))
			}
		}
	}
}

func TestStoppedEarly(t *testing.T) {
	long := generated(hex.Recipe{Width: 1024, Height: 200, Length: 1e6})
	if r := play(t, long, hex.Options{Time: time.Second}); r.Status != search.Limit || r.Over() || !strings.HasPrefix(r.String(), "Out of time") {
		t.Errorf("out of time: %v", r)
	}

	ctx, cancel := context.WithCancel(t.Context())
	calls := 0
	stopper := hex.Custom("stopper", func(hex.Placement) float64 {
		if calls++; calls == 2000 {
			cancel()
		}
		return 0
	})
	games := []hex.Game{generated(hex.Recipe{}), generated(hex.Recipe{})}
	rs := testenv.Must(hex.PlayAll(ctx, games, hex.Options{Player: hex.Greedy(append(hex.DefaultWeights(), stopper))}))(t)
	if r := rs[0]; r.Status != search.Interrupted || r.Over() || r.Locked() < 5 || r.Score().Phrases() == 0 || rs[1].Status != search.Interrupted || rs[1].Letters() != "" {
		t.Errorf("interrupted: %v", rs)
	}
}

func TestBadOptionsAndZeroValues(t *testing.T) {
	g := lone.Start(0)
	for i, err := range []error{
		second(hex.Play(background, g, hex.Options{Player: hex.Beam(0)})), second(hex.Play(background, g, hex.Options{Work: -1})),
		second(hex.Play(background, hex.Game{}, hex.Options{})), second(hex.Game{}.Type("a")), second(hex.Game{}.Rank(hex.DefaultWeights())),
		second(hex.Placement{}.Spell()), second(hex.Ranking{}.Best().Path(background, nil)), second(hex.Problem{}.Replay(hex.Solution{})),
		second(g.Do(9)), second(lone.Replay(hex.Solution{Seed: 1})), second(lone.Replay(hex.Solution{ProblemID: 1})),
	} {
		if err == nil {
			t.Errorf("case %d gave no error", i)
		}
	}
	for _, zero := range []interface{ Look() any }{hex.Game{}, hex.Problem{}, hex.Result{}, hex.Path{}, hex.Placement{}, hex.Placements{}, hex.Ranking{}, hex.Board{}} {
		if text := fmt.Sprint(zero, zero.Look()); strings.Contains(text, "PANIC") {
			t.Error(text)
		}
	}
	if _, err := g.Type("bp"); !errors.As(err, new(*hex.IllegalCommand)) {
		t.Error(err)
	}
}

func second[T any](_ T, err error) error { return err }
