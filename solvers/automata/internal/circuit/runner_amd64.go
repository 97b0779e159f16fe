package circuit

import "github.com/puzzlelab/puzzlelab/internal/machine"

// runWithVectors does what runPortably does, if the processor can.
func (r *Runner) runWithVectors(cells *uint64) bool {
	switch r.vectors {
	case machine.AVX512:
		run512(r.steps, &r.registers[0], cells, r.pitch)
	case machine.AVX2:
		run256(r.steps, &r.registers[0], cells, r.pitch)
	default:
		return false
	}
	return true
}

//go:noescape
func run512(steps []step, registers *Tile, cells *uint64, pitch int)

//go:noescape
func run256(steps []step, registers *Tile, cells *uint64, pitch int)
