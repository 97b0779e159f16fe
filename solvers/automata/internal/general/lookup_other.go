//go:build !amd64

package general

import (
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/hashlife"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

func newLookupKernel(*rules.Rule) hashlife.Kernel { return nil }
