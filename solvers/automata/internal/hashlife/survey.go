package hashlife

import (
	"context"
	"errors"
	"math/bits"
	"unsafe"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// A survey counts the rounds that a leap passes over, by the same recursion as the leap.
//
// The tallies of a square are those of a window, half as wide as the square, in each round of its future.
// They are the sums of the tallies of four smaller squares, for each half of the way. In the first half,
// those four are the north-western ones of the nine, so the window lies a little off the centre. It does
// so equally in every square of a level, and so their windows still cover the plane without overlapping.
type survey struct {
	tallies []engine.Tally // of the last leap

	known     map[quadtree.ID][]engine.Tally // for squares that go their whole way, in every leap
	ofTheLeap map[quadtree.ID][]engine.Tally // for larger ones
	bytes     int                            // that known takes
	leapBytes int                            // that ofTheLeap takes
}

const (
	longestSurvey = 1 << 10 // rounds; a square's tallies take 32 bytes for each
	mostSurveyed  = 40      // bits of a population that cannot outgrow an int in so many rounds
)

var errTooMany = errors.New("the pattern has over a trillion live cells, which are too many to count in every round")

// Survey is Leap, but returns the Alive, Changed and Hash of each round that it played. Its hashes are
// not those of other engines. What it remembers takes up to as many bytes again as the squares may.
func (e *Engine) Survey(ctx context.Context, most int) ([]engine.Tally, error) {
	if e.survey == nil {
		e.survey = &survey{}
	}
	if e.Alive().Big().BitLen() > mostSurveyed {
		return nil, errTooMany
	}
	if err := e.Leap(ctx, min(most, longestSurvey)); err != nil {
		return nil, err
	}
	return e.survey.tallies, nil
}

// surveyLeap finds the tallies of the whole plane, given the root that leaps.
func (e *Engine) surveyLeap(root quadtree.Root) {
	s := e.survey
	if s.known == nil {
		s.known, s.bytes = map[quadtree.ID][]engine.Tally{}, 0
	}
	s.ofTheLeap, s.leapBytes = map[quadtree.ID][]engine.Tally{}, 0
	root = e.store.Pad(root) // as the window is off the centre
	s.tallies = make([]engine.Tally, 1<<e.power)
	copy(s.tallies, e.tallies(root.ID, root.Level))
	if e.stopped || e.store.Full {
		s.known = nil
	}
}

// tallies returns those of each round of a square's future, or nil if the square is empty.
func (e *Engine) tallies(id quadtree.ID, level int) []engine.Tally {
	if id == 0 || e.stopped || e.store.Full {
		return nil
	}
	s := e.survey
	known, bytes := s.known, &s.bytes
	if e.isShort(level) {
		known, bytes = s.ofTheLeap, &s.leapBytes
	}
	if tallies, isKnown := known[id]; isKnown {
		return tallies
	}
	tallies := make([]engine.Tally, 1<<min(e.power, level-2))
	if level == kernelLevel {
		e.countRounds(tallies, &e.store.Node(id).Quarters)
	} else {
		e.stopped = e.ctx.Err() != nil
		e.addQuarters(tallies, id, level)
	}
	const mapEntryBytes = 64
	if *bytes += len(tallies)*int(unsafe.Sizeof(tallies[0])) + mapEntryBytes; *bytes > e.memory/4 {
		clear(known) // Go's collector lets the heap grow to twice what is in use
		*bytes = 0
	}
	known[id] = tallies
	return tallies
}

// addQuarters is to tallies what combine is to futures.
func (e *Engine) addQuarters(sums []engine.Tally, id quadtree.ID, level int) {
	step := 1 << (level - 3) // the centres of the smaller squares lie 0, 1 or 2 of these from the centre
	var nine [9]quadtree.ID
	var four [4]quadtree.ID
	if e.isShort(level) {
		e.findCentres(nine[:], []quadtree.ID{id}, level)
	} else {
		e.findNine(nine[:], []quadtree.ID{id})
		for place, square := range [4]quadtree.ID{nine[0], nine[1], nine[3], nine[4]} {
			addTallies(sums, e.tallies(square, level-1), (place%2-1)*2*step, (place/2-1)*2*step)
		}
		e.advance(nine[:], level-1)
		sums = sums[len(sums)/2:]
	}
	e.findFour(four[:], nine[:])
	for place, square := range four {
		addTallies(sums, e.tallies(square, level-1), (place%2*2-1)*step, (place/2*2-1)*step)
	}
}

// addTallies adds those of a square whose centre lies x cells to the right and y down.
func addTallies(sums, tallies []engine.Tally, x, y int) {
	if tallies == nil {
		return
	}
	weight := power(perColumn, x/blockSide) * power(perRow, y/blockSide)
	for i, tally := range tallies {
		sums[i].Alive += tally.Alive
		sums[i].Changed += tally.Changed
		sums[i].Hash += tally.Hash * weight
	}
}

// countRounds has the kernel play four leaves for 1 round, for 2, and so on.
func (e *Engine) countRounds(tallies []engine.Tally, q *quadtree.Quarters) {
	s := e.store
	e.centres = resized(e.centres, 2)
	now, before := &e.centres[0], &e.centres[1]
	for round := range len(tallies) + 1 {
		e.kernel(now, s.Leaf(q[nw]), s.Leaf(q[ne]), s.Leaf(q[sw]), s.Leaf(q[se]), round)
		if round > 0 {
			tallies[round-1] = tallyOf(now, before)
		}
		now, before = before, now
	}
}

// A state's hash must not depend on how it was cut into windows, whose edges lie at multiples of 16 cells.
// So it is a sum over blocks of 16x16 cells, and each step to the right or down multiplies by an odd number.
const (
	blockSide = side / 2
	perColumn = 0x9E3779B97F4A7C15
	perRow    = 0xD1B54A33D192ED03
)

func tallyOf(now, before *quadtree.Leaf) (tally engine.Tally) {
	for y, row := range now {
		tally.Alive += bits.OnesCount32(row)
		tally.Changed += bits.OnesCount32(row ^ before[y])
	}
	if tally.Alive > 0 {
		tally.Hash = hashOfRows(now[:blockSide]) + perRow*hashOfRows(now[blockSide:])
	}
	return tally
}

// hashOfRows returns the hash of two blocks that lie side by side. An empty block adds nothing.
func hashOfRows(rows []uint32) uint64 {
	const factor = 0x8CB92BA72F3D8DD7
	var left, right uint64
	for _, row := range rows {
		left = bits.RotateLeft64((left^uint64(uint16(row)))*factor, 29)
		right = bits.RotateLeft64((right^uint64(row>>blockSide))*factor, 29)
	}
	return left + perColumn*right
}

// power raises an odd number modulo 2^64. There its 2^62nd power is 1, so the exponent may be negative.
func power(base uint64, exponent int) uint64 {
	result := uint64(1)
	for rest := uint64(exponent) % (1 << 62); rest != 0 && base != 1; rest >>= 1 {
		if rest&1 != 0 {
			result *= base
		}
		base *= base
	}
	return result
}
