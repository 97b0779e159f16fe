package spell

import "math/bits"

// A table has steps, and finds the rivals of a step among those of its last row.
// Each row has a new number, so nothing needs to be cleared.
type table struct {
	steps    []step
	rowStart int
	row      uint32

	leaders []leader // by column and turn
	margin  int      // columns to the left of the board
	slots   []slot   // a hash table
	shift   uint
}

// A leader is the most credit at a position.
type leader struct {
	row    uint32
	credit int
}

type slot struct {
	key    uint64
	credit int
	row    uint32
	step   int32
}

func (t *table) prepare(width, margin int) {
	if size := (width + 2*margin) * 6; size > len(t.leaders) {
		t.leaders = make([]leader, size)
	}
	if t.margin = margin; t.slots == nil {
		t.resize(256)
	}
}

func (t *table) nextRow() { t.rowStart, t.row = len(t.steps), t.row+1 }

func (t *table) restart() {
	t.steps = t.steps[:0]
	t.nextRow()
}

func (t *table) resize(size int) {
	old := t.slots
	t.slots, t.shift = make([]slot, size), uint(64-bits.TrailingZeros(uint(size)))
	for _, s := range old {
		if s.row == t.row {
			*t.find(s.key) = s
		}
	}
}

// find returns the slot that has a key, or the free one for it.
func (t *table) find(key uint64) *slot {
	for i := key * 0x9e3779b97f4a7c15 >> (t.shift & 63); ; i = (i + 1) & uint64(len(t.slots)-1) {
		if s := &t.slots[i]; s.row != t.row || s.key == key {
			return s
		}
	}
}

// slack is how far a step may lag behind the best at its position and still be kept, for its other history.
const slack = 5

// offer adds a step to a table unless a rival is as good, and marks one that it beats. Rivals
// have the same position and state, and came there from the same side.
func (s *Speller) offer(t *table, next *step) {
	place := (int(next.x)+t.margin)*6 + int(next.turn)
	best := &t.leaders[place]
	if best.row != t.row || best.credit < next.Credit {
		*best = leader{t.row, next.Credit}
	} else if lag := best.credit - next.Credit - slack; lag > 0 && (next.state == 0 || lag > s.Book.hope(next.Progress, s.wanted(next.Progress))) {
		return
	}
	key := uint64(place)<<32 | uint64(next.state)<<2 | uint64(next.slide+1)
	rival := t.find(key)
	if rival.row == t.row {
		if rival.credit >= next.Credit {
			return
		}
		t.steps[rival.step].beaten = true
	}
	*rival = slot{key, next.Credit, t.row, int32(len(t.steps))}
	if t.steps = append(t.steps, *next); 4*(len(t.steps)-t.rowStart) > len(t.slots) {
		t.resize(2 * len(t.slots))
	}
}
