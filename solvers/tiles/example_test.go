package tiles_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func ExampleSolve() {
	board := tiles.MustParse(`
		4 1 3
		7 2 6
		5 8 _`)
	result, err := tiles.Solve(context.Background(), board, tiles.Options{Heuristic: tiles.Manhattan})
	fmt.Println(result.Length(), result.Moves, result.Optimal, err)
	// Output: 8 LLUURDDR true <nil>
}

func ExampleSolve_unsolvable() {
	result, err := tiles.Solve(context.Background(), tiles.MustParse("1348_2765"), tiles.Options{})
	fmt.Println(result.Status, err)
	result, err = tiles.Solve(context.Background(), result.Board, tiles.Options{Goal: tiles.Snail})
	fmt.Println(result.Length(), err)
	// Output:
	// unsolvable <nil>
	// 4 <nil>
}
