package automata_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/automata"
)

func Example() {
	room := automata.MustParse(`
		.LL.
		LLLL
		LLLL
		.LL.`)
	for _, rule := range []automata.Rule{automata.Adjacent, automata.Sight} {
		run, _ := automata.Run(context.Background(), room, automata.Options{Rule: rule})
		fmt.Println(rule, run.Status, run.Alive, run.Rounds, run.Period)
	}
	// Output:
	// Adjacent repeating 12 1 2
	// Sight settled 8 2 1
}

func ExampleCustom() {
	seeds := automata.Rule{Sees: automata.Around, Next: automata.Custom(func(alive bool, count int) bool { return !alive && count == 2 })}
	text, _ := automata.MustParse("OO").Step(seeds).RLE()
	fmt.Print(text)
	// Output:
	// #CXRLE Pos=0,-1
	// x = 2, y = 3, rule = B2/S
	// 2o2$2o!
}
