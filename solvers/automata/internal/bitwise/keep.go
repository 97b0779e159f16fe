package bitwise

import "math/bits"

// A summary is what keep saw of a tile.
type summary struct {
	counts uint64 // 16 bits of live cells, 16 of changed ones, and the rest not zero if any moved
	hash   uint64 // zero if no cell is alive
}

func (s summary) alive() int   { return int(uint16(s.counts)) }
func (s summary) changed() int { return int(uint16(s.counts >> 16)) }
func (s summary) moved() bool  { return s.counts>>32 != 0 }

const hashFactor = 0x9E3779B97F4A7C15

// keepPortably writes the fates of the seats over next, and compares them with now and with what next held.
func keepPortably(fates, seats, now, next []uint64) summary {
	seats, now, next = seats[:len(fates)], now[:len(fates)], next[:len(fates)]
	var alive, changed int
	var moved, hash uint64
	for y, fate := range fates {
		fate &= seats[y]
		alive += bits.OnesCount64(fate)
		changed += bits.OnesCount64(fate ^ now[y]&seats[y])
		moved |= fate ^ next[y]&seats[y]
		hash = bits.RotateLeft64(hash^fate, 29) * hashFactor
		next[y] = fate
	}
	return summary{uint64(alive) | uint64(changed)<<16 | min(moved, 1)<<32, hash}
}
