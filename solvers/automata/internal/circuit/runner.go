package circuit

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/machine"
)

// Side is the number of rows and of columns in a tile.
const Side = 64

// A Tile has a word for each row, with the leftmost cell in the lowest bit.
type Tile = [Side]uint64

// A Layout says how far apart words lie in memory. The word of the row below is always the next.
type Layout struct {
	Pitch int // to the word on the right
	Plane int // to the word with the next bit of the same cells' states
}

// A Runner runs a circuit on one tile after another. It is for one goroutine.
type Runner struct {
	steps     []step // those that read the cells have the distance to their first word in a
	registers []Tile
	outputs   []*Tile
	pitch     int
	vectors   machine.Level
}

// NewRunner returns a runner for cells that are laid out in some way.
func (c *Circuit) NewRunner(layout Layout) *Runner {
	r := &Runner{steps: slices.Clone(c.steps), registers: make([]Tile, c.registers), pitch: layout.Pitch, vectors: machine.Vectors}
	for y := range Side {
		r.registers[One][y] = ^uint64(0)
	}
	for i, s := range r.steps {
		if s.kind < choose {
			r.steps[i].a = s.a*int32(layout.Plane) + s.b
		}
	}
	for _, register := range c.outputs {
		r.outputs = append(r.outputs, &r.registers[register])
	}
	return r
}

// Run returns the outputs for the tile whose first word is at some index. They last until the next call.
// The cells must include a row above and below the tile, and a word on each side.
func (r *Runner) Run(cells []uint64, at int) []*Tile {
	if len(r.steps) > 0 && !r.runWithVectors(&cells[at]) {
		r.runPortably(cells, at)
	}
	return r.outputs
}

func (r *Runner) runPortably(cells []uint64, at int) {
	for _, s := range r.steps {
		out := &r.registers[s.out]
		if s.kind < choose {
			r.read(out, s.kind, cells, at+int(s.a))
			continue
		}
		a, b, c := &r.registers[s.a], &r.registers[s.b], &r.registers[s.c]
		switch s.kind {
		case choose:
			for y := range out {
				out[y] = c[y] ^ a[y]&(b[y]^c[y])
			}
		case parity:
			for y := range out {
				out[y] = a[y] ^ b[y] ^ c[y]
			}
		case majority:
			for y := range out {
				out[y] = a[y]&b[y] | (a[y]^b[y])&c[y]
			}
		}
	}
}

func (r *Runner) read(out *Tile, kind int32, cells []uint64, at int) {
	own, west, east := (*Tile)(cells[at:]), (*Tile)(cells[at-r.pitch:]), (*Tile)(cells[at+r.pitch:])
	switch kind {
	case fromColumn:
		*out = *own
	case fromWest:
		for y := range out {
			out[y] = own[y]<<1 | west[y]>>(Side-1)
		}
	case fromEast:
		for y := range out {
			out[y] = own[y]>>1 | east[y]<<(Side-1)
		}
	}
}
