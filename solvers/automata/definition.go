package automata

import (
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/general"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/hashlife"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// definition returns any rule as a function, which is how the general engines take it.
func (r Rule) definition() *rules.Rule {
	d := &rules.Rule{States: r.States(), Shape: shapes[r.Sees]}
	switch more := r.Next.more; {
	case more.own != nil:
		d.Name, d.Next, d.Tree = more.own.name, more.own.function(), more.own.tree
	case more.family == wireworld:
		d.Next = rules.Wireworld
	case more.family == lifeHistory:
		d.Next = rules.LifeHistory
	case more.byArrangement:
		d.Next = rules.Generations(d.States, more.fates.Lives)
	default:
		d.Next = rules.Generations(d.States, func(cell int, around rules.Neighbors) bool { return r.Next.table[cell][around.Count(1)] })
	}
	return d
}

// A program is a rule that is ready to be played.
type program struct {
	programKey
	definition *rules.Rule
	circuit    *circuit.Circuit // nil if calling the function is faster
}

type programKey struct {
	rule     Rule
	downward bool
	vectors  machine.Level
}

// lastProgram spares a loop over Step from compiling its rule in every round.
var lastProgram atomic.Pointer[program]

// mostGates is the size at which a circuit is as slow as looking each cell up in a table.
var mostGates = [...]int{machine.Portable: 600, machine.AVX2: 1500, machine.AVX512: 1500}

// program returns the grid's rule, compiled.
func (g Grid) program() *program {
	key := programKey{g.rule, g.rule.Sees == Line && !g.isRow(), machine.Vectors}
	if last := lastProgram.Load(); last != nil && last.programKey == key {
		return last
	}
	d := g.rule.definition()
	if g.rule.Next.more.own == nil {
		d.Tree, _ = rules.Explore(*d, 0) // the only error is for an impure function
	}
	d.Downward = key.downward
	p := &program{key, d, d.Compile(mostGates[key.vectors])}
	lastProgram.Store(p)
	return p
}

// onlyCounts reports whether the rule has two states and goes by the count of live neighbours in the plane, as the bit engines need.
func (r Rule) onlyCounts() bool { return r.Next.more == extension{} && r.Sees != Line }

// canLeap reports whether HashLife can play the grid under its rule.
func (g Grid) canLeap() bool {
	return g.edge == Plane && g.rule.States() == 2 && (g.rule.Next.more.own == nil || g.program().circuit != nil)
}

// leapsWellInChaos reports whether HashLife's kernel for the rule is so much faster than its circuit that playing each round never pays.
func (g Grid) leapsWellInChaos() bool {
	return !g.rule.onlyCounts() && machine.Vectors == machine.AVX512
}

// kernel returns what HashLife needs of the grid's rule.
func (g Grid) kernel() hashlife.Kernel {
	if g.rule.onlyCounts() && g.rule.Sees != Hexagonal {
		return hashlife.NewKernel(g.rule.Next.table, g.rule.Sees != Beside)
	}
	program := g.program()
	return general.NewKernel(program.definition, program.circuit)
}
