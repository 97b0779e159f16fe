package pattern

import (
	"slices"
	"unsafe"

	"github.com/puzzlelab/puzzlelab/tables/pruning"
)

// An Entry is a placement of one group's tiles: its class, order, group and value, from the top down.
type Entry uint64

const classAt, orderAt, groupAt = 32, 16, 8

// Value returns how many moves the group's tiles need.
func (e Entry) Value() int { return int(uint8(e)) }

// A Probe is an entry on its way to a neighbour, whose value is yet to be read.
type Probe struct {
	entry Entry
	bit   uint64
}

// at is slice[i] without the check of bounds, which would cost a search a fifth
// of its speed. Every index comes from the file's own tables, under its checksums.
func at[T any](slice []T, i uint64) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(slice)), i*uint64(unsafe.Sizeof(slice[0]))))
}

// Aim prepares for the blank to take an edge that holds one of the entry's tiles.
func (p *Probe) Aim(entry Entry, edge pruning.Edge) { p.entry, p.bit = entry, uint64(edge) }

// Entry returns the entry of a probe that has been through Slide.
func (p *Probe) Entry() Entry { return p.entry }

// Slide moves the entry of each probe. The reads of the table have a loop to
// themselves, so that the processor waits for many of them at once.
func (db *Database) Slide(probes []Probe) {
	for i := range probes {
		p := &probes[i]
		next := uint64(*at(db.slides, uint64(p.entry>>classAt)*db.edges+p.bit))
		order := uint64(*at(db.shifted, uint64(uint16(p.entry>>orderAt))*db.shifts+next&255))
		t := &db.tables[uint8(p.entry>>groupAt)]
		p.bit = t.origin + order*t.rowBits + next>>8
		p.entry = Entry(next>>8<<classAt|order<<orderAt) | p.entry&(1<<orderAt-1)
	}
	words := db.words
	for i := range probes {
		p := &probes[i]
		// The table has the value's second bit, in which v+1 and v-1 differ.
		second, higher := Entry(*at(words, p.bit/64)>>(p.bit%64)), p.entry+1
		p.entry = higher - (higher^second<<1)&2
	}
}

// Find returns a group's entry for a solvable board, given as the home of the tile in each cell.
func (db *Database) Find(group int, homes []int) Entry {
	var occupied Set
	sequence := make([]int, 0, MaxGroup)
	parity := 0
	for cell, home := range homes {
		if db.Groups[group].Has(home) {
			occupied |= 1 << cell
			sequence = append(sequence, home)
			parity += db.Shape.Distance(cell, home)
		}
	}
	s, t := db.groups[group].space, db.tables[group]
	class, order := uint64(s.class(occupied, slices.Index(homes, db.Blank))), db.orderOf(s, sequence)
	bit := t.origin + order*t.rowBits + class
	entry := Entry(class<<classAt | order<<orderAt | uint64(group)<<groupAt)
	return entry | db.descend(entry|Entry(db.words[bit/64]>>(bit%64)&1)<<1|Entry(parity&1))
}

// orderOf sorts a sequence by swapping neighbours, then plays the swaps backwards from the first order, the sorted one.
func (db *Database) orderOf(s *space, sequence []int) uint64 {
	swaps := make([]int, 0, MaxGroup*MaxGroup/2)
	for sorted := 1; sorted < len(sequence); sorted++ {
		for i := sorted; i > 0 && sequence[i-1] > sequence[i]; i-- {
			sequence[i-1], sequence[i] = sequence[i], sequence[i-1]
			swaps = append(swaps, shiftOf(db.Shape, i-1, i))
		}
	}
	order := uint64(s.firstOrder)
	for _, swap := range slices.Backward(swaps) {
		order = uint64(db.shifted[order*db.shifts+uint64(swap)])
	}
	return order
}

// descend recovers a value of which only the two low bits are right, by walking downhill to the goal.
func (db *Database) descend(entry Entry) (steps Entry) {
	probes := make([]Probe, 0, 4*MaxGroup)
	for ; ; steps++ {
		entry, probes = entry&^0b11111100|4, probes[:0] // with room to go either way
		for edge, next := range db.slides[uint64(entry>>classAt)*db.edges:][:db.edges] {
			if next != 0 {
				probes = append(probes, Probe{entry, uint64(edge)})
			}
		}
		db.Slide(probes)
		downhill := slices.IndexFunc(probes, func(p Probe) bool { return p.entry.Value() < entry.Value() })
		if downhill < 0 {
			return steps // the goal is the one entry with no lower neighbour
		}
		entry = probes[downhill].entry
	}
}
