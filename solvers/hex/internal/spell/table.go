package spell

// A table has steps, and finds those of its last row by their position.
type table struct {
	steps    []step
	rowStart int

	places []place // by column and turn
	margin int     // columns to the left of the board
	row    uint32  // a new number for each row, so that places need no clearing
}

type place struct {
	row        uint32
	last, best int32 // the latest step there, and the most credit
}

func (t *table) prepare(width, margin int) {
	if size := (width + 2*margin) * 6; size > len(t.places) {
		t.places = make([]place, size)
	}
	t.margin = margin
}

func (t *table) nextRow() { t.rowStart, t.row = len(t.steps), t.row+1 }

func (t *table) restart() {
	t.steps = t.steps[:0]
	t.nextRow()
}

// slack is how far a step may lag behind the best at its position and still be kept, for its other history.
const slack = 5

// offer adds a step to a table unless a better one is there, and marks one that it beats.
func (s *Speller) offer(t *table, next *step) {
	p := &t.places[(int(next.x)+t.margin)*6+int(next.turn)]
	if p.row != t.row {
		*p = place{t.row, -1, next.Credit}
	}
	if lag := p.best - next.Credit - slack; lag > 0 && lag > s.Book.hope(next.Progress, s.wanted(next.Progress)) {
		return
	}
	var weakest *step
	rivals := 0
	for link := &p.last; *link >= 0; {
		rival := &t.steps[*link]
		if rival.beaten {
			*link = rival.rival
			continue
		}
		if link = &rival.rival; rival.state != next.state || rival.slide != next.slide {
			continue
		}
		if rival.spelt == next.spelt {
			weakest, rivals = rival, s.Care.Variety
			break
		}
		if rivals++; weakest == nil || rival.Credit < weakest.Credit {
			weakest = rival
		}
	}
	if rivals >= s.Care.Variety {
		if weakest.Credit >= next.Credit {
			return
		}
		weakest.beaten = true
	}
	next.rival, p.last, p.best = p.last, int32(len(t.steps)), max(p.best, next.Credit)
	t.steps = append(t.steps, *next)
}
