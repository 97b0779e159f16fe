package view_test

import (
	"fmt"
	"time"

	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/kernelpkg/view"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// Click a tile beside the blank to slide it.
func ExamplePlay() {
	nb.Show(view.Play(tiles.Eight.Random(1)))
}

// The player shows the tables of rows and columns after each move.
func ExampleWalking() {
	nb.Show(view.Walking(tiles.Fifteen.Solved(), ""))
}

// Point at a seat to see whom its sitter notices under each rule.
func ExampleNeighbors() {
	room := nb.Must(automata.Room(8, 6, 0.3, 1))
	nb.Show(view.Neighbors(room, automata.Adjacent, automata.Sight))
}

// "puzzlelab report --check" skips what is marked as a time.
func ExampleTimed() {
	started := time.Now()
	nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Random(1), tiles.Options{}))
	nb.Show(view.Timed(fmt.Sprint("It took ", time.Since(started))))
}

func ExampleTimes() {
	result := nb.Must(tiles.Solve(nb.Context(), tiles.Korf(12), tiles.Options{Heuristic: tiles.Manhattan}))
	nb.Show(view.Times(result))
}
