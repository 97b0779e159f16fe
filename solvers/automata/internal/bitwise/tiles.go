package bitwise

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

const tileSide = bitmap.StripWidth

// A tile is up to 64 rows of a strip. It keeps its share of the totals, which still holds while it is skipped.
type tile struct {
	at     int      // the index of its first word
	seats  []uint64 // a word for each row
	weight uint64   // of its hash in the whole

	alive   [2]int // by the parity of the round
	hash    [2]uint64
	changed int
}

// tiles knows which tiles must be played. They are numbered down each strip in turn, with unused ones all around.
type tiles struct {
	all    []tile
	moves  [2][]uint8 // of the last round and of this one: for each tile, which of the three in its row must wake
	far    bool       // neighbours may be a tile's width apart
	wraps  bool       // the outermost tiles never sleep, as they touch the opposite ones
	pitch  int        // from a tile to the one on its right
	strips []strip
}

type strip struct {
	spans []span // its tiles that are awake
	totals
	_ [64]byte // keeps two cores from writing to one cache line
}

// A span is tiles that lie one below another.
type span struct{ first, end int }

type totals struct {
	alive, changed, played int
	hash, moved            uint64
}

// allSeats stands in for the seats of every tile that has no floor, and so stays in the cache.
var allSeats = bitmap.Full(tileSide, tileSide).Strip(0)

func newTiles(w *engine.World) tiles {
	m := w.Seats
	ts := tiles{pitch: (m.Height+tileSide-1)/tileSide + 2, strips: make([]strip, m.Strips()), far: w.SeesFar, wraps: w.Wraps}
	size := ts.pitch * (m.Strips() + 2)
	ts.all = make([]tile, size)
	ts.moves = [2][]uint8{make([]uint8, size+8), make([]uint8, size+8)} // eightBits reads beyond the end
	for s := range ts.strips {
		for y := 0; y < m.Height; y += tileSide {
			t := &ts.all[ts.top(s)+y/tileSide]
			t.at = m.Index(s, y)
			t.weight = engine.Mix(w.Origin.Add(image.Pt(s*tileSide, y)))
			t.seats = m.Words[t.at:][:min(tileSide, m.Rows()-y)]
			if slices.Equal(t.seats, allSeats) {
				t.seats = allSeats
			}
		}
	}
	return ts
}

func (ts *tiles) top(strip int) int { return (strip+1)*ts.pitch + 1 }

// The tiles that a move wakes, in its own row of tiles or in the one above or below.
const (
	onTheLeft = 1 << iota
	inTheStrip
	onTheRight
)

// noteMoves records which tiles must wake because of tile i. A cell has moved if it is not as it was
// two rounds ago. It takes the columns of a tile that differ from two rounds ago: in its top row, in any row, and in its bottom row.
func (ts *tiles) noteMoves(i int, top, anywhere, bottom uint64) {
	if ts.far && anywhere != 0 {
		top, anywhere, bottom = ^uint64(0), ^uint64(0), ^uint64(0)
	}
	rows := (*[3]uint8)(ts.moves[1][i-1:])
	rows[0] |= wakes(top)
	rows[1] |= wakes(anywhere)
	rows[2] |= wakes(bottom)
}

// wakes returns which of three tiles in a row must wake, if these columns of the middle one have moved.
func wakes(columns uint64) uint8 {
	return uint8(columns&1*onTheLeft | (columns|-columns)>>63*inTheStrip | columns>>63*onTheRight)
}

// wake lists the tiles of a strip in which a cell or its neighbour moved in the last round, or all of them.
func (ts *tiles) wake(s int, all bool) {
	first, end := ts.top(s), ts.top(s)+ts.pitch-2
	all = all || ts.wraps && (s == 0 || s == len(ts.strips)-1)
	spans := ts.strips[s].spans[:0]
	for from := first; from < end; from += 64 {
		n := min(end-from, 64)
		awake := ^uint64(0) // a bit for each of n tiles
		if !all {
			awake = ts.woken(from, n)
		}
		if ts.wraps && from == first {
			awake |= 1
		}
		if ts.wraps && from+n == end {
			awake |= 1 << (n - 1)
		}
		for awake &= 1<<n - 1; awake != 0; {
			beyond := awake + awake&-awake // the carry runs through the lowest stretch of ones
			spans = extend(spans, span{from + bits.TrailingZeros64(awake), from + bits.TrailingZeros64(beyond)})
			awake &= beyond
		}
	}
	ts.strips[s].spans = spans
	clear(ts.moves[1][first-1:][:ts.pitch])
}

// extend adds a span, which becomes a part of the last one if they touch.
func extend(spans []span, next span) []span {
	if last := len(spans) - 1; last >= 0 && spans[last].end == next.first {
		spans[last].end = next.end
		return spans
	}
	return append(spans, next)
}

// woken returns a bit for each of up to 64 tiles, which is set if a move has woken it. Higher bits mean nothing.
func (ts *tiles) woken(first, n int) (awake uint64) {
	moves := ts.moves[0]
	for i := 0; i < n; i += 8 {
		own, left, right := moves[first+i:], moves[first+i-ts.pitch:], moves[first+i+ts.pitch:]
		awake |= (eightBits(own, inTheStrip) | eightBits(left, onTheRight) | eightBits(right, onTheLeft)) << i
	}
	return awake
}

// eightBits returns a bit for each of eight moves, which is set if the move has a flag.
func eightBits(moves []uint8, flag uint64) uint64 {
	const lowBits, gather = 0x0101010101010101, 0x0102040810204080 // the product has the low bit of each byte in its top byte
	return (binary.LittleEndian.Uint64(moves) / flag & lowBits) * gather >> 56
}

// words returns the indexes of a span's first word and of the one after its last.
func (ts *tiles) words(s span) (first, end int) {
	last := &ts.all[s.end-1]
	return ts.all[s.first].at, last.at + len(last.seats)
}
