package automata

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// MaxStates is the most states that a rule may have.
const MaxStates = rules.MaxStates

// NewRule returns a rule of your own, with 2 to 256 states that are numbered from 0. Its function is given a
// cell's state and its neighbours, and returns the cell's next state. The name is for captions and tables.
// State 0 is empty space: it is what lies beyond a wall, and on the plane it must stay 0 among its like.
//
// The function must depend on its arguments alone, with no chance and no counters. It is not called for each cell
// in each round: NewRule tries each answer to the questions that it asks of its Neighbors, and builds a fast
// circuit from the results. A function that asks more than can be tried is called as the run goes, which is slower.
// So a rule does not follow a variable that its function reads: after changing one, call NewRule again.
//
// Bad arguments end the cell or panic, as does a function that is seen to give two results for one case or, in a
// notebook, to draw random numbers. One that returns no state of the rule does so when a run first meets that case.
func NewRule(name string, sees Neighborhood, states int, next func(cell int, around Neighbors) int) Rule {
	return must.Get(newRule(cmp.Or(name, "your rule"), sees, states, next))
}

func newRule(name string, sees Neighborhood, states int, next func(int, Neighbors) int) (Rule, error) {
	const callsToNoticeChance = 30_000
	switch {
	case shapes[sees] == 0 || sees == InSight:
		return Rule{}, fmt.Errorf("a rule of your own sees Around, Beside, Hexagonal or Line, not %q", sees)
	case states < 2 || states > MaxStates:
		return Rule{}, fmt.Errorf("a rule has from 2 to 256 states, not %d", states)
	case next == nil:
		return Rule{}, errors.New("the rule's function is nil")
	}
	rule := namedRule(name, sees, states)
	own := rule.Next.more.own
	own.next = next
	var err error
	if err = checkForChance(next); err == nil {
		own.tree, err = rules.Explore(*rule.definition(), callsToNoticeChance)
	}
	if err != nil {
		return Rule{}, fmt.Errorf("the function of the rule %s must depend on its arguments alone, but %w: for such a rule, write a step function and Watch it", name, err)
	}
	return rule, nil
}

// checkForChance looks at a function's code, where the kernel has described it. Calling the
// function would not show a rare event, such as lightning in one of a million cells.
func checkForChance(next func(int, Neighbors) int) error {
	if !fingerprint.InCell() {
		return nil
	}
	if chance := fingerprint.Of(next).Chance; chance != "" {
		return errors.New(chance)
	}
	return nil
}

// An ownRule is a user's function.
type ownRule struct {
	name string
	sees Neighborhood
	tree *rules.Tree              // all that the function does, unless that is too much
	next func(int, Neighbors) int `snapshot:"-"`
}

// namedRule returns a rule of which the function is not known.
func namedRule(name string, sees Neighborhood, states int) Rule {
	return Rule{sees, Transition{defined: true, more: extension{states: states, own: &ownRule{name: name, sees: sees}}}}
}

// noRule is the name of the rule of a grid with many states that was given none.
const noRule = "no rule"

// function returns nil if the rule is only a name. The tree comes first, so that all engines
// play the same rule even if a variable that the function reads has changed since NewRule.
func (o *ownRule) function() rules.Function {
	switch next := o.next; {
	case o.tree != nil:
		return o.tree.Next
	case next != nil:
		return func(cell int, around rules.Neighbors) int { return next(cell, Neighbors{around}) }
	}
	return nil
}

func (o *ownRule) check(sees Neighborhood) error {
	switch {
	case o.name == noRule && o.function() == nil:
		return errors.New("the grid has many states and no rule of its own: give it one")
	case o.function() == nil:
		return fmt.Errorf("the grid's rule, %s, is a Go function, which was left behind when the grid was saved or kept: give the rule again", o.name)
	case sees != o.sees:
		return fmt.Errorf("the rule %s was made to see %q, and not %q: call NewRule again", o.name, o.sees, sees)
	}
	return nil
}

// Neighbors are the cells around one cell, as the function of a rule sees them. Beyond a wall they are in state 0.
// Count and Sum have few answers, and so make the fastest rules.
type Neighbors struct{ cells rules.Neighbors }

// Count returns how many neighbours are in any of some states.
func (n Neighbors) Count(states ...int) int { return n.cells.Count(states...) }

// Sum returns the sum of the neighbours' states.
func (n Neighbors) Sum() int { return n.cells.Sum() }

// At returns the state of the neighbour so many rows down and columns to the right, each -1, 0 or 1. So At(-1, 0) is
// the cell above, At(0, -1) the one on the left, and At(0, 0) the cell itself. It panics for any that is not a neighbour.
func (n Neighbors) At(row, column int) int { return n.cells.At(row, column) }

// All returns the state of each neighbour, in reading order. The slice lasts until the function returns.
func (n Neighbors) All() []int { return n.cells.All() }

// Apply returns the next state of one cell, given the states of all its neighbours in reading order. It is
// for trying a rule out. The wrong number of neighbours, or a state that the rule lacks, ends the cell or panics.
func (r Rule) Apply(cell int, neighbors ...int) int {
	if err := r.check(); err != nil {
		must.Fail(err)
	}
	d := r.definition()
	places := d.Shape.Places()
	if len(neighbors) != len(places) {
		must.Fail(fmt.Errorf("under the rule %v a cell has %d neighbours, not %d", r, len(places), len(neighbors)))
	}
	var around uint64
	for i, state := range append([]int{cell}, neighbors...) {
		if uint(state) >= uint(d.States) {
			must.Fail(fmt.Errorf("the rule %v has states from 0 to %d, not %d", r, d.States-1, state))
		}
		if i > 0 {
			around |= uint64(state) << (8 * places[i-1])
		}
	}
	return int(d.Apply(uint8(cell), around))
}
