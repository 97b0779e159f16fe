package general

import (
	"encoding/binary"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// A caller plays a tile under a rule that nothing else can play. It turns the tile into a byte for each cell, and calls
// the rule's function for each neighbourhood that it has not met lately.
type caller struct {
	rule   *rules.Rule
	layout circuit.Layout
	seen   uint64
	recent []outcome // by a hash of the neighbourhood
	shift  int       // that turns a hash into an index

	rows    [side + 2][side + 8]byte // the tile, with a border of one cell
	room    [8]int
	outputs []*circuit.Tile
}

type outcome struct {
	around uint64
	cell   uint16 // plus 1, so that 0 is none
	next   uint8
}

func newCaller(rule *rules.Rule, layout circuit.Layout, cells int) *caller {
	const mostBits = 16
	indexBits := min(bits.Len(uint(cells)), mostBits)
	c := &caller{rule: rule, layout: layout, seen: rule.Seen(), recent: make([]outcome, 1<<indexBits), shift: 64 - indexBits}
	for range rule.Bits() {
		c.outputs = append(c.outputs, new(circuit.Tile))
	}
	return c
}

func (c *caller) next(cells []uint64, at int) []*circuit.Tile {
	c.unpackTile(cells, at)
	var next [side]byte
	for y := range side {
		c.playRow(&next, &c.rows[y], &c.rows[y+1], &c.rows[y+2])
		pack(c.outputs, y, &next)
	}
	return c.outputs
}

func (c *caller) playRow(next *[side]byte, above, own, below *[side + 8]byte) {
	recent, seen, shift := c.recent, c.seen, c.shift&63
	for x := range next {
		around, cell := aroundOf(above, own, below, x)&seen, own[x+1]
		known := &recent[(around^around>>29+uint64(cell)<<19)*golden>>shift]
		if known.around != around || known.cell != uint16(cell)+1 {
			*known = outcome{around, uint16(cell) + 1, c.rule.ApplyIn(&c.room, cell, around)}
		}
		next[x] = known.next
	}
}

// aroundOf returns a byte for each of the eight cells around one of a row.
func aroundOf(above, own, below *[side + 8]byte, x int) uint64 {
	const three = 0xffffff
	top, bottom := uint64(binary.LittleEndian.Uint32(above[x:x+4])), uint64(binary.LittleEndian.Uint32(below[x:x+4]))
	return top&three | uint64(own[x])<<24 | uint64(own[x+2])<<32 | bottom<<40
}

// pack writes the states of a row into planes.
func pack(planes []*circuit.Tile, y int, states *[side]byte) {
	var words [8]uint64
	for i := range words {
		words[i] = transposeBits(binary.LittleEndian.Uint64(states[8*i:]))
	}
	transposeBytes(&words)
	for bit, plane := range planes {
		plane[y] = words[bit]
	}
}

func (c *caller) unpackTile(cells []uint64, at int) {
	for y := range c.rows {
		c.unpack(&c.rows[y], cells, at+y-1)
	}
}

// unpack writes the states of a row's cells, and of one more at each end.
func (c *caller) unpack(row *[side + 8]byte, cells []uint64, at int) {
	var planes [8]uint64
	var west, east uint64
	for bit := range c.outputs {
		word := at + bit*c.layout.Plane
		planes[bit] = cells[word]
		west |= cells[word-c.layout.Pitch] >> (side - 1) << bit
		east |= cells[word+c.layout.Pitch] & 1 << bit
	}
	transposeBytes(&planes)
	for i, eight := range planes {
		binary.LittleEndian.PutUint64(row[1+8*i:], transposeBits(eight))
	}
	row[0], row[side+1] = byte(west), byte(east)
}

// transposeBits mirrors a square of 8x8 bits in its diagonal: it swaps single bits, then blocks of 2x2, then of 4x4.
func transposeBits(x uint64) uint64 {
	t := (x ^ x>>7) & 0x00AA00AA00AA00AA
	x ^= t ^ t<<7
	t = (x ^ x>>14) & 0x0000CCCC0000CCCC
	x ^= t ^ t<<14
	t = (x ^ x>>28) & 0x00000000F0F0F0F0
	return x ^ t ^ t<<28
}

// transposeBytes does the same for a square of 8x8 bytes.
func transposeBytes(w *[8]uint64) {
	swap := func(a, b uint64, shift int, mask uint64) (uint64, uint64) {
		t := (a>>shift ^ b) & mask
		return a ^ t<<shift, b ^ t
	}
	for i := range 4 {
		w[2*i], w[2*i+1] = swap(w[2*i], w[2*i+1], 8, 0x00FF00FF00FF00FF)
	}
	for _, i := range [...]int{0, 1, 4, 5} {
		w[i], w[i+2] = swap(w[i], w[i+2], 16, 0x0000FFFF0000FFFF)
	}
	for i := range 4 {
		w[i], w[i+4] = swap(w[i], w[i+4], 32, 0x00000000FFFFFFFF)
	}
}
