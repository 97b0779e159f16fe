package permute

import (
	"github.com/puzzlelab/puzzlelab/solvers/permute/internal/model"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Problem returns the position as a problem for package search. Its actions are the puzzle's
// moves, and each costs 1. It is Reversible unless rotations give it several goals, as in TopSpin.
// An informed search that is given no heuristic uses Gaps on a stack, and else Databases(4).
func (p Position) Problem() search.Problem[Position] {
	if len(p.puzzle.must().Goals) > 1 {
		return problem{p}
	}
	return reversibleProblem{problem{p}}
}

type problem struct{ start Position }

func (p problem) Start() Position         { return p.start }
func (p problem) IsGoal(at Position) bool { return at.IsGoal() }

func (p problem) Successors(at Position, add func(string, Position, int)) {
	for _, move := range at.puzzle.must().Moves {
		add(move.Name, Position{at.puzzle, model.After(at.colors, move.Perm)}, 1)
	}
}

// Heuristics gives a search that has none of its own the gaps, or small databases.
func (p problem) Heuristics() (toGoal, toStart search.Heuristic[Position], err error) {
	return Heuristic{}.stages(p.start.puzzle.must())[0].heuristic.ForSearch(), toStart, nil
}

// Drawer has the player draw each state as the puzzle is drawn.
func (p problem) Drawer() (name string, shared any, encode func(Position) string) {
	l := p.start.puzzle.must().layout()
	return drawer, picture{layout: l}, l.encode
}

type reversibleProblem struct{ problem }

func (p reversibleProblem) Goal() Position { return p.start.puzzle.Solved() }

func (p reversibleProblem) Predecessors(at Position, add func(string, Position, int)) {
	moves := at.puzzle.must().Moves
	for _, move := range moves {
		add(moves[move.Inverse].Name, Position{at.puzzle, model.After(at.colors, move.Perm)}, 1)
	}
}
