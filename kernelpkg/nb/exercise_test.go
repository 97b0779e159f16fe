package nb_test

import (
	"fmt"
	"slices"

	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func ExampleExercise() {
	nb.Exercise(6*7 == 42, "Multiply.")
	nb.Exercise(6+7 == 42, "Multiply.")
	// Output:
	// Correct
	// Not yet
	// Multiply.
}

func ExampleSame() {
	reference := func(stack []int) []int {
		slices.Reverse(stack)
		return stack
	}
	swapEnds := func(stack []int) []int {
		last := len(stack) - 1
		stack[0], stack[last] = stack[last], stack[0]
		return stack
	}
	stacks := [][]int{{5, 4, 3, 2, 1}, {1, 2, 3, 4}, {1, 2, 3}, {1}}
	nb.Exercise(nb.Same(stacks, swapEnds, reference), "Every pancake moves.")
	nb.Exercise(nb.Same(stacks[2:], swapEnds, reference), "Every pancake moves.")
	// Output:
	// Not yet
	//   Smallest failing input: [1 2 3 4]
	//   Got: [4 2 3 1]
	//   Want: [4 3 2 1]
	// Every pancake moves.
	// Correct
	// Checked on 2 inputs.
}

func ExampleForAll() {
	estimate := func(tiles.Board) int { return 2 }
	boards := []tiles.Board{tiles.MustParse("1 2 3 / 4 5 6 / 7 _ 8"), tiles.MustParse("8 6 7 / 2 5 4 / 3 _ 1")}
	nb.Exercise(nb.ForAll(boards, func(board tiles.Board) error {
		if best := nb.Must(tiles.Solve(nb.Context(), board, tiles.Options{})).Length(); estimate(board) > best {
			return fmt.Errorf("it estimates %d moves, and the best is %d", estimate(board), best)
		}
		return nil
	}), "Never estimate too many.")
	// Output:
	// Not yet
	//   Smallest failing input:
	//     1 2 3
	//     4 5 6
	//     7 _ 8
	//   Fault: it estimates 2 moves, and the best is 1
	// Never estimate too many.
}

func ExampleSeed() {
	fmt.Println(nb.Seed("Ada Byron") == nb.Seed("ada-byron"), nb.Seed("Ada Byron") == nb.Seed("Alan"))
	// Output: true false
}
