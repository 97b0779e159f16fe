//go:build !amd64

package bitwise

func bestLevel() Level { return Portable }

func decide(fates []uint64, t *turn, at int) { decidePortably(fates, t, at) }

func keep(fates, seats, now, next []uint64) summary { return keepPortably(fates, seats, now, next) }

func shine(r *ray, lit, alive []uint64, first, end int) { shinePortably(r, lit, alive, first, end) }
