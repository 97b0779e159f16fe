package plan

import (
	"cmp"
	"slices"
	"strings"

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

// A move is a link in the history that games share.
type move struct {
	before  *move
	at      board.Position
	letters string
}

// A beam takes the best so many games one unit further at a time. Each step has two
// stages: a glance at every placement of every game, and a full look at a shortlist.
type beam struct {
	course  *Course
	pieces  []*piece
	workers []*worker

	taste *taste
	joint bool
	t     int     // the number of the unit being placed
	fade  float64 // how much the board still matters, from 1 to 0

	nodes  []*node
	layers [2]layer // of this step and the last
	pruned bool     // some game was left out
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

// run returns the best line that it finds. Before each unit, pace is told the work
// and the games of the last step, and returns the width of the next, or 0 to stop.
func (b *beam) run(w Weights, joint bool, pace func(t int, work int64, games int) int) Line {
	c := b.course
	b.taste, b.joint, b.pruned = newTaste(w, c.Board.Width, c.Board.Height), joint, false
	best := node{board: *c.Board, hash: hashOf(c.Board), progress: c.progress, cleared: c.Cleared}
	best.value = b.taste.value(c.Board, b.workers[0].scans)
	start, games := best, 0
	b.nodes = append(b.nodes[:0], &start)
	for b.t = 0; ; b.t++ {
		width := pace(b.t, b.takeWork(), games)
		if games = len(b.nodes); width == 0 || games == 0 || b.t == len(b.pieces) {
			return b.lineOf(&best)
		}
		b.fade = min(1, float64(len(b.pieces)-1-b.t)/w[horizon])
		shortlist := b.glance(2*width + 4)
		children := b.look(shortlist)
		for i := range children {
			if child := &children[i]; cmp.Or(cmp.Compare(b.score(child), b.score(&best)), cmp.Compare(child.key, best.key), cmp.Compare(child.hash, best.hash)) > 0 || best.trail == nil {
				best = *child
				best.trail = b.moveOf(&shortlist[i])
			}
		}
		b.keep(children, shortlist, width)
	}
}

func (b *beam) takeWork() (work int64) {
	for _, w := range b.workers {
		work += w.work + w.speller.Work*spellingWork
		w.work, w.speller.Work = 0, 0
	}
	return work
}

func (b *beam) score(n *node) float64 {
	if b.joint {
		return n.points + float64(b.course.book.Points(n.progress))
	}
	return n.points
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
	ranks := b.workers[0].ranks[:0]
	for i := range children {
		if !children[i].over {
			ranks = append(ranks, rank{children[i].key, shortlist[i].hash, i})
		}
	}
	slices.SortFunc(ranks, func(a, b rank) int {
		if a.key > b.key || a.key == b.key && a.hash > b.hash {
			return -1
		}
		return 1
	})
	b.workers[0].ranks, b.pruned = ranks, b.pruned || len(ranks) > width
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

func (b *beam) moveOf(c *candidate) *move {
	m := &move{before: b.nodes[c.parent].trail, at: c.at()}
	if c.spelling != nil {
		m.letters = c.spelling.letters
	}
	return m
}

func (b *beam) lineOf(n *node) Line {
	line := Line{Points: int(b.score(n))}
	var letters []string
	for m := n.trail; m != nil; m = m.before {
		line.Places, letters = append(line.Places, m.at), append(letters, m.letters)
	}
	slices.Reverse(line.Places)
	slices.Reverse(letters)
	line.Letters = strings.Join(letters, "")
	return line
}
