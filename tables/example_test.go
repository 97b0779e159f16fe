package tables_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/tables"
)

func ExampleLoadWalking() {
	rows, err := tables.LoadWalking(tables.Axis{Lines: 4, Length: 4, BlankLine: 3})
	if err != nil {
		panic(err)
	}
	swapped := tables.Matrix{{3, 1, 0, 0}, {1, 3, 0, 0}, {0, 0, 4, 0}, {0, 0, 0, 3}} // the top two rows have traded a tile
	fmt.Println(len(rows.Distance), "states;", rows.Distance[rows.State(swapped)], "vertical moves")
	// Output: 24964 states; 6 vertical moves
}
