// Package hashlife plays a pattern on the plane by Gosper's algorithm, many rounds at a time.
//
// News travels at one cell a round. So a square of side 4n decides what its centre, of side 2n, will be
// n rounds later, whatever lies around it. That centre is the square's future. It can be put together
// from the futures of 13 squares of half the side, and it is remembered. Since a quadtree stores equal
// squares once, whatever happens twice, at any place or time, is worked out once. A pattern that repeats
// itself goes twice as far for each further level; chaos gains nothing, and fills the memory.
//
// The recursion takes many squares of one level at a time (future.go). It can also count the cells of the rounds
// that it passes over: of every one (survey.go), or of the powers of two (foresee.go).
//
// It ends at squares of 64x64, which a Kernel plays cell by cell, and nothing else here knows
// the rule. Another neighbourhood that reaches one cell needs only another Kernel. More states need that,
// and a quadtree.Leaf with more bits to a cell.
package hashlife

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// A Kernel plays the square that four leaves make for 0 to 16 rounds, and writes its centre.
// Under its rule, an empty square must stay empty.
type Kernel func(centre, nw, ne, sw, se *quadtree.Leaf, rounds int)

// kernelLevel is the level of the squares that a Kernel plays.
const kernelLevel = quadtree.LeafLevel + 1

// An Engine holds a pattern, and the futures that it has worked out.
// Unlike an engine.Engine, it has no edges and does not see the rounds that it passes over.
type Engine struct {
	Round       int // how many it has played
	Futures     int // how many it has worked out
	Collections int // how often its memory was full

	kernel    Kernel
	memory    int
	store     *quadtree.Store
	root      quadtree.Root
	collected *quadtree.Tree // the pattern, as long as the store has nothing else
	longest   int            // the greatest power of a leap that is thought to fit in memory
	fitted    int            // leaps since the memory was last full
	survey    *survey        // nil unless each round is counted

	ctx     context.Context // of the present leap
	power   int             // it is 2^power rounds long
	stopped bool
	batches [quadtree.MaxLevel + 5]batch // by level; a leap pads the pattern
	squares []quadtree.Quarters          // those that are about to be joined or played
	joined  []quadtree.ID                // and their IDs
	centres []quadtree.Leaf              // what the kernel writes
}

// New returns an engine that keeps its squares in so many bytes. Close gives them back.
func New(pattern *quadtree.Tree, kernel Kernel, memory int) (*Engine, error) {
	e := &Engine{kernel: kernel, memory: memory, longest: quadtree.MaxLevel}
	if err := e.load(pattern); err != nil {
		return nil, err
	}
	return e, nil
}

func (e *Engine) load(pattern *quadtree.Tree) error {
	store, err := quadtree.NewStore(e.memory)
	if err != nil {
		return err
	}
	root := store.Add(pattern)
	if store.Full {
		store.Close()
		return e.errMemory()
	}
	e.store, e.root, e.collected = store, root, pattern
	return nil
}

func (e *Engine) errMemory() error {
	return fmt.Errorf("the pattern needs more than the limit of %s of memory", humanize.IBytes(uint64(e.memory)))
}

// Memory returns the bytes that its squares may take.
func (e *Engine) Memory() int { return e.memory }

// Close releases the engine's memory.
func (e *Engine) Close() { e.store.Close() }

// Pattern returns the present round.
func (e *Engine) Pattern() (*quadtree.Tree, error) {
	if e.collected != nil {
		return e.collected, nil
	}
	return e.store.Tree(e.root)
}

// Alive returns the number of live cells.
func (e *Engine) Alive() quadtree.Count { return e.store.Count(e.root.ID) }

// Leap plays at least one round and at most so many: the greatest power of two that fits in memory.
// After an error, which may be that of ctx, the pattern is as it was before.
func (e *Engine) Leap(ctx context.Context, most int) error {
	for ctx.Err() == nil {
		e.ctx, e.stopped = ctx, false
		e.power = min(bits.Len(uint(most))-1, e.longest)
		root := e.leap()
		switch {
		case e.store.Full:
			if err := e.makeRoom(); err != nil {
				return err
			}
		case e.stopped:
		case root.Level > quadtree.MaxLevel:
			return quadtree.ErrTooFar
		default:
			e.accept(root)
			return nil
		}
	}
	return ctx.Err()
}

// padded returns the pattern with a border so wide that nothing can leave the centre in 2^power rounds.
func (e *Engine) padded() quadtree.Root {
	root := e.store.Pad(e.store.Pad(e.root))
	for root.Level < e.power+3 {
		root = e.store.Pad(root)
	}
	return root
}

// leap returns the pattern 2^power rounds later.
func (e *Engine) leap() quadtree.Root {
	root := e.padded()
	future := []quadtree.ID{root.ID}
	e.advance(future, root.Level)
	if e.survey != nil {
		e.surveyLeap(root)
	}
	if e.store.Full || e.stopped {
		return e.root
	}
	return e.store.Trim(quadtree.Root{ID: future[0], Level: root.Level - 1})
}

// accept ends a leap. Once several have fitted in memory, it allows longer ones.
func (e *Engine) accept(root quadtree.Root) {
	const leapsToProveRoom = 8
	e.root, e.collected = root, nil
	e.Round += 1 << e.power
	if e.fitted++; e.fitted%leapsToProveRoom == 0 {
		e.longest++
	}
}

// makeRoom collects the garbage: it moves the pattern to a new store, and forgets all else.
// The work of an unfinished leap is lost, so later leaps are made shorter.
func (e *Engine) makeRoom() error {
	const shorter = 2 // powers of two
	if e.collected != nil && e.power == 0 {
		return e.errMemory()
	}
	if e.collected != nil || e.fitted < 1<<shorter || e.power < e.longest {
		e.longest = max(e.power-shorter, 0)
	}
	e.fitted = 0
	e.Collections++
	if e.survey != nil {
		e.survey.known = nil // its IDs are those of the old store
	}
	pattern, err := e.Pattern()
	if err != nil {
		return err
	}
	e.store.Close()
	e.collected = pattern
	return e.load(pattern)
}
