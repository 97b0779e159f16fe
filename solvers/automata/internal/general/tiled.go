package general

import (
	"image"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

const side = circuit.Side

// Tiled is the fast engine. It keeps a plane of bits for each bit of the states, and plays tiles of 64x64
// cells with the rule's circuit. As in package bitwise, each round is written over the one from two rounds
// ago, and a tile sleeps as long as nothing in it or along its border differs from that round.
type Tiled struct {
	world  *World
	layout bitmap.Map  // of one plane, in whole tiles; it has no words
	plane  int         // the words in a plane
	cells  [2][]uint64 // the planes, one after another, for even and for odd rounds
	next   func(cells []uint64, at int) []*circuit.Tile
	seams  []seam
	store  store

	across, down int
	tiles        []tile   // column by column
	played       []int32  // tiles, in the last round
	awake        []uint64 // a bit for each that is played in the next
	restless     []int32  // those along joined sides, which never sleep

	rounds  int
	alive   [2]int // by the parity of the round
	hash    [2]uint64
	changed int
	moved   bool
}

type tile struct {
	hash    [2]uint64 // by the parity of the round
	alive   [2]int32
	changed int32
}

// A seam is a cell just outside the rectangle, and the one inside that it shows. Each is a word's index times 64, plus a bit.
type seam struct{ outside, inside int }

// NewTiled returns the engine at the start of a world.
func NewTiled(w *World) *Tiled {
	size := w.size()
	e := &Tiled{world: w, across: (size.X + side - 1) / side, down: (size.Y + side - 1) / side}
	e.layout = bitmap.Map{Width: e.across * side, Height: e.down * side}
	e.plane = e.layout.Index(e.across+1, 0)
	e.tiles = make([]tile, e.across*e.down)
	e.awake = make([]uint64, len(e.tiles)/64+1)
	for parity := range e.cells {
		e.cells[parity] = make([]uint64, w.Rule.Bits()*e.plane)
	}
	layout := circuit.Layout{Pitch: e.layout.Pitch(), Plane: e.plane}
	if w.Circuit != nil {
		e.next = w.Circuit.NewRunner(layout).Run
	} else {
		e.next = newMemo(newCaller(w.Rule, layout, size.X*size.Y)).next
	}
	if w.Surface.IsJoined() {
		e.findSeams()
	}
	e.load()
	return e
}

// findSeams lists the cells that sew copies, and the tiles along the sides.
func (e *Tiled) findSeams() {
	size := e.world.size()
	bitOf := func(at image.Point) int { return e.layout.Index(at.X>>6, at.Y)*side + at.X&(side-1) }
	add := func(outside image.Point) {
		if inside, exists := e.world.Surface.Source(outside, size); exists {
			e.seams = append(e.seams, seam{bitOf(outside), bitOf(inside)})
		}
	}
	for x := -1; x <= size.X; x++ {
		add(image.Pt(x, -1))
		add(image.Pt(x, size.Y))
	}
	for y := range size.Y {
		add(image.Pt(-1, y))
		add(image.Pt(size.X, y))
	}
	for i := range e.tiles {
		if x, y := i/e.down, i%e.down; x == 0 || y == 0 || x == e.across-1 || y == e.down-1 {
			e.restless = append(e.restless, int32(i))
		}
	}
}

// load writes the start as if it were a round that followed an empty one.
func (e *Tiled) load() {
	start := make([]*circuit.Tile, e.world.Rule.Bits())
	for bit := range start {
		start[bit] = new(circuit.Tile)
	}
	wakesAll := e.world.Rule.Apply(0, 0) != 0
	for i := range int32(len(e.tiles)) {
		x, y := int(i)/e.down, int(i)%e.down
		isEmpty := true
		for bit, m := range e.world.Cells {
			clear(start[bit][copy(start[bit][:], m.Strip(x)[y*side:]):])
			isEmpty = isEmpty && *start[bit] == circuit.Tile{}
		}
		if !isEmpty {
			e.write(i, start)
		}
		if wakesAll {
			e.wake(i)
		}
	}
}

// Step plays a round.
func (e *Tiled) Step() {
	now := e.cells[e.rounds&1]
	e.sew(now)
	for _, i := range e.restless {
		e.wake(i)
	}
	e.rounds++
	e.played = e.played[:0]
	for word, awake := range e.awake {
		for e.awake[word] = 0; awake != 0; awake &= awake - 1 {
			e.played = append(e.played, int32(64*word+bits.TrailingZeros64(awake)))
		}
	}
	e.moved = false
	for _, i := range e.played {
		e.write(i, e.next(now, e.index(i)))
		if e.rounds == 1 { // there was no round before the start to compare with
			e.wake(i)
		}
	}
}

// sew copies the cells along joined sides to just outside the sides that they meet.
func (e *Tiled) sew(cells []uint64) {
	for ; len(cells) > 0; cells = cells[e.plane:] {
		for _, s := range e.seams {
			word, bit := &cells[s.outside>>6], s.outside&63
			*word = *word&^(1<<bit) | cells[s.inside>>6]>>(s.inside&63)&1<<bit
		}
	}
}

// index returns the place of a tile's first word.
func (e *Tiled) index(i int32) int { return e.layout.Index(int(i)/e.down, int(i)%e.down*side) }

// inside returns the rows and the columns of a tile that are part of the rectangle.
func (e *Tiled) inside(i int32) (rows int, columns uint64) {
	size := e.world.size()
	return min(side, size.Y-int(i)%e.down*side), 1<<min(side, size.X-int(i)/e.down*side) - 1
}

// wake has a tile played in the next round.
func (e *Tiled) wake(i int32) { e.awake[i>>6] |= 1 << (i & 63) }

// write stores the present round of a tile, brings the totals up to date, and wakes the tiles that will notice.
func (e *Tiled) write(i int32, planes []*circuit.Tile) {
	parity, at := e.rounds&1, e.index(i)
	sum := &e.store
	sum.planes, sum.older, sum.last, sum.plane = planes, e.cells[parity][at:], e.cells[1-parity][at:], e.plane
	sum.rows, sum.columns = e.inside(i)
	sum.run()
	alive, changed := sum.alive, sum.changed
	x, y := int(i)/e.down, int(i)%e.down
	t, hash := &e.tiles[i], sum.hash*engine.Mix(e.world.Origin.Add(image.Pt(x, y).Mul(side)))
	e.alive[parity] += alive - int(t.alive[parity])
	e.changed += changed - int(t.changed)
	e.hash[parity] += hash - t.hash[parity]
	t.alive[parity], t.changed, t.hash[parity] = int32(alive), int32(changed), hash

	if sum.moved != 0 {
		e.moved = true
		e.wakeRow(x, y-1, sum.movedAtTop)
		e.wakeRow(x, y, sum.moved)
		e.wakeRow(x, y+1, sum.movedAtBottom)
	}
}

// wakeRow wakes a tile if there are changes in some columns, and those beside it if the changes touch them.
func (e *Tiled) wakeRow(x, y int, columns uint64) {
	if columns == 0 || y < 0 || y == e.down {
		return
	}
	i := x*e.down + y
	e.wake(int32(i))
	if columns&1 != 0 && x > 0 {
		e.wake(int32(i - e.down))
	}
	if columns>>(side-1) != 0 && x < e.across-1 {
		e.wake(int32(i + e.down))
	}
}

// Tally sums up the present round.
func (e *Tiled) Tally() engine.Tally {
	return engine.Tally{Alive: e.alive[e.rounds&1], Hash: e.hash[e.rounds&1], Changed: e.changed, Blinks: e.rounds >= 2 && !e.moved}
}

// Alive returns the cells that are not in state 0.
func (e *Tiled) Alive() bitmap.Map { return e.gather(1)[0] }

// States returns a copy of the cells.
func (e *Tiled) States() bitmap.Planes { return e.gather(e.world.Rule.Bits()) }

// gather copies the tiles that have live cells. With one plane to copy to, it lays all over one another.
func (e *Tiled) gather(planes int) bitmap.Planes {
	size, now := e.world.size(), e.cells[e.rounds&1]
	cells := bitmap.NewPlanes(size.X, size.Y, planes)
	for i := range int32(len(e.tiles)) {
		if e.tiles[i].alive[e.rounds&1] == 0 {
			continue
		}
		rows, columns := e.inside(i)
		for bit := range e.world.Rule.Bits() {
			words := cells[bit%planes].Strip(int(i) / e.down)[int(i)%e.down*side:]
			for y, word := range now[bit*e.plane+e.index(i):][:rows] {
				words[y] |= word & columns
			}
		}
	}
	return cells
}

// Pauses calls note for each cell that changed in the round before the last, but not in the last. It is
// called after every round, with a map that it keeps the last round's changes in.
func (e *Tiled) Pauses(changed bitmap.Map, note func(x, y int)) {
	for _, i := range e.played {
		rows, columns := e.inside(i)
		strip, top := int(i)/e.down, int(i)%e.down*side
		for y := range rows {
			var changes uint64
			for word := e.index(i) + y; word < len(e.cells[0]); word += e.plane {
				changes |= (e.cells[0][word] ^ e.cells[1][word]) & columns
			}
			earlier := &changed.Words[changed.Index(strip, top+y)]
			for paused := *earlier &^ changes; paused != 0; paused &= paused - 1 {
				note(strip*side+bits.TrailingZeros64(paused), top+y)
			}
			*earlier = changes
		}
	}
}
