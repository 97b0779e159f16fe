package hex_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

func TestScoredGames(t *testing.T) {
	var games []struct {
		hex.Solution
		Score                 int
		MoveScore, PowerScore *int
		Error                 any
	}
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile(testenv.Shared(t, "hex/scored_solutions.json")))(t), &games))
	if len(games) != 183 {
		t.Fatalf("%d games", len(games))
	}
	for i, want := range games {
		game, err := contest(t, want.ProblemID).Replay(want.Solution)
		score := game.Score()
		if (err != nil) != (want.Error != nil) || score.Total() != want.Score || err == nil && want.MoveScore != nil && (score.Moves() != *want.MoveScore || score.Phrases() != *want.PowerScore) {
			t.Errorf("game %d of problem %d: %+v and %v, want %d and %v", i, want.ProblemID, score, err, want.Score, want.Error)
		}
	}
}

const judgeEach = `
import json, sys, judge
for game in json.load(sys.stdin):
    r = judge.judge(game["Problem"], game["Seed"], game["Letters"])
    print(json.dumps([r.move_score, r.power_score, r.locked, r.lines, r.error.split(":")[0]]))`

// randomText types words and phrases. One game in four keeps its first illegal one.
func randomText(g hex.Game, random *rand.Rand) string {
	words, careless := append(hex.Phrases(), strings.Split("p|b|a|l|d|k|aLaLal|llll|bbbb|pppp|Ei!|\n|?", "|")...), random.IntN(4) == 0
	for range 400 {
		word := words[max(random.IntN(len(words)), random.IntN(len(words)))]
		if random.IntN(3) == 0 && !g.Over() { // or rows would seldom clear
			word = must.Get(must.Get(g.Rank(hex.DefaultWeights())).Best().Path(background, nil)).Letters
		}
		next, err := g.Type(word)
		if err != nil && careless && random.IntN(20) == 0 {
			return g.Letters() + word
		}
		g = next
	}
	return g.Letters()
}

func TestRandomGamesAgainstTheJudge(t *testing.T) {
	judge := exec.Command("python3", "-B", "-c", judgeEach)
	if judge.Dir = filepath.Dir(testenv.Shared(t, "hex/judge.py")); judge.Err != nil {
		t.Skip(judge.Err)
	}
	type trial struct {
		Problem hex.Definition
		Seed    int
		Letters string
	}
	var trials []trial
	for i := range 400 {
		problem := problems.Example(i)
		if i < 33 {
			problem = contest(t, i)
		}
		game := problem.Games()[0]
		trials = append(trials, trial{problem.Definition(), game.Seed(), randomText(game, rand.New(rand.NewPCG(uint64(i), 0)))})
	}
	judge.Stdin, judge.Stderr = bytes.NewReader(must.Get(json.Marshal(trials))), os.Stderr
	verdicts, seen := strings.Split(string(testenv.Must(judge.Output())(t)), "\n"), map[string]int{}
	for i, trial := range trials {
		g, err := must.Get(hex.NewProblem(trial.Problem)).Start(trial.Seed).Type(trial.Letters)
		cause := ""
		if illegal, ok := errors.AsType[*hex.IllegalCommand](err); ok {
			cause = map[hex.Cause]string{hex.NoCommand: "character", hex.Repeat: "repeat", hex.AfterEnd: "after-end"}[illegal.Cause]
		}
		got := must.Get(json.Marshal([]any{g.Score().Moves(), g.Score().Phrases(), g.Locked(), g.Lines(), cause}))
		if want := strings.ReplaceAll(verdicts[i], " ", ""); string(got) != want {
			t.Errorf("game %d: %s, want %s", i, got, want)
		}
		seen[cause]++
		seen["bonus"] += g.Score().Bonus
	}
	if len(seen) != 5 || seen["bonus"] == 0 {
		t.Errorf("the games leave something untried: %v", seen)
	}
}

var lone = hex.MustParse(". . . . .\n . . . . .\n# # . # #\n\n@\n\nlength 2")

func TestIllegalCommands(t *testing.T) {
	start := must.Get(lone.Start(0).Type("b"))
	for letters, want := range map[string]string{
		"p":     "'p' (west) at index 1 takes the unit to a position that it has already held:\n. . . @ .\n . . . . .\n# # . # #",
		"ad":    "'d' (clockwise) at index 2 takes the unit to",
		"\né":   "'é' at index 2 is no command",
		"bblla": "'a' (south-west) at index 5 comes after the end of the game",
	} {
		if after, err := start.Type(letters); err == nil || !strings.HasPrefix(err.Error(), want) || after.Letters() != "b" {
			t.Errorf("%q: %v, want %s", letters, err, want)
		}
	}
}

func TestAGameNeverChanges(t *testing.T) {
	start := must.Get(generated(hex.Recipe{}).Type("ei!db"))
	before := start.String()
	one, other := must.Get(start.Type("b")), must.Get(start.Type("d"))
	must.Get(start.Type("alalalalalalalei!"))
	if _, err := one.Type("p"); err == nil || start.String() != before || one.Letters() != "ei!dbb" || other.Letters() != "ei!dbd" {
		t.Errorf("%v\n%v\n%v\n%v", err, start, one, other)
	}
}

func TestPhrases(t *testing.T) {
	g := generated(hex.Recipe{Height: 30, Width: 30})
	for _, letter := range "Ia! ia! IA!" {
		g = must.Get(g.Type(string(letter)))
	}
	if got := g.Score(); got != (hex.Score{Firsts: 300, Repeats: 28}) {
		t.Errorf("overlapping phrases, typed a letter at a time: %+v", got)
	}
	if got := must.Get(g.WithPhrases("A!", "a!", "", "l")).Phrases(); len(got) != 2 || got[0] != (hex.Tally{Phrase: "a!", Times: 3, Points: 312}) {
		t.Errorf("other phrases: %v", got)
	}
	if got := must.Get(g.WithPhrases()).Score().Total(); got != 0 {
		t.Errorf("no phrases: %d", got)
	}
	for _, bad := range []string{"what?", "é", strings.Repeat("a", 251)} {
		if _, err := g.WithPhrases(bad); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
}
