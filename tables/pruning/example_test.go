package pruning_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/tables/pruning"
)

func ExampleNoUndo() {
	machine := pruning.NoUndo(struct{ Width, Height int }{3, 3})
	first := machine.First(4) // the blank is in the middle
	fmt.Println(len(first), "first moves, and", len(machine.After(first[0])), "after one of them")
	// Output: 4 first moves, and 2 after one of them
}
