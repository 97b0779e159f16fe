package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// ownStudy prints a dot for each run that it does.
const ownStudy = `
type Scale interface{ Of(n int) int }
type times struct{ by int }
func (t times) Of(n int) int { return t.by * n }

var offset = nb.Must(strconv.Atoi(strings.TrimSpace(string(nb.Must(os.ReadFile("offset.txt"))))))
func plus(k int) func(int) int { return func(n int) int { return n + k } }
func double(n int) int { return 2 * n }
func square(n int) int { return n * n }

type way struct { F func(int) int; S Scale }
func solve(ctx context.Context, t experiment.Trial[int, way]) (experiment.Outcome, error) {
	fmt.Print(".")
	return experiment.Outcome{Measures: experiment.Measures{"y": float64(t.Configuration.F(t.Instance) + offset)}}, nil
}
func show(results experiment.Results, err error) { fmt.Println("|", nb.Must(results, err).Values("y")) }
`

func studyOf(instances, ways string) string {
	return fmt.Sprintf("var study = experiment.Experiment[int, way]{\nName: \"own\", Solve: solve, Instances: []int{%s},\nConfigurations: []way{%s},\n}", instances, ways)
}

func TestAnExperimentRedoesWhatChangedAndNothingElse(t *testing.T) {
	t.Parallel()
	const ways = "{F: double}, {F: square, S: times{2}},\n{F: func(n int) int { return -n }},\n{F: plus(1)}"
	after := func(change string, runs int, values string) step {
		return says(change+"\n%%\nfmt.Print(\"|\")\nshow(study.Run(nb.Context()))", "|"+strings.Repeat(".", runs)+"| ["+values+"]")
	}
	runSteps(t,
		says("!echo 0 > offset.txt"),
		after(ownStudy+studyOf("3", ways), 4, "6 9 -3 4"),
		after("var unrelated = strings.ToUpper(\"a\")\nfunc double(n int) int {\n// twice\nreturn 2*n\n}", 0, "6 9 -3 4"),
		after(studyOf("3, 5", ways), 4, "6 9 -3 4 10 25 -5 6"),
		after(studyOf("3", strings.Replace(ways, "plus(1)", "plus(2)", 1)), 1, "6 9 -3 5"),
		says("func double(n int) int { return n + n + 1 }\n%%\nshow(study.Results(nb.Context()))", "[NaN 9 -3 5]", "!sets aside"),
		after("", 1, "7 9 -3 5"),
		after("func (t times) Of(n int) int { return 0 }", 1, "7 9 -3 5"),
		says("!echo 100 > offset.txt"),
		after("", 4, "107 109 97 105"),
		says("!echo 0 > offset.txt"),
		after("", 0, "7 9 -3 5"),
		says("func double(n int) int { return nb.Must(strconv.Atoi(\"x\")) }\n%%\nnb.Show(nb.Must(study.Run(nb.Context())))", "4 runs, all done; 1 failed", "invalid syntax"),
		says("func double(n int) int { return 2 * n }\n%%\nk := 1\nlocal := study\nlocal.Configurations = []way{{F: plus(k)}}\nshow(local.Run(nb.Context()))", "| [4]"),
		says("%%\nstudy.Configurations[3].F = plus(7)\nshow(study.Run(nb.Context()))", "| [6 9 -3 10]"),
		says("// fails\nfunc square(n int) int { return nb.Must(tiles.Load(\"board.txt\")).Width() }\n%%\nshow(study.Run(nb.Context()))", "func square loads a file"),
		says("// fails\nvar source = rand.New(rand.NewSource(1))\nfunc square(n int) int { return source.Intn(n) }\n%%\nshow(study.Run(nb.Context()))", "var source has a random source"),
	)
}

func TestAHeuristicMayRemember(t *testing.T) {
	t.Parallel()
	const solved = `
%%
before := nb.Must(study.Results(nb.Context()))
nb.Must(study.Run(nb.Context()))
fmt.Println("solved", len(before.Where(experiment.Run.Solved)), "then", len(nb.Must(study.Results(nb.Context())).Where(experiment.Run.Solved)))`
	runSteps(t,
		says(`
var memo = map[tiles.Board]int{}
func estimate(b tiles.Board) int {
	if h, ok := memo[b]; ok {
		return h
	}
	h := nb.Must(tiles.Manhattan.Estimate(context.Background(), b))
	memo[b] = h
	return h
}
var mine = tiles.Custom("mine", estimate)
var study = experiment.Tiles{Name: "memo", Instances: tiles.Eight.Sample(3, 1), Configurations: []tiles.Options{{Heuristic: mine}}}`+solved, "solved 0 then 3"),
		says(`var mine = tiles.Custom("renamed", estimate)`+solved, "solved 3 then 3"),
		says("var warm = estimate(tiles.Eight.Random(9))"+solved, "solved 3 then 3"),
		says("var calls int\nvar byText = map[string]int{}\nfunc estimate(b tiles.Board) int { calls++; key := b.String(); if h, ok := byText[key]; ok { return h }; byText[key] = nb.Must(tiles.Manhattan.Estimate(context.Background(), b)); return byText[key] }"+solved, "solved 0 then 3"),
		says("var warm = estimate(tiles.Eight.Random(8)) + estimate(tiles.Eight.Random(7))"+solved+"\nclear(byText)\nfmt.Println(calls)", "solved 3 then 3"),
		// This is no plain memo, so its runs are known by what it held when they started.
		says("func estimate(b tiles.Board) int { memo[b]++; return 0 }\nvar study = experiment.Tiles{Name: \"memo\", Instances: []tiles.Board{tiles.MustParse(\"1 2 0 3\")}, Configurations: []tiles.Options{{Heuristic: mine}}}"+solved, "solved 0 then 1"),
		says(solved, "solved 1 then 1"),
	)
}

