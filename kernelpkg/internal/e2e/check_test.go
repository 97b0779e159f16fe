package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// differingCells runs a check, and returns the numbers of the cells that it names.
func differingCells(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, err := run(nil, "", append([]string{"report", "--check"}, args...)...)
	var cells []string
	for _, match := range regexp.MustCompile(`cell (\d+) of`).FindAllStringSubmatch(stdout, -1) {
		cells = append(cells, match[1])
	}
	if (err != nil) != (cells != nil) {
		t.Fatalf("%v\n%s%s", err, stdout, stderr)
	}
	return fmt.Sprint(cells)
}

func TestCheckSkipsTimesAndNotWhatIsBesideThem(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, nil, "echo 1 2 0 3 > board.txt")
	const solve = "%%\nresult := nb.Must(tiles.Solve(nb.Context(), nb.Must(tiles.Load(\"board.txt\")), tiles.Options{Heuristic: tiles.Manhattan}))\n"
	notebook := writeNotebook(t, filepath.Join(dir, "times.ipynb"),
		solve+"nb.Show(result.Stats)",
		solve+"nb.Show(view.Row(result.Length(), view.Timed(time.Now())))",
		solve+"nb.Show([]search.Stats{result.Stats}, result.Iterations)",
		solve+"nb.Show(view.Times(result))",
		solve+"nb.Show(result.Time)")
	report(t, notebook, notebook)
	holds(t, differingCells(t, notebook), "[]")
	shell(t, dir, nil, "echo 0 2 1 3 > board.txt")
	holds(t, differingCells(t, notebook), "[1 2 3 4]")
}

func TestCheckDoesStoredRunsAgain(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const study = `var study = experiment.Tiles{Name: "study", Instances: tiles.Eight.Sample(2, 1), Configurations: []tiles.Options{{Heuristic: tiles.Manhattan}}}`
	notebook := writeNotebook(t, filepath.Join(dir, "study.ipynb"), study,
		"%%\nfmt.Println(nb.Must(study.Run(nb.Context())).Values(\"moves\"))",
		"%%\nfmt.Println(nb.Must(experiment.Load(\"experiments/study\")).Values(\"moves\"))")
	report(t, notebook, notebook)
	holds(t, differingCells(t, notebook), "[]")
	collector := writeNotebook(t, filepath.Join(dir, "collector.ipynb"), study, "%%\nfmt.Println(nb.Must(study.Results(nb.Context())).Values(\"moves\"))")
	report(t, collector, collector)
	holds(t, differingCells(t, collector), "[]")

	shell(t, dir, nil, `sed -i.old -E 's/"moves":[0-9]+/"moves":1/' experiments/study/*.jsonl; rm experiments/study/*.old`)
	report(t, notebook, notebook)
	holds(t, readCells(t, notebook)[1].text(), "[1 1]")
	holds(t, differingCells(t, notebook), "[2 3]")
	holds(t, succeed(t, nil, "report", "--check", "--stored", notebook), "were trusted")

	loader := writeNotebook(t, filepath.Join(dir, "loader.ipynb"), "%%\n_ = nb.Must(experiment.Load(\"experiments/study\"))")
	holds(t, succeed(t, nil, "report", "--check", loader), "The runs in experiments/study were not checked")
}

func TestCheckWritesNothingAndReadsWhatItSaves(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	dir := filepath.Join(top, "notebooks")
	testenv.OK(t, os.Mkdir(dir, 0o700))
	shell(t, top, nil, "echo 1 2 0 3 > board.txt")
	notebook := writeNotebook(t, filepath.Join(dir, "saves.ipynb"), fmt.Sprintf("const top = %q", top), `%%
board := nb.Must(tiles.Load("../board.txt"))
study := experiment.Tiles{Name: "study", Folder: top, Instances: []tiles.Board{board}, Configurations: []tiles.Options{{Heuristic: tiles.Manhattan}}}
results := nb.Must(study.Run(nb.Context()))
for _, folder := range []string{"out/", "../beside/", top + "/far/"} {
	nb.Save(folder+"board.svg", board)
	fmt.Println(results.SaveCSV(folder+"runs.csv"), automata.MustParse("L.L").Save(folder+"room.txt"))
	fmt.Println(nb.Must(automata.Load(folder + "room.txt")))
}
fmt.Println(os.WriteFile("own.txt", []byte("mine"), 0o600), string(nb.Must(os.ReadFile("own.txt"))), len(nb.Must(os.ReadFile("out/board.svg"))))
fmt.Println(nb.Must(os.Getwd()))`, "!echo shell > shell.txt; cat shell.txt")
	report(t, notebook, notebook)
	settings := "JUPYTER_DATA_DIR=" + filepath.Join(os.Getenv(home.Variable), "jupyter", "data")
	holds(t, shell(t, dir, []string{settings, "JUPYTER=" + ownJupyter(t)}, `"$JUPYTER/jupyter" trust saves.ipynb`), "already signed")

	const listing = `find . | sort; find . -type f | sort | xargs cksum`
	for _, change := range []string{
		`for file in */*.{svg,csv,txt} notebooks/out/*; do echo precious > "$file"; done`,
		`rm -r study beside far notebooks/out notebooks/*.txt`,
	} {
		before := shell(t, top, nil, change+"; "+listing)
		holds(t, differingCells(t, notebook), "[]")
		holds(t, differingCells(t, "--stored", notebook), "[]")
		if after := shell(t, top, nil, listing); after != before {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
	}
}
