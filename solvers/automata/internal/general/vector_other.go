//go:build !amd64

package general

import "github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"

func (s *store) run() { s.runPortably() }

func lookUpRow(outputs, planes []*circuit.Tile, y int, table []uint16, keys *[side]uint32, next *[side]byte) bool {
	return lookUpRowPortably(outputs, planes, y, table, keys, next)
}
