package plan

import (
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// Work is counted in placements glanced at. These are what other things cost in that coin.
const (
	floodWork    = 6 // a row
	spellingWork = 8 // a step
)

// A worker is one core's part in a beam.
type worker struct {
	*beam
	shortlist shortlist
	litter    shortlist // the best children of the node at hand
	work      int64     // since the beam last took it
	glanced   int64     // placements, ever

	reach   board.Reach
	speller spell.Speller
	surface *surface
	counts  []int // of each row of the board at hand
	scans   []rowScan
	trial   node
}

func newWorker(b *beam) *worker {
	start := b.course.Board
	return &worker{
		beam: b, speller: spell.Speller{Book: b.course.Book, Care: b.course.afford(jointCare, brood)}, surface: newSurface(start.Width, start.Height),
		counts: make([]int, start.Height), scans: make([]rowScan, start.Words), trial: node{board: *start.Clone()},
	}
}

// face turns to a node's board, whose first full cell is in the top row given.
func (w *worker) face(b *board.Board, top int) {
	w.litter.reset(w.litterSize)
	w.litter.cutoff = w.shortlist.cutoff
	w.surface.become(b)
	clear(w.counts[:top])
	for y := top; y < b.Height; y++ {
		w.counts[y] = b.Count(y)
	}
}

// placeAll glances at the placements of a node's unit, but for those against a wall far above the stack.
func (w *worker) placeAll(parent int) {
	n, p, fall := w.nodes[parent], w.pieces[w.t], w.course.fall(w.t)
	top := n.board.Top()
	w.face(&n.board, top)
	if y := top - p.Radius - 1; y >= p.openRow && fall.At == p.Spawn {
		w.reach.FloodFrom(&n.board, p.Unit, y)
	} else {
		w.reach.Flood(&n.board, fall)
	}
	w.work += floodWork * int64(w.reach.Last-w.reach.First+2)
	base := n.points + n.bias + w.fade*n.value
	for _, locks := range w.reach.Locks() {
		rows, clears := w.rowsChange(locks.Position)
		key := base + w.fade*rows + w.haste()*w.course.attained*p.rate*float64(locks.Y-fall.At.Y+1)
		w.count(bits.OnesCount64(locks.Columns))
		for columns, at := locks.Columns, locks.Position; columns != 0; columns &= columns - 1 {
			at.X = locks.X + bits.TrailingZeros64(columns)
			if key := key + w.fade*w.localChange(at); clears || key >= w.litter.cutoff {
				w.consider(candidateAt(at, parent, key), clears, nil)
			}
		}
	}
	w.enlist()
}

// spellAll glances at every way to spell a node's unit into place.
func (w *worker) spellAll(parent int) {
	n := w.nodes[parent]
	w.face(&n.board, n.board.Top())
	ends := w.speller.Spell(&n.board, w.course.fall(w.t), []spell.Progress{n.progress}, nil)
	for i, end := range ends {
		rows, clears := w.rowsChange(end.At)
		key := n.points + n.bias + w.fade*(n.value+rows+w.localChange(end.At)) + w.phrases(end.Progress) + w.hurry(end.At)
		if clears || key >= w.litter.cutoff {
			c := candidateAt(end.At, parent, key)
			c.spelling = &spelling{Progress: end.Progress}
			w.consider(c, clears, &ends[i])
		}
	}
	w.count(len(ends))
	w.enlist()
}

func (w *worker) count(placements int) {
	w.work, w.glanced = w.work+int64(placements), w.glanced+int64(placements)
}

// enlist puts a node's best children on the shortlist, each with a greater handicap than the last.
func (w *worker) enlist() {
	w.litter.trim()
	slices.SortFunc(w.litter.candidates, bestFirst)
	for i, c := range w.litter.candidates {
		c.handicap = float32(float64(i) * w.rivalry)
		if c.key -= float64(c.handicap); c.key >= w.shortlist.cutoff {
			w.shortlist.add(c)
		}
	}
}

// haste returns how many times its credit a row fallen now counts.
func (b *beam) haste() float64 { return 1 + b.fade*(b.taste.Weights[haste]-1) }

// fallen returns the credit for the rows that the unit falls to a position.
func (b *beam) fallen(at board.Position) float64 {
	from := b.pieces[b.t].Spawn
	if b.t == 0 {
		from = b.course.Fall.At
	}
	return b.course.attained * b.pieces[b.t].rate * float64(at.Y-from.Y+1)
}

// hurry returns what the taste adds to that credit.
func (b *beam) hurry(at board.Position) float64 { return (b.haste() - 1) * b.fallen(at) }

// phrases returns what a progress adds to a key.
func (b *beam) phrases(p spell.Progress) float64 {
	if b.t == len(b.pieces)-1 {
		return float64(p.Credit)
	}
	return float64(p.Credit) + b.course.Book.Promise(p, b.zeal)
}

// rowsChange returns what the unit adds to the value of the rows that it lies in, and whether it fills one.
func (w *worker) rowsChange(at board.Position) (change float64, clears bool) {
	for _, share := range w.pieces[w.t].rows[at.Turn] {
		y := at.Y + share.offset
		was := w.counts[y]
		change += w.taste.row(y, was+share.members) - w.taste.row(y, was)
		clears = clears || was+share.members == w.surface.board.Width
	}
	return change, clears
}

// localChange returns about what the unit adds to the value of the cells around it.
func (w *worker) localChange(at board.Position) float64 {
	p, t := w.pieces[w.t], w.taste
	change := -grain * float64(w.surface.change(p.halos[at.Turn][at.Y&1], w.surface.index(at.X, at.Y), &t.patternCosts))
	if middle := at.Plus(p.Offsets(at)[p.Size/2]); t.left <= middle.X && middle.X < t.right {
		change -= float64(p.Size) * t.central[middle.Y]
	}
	return change
}

// consider puts a candidate on the shortlist. One that clears a row, or may block the next unit, gets a full look first.
func (w *worker) consider(c candidate, clears bool, end *spell.End) {
	p, at, parent := w.pieces[w.t], c.at(), w.nodes[c.parent]
	if clears || w.t+1 < len(w.pieces) && at.Y+p.Shapes[at.Turn].Top <= w.pieces[w.t+1].Spawn.Y+w.pieces[w.t+1].Shapes[0].Bottom {
		w.play(&c, &w.trial, w.trial.board.Bits)
		if clears {
			w.work += int64(len(w.trial.board.Bits))
			c.key = w.trial.key - float64(p.Size) // which a glance leaves out, as it is the same for all
		} else if w.trial.over {
			c.key -= doom
		}
		if c.hash = w.trial.hash + hashOfBonus(w.trial.cleared); c.key < w.litter.cutoff {
			return
		}
	} else {
		c.hash = parent.hash + hashOfUnit(&parent.board, p.Unit, at) + hashOfBonus(0)
	}
	if end != nil {
		c.spelling.letters, _ = w.speller.Letters(*end)
		c.hash += end.Hash()
	}
	w.litter.add(c)
}

// doom puts a game that is over behind all that are not.
const doom = 1e9

// play makes a candidate's game, with its board in the given words.
func (w *worker) play(c *candidate, child *node, words []uint64) {
	p, at, parent := w.pieces[w.t], c.at(), w.nodes[c.parent]
	*child = node{board: parent.board, points: parent.points, bias: parent.bias + w.hurry(at)}
	child.board.Bits = words
	copy(words, parent.board.Bits)
	if child.cleared = child.board.Lock(p.Unit, at); child.cleared > 0 {
		child.hash = hashOf(&child.board)
	} else {
		child.hash = parent.hash + hashOfUnit(&child.board, p.Unit, at)
	}
	rows, bonus := board.Points(p.Size, child.cleared, parent.cleared)
	child.points += float64(p.Size + rows + bonus)
	if child.cleared == 1 {
		child.bias -= w.fade * w.taste.Weights[single]
	}
	child.value = w.taste.value(&child.board, w.scans)
	if c.spelling != nil {
		child.progress = c.spelling.Progress
		child.key = w.phrases(child.progress)
	} else {
		child.points += w.fallen(at)
	}
	child.key += child.points + child.bias + w.fade*child.value
	if w.t+1 < len(w.pieces) {
		if next := w.pieces[w.t+1]; !child.board.Fits(next.Unit, next.Spawn) {
			child.over, child.key = true, child.key-doom
		}
	}
}
