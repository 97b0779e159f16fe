package cellcode

import (
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

const study = `package main

import (
	"fmt"
	"os"
	"` + Module + `/solvers/experiment"
)

const (
	low = iota
	high
)

var table = read()
var noise, _ = fmt.Println("side effect")

func init() { table[0] = high }
func init() { noise++ }

func read() []byte { data, _ := os.ReadFile("table"); return data }
func mine(n int) int { return int(table[n]) + low }
func scaled(w int) func(int) int { return func(n int) int { return w * mine(n) } }

var plan = experiment.Experiment[int, func(int) int]{Name: "a", Configurations: []func(int) int{mine, scaled(2)}}

func main() { plan.Name = "b"; fmt.Println(noise) }
`

func pieceNamed(t *testing.T, source, name string) string {
	t.Helper()
	return regexp.MustCompile(`Piece\{Name: "` + name + `".*`).FindString(describe(t, source))
}

func TestWhatAPieceDependsOn(t *testing.T) {
	for _, c := range []struct {
		piece, old, new string
		matters         bool
	}{
		{"mine", "+ low", "+ high", true},
		{"mine", "table[0] = high", "table[1] = high", true},
		{"mine", "{ return int(table[n]) + low }", "{\n// a comment\nreturn int(table[n],\n)+low\n}", false},
		{"mine", "noise++", "noise--", false},
		{"mine", "scaled(2)", "scaled(3)", false},
		{"plan.Configurations", "scaled(2)", "scaled(3)", true},
		{"plan.Configurations", `Name: "a"`, `Name: "c"`, false},
	} {
		if changed := pieceNamed(t, strings.Replace(study, c.old, c.new, 1), c.piece) != pieceNamed(t, study, c.piece); changed != c.matters {
			t.Errorf("%s, after %s became %s: changed is %t", c.piece, c.old, c.new, changed)
		}
	}
	for piece, want := range map[string]string{
		"mine": `Reads: ""`, "read": `Reads: "func read"`, "": "Captures: true", "plan": `AssignedBy: "this cell"`, "plan.Configurations": `AssignedBy: ""`,
	} {
		if got := pieceNamed(t, study, piece); !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func TestATaskHasOnlyWhatItsExperimentReaches(t *testing.T) {
	task := string(testenv.Must(testenv.Must(Parse([]byte(study)))(t).Task("plan"))(t))
	if strings.Contains(task, "noise") || strings.Contains(task, `"fmt"`) || !strings.Contains(task, "table[0] = high") || strings.Count(task, "iota") != 1 {
		t.Errorf("got\n%s", task)
	}
	if pieceNamed(t, task, "plan.Configurations") != pieceNamed(t, study, "plan.Configurations") {
		t.Error("the task's code has another fingerprint than the cell's")
	}
}
