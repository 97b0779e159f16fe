//go:build !amd64

package bitwise

func play(t *turn, at int, seats []uint64) summary { return playPortably(t, at, seats) }

func shine(r *ray, lit, alive []uint64, first, end int) { shinePortably(r, lit, alive, first, end) }
