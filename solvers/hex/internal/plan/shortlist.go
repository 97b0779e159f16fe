package plan

import (
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// A candidate is a placement that may get into the beam.
type candidate struct {
	key        float64
	hash       uint64 // of all that matters for its future
	spelling   *spelling
	parent     int32
	handicap   float32 // for the better children of its parent
	x, y, turn int16
}

func candidateAt(at board.Position, parent int, key float64) candidate {
	return candidate{key: key, parent: int32(parent), x: int16(at.X), y: int16(at.Y), turn: int16(at.Turn)}
}

func (c *candidate) at() board.Position {
	return board.Position{X: int(c.x), Y: int(c.y), Turn: int(c.turn)}
}

// beats leaves no ties, so that the beam is the same however its work was shared.
func (c *candidate) beats(d *candidate) bool {
	switch {
	case c.key != d.key:
		return c.key > d.key
	case c.hash != d.hash:
		return c.hash > d.hash
	case c.parent != d.parent:
		return c.parent < d.parent
	}
	return slices.Compare([]int16{c.y, c.x, c.turn}, []int16{d.y, d.x, d.turn}) < 0
}

func bestFirst(c, d candidate) int {
	if c.beats(&d) {
		return -1
	}
	return 1
}

// A shortlist keeps the best so many candidates with different futures.
type shortlist struct {
	candidates []candidate
	size       int
	cutoff     float64 // a lower key has no chance
	slots      []int32 // a hash table of the candidates' numbers, from 1
}

func (l *shortlist) reset(size int) {
	l.candidates, l.size, l.cutoff = l.candidates[:0], size, math.Inf(-1)
}

func (l *shortlist) add(c candidate) {
	if l.candidates = append(l.candidates, c); len(l.candidates) >= 2*l.size {
		l.trim()
	}
}

func (l *shortlist) trim() {
	l.dropRepeats()
	if len(l.candidates) >= l.size {
		selectBest(l.candidates, l.size-1)
		l.candidates = l.candidates[:l.size]
		l.cutoff = l.candidates[l.size-1].key
	}
}

func (l *shortlist) dropRepeats() {
	width := bits.Len(uint(len(l.candidates))) + 1
	l.slots = slices.Grow(l.slots[:0], 1<<width)[:1<<width]
	clear(l.slots)
	kept := l.candidates[:0]
	for _, c := range l.candidates {
		slot := c.hash >> (64 - width)
		for l.slots[slot] != 0 && kept[l.slots[slot]-1].hash != c.hash {
			slot = (slot + 1) & (1<<width - 1)
		}
		if l.slots[slot] == 0 {
			kept = append(kept, c)
			l.slots[slot] = int32(len(kept))
		} else if rival := &kept[l.slots[slot]-1]; c.beats(rival) {
			*rival = c
		}
	}
	l.candidates = kept
}

// selectBest puts the nth best in its place, with the better before it (Hoare's quickselect).
func selectBest(all []candidate, n int) {
	for low, high := 0, len(all)-1; low < high; {
		pivot, i, j := all[(low+high)/2], low, high
		for i <= j {
			for all[i].beats(&pivot) {
				i++
			}
			for pivot.beats(&all[j]) {
				j--
			}
			if i <= j {
				all[i], all[j] = all[j], all[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
}
