package plan

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// Widest is the most games that a beam keeps.
const Widest = 200_000

// A Player plays one course, by one call of Follow, Beam or Tuned.
type Player struct {
	meter
	course *Course
	pieces []*piece
	wide   *beam
	narrow []*beam // one for each core
	widest int     // that fits in the memory

	style     style
	random    *rand.Rand
	planned   Line // the best of the quick search
	unspelt   bool
	best      Line    // of those with letters
	spellCost float64 // the part of the budget that spelling a row takes, with modest care

	stage  atomic.Value
	points atomic.Int64
}

// An Outcome is the best line that a player found, the weights that it ended with, and what it took.
type Outcome struct {
	Line
	Weights          Weights
	Work, Placements int64
}

// The bytes that things take, with their history and what the collector has not yet freed.
const (
	bytesPerBoardWord = 64
	bytesPerGame      = 6000
	bytesPerStep      = 200 // that a speller is allowed
)

// NewPlayer starts the clock.
func NewPlayer(ctx context.Context, c *Course, budget Budget) *Player {
	p := &Player{meter: meter{Budget: budget, ctx: ctx, started: time.Now()}, course: c, style: style{Weights: temperaments[0]}}
	p.stage.Store("placing")
	p.pieces, c.attained, c.steps = c.pieces(), 0.9, int(p.Memory/(4*bytesPerStep))
	p.wide = newBeam(c, p.pieces, p.Cores)
	for range min(p.Cores, brood) {
		p.narrow = append(p.narrow, newBeam(c, p.pieces, 1))
	}
	p.widest = int(max(1, min(p.Memory*3/4/int64(bytesPerBoardWord*len(c.Board.Bits)+bytesPerGame), Widest)))
	return p
}

// Status returns what the player is doing, the part of its budget that is spent, and about what it has scored. Any goroutine may ask.
func (p *Player) Status() (stage string, spent float64, points int64) {
	return p.stage.Load().(string), min(p.spent(), 1), p.points.Load()
}

// MustSpell reports whether it is time to stop choosing placements for Follow.
func (p *Player) MustSpell() bool { return p.mustStop(0.5) }

// Follow spells placements that were chosen elsewhere.
func (p *Player) Follow(places []board.Position) Outcome {
	var last *move
	for _, at := range places {
		last = &move{before: last, at: at}
	}
	p.planned, p.unspelt = lineTo(last, 0), true
	p.planned.over = true // nobody else is to go on with it
	return p.finish()
}

// Beam plays with a quick search of one width, and the first of the built-in weights.
func (p *Player) Beam(width int) Outcome {
	p.note(p.wide.run(p.style, nil, p.steady(min(width, p.widest), 0.8)), false)
	return p.finish()
}

// end leaves a little of the time for replaying the game.
const end = 0.97

func (p *Player) finish() Outcome {
	p.spellPlan(end)
	p.playOut(&p.best, style{Weights: p.style.Weights, joint: true}, end)
	outcome := Outcome{Line: p.best, Weights: p.style.Weights, Work: p.work.Load()}
	for _, b := range append(p.narrow, p.wide) {
		for _, w := range b.workers {
			outcome.Placements += w.glanced
		}
	}
	return outcome
}

// playOut takes a line that was cut short, or that left the beam, on to the end of the game.
func (p *Player) playOut(line *Line, s style, until float64) {
	for length := -1; !line.over && len(line.moves) > length && !p.mustStop(until); {
		length = len(line.moves)
		*line = p.wide.run(s, line.moves, p.steady(1, until))
	}
}

// note keeps a line if it is the best of its kind.
func (p *Player) note(line Line, spelt bool) {
	if spelt && line.Points > p.best.Points {
		p.best = line
	} else if !spelt && line.Points > p.planned.Points {
		p.planned, p.unspelt = line, true
	}
	p.points.Store(int64(max(p.best.Points, p.planned.Points)))
}

func (p *Player) spellPlan(until float64) {
	if p.unspelt {
		p.stage.Store("spelling")
		p.playOut(&p.planned, style{Weights: p.style.Weights}, min(until, 0.7))
		line := p.course.spell(p.planned, p.careful(until))
		p.note(line, true)
		p.unspelt = false
	}
}
