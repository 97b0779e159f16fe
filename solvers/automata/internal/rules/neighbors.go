// Package rules turns a rule that is written as a function into a circuit.
//
// A function of a cell and eight neighbours with 16 states has 16^9 cases, far too many to try. But it learns
// of the neighbours only by asking, and most rules ask little: "how many are in state 1?" has nine answers.
// So the function is called with made-up neighbours, which give each answer in turn (explore.go). That yields a
// Tree of its questions, which is plain data. Each question then becomes some gates, and the tree a choice among
// the results (compile.go).
package rules

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

// MaxStates is the most states that a cell may have.
const MaxStates = 256

// A Set holds numbers from 0 to 255.
type Set [4]uint64

// Add adds a number, unless it is out of range.
func (s *Set) Add(n int) {
	if uint(n) < MaxStates {
		s[n>>6] |= 1 << (n & 63)
	}
}

// Has reports whether the set holds a number from 0 to 255.
func (s Set) Has(n int) bool { return s[n>>6]>>(n&63)&1 != 0 }

// members returns the numbers in order.
func (s Set) members() (members []int) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			members = append(members, 64*i+bits.TrailingZeros64(word))
		}
	}
	return members
}

func (s Set) meets(other Set) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

// A Shape is some of the eight places around a cell. Bit i stands for engine.Around[i].
type Shape uint8

// The shapes of neighbourhoods.
const (
	Moore      Shape = 0b111_11_111
	VonNeumann Shape = 0b010_11_010
	Hexagon    Shape = 0b110_11_011 // without the north-east and the south-west
	Row        Shape = 0b000_11_000
)

// Size returns the number of places.
func (s Shape) Size() int { return bits.OnesCount8(uint8(s)) }

// Places returns the numbers of the places, in reading order.
func (s Shape) Places() []int { return Set{uint64(s)}.members() }

// Offsets returns where the places lie from the cell.
func (s Shape) Offsets() (offsets []image.Point) {
	for _, place := range s.Places() {
		offsets = append(offsets, engine.Around[place])
	}
	return offsets
}

// Neighbors are what a function may ask about.
type Neighbors struct {
	States uint64 // a byte for each place, which is 0 outside the shape
	Centre
	Room *[8]int // for All; without it, that allocates

	explorer *explorer // if it is set, it makes up the answers
}

// A Centre is the cell that has the neighbours. It is a type of its own because Go keeps a struct in registers only up to four fields.
type Centre struct {
	Cell  uint8
	Shape Shape
}

// A Function returns a cell's next state.
type Function func(cell int, around Neighbors) int

// Which returns the places of the neighbours that are in any of some states.
func (n Neighbors) Which(states ...int) Shape {
	if n.explorer != nil {
		return Shape(n.explorer.answer(n.explorer.about(which, states)))
	}
	const ones, low7, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0102040810204080
	var found uint64 // the top bit of each byte that matches
	for _, state := range states {
		if uint(state) < MaxStates {
			differs := n.States ^ uint64(state)*ones
			found |= ^(differs&low7 + low7 | differs | low7)
		}
	}
	return Shape(found>>7*gather>>56) & n.Shape
}

// Count returns how many neighbours are in any of some states.
func (n Neighbors) Count(states ...int) int {
	if n.explorer != nil {
		return n.explorer.answer(n.explorer.about(count, states))
	}
	return n.Which(states...).Size()
}

// Sum returns the sum of the neighbours' states.
func (n Neighbors) Sum() int {
	if n.explorer != nil {
		return n.explorer.answer(question{kind: sum})
	}
	const evenBytes, eachPair = 0x00ff00ff00ff00ff, 0x0001000100010001
	return int((n.States&evenBytes + n.States>>8&evenBytes) * eachPair >> 48)
}

// In returns the state of the neighbour in a place.
func (n Neighbors) In(place int) int {
	if n.explorer != nil {
		return n.explorer.answer(question{kind: stateIn, place: place})
	}
	return int(uint8(n.States >> (8 * place & 63)))
}

// All returns the state of each neighbour, in reading order.
func (n Neighbors) All() []int {
	all, size := n.Room, 0
	if all == nil {
		all = new([8]int)
	}
	for places := uint8(n.Shape); places != 0; places &= places - 1 {
		place := bits.TrailingZeros8(places)
		if all[size&7] = int(uint8(n.States >> (8 * place))); n.explorer != nil {
			all[size&7] = n.In(place)
		}
		size++
	}
	return all[:size:size]
}

// At returns the state of the cell at an offset. It panics unless that is a neighbour, or the cell itself.
func (n Neighbors) At(row, column int) int {
	const middle = 4
	place := 3*row + column + middle
	if row == 0 && column == 0 {
		return int(n.Cell)
	}
	if place > middle {
		place--
	}
	if uint(row+1) > 2 || uint(column+1) > 2 || n.Shape>>place&1 == 0 {
		panic(fmt.Errorf("the rule asks for At(%d, %d), which is not one of its %d neighbours", row, column, n.Shape.Size()))
	}
	return n.In(place)
}
