package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// An exercise is a cell of the course that calls nb.Exercise. The student changes the declarations above its %% line,
// and the check is below. The notebook of solutions has a cell with the same check, and the right declarations.
//
// Plausible wrong answers are in testdata/exercises, in a file for each notebook. Each stands
// under a line such as "-- 2: counts the blank --", which has the exercise's number and the mistake.
type exercise struct {
	before []string // the declarations since the notebook's last exercise, cell by cell
	check  string
	open   cell
	solved cell
	wrong  []txtar.File
}

func (c cell) isExercise() bool {
	return c.Type == "code" && strings.Contains(string(c.Source), "nb.Exercise(")
}

// parts returns what stands above a cell's %% line, and what below. A cell without that line has only a first part.
func (c cell) parts() (declarations, statements string) {
	declarations, statements, _ = strings.Cut("\n"+string(c.Source), "\n%%\n")
	return strings.TrimSpace(declarations), strings.TrimSpace(statements)
}

func exercisesOf(t *testing.T, notebook string) (exercises []exercise) {
	solutions := readCells(t, filepath.Join(filepath.Dir(notebook), "99-solutions.ipynb"))
	var before []string
	for _, c := range readCells(t, notebook) {
		declarations, check := c.parts()
		if !c.isExercise() {
			if c.Type == "code" && declarations != "" {
				before = append(before, declarations)
			}
			continue
		}
		at := slices.IndexFunc(solutions, func(s cell) bool { _, same := s.parts(); return same == check })
		if declarations == "" || check == "" || at < 0 {
			t.Fatalf("exercise %d needs declarations, a %%%% line, and a solution with the same check", len(exercises)+1)
		}
		exercises, before = append(exercises, exercise{before: before, check: check, open: c, solved: solutions[at]}), nil
	}
	if len(exercises) == 0 {
		return nil
	}
	name := strings.TrimSuffix(filepath.Base(notebook), ".ipynb") + ".txtar"
	for _, answer := range testenv.Must(txtar.ParseFile(filepath.Join("testdata", "exercises", name)))(t).Files {
		var number int
		if _, err := fmt.Sscanf(answer.Name, "%d:", &number); err != nil || number < 1 || number > len(exercises) {
			t.Fatalf("the answer %q is to no exercise", answer.Name)
		}
		exercises[number-1].wrong = append(exercises[number-1].wrong, answer)
	}
	return exercises
}

func forEachLesson(t *testing.T, test func(t *testing.T, exercises []exercise)) {
	for _, notebook := range testenv.Must(filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "[0-8][0-9]-*.ipynb")))(t) {
		t.Run(filepath.Base(notebook), func(t *testing.T) {
			t.Parallel()
			test(t, exercisesOf(t, notebook))
		})
	}
}

func TestEachExerciseIsSavedOpenAndHasASolution(t *testing.T) {
	t.Parallel()
	forEachLesson(t, func(t *testing.T, exercises []exercise) {
		for i, e := range exercises {
			if !strings.Contains(e.open.text(), "Not yet") || !strings.Contains(e.solved.text(), "Correct") || len(e.wrong) == 0 {
				t.Errorf("exercise %d has %d wrong answers. It says\n%s\nand its solution says\n%s", i+1, len(e.wrong), e.open.text(), e.solved.text())
			}
		}
	})
}

// The answers run among the lesson's own declarations, as a student's would.
func testExercisesTellRightAnswersFromWrongOnes(t *testing.T) {
	t.Parallel()
	forEachLesson(t, func(t *testing.T, exercises []exercise) {
		if len(exercises) == 0 {
			return
		}
		steps := []step{says(fmt.Sprintf("!ln -s %q data", filepath.Join(testenv.Root(), "notebooks", "data")))}
		for _, e := range exercises {
			if e.before != nil {
				steps = append(steps, says(strings.Join(e.before, "\n\n"))) // in one cell, as each takes a build
			}
			for _, answer := range e.wrong {
				steps = append(steps, says(fmt.Sprintf("// %s\n%s%%%%\n%s", answer.Name, answer.Data, e.check), "Not yet", "!Correct"))
			}
			steps = append(steps, says(string(e.solved.Source), "Correct", "!Not yet"))
		}
		runSteps(t, steps...)
	})
}

func TestAnExerciseQuotesTheLineThatPanicked(t *testing.T) {
	t.Parallel()
	runSteps(t,
		says("func last(list []int) int {\n\tsize := len(list)\n\treturn list[size]\n}"),
		says("nb.Exercise(nb.Same([][]int{{7}}, last, slices.Max), \"\")", "Not yet", "index out of range", "In last: return list[size]"),
	)
}
