package plan

import (
	"context"
	"sync/atomic"
	"time"
)

// A Budget is what a player may use. It must have work or time, and ends with the first to run out.
type Budget struct {
	Work   int64
	Time   time.Duration
	Cores  int
	Memory int64 // bytes
}

// A meter says what part of a budget is spent. With no time in the budget, that depends on nothing but the work done.
type meter struct {
	Budget
	ctx     context.Context
	started time.Time
	work    atomic.Int64
}

func (m *meter) spent() float64 {
	spent := m.timeSpent()
	if m.Work > 0 {
		spent = max(spent, float64(m.work.Load())/float64(m.Work))
	}
	return spent
}

func (m *meter) timeSpent() float64 {
	if m.Time == 0 {
		return 0
	}
	return float64(time.Since(m.started)) / float64(m.Time)
}

// mustStop reports whether even the least effort has to end: a budget of work alone always lets a game finish.
func (m *meter) mustStop(until float64) bool { return m.ctx.Err() != nil || m.timeSpent() >= until }

// steady paces a beam at one width.
func (m *meter) steady(width int, until float64) pace {
	return func(_ int, work int64, _ int) int {
		if m.work.Add(work); m.mustStop(until) {
			return 0
		}
		return width
	}
}

// A stretch says that a beam should get to some unit by the time that part of the budget is spent.
type stretch struct {
	unit  int
	until float64
}

// paced gives a beam, unit by unit, the greatest width that one of some stretches allows. The first is to the game's end.
func (m *meter) paced(widest int, stretches ...stretch) pace {
	const (
		memory   = 0.8   // how much of its past the estimate of cost keeps at each step
		overtime = 0.015 // of the budget, for a beam that is nearly done
	)
	last, width := m.spent(), 2
	var cost, games float64
	return func(t int, work int64, expanded int) int {
		m.work.Add(work)
		now := m.spent()
		if m.ctx.Err() != nil || now > stretches[0].until+overtime {
			return 0
		}
		cost, games, last = memory*cost+now-last, memory*games+float64(expanded), now
		if expanded > 0 {
			allowed := 1.0
			for _, s := range stretches {
				if t < s.unit && now < s.until {
					allowed = max(allowed, (s.until-now)/float64(s.unit-t)*games/cost)
				}
			}
			width = int(min(allowed, float64(8*width), float64(widest)))
		}
		return width
	}
}
