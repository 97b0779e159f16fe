package bitwise

import "github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"

// A turn is the buffers of an even round, or of an odd one.
type turn struct {
	seen      [8][]uint64 // where a cell finds its neighbour in each direction of engine.Around
	now, next []uint64
	pitch     int
	plain     bool // all eight are found in now
	rule      *rule
}

// A rule is a table in which yes is a vector of ones and no a vector of zeros.
type rule struct {
	byCount [9]struct{ born, differs [8]uint64 } // differs: a live cell's fate is not a dead one's
	isLife  bool
}

func newRule(next engine.Table) *rule {
	r := &rule{isLife: next == engine.Table{{3: true}, {2: true, 3: true}}}
	for count := range r.byCount {
		if next[0][count] {
			copy(r.byCount[count].born[:], allSeats)
		}
		if next[0][count] != next[1][count] {
			copy(r.byCount[count].differs[:], allSeats)
		}
	}
	return r
}

// fate returns the next state of 64 cells, if each has count neighbours.
func (r *rule) fate(alive uint64, count int) uint64 {
	return r.byCount[count].born[0] ^ alive&r.byCount[count].differs[0]
}

// add3 is 64 full adders: in each bit, a + b + c = sum + 2*carry.
func add3(a, b, c uint64) (sum, carry uint64) {
	odd := a ^ b
	return odd ^ c, a&b | odd&c
}

// pick takes each bit from one where choice has it set, and from zero where not.
func pick(choice, zero, one uint64) uint64 { return zero ^ choice&(zero^one) }

// west and east move each cell's neighbour on that side into its place, given the word on that side.
func west(word, beside uint64) uint64 { return word<<1 | beside>>63 }
func east(word, beside uint64) uint64 { return word>>1 | beside<<63 }

// counts are the live neighbours of each cell of a tile: ones + 2*twos + 4*(fours + moreFours).
type counts [tileSide]struct{ ones, twos, fours, moreFours uint64 }

// decidePortably writes the next state of the words from at onwards into fates.
func decidePortably(fates []uint64, t *turn, at int) {
	if t.plain && t.rule.isLife {
		decideLife(fates, t, at)
		return
	}
	var c counts
	if t.plain {
		c.countPlain(len(fates), t, at)
	} else {
		c.countSeen(len(fates), t, at)
	}
	t.rule.apply(fates, t.now[at:], &c)
}

// countSeen adds up the eight neighbours, each from its own picture.
func (c *counts) countSeen(rows int, t *turn, at int) {
	var neighbors [8][tileSide]uint64
	for d, direction := range engine.Around {
		words, out := t.seen[d][at+direction.Y:][:rows], neighbors[d][:rows]
		switch beside := t.seen[d][at+direction.Y+direction.X*t.pitch:][:rows]; direction.X {
		case -1:
			for y, word := range words {
				out[y] = west(word, beside[y])
			}
		case 1:
			for y, word := range words {
				out[y] = east(word, beside[y])
			}
		default:
			copy(out, words)
		}
	}
	for y := range c[:rows] {
		above1, above2 := add3(neighbors[0][y], neighbors[1][y], neighbors[2][y])
		below1, below2 := add3(neighbors[5][y], neighbors[6][y], neighbors[7][y])
		w, e := neighbors[3][y], neighbors[4][y]
		ones, carry := add3(above1, below1, w^e)
		twos, fours := add3(above2, below2, w&e)
		c[y].ones, c[y].twos, c[y].fours, c[y].moreFours = ones, twos^carry, fours, twos&carry
	}
}

// rowSums holds, for a tile's rows and one more at each end, each cell plus its two neighbours in the row.
type rowSums [tileSide + 2]struct{ ones, twos uint64 }

func (s *rowSums) fill(rows int, t *turn, at int) {
	sums := s[:rows+2]
	left, words, right := t.now[at-1-t.pitch:][:len(sums)], t.now[at-1:][:len(sums)], t.now[at-1+t.pitch:][:len(sums)]
	for y, word := range words {
		sums[y].ones, sums[y].twos = add3(west(word, left[y]), word, east(word, right[y]))
	}
}

// countPlain is countSeen for one picture, in which a row's sum serves the rows above and below it too.
func (c *counts) countPlain(rows int, t *turn, at int) {
	var s rowSums
	s.fill(rows, t, at)
	now := t.now[at:][:rows]
	for y := range c[:rows] {
		beside1 := s[y+1].ones ^ now[y] // the row's sum without the cell itself
		ones, carry := add3(s[y].ones, s[y+2].ones, beside1)
		twos, fours := add3(s[y].twos, s[y+2].twos, s[y+1].twos&^beside1)
		c[y].ones, c[y].twos, c[y].fours, c[y].moreFours = ones, twos^carry, fours, twos&carry
	}
}

// apply looks each cell up in the table, by a tree of choices on the bits of its count.
func (r *rule) apply(fates, now []uint64, c *counts) {
	now = now[:len(fates)]
	for y := range c[:len(fates)] {
		alive, n := now[y], &c[y]
		low := pick(n.twos, pick(n.ones, r.fate(alive, 0), r.fate(alive, 1)), pick(n.ones, r.fate(alive, 2), r.fate(alive, 3)))
		high := pick(n.twos, pick(n.ones, r.fate(alive, 4), r.fate(alive, 5)), pick(n.ones, r.fate(alive, 6), r.fate(alive, 7)))
		fates[y] = pick(n.fours&n.moreFours, pick(n.fours|n.moreFours, low, high), r.fate(alive, 8))
	}
}

// decideLife needs no table: a cell is alive if its 3x3 square holds three, or four with itself among them.
func decideLife(fates []uint64, t *turn, at int) {
	var s rowSums
	s.fill(len(fates), t, at)
	now := t.now[at:][:len(fates)]
	for y := range s[:len(fates)] {
		ones, carry := add3(s[y].ones, s[y+1].ones, s[y+2].ones)
		twos, fours := add3(s[y].twos, s[y+1].twos, s[y+2].twos)
		twos, fours = twos^carry, fours^twos&carry
		fates[y] = (fours ^ twos) & (ones ^ fours) & (ones | now[y])
	}
}
