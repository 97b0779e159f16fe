package permute

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/permute/internal/model"
)

// A Position is an arrangement of a puzzle's pieces. It never changes, and can be compared with == and be a map's key.
type Position struct {
	puzzle Puzzle
	colors string // of the stickers
}

// Solved returns the position that a solution leads to.
func (p Puzzle) Solved() Position { return Position{p, string(p.must().Goal)} }

// Parse reads a position. It is a scramble of the solved puzzle, such as "R U2 F'", or else
// the piece in each place, such as "3 1 2". There "3+1" is twisted once, and so is a burnt pancake "-3".
// A cube also reads a facelet string, which has the letter of a face for each sticker.
func (p Puzzle) Parse(text string) (Position, error) {
	ready, err := p.prepared()
	if err != nil {
		return Position{}, err
	}
	colors, err := ready.Parse(withoutComments(text))
	if err != nil {
		return Position{}, err
	}
	return Position{p, colors}, nil
}

// MustParse is Parse for a position that is written in the program. It panics on an error.
func (p Puzzle) MustParse(text string) Position { return must.Get(p.Parse(text)) }

// Arrange returns the position of a puzzle with numbered pieces that has these in its places.
func (p Puzzle) Arrange(pieces ...int) (Position, error) {
	ready, err := p.prepared()
	if err != nil {
		return Position{}, err
	}
	names := make([]string, len(pieces))
	for i, piece := range pieces {
		names[i] = strconv.Itoa(piece)
	}
	colors, err := ready.Arrange(names)
	if err != nil {
		return Position{}, err
	}
	return Position{p, colors}, nil
}

// Random returns a position that can be solved. All are equally likely, and a seed always gives the same one.
func (p Puzzle) Random(seed int) Position { return p.Sample(1, seed)[0] }

// Sample returns so many random positions. A longer sample begins with a shorter one of the same seed.
func (p Puzzle) Sample(count, seed int) []Position {
	ready, random := p.must(), newRandom(seed)
	positions := make([]Position, max(count, 0))
	for i := range positions {
		positions[i] = Position{p, model.After(string(ready.Goal), ready.Chain().Random(random))}
	}
	return positions
}

// Scrambled returns the position after so many random moves, none of which plainly
// cancels another. Its shortest solution is no longer, and for a short scramble seldom shorter.
func (p Puzzle) Scrambled(moves, seed int) Position {
	return must.Get(p.Solved().Move(strings.Join(p.must().randomMoves(moves, seed), " ")))
}

func (p *prepared) randomMoves(moves, seed int) (names []string) {
	machine, random := p.machine(), newRandom(seed)
	state := machine[0]
	for range moves {
		if len(state.Moves) == 0 { // a tiny puzzle has run out of new sequences
			state = machine[0]
		}
		choice := random.IntN(len(state.Moves))
		names, state = append(names, p.Moves[state.Moves[choice]].Name), machine[state.Next[choice]]
	}
	return names
}

func newRandom(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// Puzzle returns the puzzle that this is a position of.
func (p Position) Puzzle() Puzzle { return p.puzzle }

// Move returns the position after some moves, such as "R U R'".
func (p Position) Move(moves string) (Position, error) {
	ready, err := p.puzzle.prepared()
	if err != nil {
		return Position{}, err
	}
	colors, err := ready.Move(p.colors, withoutComments(moves))
	if err != nil {
		return Position{}, err
	}
	return Position{p.puzzle, colors}, nil
}

// IsGoal reports whether no move is needed.
func (p Position) IsGoal() bool { return p.puzzle.must().IsSolved(p.colors) }

// Solvable reports whether some moves solve the position. It makes no search: it asks the group that the moves generate.
func (p Position) Solvable() bool { return p.puzzle.must().WhyUnsolvable(p.colors) == "" }

// Pieces returns the piece in each place, set after set. In each set they are numbered from 1, in
// the order in which they come when it is solved, and identical pieces have one number.
func (p Position) Pieces() []int {
	return p.list(func(label, _ int) int { return label + 1 })
}

// Twists returns how often the piece in each place is twisted, in the order of Pieces.
func (p Position) Twists() []int {
	return p.list(func(_, twist int) int { return twist })
}

func (p Position) list(of func(label, twist int) int) []int {
	sets, numbers := p.puzzle.must().Sets, make([]int, 0, len(p.colors))
	for i := range sets {
		for place := range sets[i].Places {
			numbers = append(numbers, of(sets[i].PieceAt(p.colors, place)))
		}
	}
	return numbers
}

// String returns the piece in each place, as Parse reads it.
func (p Position) String() string {
	ready, err := p.puzzle.prepared()
	if err != nil {
		return "no position"
	}
	return ready.Format(p.colors)
}
