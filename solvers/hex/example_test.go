package hex_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

func Example() {
	game := hex.MustParse(`
		. . . . .
		 . . . . .
		. . . . .
		 # . . # #

		@ #`).Start(0)
	ranking, _ := game.Rank(hex.DefaultWeights())
	fmt.Println(ranking.Best())

	shortest, _ := ranking.Best().Path(context.Background(), nil)
	spelt, _ := ranking.Best().Spell()
	fmt.Println(shortest.Lock().Score().Total(), spelt.Lock().Score().Total())
	// Output:
	// . . . . .
	//  . . . . .
	// . . . . .
	//  # @ o # #
	// 102 720
}

// A phrase cannot simply be repeated: the way back east is a position already held.
func ExampleGame_Type() {
	game := hex.MustParse(". . . .\n . . . .\n\n@").Start(0)
	_, err := game.Type("Ei!Ei!")
	fmt.Println(err)
	// Output:
	// 'E' (east) at index 3 takes the unit to a position that it has already held:
	// . . . .
	//  @ . . .
}

func ExampleGame_ByHand() {
	game := hex.MustParse("....\n....\n#.##\n\n@\nlength 3").Start(0)
	_ = game.ByHand() // in a cell, give this to nb.Show, and play

	var typed = "ei!lp" // the line that is then below the board
	played, _ := game.Type(typed)
	fmt.Println(played.Locked(), played.Score().Total())
	// Output: 1 407
}
