package hex_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

const (
	smallJSON    = `{"id":3,"width":4,"height":2,"filled":[{"x":1,"y":1}],"units":[{"members":[{"x":0,"y":0},{"x":0,"y":1}],"pivot":{"x":1,"y":0}}],"sourceLength":5,"sourceSeeds":[7,8]}`
	smallPicture = ". . . .\n . # . .\n\n# +\n # .\n\nid 3\nlength 5\nseeds 7 8"
)

func TestWaysToWriteAProblem(t *testing.T) {
	for _, text := range []string{
		smallJSON, smallPicture, strings.ReplaceAll(smallPicture, "\n", "  \r\n\t\t"),
		strings.ReplaceAll(smallPicture, "\n", "\r"),
		"ID: 3\nLength = 5\nSeeds 7, 8\n....\n.#..\n\n\n#+\n#.",
		"id 3\n. . . .\n. # . .\nlength 5\n # + |\n  #  |\nseeds 7 8",
	} {
		if got, err := hex.Parse(text); err != nil || string(must.Get(json.Marshal(got.Definition()))) != smallJSON || got.String() != smallPicture {
			t.Errorf("%q gave %v and\n%v", text, err, got)
		}
	}
	units := hex.MustParse(". .\n\n #  |  +  |  @\n# @ | . # | # #").Definition().Units
	if got := fmt.Sprint(units); got != "[{[{0 0} {-1 1} {0 1}] {0 1}} {[{1 0}] {0 -1}} {[{0 0} {-1 1} {0 1}] {0 0}}]" {
		t.Error(got)
	}
}

func TestBadProblems(t *testing.T) {
	change := func(from, to string) string { return strings.Replace(smallJSON, from, to, 1) }
	for text, want := range map[string]string{
		change(`"x":1,"y":1`, `"x":4,"y":1`):            "filled[0] is (4, 1), which is off the 4x2 board",
		change(`"x":1,"y":1`, `"x":1`):                  "filled[0] needs both x and y",
		change(`"units"`, `"unit"`):                     "the number of units is 0",
		change(`{"x":0,"y":0},{"x":0,"y":1}`, ""):       "units[0].members has 0 cells",
		change(`"pivot"`, `"centre"`):                   "units[0].pivot, with its x and y, is missing",
		change(`"pivot":{"x":1`, `"pivot":{"x":5000`):   "units[0].pivot.x is 5000",
		change(`"width":4`, `"width":1025`):             "width is 1025, but must be from 1 to 1,024",
		change(`"width":4`, "\n\"width\":\"4\""):        "line 2: width must be a whole number, but is a JSON string",
		change(`"height":2,`, ""):                       "height is missing",
		change(`"sourceLength":5`, `"sourceLength":-1`): "sourceLength is -1",
		change(`[7,8]`, `[7,4294967296]`):               "sourceSeeds[1] is 4294967296",
		smallJSON + "\n}":                               "line 2: this is not JSON",
		"[]":                                            "a problem must be an object, but is a JSON array",
		"":                                              "there is no problem here",
		". .":                                           "there are no units",
		". .\n . . .\n\n@":                              "line 2: this row of the board has 3 cells",
		" . .\n. .\n\n@":                                "second row must lie to the right",
		". .\n @ .":                                     "line 2: a pivot on the board",
		". .\n\n# #":                                    "line 3: a unit needs one pivot",
		". .\n\n+":                                      "line 3: a unit with no members",
		". .\n\n@ #\n  #":                               "line 4: a unit's cells must be a space apart",
		". .\n\n@\nseeds 1\nseed 2":                     "line 5: line 4 has already given the seeds",
		"id 1\n. .\n\n@\nid 2":                          "line 5: line 1 has already given the id",
		". x\n\n@":                                      "line 1, column 3: 'x' is none of",
		". .\n\n@\nlenght 5":                            "line 4: \"lenght 5\" is neither",
		strings.Repeat(".", 2000) + "\n\n@":             "width is 2000",
		".\n\n" + strings.Repeat("@|", 2000):            "past the limits",
	} {
		if _, err := hex.Parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.200q: %v, want %s", text, err, want)
		}
	}
}

