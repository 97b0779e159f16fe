package tiles

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Solvable reports whether the goal can be reached. Half of all boards can.
//
// Every move swaps the blank with a tile and takes it one step. So the swaps that
// turn the board into the goal, and the blank's steps home, must both be even or both odd.
func (b Board) Solvable() bool {
	swaps, steps := b.parity()
	return b.check() == nil && swaps%2 == steps%2
}

func (b Board) parity() (swaps, steps int) {
	if b.check() != nil {
		return 0, 0
	}
	goal := b.puzzle.forKernel()
	steps = goal.Distance(b.blank(), goal.Home(0))
	for cell := range b.used() {
		for home := goal.Home(b.cells[cell]); home != cell; home = goal.Home(b.cells[cell]) {
			b.cells[cell], b.cells[home] = b.cells[home], b.cells[cell]
			swaps++
		}
	}
	return swaps, steps
}

func (b Board) whyUnsolvable() string {
	swaps, steps := b.parity()
	parity := [2]string{"even", "odd"}
	reason := fmt.Sprintf("The parity is wrong. The goal is %s away (%s), and the blank is %s from home (%s). "+
		"A move is one swap and one step, so the two can never both reach zero.",
		words.Count(swaps, "swap"), parity[swaps%2], words.Count(steps, "step"), parity[steps%2])
	var reachable []string
	for _, goal := range standardGoals {
		if puzzle, _ := b.puzzle.withGoal(goal); (Board{puzzle, b.cells}).Solvable() {
			reachable = append(reachable, goal.describe())
		}
	}
	switch len(reachable) {
	case 0:
		return reason
	case 1:
		return reason + " The board can reach the " + reachable[0] + " goal."
	default:
		return reason + " The board can reach the " + words.List(reachable) + " goals."
	}
}
