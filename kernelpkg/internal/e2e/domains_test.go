package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// hanoiDeclarations returns the declarations of notebook 9.
func hanoiDeclarations(t *testing.T) (declarations string) {
	for _, c := range readCells(t, filepath.Join(testenv.Root(), "notebooks", "09-hanoi-databases.ipynb")) {
		if before, _, _ := strings.Cut(string(c.Source), "%%\n"); c.Type == "code" {
			declarations += before + "\n"
		}
	}
	return declarations
}

func TestADatabaseIsReusedUntilItsAbstractionIsEdited(t *testing.T) {
	t.Parallel()
	declarations := hanoiDeclarations(t)
	const abstraction = `var own = search.Abstract("own", tower(5), func(s Pegs) Pegs { clear(s[DISCS:]); return s })` + "\n"
	const describe = "%%\nt := nb.Must(own.Tables(nb.Context())).Groups[0]\nfmt.Println(t.File, t.Entries(), \"entries\")\n"
	const reuse = "fmt.Println(nb.Must(study.Results(nb.Context()))[0].Status, kept().Cost)\nnb.Must(study.Run(nb.Context()))"
	cells := runSteps(t,
		says(declarations+strings.Replace(abstraction, "DISCS", "4", 1)+describe, "256 entries"),
		says(`var kept = nb.Keep(func() search.Result[Pegs] {
	fmt.Println("computing")
	return nb.Must(search.Solve(nb.Context(), tower(5), search.Options[Pegs]{Heuristic: lookUp(own)}))
})
var study = experiment.Search[Hanoi]{Name: "hanoi", Instances: []Hanoi{tower(5)}, Configurations: experiment.Searches[Hanoi](search.Options[Pegs]{Heuristic: lookUp(own)})}
`+describe+reuse, "computing", "pending 13"),
		says(describe+reuse, "!computing", "solved 13"),
		says(strings.Replace(abstraction, "DISCS", "3", 1)+describe+reuse, "64 entries", "computing", "pending 13"),
		says("func (h Hanoi) IsGoal(s Pegs) bool { return discsAway(s) == 0 }\n"+describe+reuse, "computing", "pending 13"))

	var files []string
	for _, c := range cells {
		files = append(files, regexp.MustCompile(`abstraction-\w+`).FindString(c.text()))
	}
	if files[0] == "" || files[1] != files[0] || files[2] != files[0] || files[3] == files[0] || files[4] == files[3] {
		t.Errorf("the cells used the tables %q", files)
	}
}
