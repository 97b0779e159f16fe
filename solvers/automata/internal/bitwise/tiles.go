package bitwise

import (
	"image"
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
	moved   moves
}

// moves are the columns that differ from two rounds ago: in a tile's top row, in any row, and in its bottom row.
type moves [3]uint64

// tiles knows which tiles must be played. They are numbered down each strip in turn, with unused ones all around.
type tiles struct {
	all    []tile
	awake  []uint64 // not zero if it is
	far    bool     // neighbours may be a tile's width apart
	pitch  int      // from a tile to the one on its right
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
	alive, changed int
	hash, moved    uint64
}

// allSeats stands in for the seats of every tile that has no floor, and so stays in the cache.
var allSeats = bitmap.Full(tileSide, tileSide).Strip(0)

func newTiles(w *engine.World) tiles {
	m := w.Seats
	ts := tiles{pitch: (m.Height+tileSide-1)/tileSide + 2, strips: make([]strip, m.Strips()), far: w.SeesFar}
	size := ts.pitch * (m.Strips() + 2)
	ts.all, ts.awake = make([]tile, size), make([]uint64, size)
	for s := range ts.strips {
		for y := 0; y < m.Height; y += tileSide {
			t := &ts.all[ts.top(s)+y/tileSide]
			t.at, t.weight = m.Index(s, y), engine.Mix(w.Origin.Add(image.Pt(s*tileSide, y)))
			if t.seats = m.Words[t.at:][:min(tileSide, m.Rows()-y)]; slices.Equal(t.seats, allSeats) {
				t.seats = allSeats
			}
		}
	}
	return ts
}

func (ts *tiles) top(strip int) int { return (strip+1)*ts.pitch + 1 }

// wake lists the tiles in which a cell or its neighbour has moved, and returns their number.
// With rim, the outermost tiles wake as well.
func (ts *tiles) wake(all, rim bool) (n int) {
	for s := range ts.strips {
		for _, span := range ts.strips[s].spans {
			for i := span.first; i < span.end; i++ {
				ts.wakeAround(i)
			}
		}
	}
	for s := range ts.strips {
		first, end := ts.top(s), ts.top(s)+ts.pitch-2
		whole := all || rim && (s == 0 || s == len(ts.strips)-1)
		if rim {
			ts.awake[first], ts.awake[end-1] = 1, 1
		}
		spans := ts.strips[s].spans[:0]
		for i := first; i < end; i++ {
			from := i
			for i < end && (whole || ts.awake[i] != 0) {
				i++
			}
			if i > from {
				spans, n = append(spans, span{from, i}), n+i-from
			}
		}
		ts.strips[s].spans = spans
	}
	clear(ts.awake)
	return n
}

func (ts *tiles) wakeAround(i int) {
	moved := &ts.all[i].moved
	if ts.far && moved[1] != 0 {
		moved = &moves{^uint64(0), ^uint64(0), ^uint64(0)}
	}
	left, middle, right := (*moves)(ts.awake[i-1-ts.pitch:]), (*moves)(ts.awake[i-1:]), (*moves)(ts.awake[i-1+ts.pitch:])
	for row, columns := range moved {
		left[row] |= columns & 1
		middle[row] |= columns
		right[row] |= columns >> 63
	}
}

// words returns the indexes of a span's first word and of the one after its last.
func (ts *tiles) words(s span) (first, end int) {
	last := &ts.all[s.end-1]
	return ts.all[s.first].at, last.at + len(last.seats)
}
