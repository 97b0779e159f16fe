package general

import (
	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/hashlife"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// A rule with two states has 512 cases, and so fits one register of AVX-512. A row of 64 cells then looks
// all its cases up at once: the three cells above each and the three below pick a byte, and its own three a bit of that.
type lookup struct {
	cases      [64]byte
	bits       [64]byte // the bit that three cells pick, whatever lies above them in the byte
	low, shift [64]byte // for each cell, where to cut a byte from a row so that its three cells are bits 0 to 2, or 3 to 5
}

// newLookupKernel returns nil unless the processor has AVX-512.
func newLookupKernel(rule *rules.Rule) hashlife.Kernel {
	if machine.Vectors != machine.AVX512 {
		return nil
	}
	l, square := new(lookup), new(circuit.Tile)
	for i := range side {
		l.bits[i], l.low[i], l.shift[i] = 1<<(i&7), byte(i-1), byte(i-4)
		for own := range 8 {
			around := rules.Shape(i&7 | own&1<<3 | own>>2<<4 | i>>3<<5)
			l.cases[i] |= rule.Apply(uint8(own>>1&1), around.Bytes()&rule.Seen()) << own
		}
	}
	return func(centre, nw, ne, sw, se *quadtree.Leaf, rounds int) {
		join(square, nw, ne, sw, se)
		if rounds > 0 {
			lookUp512(square, rounds, l)
		}
		cut(centre, square)
	}
}

// lookUp512 plays the rows that the square's centre needs, in place.
//
//go:noescape
func lookUp512(square *circuit.Tile, rounds int, l *lookup)
