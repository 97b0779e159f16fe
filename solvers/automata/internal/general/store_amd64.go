package general

import "github.com/puzzlelab/puzzlelab/internal/machine"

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
