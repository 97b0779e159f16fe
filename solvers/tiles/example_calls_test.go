package tiles_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func ExampleParse() {
	board, err := tiles.Parse("1 2 3 / 4 _ 6 / 7 5 8")
	fmt.Println(board.Solvable(), board.LegalMoves(), err)
	// Output: true ULRD <nil>
}

func ExampleLoad() {
	board, err := tiles.Load("board.txt")
	fmt.Println(board, err)
}

// A move is named after the way that the blank goes.
func ExampleBoard_Move() {
	board, _ := tiles.MustParse("1 2 3 / 4 _ 6 / 7 5 8").Move("DR")
	fmt.Println(board.Line(), board.IsGoal())
	// Output: 1 2 3 / 4 5 6 / 7 8 _ true
}

func ExampleKorf() {
	fmt.Println(tiles.Korf(1))
	// Output:
	// 14 13 15  7
	// 11 12  9  5
	//  6  _  2  1
	//  4  8 10  3
}

func ExampleNewPuzzle() {
	puzzle, _ := tiles.NewPuzzle(4, 2, tiles.BlankLast)
	fmt.Println(puzzle.Solved())
	// Output:
	// 1 2 3 4
	// 5 6 7 _
}

// A seed always gives the same board, and it is solvable.
func ExamplePuzzle_Random() {
	board := tiles.Eight.Random(1)
	fmt.Println(board == tiles.Eight.Random(1), board.Solvable())
	// Output: true true
}

func ExampleSolveAll() {
	results, _ := tiles.SolveAll(context.Background(), tiles.Eight.Sample(3, 1), tiles.Options{Heuristic: tiles.Manhattan})
	for _, result := range results {
		fmt.Println(result.Length(), result.Optimal)
	}
	// Output:
	// 23 true
	// 23 true
	// 25 true
}

// It finds a short solution of a board that is too large for a shortest one.
func ExampleSolveFast() {
	puzzle, _ := tiles.NewPuzzle(6, 6, tiles.BlankLast)
	result, _ := tiles.SolveFast(context.Background(), puzzle.Random(1), tiles.Options{})
	fmt.Println(result.Length(), result.Optimal)
}

// A search that stopped at a limit goes on from there.
func ExampleResult_Finish() {
	options := tiles.Options{Heuristic: tiles.Manhattan, Limits: search.Limits{Iterations: 1}}
	begun, _ := tiles.Solve(context.Background(), tiles.Eight.Random(1), options)
	done, _ := begun.Finish(context.Background())
	fmt.Println(begun.Status, done.Status, done.Length())
	// Output: limit solved 23
}

// In a notebook, show the run to replay the search.
func ExampleWatch() {
	options := tiles.Options{Algorithm: search.AStar, Heuristic: tiles.Manhattan}
	run, _ := tiles.Watch(context.Background(), tiles.MustParse("1 2 3 / 4 _ 6 / 7 5 8"), options)
	fmt.Println(run.Cost, run.Expanded)
	// Output: 2 2
}

func ExampleCompare() {
	comparison, _ := tiles.Compare(context.Background(), tiles.Eight.Sample(5, 1),
		tiles.Options{Heuristic: tiles.Manhattan},
		tiles.Options{Heuristic: tiles.LinearConflict})
	fmt.Println(comparison)
}

func ExampleCustom() {
	offGoal := tiles.Custom("Not there yet", func(b tiles.Board) int {
		if b.IsGoal() {
			return 0
		}
		return 1
	})
	result, _ := tiles.Solve(context.Background(), tiles.MustParse("4 1 3 / 7 2 6 / 5 8 _"), tiles.Options{Heuristic: offGoal})
	fmt.Println(result.Length())
	// Output: 8
}

// Twice the Manhattan distance overestimates.
func ExampleCheck() {
	small, _ := tiles.NewPuzzle(3, 2, tiles.BlankLast)
	twice := tiles.Refine("Twice", tiles.Manhattan, func(_ tiles.Board, h int) int { return 2 * h })
	for _, h := range []tiles.Heuristic{tiles.Manhattan, twice} {
		verdict, _ := tiles.Check(context.Background(), h, small, tiles.CheckOptions{})
		fmt.Println(h, verdict.Sound())
	}
	// Output:
	// Manhattan true
	// Twice false
}

func ExampleHeuristic_Estimate() {
	for _, h := range []tiles.Heuristic{tiles.Manhattan, tiles.LinearConflict, tiles.WalkingDistance} {
		estimate, _ := h.Estimate(context.Background(), tiles.Korf(1))
		fmt.Println(h, estimate)
	}
	// Output:
	// Manhattan 41
	// Linear conflict 43
	// Walking Distance 47
}

// Two databases of four tiles each, which are built when they are first used.
func ExampleDatabase() {
	result, _ := tiles.Solve(context.Background(), tiles.Eight.Random(1), tiles.Options{Heuristic: tiles.Database(4, 4)})
	fmt.Println(result.Length(), result.Optimal)
	// Output: 23 true
}

func ExamplePredict() {
	prediction, _ := tiles.Predict(context.Background(), tiles.Manhattan, tiles.Eight)
	fmt.Printf("%.0f nodes in an iteration with the bound 20\n", prediction.Expanded(20))
	// Output: 393 nodes in an iteration with the bound 20
}
