package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestTheFirstChoiceExerciseTellsRightFromWrong(t *testing.T) {
	t.Parallel()
	var queens, exercise string
	for _, c := range readCells(t, filepath.Join(testenv.Root(), "notebooks", "10-more-algorithms.ipynb")) {
		if source := string(c.Source); strings.Contains(source, "type Queens") {
			queens = source
		} else if strings.Contains(source, "nb.Exercise(") {
			exercise = source
		}
	}
	answer := func(code string) string { return strings.Replace(exercise, "// your code here", code+"\n//", 1) }
	runSteps(t,
		says(queens),
		says(exercise, "Not yet"),
		says(answer("for child := range space.Children(node) { if child.H <= node.H { return child } }"), "Not yet"),
		says(answer("for _, child := range slices.Collect(space.Children(node)) { if child.H < node.H { return child } }"), "Not yet"),
		says(answer("for child := range space.Children(node) { if child.H < node.H { return child } }"), "Correct"),
	)
}
