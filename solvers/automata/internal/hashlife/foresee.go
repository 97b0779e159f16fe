package hashlife

import (
	"context"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// Foresee returns the live cells after 1 round, after 2, after 4 and so on, for as long as twice that is within
// some rounds. It leaves the pattern as it is. If the memory is too small for that, it returns no counts.
//
// It costs little before a leap over those rounds, which needs the same futures. At each level it lays squares
// over the plane, half a side apart. Their futures then cover it without overlapping, and it adds up their counts.
func (e *Engine) Foresee(ctx context.Context, rounds int) ([]quadtree.Count, error) {
	if rounds < 2 {
		return nil, nil
	}
	counts := make([]quadtree.Count, bits.Len(uint(rounds))-1)
	e.ctx, e.stopped, e.power = ctx, false, len(counts)
	// The squares of each level begin at the top left corner of the last, so the pattern goes into that quarter.
	root := e.padded()
	cover := cover{[]quadtree.ID{e.store.Join(root.ID, 0, 0, 0)}, []quadtree.Count{{Low: 1}}}
	level := root.Level + 1
	for power := len(counts) - 1; power >= 0 && !e.stopped && !e.store.Full; power-- {
		for ; level > max(power+2, kernelLevel); level-- {
			cover = e.halve(cover)
		}
		futures := slices.Clone(cover.squares)
		e.power = power
		e.advance(futures, level)
		for i, future := range futures {
			counts[power] = counts[power].Plus(e.store.Count(future).Times(cover.times[i]))
		}
	}
	switch {
	case e.store.Full:
		e.power = len(counts)
		return nil, e.makeRoom()
	case e.stopped:
		return nil, ctx.Err()
	}
	return counts, nil
}

// A cover lists the different squares of one level that lie over the plane, and how often each occurs.
type cover struct {
	squares []quadtree.ID
	times   []quadtree.Count
}

// halve returns the cover of the next level down: of each square's nine, the four in the north-west.
func (e *Engine) halve(larger cover) (smaller cover) {
	places := make(map[quadtree.ID]int32, 2*len(larger.squares))
	for i := range larger.squares {
		var nine [9]quadtree.ID
		e.findNine(nine[:], larger.squares[i:i+1])
		for _, id := range [4]quadtree.ID{nine[0], nine[1], nine[3], nine[4]} {
			if id == 0 {
				continue
			}
			if place, isListed := places[id]; isListed {
				smaller.times[place] = smaller.times[place].Plus(larger.times[i])
				continue
			}
			places[id] = int32(len(smaller.squares))
			smaller.squares, smaller.times = append(smaller.squares, id), append(smaller.times, larger.times[i])
		}
	}
	return smaller
}
