package bitwise

import "math/bits"

// A summary is what a round did to a tile.
type summary struct {
	alive, changed int
	hash           uint64 // zero if no cell is alive
	moved          uint64 // the columns that differ from two rounds ago
}

// playPortably plays a round of the tile whose first word is at an index.
// It is several short loops, as each then keeps all that it needs in registers.
func playPortably(t *turn, at int, seats []uint64) (s summary) {
	var buffers [2][tileSide]uint64
	fates, now, next := buffers[0][:len(seats)], t.now[at:][:len(seats)], t.next[at:][:len(seats)]
	decide(fates, t, at)
	if &seats[0] != &allSeats[0] { // leave out floor, and what lies beyond the edge
		for y, mask := range seats {
			fates[y], buffers[1][y], next[y] = fates[y]&mask, now[y]&mask, next[y]&mask
		}
		now = buffers[1][:]
	}
	s.hash, s.moved = keep(fates, next)
	s.alive, s.changed = count(fates, now)
	return s
}

// keep writes the fates over next, and returns their hash and the columns in which that changed something.
func keep(fates, next []uint64) (hash, moved uint64) {
	const factor = 0x9E3779B97F4A7C15
	next = next[:len(fates)]
	for y := 1; y < len(fates); y += 2 {
		upper, lower := fates[y-1], fates[y]
		moved |= (upper ^ next[y-1]) | (lower ^ next[y])
		next[y-1], next[y] = upper, lower
		hash = bits.RotateLeft64(hash, 29) + (bits.RotateLeft64(upper*factor, 31)^lower)*factor
	}
	return hash, moved
}

// count returns the cells that are alive, and that differ from now.
func count(fates, now []uint64) (alive, changed int) {
	now = now[:len(fates)]
	for y, fate := range fates {
		alive += bits.OnesCount64(fate)
		changed += bits.OnesCount64(fate ^ now[y])
	}
	return alive, changed
}
