package bitwise

import "github.com/puzzlelab/puzzlelab/internal/machine"

// laneFactors are odd in both halves. They let the hash tell the rows of a block apart.
var laneFactors = [8]uint64{ //nolint:unused // the assembly reads it
	0x9E3779B97F4A7C15, 0xD1B54A33D192ED03, 0x8CB92BA72F3D8DD7, 0xABC98389FB8FAC03,
	0xDB4F0B9175AE2165, 0xBBE0563303A4615F, 0xA0F2EC75A1FE1575, 0x89E182857D9ED689,
}

func play(t *buffers, at int, seats []uint64) summary {
	var counts, hash, moved uint64
	isLife := t.plain && t.rule.isLife && &seats[0] == &allSeats[0]
	switch level := machine.Vectors; {
	case level == machine.AVX512 && isLife:
		counts, hash, moved = playLife512(t, at, &seats[0], len(seats))
	case level == machine.AVX2 && isLife:
		counts, hash, moved = playLife256(t, at, &seats[0], len(seats))
	case level == machine.AVX2 && t.plain:
		counts, hash, moved = playPlain256(t, at, &seats[0], len(seats))
	case level == machine.AVX512 && t.plain:
		counts, hash, moved = playPlain512(t, at, &seats[0], len(seats))
	case level == machine.AVX512:
		counts, hash, moved = play512(t, at, &seats[0], len(seats))
	case level == machine.AVX2:
		counts, hash, moved = play256(t, at, &seats[0], len(seats))
	default:
		return playPortably(t, at, seats)
	}
	return summary{int(uint32(counts)), int(counts >> 32), hash, moved}
}

func trace(r *ray, lit, alive []uint64, first, end int) {
	if machine.Vectors != machine.AVX512 {
		tracePortably(r, lit, alive, first, end)
		return
	}
	trace512(r, &lit[first], &alive[first], &r.floor[first], end-first)
}

// In all of these, rows is a multiple of bitmap.Block.

//go:noescape
func play512(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)

//go:noescape
func playPlain512(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)

//go:noescape
func playLife512(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)

//go:noescape
func playLife256(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)

//go:noescape
func playPlain256(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)

//go:noescape
func play256(t *buffers, at int, seats *uint64, rows int) (counts, hash, moved uint64)

//go:noescape
func trace512(r *ray, lit, alive, floor *uint64, rows int)