func TestWaysToWriteSolutions(t *testing.T) {
	const one = `{"problemId": 3, "seed": 7, "solution": "ei!"}`
	for text, count := range map[string]int{one: 1, " [" + one + "]\n": 1, one + "\n" + one: 2, "[" + one + ",\n" + one + "]": 2, "[ ]": 0} {
		want := slices.Repeat([]hex.Solution{{ProblemID: 3, Seed: 7, Letters: "ei!"}}, count)
		if got, err := hex.ParseSolutions(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"":                                    "line 1: this is not JSON",
		"[" + one + ",\n" + one:               "line 2: this is not JSON",
		"[" + one + "\n" + one + "]":          "line 2: this is not JSON",
		"[" + one + "]\n[" + one + "]":        "line 2: this is not JSON",
		"[" + one + ",\n\n{\"seed\": \"7\"}]": "line 3: seed must be a whole number",
		"[" + one + ", {}]":                   "entry 2: problemId is missing",
		`"ei!"`:                               "a solution must be an object",
	} {
		if _, err := hex.ParseSolutions(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestSolutionsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(rapid.Make[hex.Solution]()).Draw(t, "solutions")
		text := must.Get(json.MarshalIndent(append([]hex.Solution{}, want...), "", rapid.SampledFrom([]string{"", "\t"}).Draw(t, "indent")))
		if got, err := hex.ParseSolutions(string(text)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s gave %v, %v", text, got, err)
		}
	})
}

func TestAHugeBadTextIsRefusedEarly(t *testing.T) {
	testenv.SkipIfShort(t, "its text is huge")
	objects := "[" + strings.Repeat("{},", 5e6) + "{}]"
	for _, text := range []string{objects, `{"units":` + objects + "}", "seeds" + strings.Repeat(" 1", 5e6)} {
		var errProblem, errSolutions error
		bytes := testenv.Allocated(func() {
			_, errProblem = hex.Parse(text)
			_, errSolutions = hex.ParseSolutions(text)
		})
		if errProblem == nil || errSolutions == nil || bytes > 3*uint64(len(text)) {
			t.Errorf("%.20q gives %v and %v after %d bytes", text, errProblem, errSolutions, bytes)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	problem := must.Get(hex.Generate(hex.Recipe{Width: 200, Height: 200, Rubble: 100}))
	solutions := slices.Repeat([]hex.Solution{{Letters: strings.Repeat("ei! ", 200)}}, 500)
	asJSON, drawn, list := string(must.Get(json.Marshal(problem.Definition()))), problem.String(), string(must.Get(json.Marshal(solutions)))
	for name, parse := range map[string]func(){
		"JSON": func() { hex.MustParse(asJSON) }, "drawn": func() { hex.MustParse(drawn) }, "solutions": func() { must.Get(hex.ParseSolutions(list)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				parse()
			}
		})
	}
}

func TestAPictureIsTheSameGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		problem := problems.Draw(t, "problem")
		g := wander(t, problem.Games()[0], 100)
		again, err := hex.MustParse(problem.String()).Games()[0].Type(g.Letters())
		if err != nil || again.String() != g.String() {
			t.Fatalf("%v\n%v\n%v", err, g, again)
		}
	})
}

func TestGenerate(t *testing.T) {
	recipe := hex.Recipe{Width: 1024, Height: 30, Units: 20, Size: 6, Rubble: 3, Games: 4, Seed: 5}
	d := must.Get(hex.Generate(recipe)).Definition()
	if len(d.Filled) != 3*512 || len(d.Units) != 20 || len(d.Units[0].Members) != 6 || len(d.SourceSeeds) != 4 || !reflect.DeepEqual(d, must.Get(hex.Generate(recipe)).Definition()) {
		t.Errorf("%+v", d.Units)
	}
	if recipe.Seed++; reflect.DeepEqual(d.Units, must.Get(hex.Generate(recipe)).Definition().Units) {
		t.Error("another seed gave the same units")
	}
	if _, err := hex.Generate(hex.Recipe{Rubble: 11}); !strings.Contains(fmt.Sprint(err), "Rubble is 11") {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{smallJSON, smallPicture, "..\n\n@|#+\n |#."} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if problem, err := hex.Parse(text); err == nil {
			problem.Games()[0].Placements()
			if _, err := hex.NewProblem(problem.Definition()); err != nil {
				t.Error(err)
			}
		}
	})
}

func FuzzSolutions(f *testing.F) {
	f.Add(`[{"problemId":3,"seed":7,"tag":"x","solution":"Ei!\nll"}]`)
	f.Add(`{"problemId":3,"seed":7,"solution":"ei!"}`)
	problem := hex.MustParse(smallJSON)
	f.Fuzz(func(t *testing.T, text string) {
		solutions, _ := hex.ParseSolutions(text)
		for _, s := range solutions {
			if g, err := problem.Replay(s); err == nil && g.Solution().Letters != s.Letters {
				t.Errorf("%q became %q", s.Letters, g.Letters())
			}
		}
	})
}
