package plot_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/kernelpkg/plot"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func ExampleNodeCounts() {
	board := tiles.MustParse("23415x768")
	plain := nb.Must(tiles.Solve(nb.Context(), board, tiles.Options{Heuristic: tiles.Manhattan}))
	conflict := nb.Must(tiles.Solve(nb.Context(), board, tiles.Options{Heuristic: tiles.LinearConflict}))
	chart := plot.NodeCounts(plain, conflict)
	chart.Title.Title = "Two heuristics"
	nb.Show(chart) // outside a notebook, as text
	for _, series := range chart.MultiSeries {
		fmt.Println(series.Name, series.ItemStyle.Color)
	}
	// Output:
	// Chart: Two heuristics
	// Manhattan #0072B2
	// Linear conflict #009E73
}
