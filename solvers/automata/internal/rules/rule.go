package rules

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/internal/must"
)

// A Rule is a function, with what it is a function of.
type Rule struct {
	Name   string
	States int
	Shape  Shape
	Next   Function
	Tree   *Tree // of Next, if it has one

	// Downward makes a rule for a Row draw each round below the last: an empty cell takes
	// the next state of the cell above it, and any other stays as it is.
	Downward bool
}

// Bits returns how many bits a state needs.
func (r *Rule) Bits() int { return bits.Len(uint(r.States - 1)) }

// Seen returns the bytes of a cell's eight neighbours that its next state depends on.
func (r *Rule) Seen() (mask uint64) {
	if r.Downward {
		return 0xffffff
	}
	for _, place := range r.Shape.Places() {
		mask |= 0xff << (8 * place)
	}
	return mask
}

// Apply returns the next state of a cell, given a byte for each neighbour that is Seen. It fails if the function returns no state.
func (r *Rule) Apply(cell uint8, around uint64) uint8 { return r.ApplyIn(nil, cell, around) }

// ApplyIn is Apply with room for the neighbours' list.
func (r *Rule) ApplyIn(room *[8]int, cell uint8, around uint64) uint8 {
	if r.Downward {
		if cell != 0 {
			return cell
		}
		const west, east = 3, 4
		cell, around = uint8(around>>8), around&0xff<<(8*west)|around>>16<<(8*east)
	}
	return r.checked(Neighbors{States: around, Centre: Centre{cell, r.Shape}, Room: room})
}

func (r *Rule) checked(n Neighbors) uint8 {
	next := r.Next(int(n.Cell), n)
	if uint(next) >= uint(r.States) {
		r.refuse(next, n)
	}
	return uint8(next)
}

func (r *Rule) refuse(next int, n Neighbors) {
	must.Fail(fmt.Errorf("the rule %s has states from 0 to %d, but its function returns %d for a cell in state %d with the neighbours %v",
		r.Name, r.States-1, next, n.Cell, n.All()))
}

// centre returns where the cell lies that the function is given, from the cell that takes its result.
func (r *Rule) centre() image.Point {
	if r.Downward {
		return image.Pt(0, -1)
	}
	return image.Point{}
}

// Wireworld is Brian Silverman's rule for circuits.
func Wireworld(cell int, around Neighbors) int {
	const empty, head, tail, wire = 0, 1, 2, 3
	switch cell {
	case empty:
		return empty
	case head:
		return tail
	case wire:
		if heads := around.Count(head); heads == 1 || heads == 2 {
			return head
		}
	}
	return wire
}

// LifeHistory is Life in which a cell remembers that it has lived. The odd states are alive.
func LifeHistory(cell int, around Neighbors) int {
	const on, wasOn, markedOn, markedOff, startedOn, boundary = 1, 2, 3, 4, 5, 6
	if cell == boundary {
		return boundary
	}
	live, isOn := around.Count(on, markedOn, startedOn), cell%2 == 1
	switch {
	case isOn && (live == 2 || live == 3) && around.Count(boundary) == 0:
		return cell
	case cell == on:
		return wasOn
	case isOn:
		return markedOff
	case live != 3:
		return cell
	case cell == markedOff:
		return markedOn
	}
	return on
}

// Generations returns the function under which a cell in state 0 or 1 is next in state 1 if it lives.
// One in state 1 that does not goes through each of the higher states, and then back to 0.
func Generations(states int, lives func(cell int, around Neighbors) bool) Function {
	return func(cell int, around Neighbors) int {
		switch {
		case cell <= 1 && lives(cell, around):
			return 1
		case cell == 0:
			return 0
		}
		return (cell + 1) % states
	}
}
