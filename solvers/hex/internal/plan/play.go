package plan

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// An Outcome is the best line that a player found, and how.
type Outcome struct {
	Line
	Weights Weights
	Work    int64
	Climb   []Mark
}

// A Mark is the best score, or guess of one, after some work.
type Mark struct {
	Work   int64
	Points int
}

// A Status is how far a player is.
type Status struct {
	Stage  string
	Spent  float64
	Points int
}

// Widest is the most games that a beam keeps.
const Widest = 200_000

// A Player plays one course, by one call of Follow, Beam or Tuned.
type Player struct {
	*meter
	course *Course
	wide   *beam
	narrow []*beam // one for each core
	widest int

	weights   Weights
	trialCost float64 // the part of the budget that a beam of width 1 takes
	planned   Line    // the best of the quick search
	unspelt   bool
	best      Line // that has letters
	climb     []Mark
	status    *atomic.Pointer[Status]
}

// NewPlayer starts the clock. The player keeps status up to date.
func NewPlayer(ctx context.Context, c *Course, budget Budget, status *atomic.Pointer[Status]) *Player {
	p := &Player{meter: &meter{Budget: budget, ctx: ctx, started: time.Now()}, course: c, status: status}
	c.expect(0)
	pieces := c.pieces()
	p.wide = newBeam(c, pieces, p.Cores)
	for range p.Cores {
		p.narrow = append(p.narrow, newBeam(c, pieces, 1))
	}
	p.widest = int(max(1, min(p.Memory/int64(48*len(c.Board.Bits)+4000), Widest)))
	return p
}

// MustSpell reports whether it is time to stop choosing placements.
func (p *Player) MustSpell() bool { return p.mustStop(0.5) }

// Follow spells placements that were chosen elsewhere.
func (p *Player) Follow(places []board.Position) Outcome {
	p.planned, p.unspelt = Line{Places: places}, true
	return p.finish()
}

// Beam plays with a quick search of one width, and the built-in weights.
func (p *Player) Beam(width int) Outcome {
	p.note(p.wide.run(temperaments[0], false, p.steady(min(width, p.widest), 0.8)))
	return p.finish()
}

// Tuned plays as well as it can. It may start from the weights of another game.
func (p *Player) Tuned(inherited *Weights, seed uint64) Outcome {
	p.begin(inherited)
	p.improve(rand.New(rand.NewPCG(seed, 0)))
	return p.finish()
}

func (p *Player) finish() Outcome {
	p.spellPlanned(0.98)
	return Outcome{p.best, p.weights, p.work.Load(), p.climb}
}

func (p *Player) stage(name string) {
	debug("stage", name, p.spent(), p.planned.Points, p.best.Points)
	p.status.Store(&Status{name, p.spent(), max(p.best.Points, p.planned.Points)})
}

// begin picks the best weights to start from.
func (p *Player) begin(inherited *Weights) {
	p.stage("a first game")
	all := temperaments
	if inherited != nil {
		all = append([]Weights{*inherited}, all...)
	}
	best := -1
	for i, line := range p.trials(all, 1, 0.5) {
		if line.Points > best {
			best, p.weights = line.Points, all[i]
		}
	}
	p.trialCost = p.spent() / float64(len(all))
}

func (p *Player) improve(random *rand.Rand) {
	p.stage("tuning")
	p.tune(Knob("tune", 0.35), random)
	debug(fmt.Sprintf("%.3g", p.weights))
	p.stage("wide")
	p.search(false, Knob("wide", 0.6))
	p.stage("spelling")
	p.spellPlanned(Knob("spell", 0.7))
	p.stage("joint")
	if Knob("joint", 1) > 0 {
		p.search(true, 0.97)
	}
	p.stage("done")
}

func (p *Player) search(joint bool, until float64) {
	units, games := len(p.course.Units), 0
	line := p.wide.run(p.weights, joint, p.paced(until, until+0.02, len(p.planned.Places)*5/4, units, p.widest, &games))
	debug("joint", joint, "width", games/max(len(line.Places), 1), line.Points, len(line.Places))
	p.note(line)
}

// note keeps a line if it is the best of its kind.
func (p *Player) note(line Line) {
	switch {
	case line.Letters != "" && (line.Points > p.best.Points || p.best.Letters == ""):
		p.best = line
	case line.Letters == "" && line.Points > p.planned.Points:
		p.planned, p.unspelt = line, true
	}
}

func (p *Player) spellPlanned(until float64) {
	if !p.unspelt {
		return
	}
	p.unspelt = false
	p.course.expect(p.course.rows(p.planned.Places))
	line := p.course.spell(p.planned.Places, p.careful(until, func() bool { return p.timeSpent() >= 1 }))
	debug("spelt", p.planned.Points, line.Points)
	p.note(line)
}
