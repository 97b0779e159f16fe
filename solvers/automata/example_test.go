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

func ExampleNewRule() {
	// Fire (2) spreads to the trees (1) beside it, and leaves ash (3).
	fire := automata.NewRule("fire", automata.Beside, 4, func(cell int, around automata.Neighbors) int {
		if cell == 2 || cell == 1 && around.Count(2) > 0 {
			return cell + 1
		}
		return cell
	})
	forest := automata.MustParse(`
		2111.1
		1.11.1`)
	fmt.Println(forest.Advance(fire, 3))
	// Output:
	// 3332.1
	// 3.21.1
}

func ExampleFromRows() {
	wire, _ := automata.FromRows([][]int{{2, 1, 3, 3, 0}})
	later := wire.Step(automata.Wireworld)
	fmt.Println(later.Rows(), later.Counts(), later.Alive())
	// Output: [[3 2 1 3 0]] [1 1 1 2] 4
}

func ExampleParseRule() {
	for _, text := range []string{"B2/S/C3", "b2cekin/s12", "rule 110", "Evoloop"} {
		if rule, err := automata.ParseRule(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(rule, "has", rule.States(), "states")
		}
	}
	// Output:
	// Brian's Brain has 3 states
	// B2-a/S12 has 2 states
	// W110 has 2 states
	// the rule "Evoloop" is not supported: it is a self-replicating loop, which Golly plays from a rule table
}

func ExampleGrid_SpaceTime() {
	fmt.Println(automata.MustParse("O").SpaceTime(automata.MustParseRule("W90"), 3))
	// Output:
	// ...O...
	// ..O.O..
	// .O...O.
	// O.O.O.O
}
