package hashlife

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// HashLife is usually written for one square at a time. Then most of its time goes to waiting for the
// memory, in one look-up after another. Here each function takes a batch of squares of one level, and does the
// same step for all of them before the next step. It works out the same futures, and the waits overlap.

const nw, ne, sw, se = quadtree.NW, quadtree.NE, quadtree.SW, quadtree.SE

const (
	batchSize            = 256     // the most futures that are worked out together
	futuresBetweenChecks = 1 << 12 // how many are worked out between two looks at the context
)

// A batch has the lists that the recursion needs at one level.
type batch struct{ unknown, nine, four, futures []quadtree.ID }

func resized[T any](items []T, n int) []T { return slices.Grow(items[:0], n)[:n] }

// isShort reports whether the leap ends before a square of some level has gone its whole way.
func (e *Engine) isShort(level int) bool { return e.power < level-2 }

// advance replaces each square by its future: its centre after 2^power rounds, or after a quarter of its side if that is fewer.
func (e *Engine) advance(squares []quadtree.ID, level int) {
	s, b := e.store, &e.batches[level]
	rounds := uint8(1 + min(e.power, level-2)) // the logarithm, plus 1 to tell it from none
	s.Node(0).Rounds = rounds                  // an empty square stays empty
	b.unknown = resized(b.unknown, len(squares))
	unknown, n := b.unknown, 0
	for _, id := range squares {
		unknown[n] = id
		n += int(uint32(s.Node(id).Rounds^rounds)+0xFF) >> 8
	}
	if n > 0 {
		e.workOut(unknown[:n], level, rounds)
	}
	for i, id := range squares {
		squares[i] = s.Node(id).Future
	}
}

// workOut gives some squares their futures. If the leap is cut short, those that lack one are left empty and unknown.
func (e *Engine) workOut(squares []quadtree.ID, level int, rounds uint8) {
	s, b := e.store, &e.batches[level]
	different := squares[:0]
	for _, id := range squares {
		if node := s.Node(id); node.Rounds != rounds {
			node.Rounds = rounds
			different = append(different, id)
		}
	}
	for len(different) > 0 {
		some := different[:min(len(different), batchSize)]
		different = different[len(some):]
		b.futures = resized(b.futures, len(some))
		switch {
		case !e.mayWorkOut(len(some)):
		case level == kernelLevel:
			e.squares = resized(e.squares, len(some))
			for i, id := range some {
				e.squares[i] = s.Node(id).Quarters
			}
			e.play(b.futures, e.squares, 1<<(rounds-1))
		default:
			e.combine(b.futures, some, level)
		}
		for i, id := range some {
			node := s.Node(id)
			if node.Future = b.futures[i]; e.stopped || s.Full {
				node.Future, node.Rounds = 0, 0
			}
		}
	}
}

// mayWorkOut counts some futures, unless the leap is cut short.
func (e *Engine) mayWorkOut(futures int) bool {
	if e.stopped || e.store.Full {
		return false
	}
	if e.Futures += futures; e.Futures%futuresBetweenChecks < futures {
		e.stopped = e.ctx.Err() != nil
	}
	return true
}

// combine works out each square's future from those of smaller squares. Nine of half its side cover it,
// overlapping, and their futures tile its middle, half of the way there. Those make four overlapping
// squares, whose futures go the other half of the way, and are the quarters of the answer.
func (e *Engine) combine(futures, squares []quadtree.ID, level int) {
	b := &e.batches[level]
	b.nine, b.four = resized(b.nine, 9*len(squares)), resized(b.four, 4*len(squares))
	if e.isShort(level) { // the nine stand still, and the four go all the way
		e.findCentres(b.nine, squares, level)
	} else {
		e.findNine(b.nine, squares)
		e.advance(b.nine, level-1)
	}
	e.findFour(b.four, b.nine)
	e.advance(b.four, level-1)
	e.store.JoinAll(futures, machine.Cast[quadtree.Quarters](b.four))
}

