package nb_test

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// In a notebook this table is sortable. In a program it is text.
func ExampleShow() {
	type row struct {
		Heuristic string
		Estimate  int
	}
	board := tiles.MustParse("8 6 7 / 2 5 4 / 3 _ 1")
	var rows []row
	for _, h := range []tiles.Heuristic{tiles.Misplaced, tiles.Manhattan} {
		rows = append(rows, row{h.String(), nb.Must(h.Estimate(nb.Context(), board))})
	}
	nb.Show(rows)
	// Output:
	// Heuristic        Estimate
	// Misplaced tiles  7
	// Manhattan        21
}

var answer = nb.Keep(func() int {
	fmt.Println("computing")
	return 6 * 7
})

func ExampleKeep() {
	fmt.Println(answer(), answer())
	// Output:
	// computing
	// 42 42
}

func ExampleSave() {
	type row struct {
		Heuristic string
		Nodes     int
	}
	path := filepath.Join(nb.Must(os.MkdirTemp("", "paper")), "nodes.md")
	defer os.RemoveAll(filepath.Dir(path))

	nb.Save(path, []row{{"A* alone", 546344}, {"Mine", 980}})
	fmt.Print(string(nb.Must(os.ReadFile(path))))
	// Output:
	// | Heuristic |   Nodes |
	// | :-- | --: |
	// | A\* alone | 546,344 |
	// | Mine      |     980 |
}
