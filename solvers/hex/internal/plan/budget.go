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
func (m *meter) steady(width int, until float64) func(int, int64, int) int {
	return func(_ int, work int64, _ int) int {
		if m.work.Add(work); m.mustStop(until) {
			return 0
		}
		return width
	}
}

// paced gives a beam, unit by unit, the width that will end it when so much of the budget
// is spent. It expects a game of so many units, and a little more of one that outlasts that.
func (m *meter) paced(until, latest float64, expected, units, widest int, reached *int) func(int, int64, int) int {
	const memory = 0.8 // how much of its past the estimate of cost keeps at each step
	last, width := m.spent(), 2
	var cost, games float64
	return func(t int, work int64, expanded int) int {
		if m.work.Add(work); m.mustStop(latest) {
			return 0
		}
		now := m.spent()
		cost, games, last = memory*cost+now-last, memory*games+float64(expanded), now
		if t > 0 && t < units {
			left := min(units-t, max(expected-t, t/4+1))
			width = int(max(1, min((until-now)/float64(left)*games/cost, float64(8*width), float64(widest))))
			*reached += expanded
		}
		return width
	}
}
