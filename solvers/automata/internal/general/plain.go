// Package general has the engines for any rule that is a function of a cell and the cells that touch it,
// with up to 256 states, on any surface. Plain is written to be read, and Tiled is tested against it.
package general

import (
	"bytes"
	"image"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/surface"
)

// An Engine plays cells of many states. Any but those in state 0 count as alive.
type Engine interface {
	engine.Engine
	// States returns a copy of the cells.
	States() bitmap.Planes
}

// A World is a rectangle of cells and its rule. An engine does not change it.
type World struct {
	Cells   bitmap.Planes // at the start
	Origin  image.Point   // where the top left cell lies on the plane: a multiple of 64
	Surface surface.Surface
	Rule    *rules.Rule
	Circuit *circuit.Circuit // of the rule, if it has one
}

func (w *World) size() image.Point { return w.Cells[0].Rect().Max }

// Plain calls the rule's function for every cell in every round.
type Plain struct {
	world       *World
	now, before []byte // row by row
	rounds      int
	blinks      bool
}

// NewPlain returns the engine at the start of a world.
func NewPlain(w *World) *Plain {
	size := w.size()
	e := &Plain{world: w, now: make([]byte, size.X*size.Y), before: make([]byte, size.X*size.Y)}
	for i := range e.now {
		e.now[i] = byte(w.Cells.At(i%size.X, i/size.X))
	}
	return e
}

// Step plays a round.
func (e *Plain) Step() {
	size, seen := e.world.size(), e.world.Rule.Seen()
	next := make([]byte, len(e.now))
	for i, cell := range e.now {
		var around uint64
		for place, offset := range engine.Around {
			if at, exists := e.world.Surface.Source(image.Pt(i%size.X, i/size.X).Add(offset), size); exists {
				around |= uint64(e.now[at.Y*size.X+at.X]) << (8 * place)
			}
		}
		next[i] = e.world.Rule.Apply(cell, around&seen)
	}
	e.rounds++
	e.blinks = e.rounds >= 2 && bytes.Equal(next, e.before)
	e.now, e.before = next, e.now
}

// Tally sums up the present round.
func (e *Plain) Tally() engine.Tally {
	tally, width := engine.Tally{Blinks: e.blinks}, e.world.size().X
	for i, cell := range e.now {
		if cell != e.before[i] {
			tally.Changed++
		}
		if cell != 0 {
			tally.Alive++
			tally.Hash += uint64(cell) * engine.Mix(e.world.Origin.Add(image.Pt(i%width, i/width)))
		}
	}
	return tally
}

// Alive returns the cells that are not in state 0.
func (e *Plain) Alive() bitmap.Map { return e.States().Any() }

// States returns a copy of the cells.
func (e *Plain) States() bitmap.Planes {
	size := e.world.size()
	cells := bitmap.NewPlanes(size.X, size.Y, e.world.Rule.Bits())
	for i, cell := range e.now {
		cells.SetRun(i%size.X, i/size.X, 1, int(cell))
	}
	return cells
}
