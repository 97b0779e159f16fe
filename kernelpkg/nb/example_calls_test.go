package nb_test

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/kernelpkg/nb"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func ExampleMust() {
	board := nb.Must(tiles.Parse("1 2 3 / 4 _ 5")) // an error would end the cell, with its message
	fmt.Println(board.Width(), board.Height())
	// Output: 3 2
}

// The stop button ends this context, and the solver then returns what it has proven so far.
func ExampleContext() {
	result := nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Random(1), tiles.Options{}))
	fmt.Println(result.Status)
	// Output: solved
}

// After "puzzlelab report -p boards=50", it would be 50.
func ExampleParam() {
	boards := nb.Param("boards", 20)
	fmt.Println(boards)
	// Output: 20
}

// The value is computed again only when the version changes.
func ExampleKeepVersion() {
	primes := nb.KeepVersion("1", func() []int { return []int{2, 3, 5, 7} })
	fmt.Println(primes())
	// Output: [2 3 5 7]
}

func ExampleNewProgress() {
	bar := nb.NewProgress(nb.Context(), "Adding")
	defer bar.Close()
	sum := 0
	for i := range 100 {
		sum += i
		bar.Set(float64(i+1)/100, fmt.Sprint("the sum is ", sum))
	}
	fmt.Println(sum)
	// Output: 4950
}

func ExampleMarkdown() {
	nb.Show(nb.Markdown("A* expands every node with $f(n) < C^*$."))
	// Output: A* expands every node with $f(n) < C^*$.
}

func ExampleTime() {
	board := tiles.Korf(1)
	nb.Time(map[string]func(){
		"Solvable":   func() { board.Solvable() },
		"LegalMoves": func() { board.LegalMoves() },
	})
}

func ExampleProfile() {
	nb.Profile(func() {
		nb.Must(tiles.Solve(nb.Context(), tiles.Korf(12), tiles.Options{Heuristic: tiles.Manhattan}))
	})
}