// quartersOf returns the quarters of each of four nodes.
func (e *Engine) quartersOf(q *quadtree.Quarters) (a, b, c, d *quadtree.Quarters) {
	s := e.store
	return &s.Node(q[nw]).Quarters, &s.Node(q[ne]).Quarters, &s.Node(q[sw]).Quarters, &s.Node(q[se]).Quarters
}

// findNine lists the nine squares that cover each square, in reading order. Those at the corners are its quarters.
func (e *Engine) findNine(nine, squares []quadtree.ID) {
	e.squares, e.joined = resized(e.squares, 5*len(squares)), resized(e.joined, 5*len(squares))
	for i, id := range squares {
		a, b, c, d := e.quartersOf(&e.store.Node(id).Quarters)
		five := (*[5]quadtree.Quarters)(e.squares[5*i:])
		five[0].Set(a[ne], b[nw], a[se], b[sw])
		five[1].Set(a[sw], a[se], c[nw], c[ne])
		five[2].Set(a[se], b[sw], c[ne], d[nw])
		five[3].Set(b[sw], b[se], d[nw], d[ne])
		five[4].Set(c[ne], d[nw], c[se], d[sw])
	}
	e.store.JoinAll(e.joined, e.squares)
	for i, id := range squares {
		q, five, n := &e.store.Node(id).Quarters, (*[5]quadtree.ID)(e.joined[5*i:]), (*[9]quadtree.ID)(nine[9*i:])
		n[0], n[1], n[2] = q[nw], five[0], q[ne]
		n[3], n[4], n[5] = five[1], five[2], five[3]
		n[6], n[7], n[8] = q[sw], five[4], q[se]
	}
}

// findFour joins each nine squares into four overlapping ones.
func (e *Engine) findFour(four, nine []quadtree.ID) {
	e.squares = resized(e.squares, len(four))
	for i := range len(four) / 4 {
		n, squares := (*[9]quadtree.ID)(nine[9*i:]), (*[4]quadtree.Quarters)(e.squares[4*i:])
		squares[nw].Set(n[0], n[1], n[3], n[4])
		squares[ne].Set(n[1], n[2], n[4], n[5])
		squares[sw].Set(n[3], n[4], n[6], n[7])
		squares[se].Set(n[4], n[5], n[7], n[8])
	}
	e.store.JoinAll(four, e.squares)
}

// findCentres lists the centres of the nine squares that cover each square, as they are now.
func (e *Engine) findCentres(centres, squares []quadtree.ID, level int) {
	e.squares = resized(e.squares, len(centres))
	for i, id := range squares {
		a, b, c, d := e.quartersOf(&e.store.Node(id).Quarters)
		nine := (*[9]quadtree.Quarters)(e.squares[9*i:])
		nine[0], nine[2], nine[6], nine[8] = *a, *b, *c, *d
		nine[1].Set(a[ne], b[nw], a[se], b[sw])
		nine[3].Set(a[sw], a[se], c[nw], c[ne])
		nine[4].Set(a[se], b[sw], c[ne], d[nw])
		nine[5].Set(b[sw], b[se], d[nw], d[ne])
		nine[7].Set(c[ne], d[nw], c[se], d[sw])
	}
	if level-1 == kernelLevel {
		e.play(centres, e.squares, 0)
		return
	}
	for i := range e.squares {
		a, b, c, d := e.quartersOf(&e.squares[i])
		e.squares[i].Set(a[se], b[sw], c[ne], d[nw])
	}
	e.store.JoinAll(centres, e.squares)
}

// play has the kernel play each four leaves.
func (e *Engine) play(centres []quadtree.ID, squares []quadtree.Quarters, rounds int) {
	s := e.store
	s.FetchLeaves(machine.Cast[quadtree.ID](squares))
	e.centres = resized(e.centres, len(squares))
	for i, q := range squares {
		e.kernel(&e.centres[i], s.Leaf(q[nw]), s.Leaf(q[ne]), s.Leaf(q[sw]), s.Leaf(q[se]), rounds)
	}
	s.AddLeaves(centres, e.centres)
}
