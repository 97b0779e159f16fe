package plan

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// cares go from the cheapest to the most thorough.
var cares = []spell.Care{
	spell.Least,
	{Breadth: 2, Detour: 4, Steps: 20_000},
	{Breadth: 4, Detour: 8, Steps: 40_000},
	{Breadth: 12, Detour: 16, Steps: 80_000},
	{Breadth: 40, Detour: 50, Steps: 160_000},
	{Breadth: 30, Detour: 50, Steps: 300_000, Any: true},
	{Breadth: 200, Detour: 50, Steps: 500_000, Any: true},
}

const modest = 2

// jointCare crosses whole rows, as every placement is a goal.
var jointCare = spell.Care{Breadth: 8, Detour: math.MaxInt16, Steps: 200_000}

// afford returns a care cut down to a part of the memory.
func (c *Course) afford(care spell.Care, parts int) spell.Care {
	care.Steps = min(care.Steps, c.steps/parts)
	return care
}

// spell finds letters for a line's placements. Before each unit, pace is told the work
// of the last and the part of the rows that is done, and returns the care to take, or false to stop.
func (c *Course) spell(planned Line, pace func(work int64, done float64) (spell.Care, bool)) Line {
	done, rows := 0, c.rows(planned)
	speller, b := spell.Speller{Book: c.Book.Patient(rows)}, c.Board.Clone()
	starts, trails := []spell.Progress{c.Progress}, []*move{nil}
	points, cleared := 0, c.Cleared
	for t, m := range planned.moves {
		care, going := pace(speller.Work*spellingWork, float64(done)/float64(rows))
		if !going {
			break
		}
		fall, before := c.fall(t), trails
		speller.Care, speller.Work, done = c.afford(care, 1), 0, done+m.at.Y-fall.At.Y+1
		ends := speller.Best(speller.Spell(b, fall, starts, fall.Unit.Twins(m.at)))
		starts, trails = nil, nil
		for _, end := range ends {
			letters, start := speller.Letters(end)
			starts = append(starts, end.Progress)
			trails = append(trails, &move{before[start], end.At, &spelling{speller.Book.Settle(end.Progress, c.Progress), letters}})
		}
		now := b.Lock(fall.Unit, m.at)
		forRows, bonus := board.Points(fall.Unit.Size, now, cleared)
		points, cleared = points+fall.Unit.Size+forRows+bonus, now
	}
	if done == 0 {
		return Line{}
	}
	best := slices.MaxFunc(trails, func(a, b *move) int { return a.Credit - b.Credit })
	line := lineTo(best, points+best.Credit)
	line.over = planned.over && len(line.moves) == len(planned.moves)
	return line
}

// careful paces spelling to end when so much of the budget is spent. It may run ahead
// at first, while phrases are still to be had for the first time.
func (m *meter) careful(until float64) func(int64, float64) (spell.Care, bool) {
	from, level := m.spent(), modest
	var interrupted time.Time
	return func(work int64, done float64) (spell.Care, bool) {
		m.work.Add(work)
		switch now := m.spent(); {
		case m.ctx.Err() != nil:
			level, interrupted = 0, cmp.Or(interrupted, time.Now())
			return cares[level], time.Since(interrupted) < grace && m.timeSpent() < lastMoment
		case now >= until:
			level = 0
		case now-from < (until-from)*math.Pow(done, 0.75):
			level = min(level+1, len(cares)-1)
		case done > 0:
			level = max(level-1, 0)
		}
		return cares[level], m.timeSpent() < lastMoment
	}
}

const (
	grace      = time.Second // for an interrupted player to spell what it has planned
	lastMoment = 0.99
)
