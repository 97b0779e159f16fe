package general

import (
	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
)

func (s *store) run() {
	if machine.Vectors == machine.AVX512 && s.rows == side {
		store512(s)
	} else {
		s.runPortably()
	}
}

// store512 does what runPortably does, for a tile with all its rows.
//
//go:noescape
func store512(s *store)

func lookUpRow(outputs, planes []*circuit.Tile, y int, table []uint16, keys *[side]uint32, next *[side]byte) bool {
	if machine.Vectors == machine.AVX512 {
		return lookUpRow512(outputs, planes, y, &table[0], keys)
	}
	return lookUpRowPortably(outputs, planes, y, table, keys, next)
}

// lookUpRow512 does what lookUpRowPortably does. It reads two entries of the table for each key.
//
//go:noescape
func lookUpRow512(outputs, planes []*circuit.Tile, y int, table *uint16, keys *[side]uint32) bool
