package bitwise

import "golang.org/x/sys/cpu"

func bestLevel() Level {
	switch x := cpu.X86; {
	case x.HasAVX512DQ && x.HasAVX512VBMI2 && x.HasAVX512VPOPCNTDQ:
		return AVX512
	case x.HasAVX2:
		return AVX2
	}
	return Portable
}

func decide(fates []uint64, t *turn, at int) {
	switch Vectors {
	case AVX512:
		decide512(&fates[0], len(fates), t, at)
	case AVX2:
		decide256(&fates[0], len(fates), t, at)
	default:
		decidePortably(fates, t, at)
	}
}

func keep(fates, seats, now, next []uint64) (s summary) {
	if Vectors != AVX512 {
		return keepPortably(fates, seats, now, next)
	}
	s.counts, s.hash = keep512(&fates[0], &seats[0], &now[0], &next[0], len(fates))
	return s
}

func shine(r *ray, lit, alive []uint64, first, end int) {
	if Vectors != AVX512 {
		shinePortably(r, lit, alive, first, end)
		return
	}
	shine512(r, &lit[first], &alive[first], &r.floor[first], end-first)
}

// In all of these, rows is a multiple of bitmap.Block.

//go:noescape
func decide512(fates *uint64, rows int, t *turn, at int)

//go:noescape
func decide256(fates *uint64, rows int, t *turn, at int)

//go:noescape
func keep512(fates, seats, now, next *uint64, rows int) (counts, hash uint64)

//go:noescape
func shine512(r *ray, lit, alive, floor *uint64, rows int)