func TestAnExperimentKnowsAKeptValueByWhatItIs(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	notebook := writeNotebook(t, filepath.Join(t.TempDir(), "kept.ipynb"), `
var drawn = nb.Keep(func() int { return rand.Intn(1 << 30) })
var vouched = nb.KeepVersion("1", func() int { return len(os.Getenv("HOME")) })
var study = experiment.Experiment[*int, int]{Name: "kept", Instances: []*int{new(int)}, Configurations: []int{0, 1}, Cores: 1,
	Solve: func(_ context.Context, t experiment.Trial[*int, int]) (experiment.Outcome, error) {
		*t.Instance += t.Configuration
		return experiment.Outcome{Measures: experiment.Measures{"y": float64(drawn() + 0*vouched())}}, nil
	},
}
%%
results := nb.Must(study.Run(nb.Context()))
fmt.Println("same:", results[0].Get("y") == float64(drawn()), results[1].Detail)`)
	for _, want := range []string{"!sets aside", "2 runs: a change to the value of drawn"} {
		_, said, err := run(nil, "", "report", notebook, "-o", notebook)
		testenv.OK(t, err)
		holds(t, said, want)
		holds(t, readCells(t, notebook)[0].text(), "same: true a run has changed the instance", "!sets aside")
	}
}

func testAnExperimentCarriesOnInAnotherKernel(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "offset.txt"), []byte("0"), 0o600))
	notebook := writeNotebook(t, filepath.Join(dir, "own.ipynb"), ownStudy+studyOf("3, 4", "{F: double}, {F: plus(1)}")+`
var edge = hex.Custom("edge", func(p hex.Placement) float64 { return float64(p.Cells()[0].X) })
var games = experiment.Hex{
	Name: "hex", Instances: nb.Must(hex.Generate(hex.Recipe{Games: 2, Length: 20})).Games(),
	Configurations: []hex.Options{{Player: hex.Greedy(hex.Weights{hex.Depth, edge})}},
}
%%
stored := nb.Must(games.Results(nb.Context())).Where(experiment.Run.Solved)
os.WriteFile("stored.txt", fmt.Append(nil, len(stored), " games"), 0o600)
nb.Must(games.Run(nb.Context()))
show(study.Run(nb.Context()))`, `%%
results := nb.Must(study.Results(nb.Context()))
nb.Show(results.Summary("seconds"), results.Table("seconds"), plot.Solved(results, "seconds"), plot.Boxes(results, "seconds"))
nb.Show(plot.Versus(results, "seconds", "1", "2"), plot.Scaling(results, "instance", "seconds"))`)
	report(t, notebook, notebook)
	holds(t, readFile(t, filepath.Join(dir, "stored.txt"))+readCells(t, notebook)[0].text(), "0 games....| [6 4 8 5]")
	holds(t, readFile(t, notebook), "2 instances × 2 configurations", "!No still picture")
	holds(t, succeed(t, nil, "report", "--check", "--fresh", notebook), "gives its saved outputs")
	report(t, notebook, notebook)
	holds(t, readFile(t, filepath.Join(dir, "stored.txt"))+readCells(t, notebook)[0].text(), "2 games| [6 4 8 5]")
	holds(t, succeed(t, nil, "experiment", "show", filepath.Join(dir, "experiments", "own"), "--measure", "y"), "4 runs, all done")
}

func TestExperimentCommands(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"boards.txt": "1 2 0 3\n2 1 3 0\n", "room.txt": "LLL\nLLL\n", "game.txt": ". . .\n . . .\n. . .\n\n@\n\nlength 3\nseeds 0 1\n"} {
		testenv.OK(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for command, want := range map[string][]string{
		"tiles boards.txt --heuristic wd --heuristic manhattan": {"4 runs, all done", "unsolvable", "Walking Distance"},
		"automata room.txt --rule adjacent --rule sight --csv":  {"room.txt,Sight,0,solved", "settled"},
		"hex game.txt --player greedy --player beam-2 --csv":    {`"game.txt, seed 1",Beam (2),0,solved`},
	} {
		args := append([]string{"experiment"}, strings.Fields(command)...)
		first := succeed(t, nil, args...)
		holds(t, first, want...)
		if again := succeed(t, nil, args...); again != first { // even the seconds
			t.Errorf("%s was not answered from the store:\n%s\n%s", command, first, again)
		}
	}
}
