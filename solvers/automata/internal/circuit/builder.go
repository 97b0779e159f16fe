// Package circuit works out a rule for 4,096 cells at once, with logic gates.
//
// A wire carries one bit for each cell of a tile of 64x64: the lowest bit of the state of its
// northern neighbour, say, or the twos of a count. A gate joins three wires into a new one, which takes
// eight vector instructions. So a rule of 100 gates costs a fifth of an instruction for each cell.
package circuit

import (
	"image"
)

// A Wire is the output of a gate.
type Wire int32

// The two wires that are the same for every cell.
const (
	Zero Wire = iota
	One
)

// The kinds of gate. The first three read the cells, and the others read three wires.
const (
	fromColumn = iota // the cell's own column
	fromWest
	fromEast
	choose // the second where the first is 1, and the third elsewhere
	parity
	majority
)

// A gate that reads the cells has a plane and a row in place of its first two wires.
type gate struct {
	kind int32
	in   [3]Wire
}

func (g gate) wires() []Wire {
	if g.kind < choose {
		return nil
	}
	return g.in[:]
}

// A Builder makes a circuit. It never makes the same gate twice.
type Builder struct {
	gates []gate // by their wires
	wires map[gate]Wire
}

// NewBuilder returns a builder with no gates.
func NewBuilder() *Builder { return &Builder{gates: make([]gate, One+1), wires: map[gate]Wire{}} }

// Gates returns how many gates there are so far.
func (b *Builder) Gates() int { return len(b.wires) }

func (b *Builder) add(kind int32, in ...Wire) Wire {
	g := gate{kind, [3]Wire(in)}
	wire, isMade := b.wires[g]
	if !isMade {
		wire = Wire(len(b.gates))
		b.gates, b.wires[g] = append(b.gates, g), wire
	}
	return wire
}

// State returns the bits of the state of the cell at an offset of at most one row and column, from the lowest.
func (b *Builder) State(offset image.Point, bits int) (state []Wire) {
	kind := [...]int32{fromWest, fromColumn, fromEast}[offset.X+1]
	for plane := range bits {
		state = append(state, b.add(kind, Wire(plane), Wire(offset.Y), Zero))
	}
	return state
}

// Choose returns yes where the condition is 1, and no elsewhere.
func (b *Builder) Choose(condition, yes, no Wire) Wire {
	switch {
	case yes == no || condition == One:
		return yes
	case condition == Zero:
		return no
	case yes == One && no == Zero:
		return condition
	}
	return b.add(choose, condition, yes, no)
}

// Select returns the option that a number picks for each cell. The number is never beyond the options.
func (b *Builder) Select(number, options []Wire) Wire {
	if len(options) == 1 || len(number) == 0 {
		return options[0]
	}
	top := len(number) - 1
	half := min(1<<top, len(options))
	low := b.Select(number[:top], options[:half])
	if half == len(options) {
		return low
	}
	return b.Choose(number[top], b.Select(number[:top], options[half:]), low)
}

// Equal returns 1 where two numbers of the same length are equal.
func (b *Builder) Equal(x, y []Wire) Wire {
	equal := One
	for i := range x {
		switch y[i] {
		case One:
			equal = b.Choose(x[i], equal, Zero)
		case Zero:
			equal = b.Choose(x[i], Zero, equal)
		default:
			equal = b.Choose(b.add(parity, x[i], y[i], Zero), Zero, equal)
		}
	}
	return equal
}

// Sum adds numbers of the same length. In each column, an adder turns three bits into one and a carry, until one is left.
func (b *Builder) Sum(numbers [][]Wire) (sum []Wire) {
	var carries []Wire
	for place := 0; place < len(numbers[0]) || len(carries) > 0; place++ {
		column := carries
		for _, number := range numbers {
			if place < len(number) {
				column = append(column, number[place])
			}
		}
		for carries = nil; len(column) > 1; {
			if len(column) == 2 {
				column = append(column, Zero)
			}
			carries = append(carries, b.add(majority, column[:3]...))
			column = append(column[3:], b.add(parity, column[:3]...))
		}
		sum = append(sum, column[0])
	}
	return sum
}

// A Circuit is a list of steps, each of which writes a register.
type Circuit struct {
	steps     []step
	outputs   []int32 // their registers
	registers int32
}

// A step is a gate, with registers in place of wires.
type step struct{ kind, out, a, b, c int32 }

// Gates returns the number of gates.
func (c *Circuit) Gates() int { return len(c.steps) }

// Circuit returns the gates that some outputs need. A register is used again once its wire
// has been read for the last time, so that all of them fit the processor's fastest cache.
func (b *Builder) Circuit(outputs []Wire) *Circuit {
	order, readers := b.needed(outputs)
	c := &Circuit{registers: int32(One + 1)}
	register := make([]int32, len(b.gates))
	register[One] = int32(One)
	var free []int32
	for _, wire := range order {
		g := b.gates[wire]
		in := [3]int32{int32(g.in[0]), int32(g.in[1])}
		for i, input := range g.wires() {
			in[i] = register[input]
			if readers[input]--; readers[input] == 0 && input > One {
				free = append(free, register[input])
			}
		}
		if len(free) == 0 {
			free = append(free, c.registers)
			c.registers++
		}
		register[wire], free = free[len(free)-1], free[:len(free)-1]
		c.steps = append(c.steps, step{g.kind, register[wire], in[0], in[1], in[2]})
	}
	for _, wire := range outputs {
		c.outputs = append(c.outputs, register[wire])
	}
	return c
}

// needed returns the wires that lead to some outputs, each after its inputs, and how often each is read.
func (b *Builder) needed(outputs []Wire) (order []Wire, readers []int) {
	readers = make([]int, len(b.gates))
	var visit func(Wire)
	visit = func(wire Wire) {
		if readers[wire]++; readers[wire] > 1 || wire <= One {
			return
		}
		for _, input := range b.gates[wire].wires() {
			visit(input)
		}
		order = append(order, wire)
	}
	for _, wire := range outputs {
		visit(wire)
	}
	return order, readers
}
