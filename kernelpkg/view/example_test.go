package view_test

import (
	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/kernelpkg/view"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// A notebook draws the boards side by side. A program prints one after the other.
func ExampleRow() {
	board := tiles.MustParse("1 2 3 / 4 _ 5")
	nb.Show(view.Row(board, nb.Must(board.Move("R"))))
	// Output:
	// 1 2 3
	// 4 _ 5
	//
	// 1 2 3
	// 4 5 _
}
