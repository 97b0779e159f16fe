// Package bitwise is the fast engine, for every rule. It has three ideas.
//
// A word holds 64 cells, and adders made of AND and XOR count the neighbours of
// all of them at once (decide.go). A vector register holds 512.
//
// Sight is no different from Adjacent if each floor cell shows what lies behind
// it. So for each direction there is a picture of the room with the floor filled
// in (rays.go), and a cell counts its eight neighbours in eight pictures.
//
// Most of a grid soon stands still or blinks, as does the middle of a room that is
// filling up. Two buffers take turns, so a round is written over the one from two
// rounds ago. If nothing around a tile of 64x64 cells differs from two rounds ago,
// then its buffer is right already, and it is skipped (tiles.go).
package bitwise

import (
	"image"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

// An Engine plays one world.
type Engine struct {
	world    *engine.World
	byParity [2]buffers // for even and for odd rounds
	rounds   int
	tiles    tiles
	sight    *sight // nil unless neighbours are seen across floor
	pool     workerPool

	alive   [2]int // by the parity of the round
	hash    [2]uint64
	changed int
	moved   bool
	played  int // tiles, in the last round

	job func(strip int) // playStrip, bound once
}

const (
	minTilesToShare = 200 // tiles that make a round worth sharing among cores
	// stagger keeps the two buffers from lining up in their pages, where the processor takes a store to one for a store to the other.
	stagger = 256
)

// New returns the engine at the start of a world. It uses up to so many cores.
func New(w *engine.World, cores int) *Engine {
	e := &Engine{world: w, tiles: newTiles(w), pool: workerPool{size: cores}}
	e.job = e.playStrip
	e.played = len(e.tiles.all)
	cells := [2][]uint64{w.Alive.Clone().Words, make([]uint64, stagger+len(w.Alive.Words))[stagger:]}
	var nobody []uint64 // an empty grid, for the directions in which a cell has no neighbour
	if len(w.Directions) < len(engine.Around) {
		nobody = make([]uint64, len(w.Alive.Words))
	}
	rule := newRule(w.Next)
	for parity := range e.byParity {
		t := &e.byParity[parity]
		*t = buffers{now: cells[parity], next: cells[1-parity], pitch: w.Alive.Pitch(), rule: rule}
		for d, direction := range engine.Around {
			t.seen[d] = nobody
			if slices.Contains(w.Directions, direction) {
				t.seen[d] = t.now
			}
		}
		t.plain = nobody == nil && !w.SeesFar
	}
	if w.SeesFar {
		e.sight = newSight(w, &e.byParity, &e.tiles)
	}
	e.tallyStart()
	return e
}

// tallyStart plays a round of a rule that changes nothing, so that the start is summed up as any round is.
func (e *Engine) tallyStart() {
	still := e.byParity[0]
	still.next = still.now
	still.rule = stillRule
	for i := range e.tiles.all {
		if t := &e.tiles.all[i]; t.seats != nil {
			sum := play(&still, t.at, t.seats)
			t.alive[0] = sum.alive
			t.hash[0] = sum.hash * t.weight
			e.alive[0] += t.alive[0]
			e.hash[0] += t.hash[0]
		}
	}
}

var stillRule = newRule(engine.Table{1: {true, true, true, true, true, true, true, true, true}})

// Step plays a round.
func (e *Engine) Step() {
	parity := e.rounds & 1
	if e.world.Wraps {
		wrap(e.buffer(parity))
	}
	shared := e.played >= minTilesToShare
	if e.sight != nil {
		for strip := range e.tiles.strips {
			e.tiles.wake(strip, !e.sight.maySkip(e.rounds))
		}
		e.pool.each(shared, len(e.sight.rays), e.sight.traceRays[parity])
	}
	e.pool.each(shared, len(e.tiles.strips), e.job)
	e.tiles.moves[0], e.tiles.moves[1] = e.tiles.moves[1], e.tiles.moves[0]
	e.rounds++
	e.moved = false
	e.played = 0
	for i := range e.tiles.strips {
		s := &e.tiles.strips[i]
		e.alive[1-parity] += s.alive
		e.hash[1-parity] += s.hash
		e.changed += s.changed
		e.played += s.played
		e.moved = e.moved || s.moved != 0
	}
}

// playStrip plays the tiles of a strip that are awake, and notes by how much they change the totals.
func (e *Engine) playStrip(strip int) {
	round := &e.byParity[e.rounds&1]
	next := ^e.rounds & 1 // the parity of the round that is being written
	if e.sight == nil {
		e.tiles.wake(strip, e.rounds < 2) // until then there is nothing to compare with
	}
	var delta totals
	for _, span := range e.tiles.strips[strip].spans {
		delta.played += span.end - span.first
		tiles := e.tiles.all[span.first:span.end]
		for i := range tiles {
			t := &tiles[i]
			rows := round.next[t.at:][:len(t.seats)]
			topWas, bottomWas := rows[0], rows[len(rows)-1]
			sum := play(round, t.at, t.seats)
			e.tiles.noteMoves(span.first+i, rows[0]^topWas, sum.moved, rows[len(rows)-1]^bottomWas)

			hash := sum.hash * t.weight
			delta.alive += sum.alive - t.alive[next]
			delta.changed += sum.changed - t.changed
			delta.hash += hash - t.hash[next]
			delta.moved |= sum.moved
			t.alive[next] = sum.alive
			t.changed = sum.changed
			t.hash[next] = hash
		}
	}
	e.tiles.strips[strip].totals = delta
}

func (e *Engine) buffer(parity int) bitmap.Map {
	return bitmap.Map{Width: e.world.Alive.Width, Height: e.world.Alive.Height, Words: e.byParity[parity].now}
}

// Tally sums up the present round.
func (e *Engine) Tally() engine.Tally {
	return engine.Tally{Alive: e.alive[e.rounds&1], Hash: e.hash[e.rounds&1], Changed: e.changed, Blinks: e.rounds >= 2 && !e.moved}
}

// Alive returns a copy of the live cells.
func (e *Engine) Alive() bitmap.Map {
	if e.world.Wraps {
		return e.buffer(e.rounds & 1).And(e.world.Seats) // without what wrap wrote around it
	}
	return e.buffer(e.rounds & 1).Clone()
}

// Bounds returns the least rectangle around the live cells, without a copy of them.
func (e *Engine) Bounds() image.Rectangle {
	if e.world.Wraps {
		return e.Alive().Bounds()
	}
	return e.buffer(e.rounds & 1).Bounds()
}

// Pauses calls note for each cell that changed in the round before the last, but not in the last. It is
// called after every round, with a map that it keeps the last round's changes in. A tile that was skipped has none.
func (e *Engine) Pauses(changed bitmap.Map, note func(x, y int)) {
	now, before, seats := e.byParity[0].now, e.byParity[1].now, e.world.Seats.Words
	for strip := range e.tiles.strips {
		top := changed.Index(strip, 0)
		for _, span := range e.tiles.strips[strip].spans {
			for i, end := e.tiles.words(span); i < end; i++ {
				changes := (now[i] ^ before[i]) & seats[i]
				for paused := changed.Words[i] &^ changes; paused != 0; paused &= paused - 1 {
					note(strip*tileSide+bits.TrailingZeros64(paused), i-top)
				}
				changed.Words[i] = changes
			}
		}
	}
}

// wrap copies each edge of a torus to just beyond the opposite one.
func wrap(m bitmap.Map) {
	last, beyond := image.Pt((m.Width-1)>>6, (m.Width-1)&63), image.Pt(m.Width>>6, m.Width&63) // strip and bit
	first, final, left, right := m.Strip(0), m.Strip(last.X), m.Strip(-1), m.Strip(beyond.X)
	for y := range first {
		left[y] = final[y] >> last.Y << 63
		right[y] = right[y]&^(1<<beyond.Y) | first[y]&1<<beyond.Y
	}
	for strip := -1; strip <= m.Strips(); strip++ {
		m.Words[m.Index(strip, -1)] = m.Words[m.Index(strip, m.Height-1)]
		m.Words[m.Index(strip, m.Height)] = m.Words[m.Index(strip, 0)]
	}
}
