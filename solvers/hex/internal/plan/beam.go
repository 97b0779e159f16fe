package plan

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// A node is a game in the beam.
type node struct {
	board    board.Board
	hash     uint64 // of the board
	trail    *move
	progress spell.Progress
	cleared  int
	points   float64 // of the moves, and in the quick search the credit for rows fallen
	bias     float64 // what the taste has added to them along the way
	value    float64 // of the board
	key      float64 // what the beam is ordered by
	over     bool    // the next unit cannot enter
}

// A beam takes the best so many games one unit further at a time. Each step has two
// stages: a glance at every placement of every game, and a full look at a shortlist.
type beam struct {
	course  *Course
	pieces  []*piece
	workers []*worker

	taste *taste
	style
	t    int     // the number of the unit being placed
	fade float64 // how much the board still matters, from 1 to 0

	litterSize int     // the most children of one game that get on the shortlist
	rivalry    float64 // the handicap of each after the first

	nodes  []*node
	layers [2]layer // of this step and the last
	ranks  []rank
}

// A layer is the memory of one step's nodes.
type layer struct {
	nodes []node
	bits  []uint64
}

// chunk is how many nodes a core takes at a time.
const chunk = 16

func newBeam(c *Course, pieces []*piece, cores int) *beam {
	b := &beam{course: c, pieces: pieces}
	for range cores {
		b.workers = append(b.workers, newWorker(b))
	}
	return b
}

// A style is how a beam searches.
type style struct {
	Weights
	joint bool
	zeal  float64 // see Book.Promise
}

// A pace is told the number of the next unit, and the work and the games of the last step.
// It returns the width of the next, or 0 to stop.
type pace func(t int, work int64, games int) (width int)

// run returns the best line that it finds among those that begin with some moves.
func (b *beam) run(s style, opening []*move, pace pace) Line {
	b.style, b.taste = s, newTaste(s.Weights, b.course.Board.Width, b.course.Board.Height)
	best, games := *b.open(opening), 0
	for ; ; b.t++ {
		width := pace(b.t, b.takeWork(), games)
		if games = len(b.nodes); width == 0 || games == 0 || b.t == len(b.pieces) {
			line := lineTo(best.trail, int(best.score()))
			line.over = best.over || len(line.moves) == len(b.pieces)
			return line
		}
		b.fade = min(1, float64(len(b.pieces)-1-b.t)/s.Weights[horizon])
		size := 2*width + 4
		b.litterSize, b.rivalry = max(8, 2*size/games), b.fade*s.Weights[rivalry]/float64(b.pieces[b.t].Size)
		shortlist := b.glance(size)
		children := b.look(shortlist)
		if i := leader(children, shortlist); i >= 0 && children[i].score() > best.score() {
			best = children[i]
			best.trail = b.moveOf(&shortlist[i])
		}
		b.keep(children, shortlist, width)
	}
}

// open makes the beam one game, that of some moves.
func (b *beam) open(moves []*move) *node {
	c, w := b.course, b.workers[0]
	n := &node{board: *c.Board.Clone(), hash: hashOf(c.Board), progress: c.Progress, cleared: c.Cleared, value: b.taste.value(c.Board, w.scans)}
	b.nodes = append(b.nodes[:0], n)
	for b.t = 0; b.t < len(moves); b.t++ {
		m, parent := moves[b.t], *n
		next := candidateAt(m.at, 0, 0)
		b.nodes[0], next.spelling = &parent, m.spelling
		w.play(&next, n, n.board.Bits)
		b.nodes[0], n.trail, n.bias = n, m, 0
	}
	w.work += int64(len(moves) * len(c.Board.Bits))
	return n
}

func (n *node) score() float64 { return n.points + float64(n.progress.Credit) }

// leader returns the number of the child with the highest score, or -1 if there is none.
func leader(children []node, shortlist []candidate) int {
	best := -1
	for i := range children {
		if best < 0 || children[i].score() > children[best].score() || children[i].score() == children[best].score() && shortlist[i].beats(&shortlist[best]) {
			best = i
		}
	}
	return best
}

func (b *beam) takeWork() (work int64) {
	for _, w := range b.workers {
		work += w.work + w.speller.Work*spellingWork
		w.work, w.speller.Work = 0, 0
	}
	return work
}

// each calls do for the numbers up to n, on all cores.
func (b *beam) each(n, chunk int, do func(w *worker, i int)) {
	if len(b.workers) == 1 || n <= chunk {
		for i := range n {
			do(b.workers[0], i)
		}
		return
	}
	parallel.Each(len(b.workers), (n+chunk-1)/chunk, func(worker, job int) {
		for i := job * chunk; i < min(n, (job+1)*chunk); i++ {
			do(b.workers[worker], i)
		}
	})
}

// glance returns the placements that seem best.
func (b *beam) glance(size int) []candidate {
	for _, w := range b.workers {
		w.shortlist.reset(size)
	}
	if b.joint {
		b.each(len(b.nodes), 1, (*worker).spellAll)
	} else {
		b.each(len(b.nodes), chunk, (*worker).placeAll)
	}
	all := &b.workers[0].shortlist
	for _, w := range b.workers[1:] {
		all.candidates = append(all.candidates, w.shortlist.candidates...)
	}
	all.trim()
	return all.candidates
}

// look makes the candidates' games.
func (b *beam) look(shortlist []candidate) []node {
	l, words := &b.layers[b.t&1], len(b.course.Board.Bits)
	l.nodes = slices.Grow(l.nodes[:0], len(shortlist))[:len(shortlist)]
	l.bits = slices.Grow(l.bits[:0], len(shortlist)*words)[:len(shortlist)*words]
	b.each(len(shortlist), 8*chunk, func(w *worker, i int) {
		w.play(&shortlist[i], &l.nodes[i], l.bits[i*words:][:words])
		w.work += int64(words)
	})
	return l.nodes
}

// keep makes the best of the children that can go on the new beam.
func (b *beam) keep(children []node, shortlist []candidate, width int) {
	ranks := b.ranks[:0]
	for i := range children {
		if !children[i].over {
			ranks = append(ranks, rank{children[i].key - float64(shortlist[i].handicap), shortlist[i].hash, i})
		}
	}
	slices.SortFunc(ranks, func(a, b rank) int {
		if a.key > b.key || a.key == b.key && a.hash > b.hash {
			return -1
		}
		return 1
	})
	b.ranks = ranks
	ranks = ranks[:min(len(ranks), width)]
	for _, r := range ranks {
		children[r.child].trail = b.moveOf(&shortlist[r.child])
	}
	b.nodes = b.nodes[:0]
	for _, r := range ranks {
		b.nodes = append(b.nodes, &children[r.child])
	}
}

type rank struct {
	key   float64
	hash  uint64
	child int
}

func (b *beam) moveOf(c *candidate) *move { return &move{b.nodes[c.parent].trail, c.at(), c.spelling} }
