package plan

import (
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// cares go from the cheapest to the most thorough.
var cares = []spell.Care{
	{Breadth: 1, Detour: 2, Variety: 1},
	{Breadth: 2, Detour: 3, Variety: 1},
	{Breadth: 4, Detour: 4, Variety: 1},
	{Breadth: 12, Detour: 6, Variety: 1},
	{Breadth: 48, Detour: 12, Variety: 1, Any: true},
	{Breadth: 400, Detour: 40, Variety: 3, Any: true},
}

var jointCare = spell.Care{Breadth: int(Knob("jb", 8)), Detour: 1000, Variety: 1}

// A draft is a text for the units so far.
type draft struct {
	before  *draft
	letters string
}

// spell finds letters for a line's placements. Before each unit, pace is told the work
// of the last and the part of the rows that is done, and returns the care to take, or false to stop.
func (c *Course) spell(places []board.Position, pace func(work int64, done float64) (spell.Care, bool)) Line {
	speller, b := spell.Speller{Book: c.book}, c.Board.Clone()
	starts, drafts := []spell.Progress{c.progress}, []*draft{nil}
	line, cleared, done, rows := Line{}, c.Cleared, 0, c.rows(places)
	for t, at := range places {
		var going bool
		if speller.Care, going = pace(speller.Work*spellingWork, float64(done)/float64(rows)); !going {
			break
		}
		fall := c.fall(t)
		speller.Work, done = 0, done+at.Y-fall.At.Y+1
		ends := speller.Best(speller.Spell(b, fall, starts, fall.Unit.Twins(at)))
		before := drafts
		starts, drafts = nil, nil
		for _, end := range ends {
			letters, start := speller.Letters(end)
			starts, drafts = append(starts, end.Progress), append(drafts, &draft{before[start], letters})
		}
		now := b.Lock(fall.Unit, at)
		points, bonus := board.Points(fall.Unit.Size, now, cleared)
		line.Places, line.Points, cleared = places[:t+1], line.Points+fall.Unit.Size+points+bonus, now
	}
	best := 0
	for i, start := range starts {
		if c.book.Points(start) > c.book.Points(starts[best]) {
			best = i
		}
	}
	var letters []string
	for d := drafts[best]; d != nil; d = d.before {
		letters = append(letters, d.letters)
	}
	slices.Reverse(letters)
	line.Letters, line.Points = strings.Join(letters, ""), line.Points+c.book.Points(starts[best])
	return line
}

// careful paces spelling to end when so much of the budget is spent. It may run ahead
// at first, while phrases are still to be had for the first time.
func (m *meter) careful(until float64, stop func() bool) func(int64, float64) (spell.Care, bool) {
	from, level := m.spent(), 2
	return func(work int64, done float64) (spell.Care, bool) {
		m.work.Add(work)
		if m.spent()-from < (until-from)*math.Pow(done, 0.75) {
			level = min(level+1, len(cares)-1)
		} else {
			level = max(level-1, 0)
		}
		return cares[level], !stop()
	}
}
