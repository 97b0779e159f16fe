package plan

import (
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/spell"
)

// calibrate spells the beginning of the first plan, to learn what spelling costs and what a row really earns on this board.
func (p *Player) calibrate(until float64) {
	from := p.spent()
	line := p.course.spell(p.planned, func(work int64, done float64) (spell.Care, bool) {
		p.work.Add(work)
		return cares[modest], p.ctx.Err() == nil && (done == 0 && !p.mustStop(1) || p.spent() < until)
	})
	p.note(line, true)
	p.spellCost = (p.spent() - from) / float64(max(p.course.rows(line), 1))

	const fewest = 20
	if len(line.moves) < fewest {
		return
	}
	half, credited := len(line.moves)/2, 0.0 // the first half goes mostly on first occurrences
	for t := half; t < len(line.moves); t++ {
		credited += p.pieces[t].rate * float64(line.moves[t].at.Y-p.pieces[t].Spawn.Y+1)
	}
	earned := line.moves[len(line.moves)-1].Repeats(line.moves[half-1].Progress)
	p.course.attained = min(max(float64(earned)/max(credited, 1), 0.5), 1)
	p.planned = p.wide.run(p.style, p.planned.moves, p.steady(0, 1)) // no search, but the credit afresh
}

// trials plays the course with each of some weights, with a narrow beam.
func (p *Player) trials(all []Weights, width int, until float64) (points []int, cost float64) {
	from, lines := p.spent(), make([]Line, len(all))
	parallel.Each(len(p.narrow), len(all), func(worker, i int) {
		lines[i] = p.narrow[worker].run(style{Weights: all[i], joint: p.style.joint}, nil, p.steady(width, until))
	})
	for _, line := range lines {
		p.note(line, p.style.joint)
		points = append(points, line.Points)
	}
	return points, p.spent() - from
}

// choose picks the weights to start from, by ever wider trials.
func (p *Player) choose(starts []Weights, until float64) {
	totals := make([]int, len(starts))
	for width, cost := 1, 0.0; width <= min(64, p.widestTrial()) && p.spent()+2*cost < min(until, 0.3) && p.ctx.Err() == nil; width *= 2 {
		var points []int
		points, cost = p.trials(starts, width, 0.4)
		for i := range totals {
			totals[i] = totals[i]/2 + points[i]
		}
	}
	p.style.Weights = starts[slices.Index(totals, slices.Max(totals))]
}

func (p *Player) widestTrial() int { return max(min(p.widest/brood, 256), 1) }

const (
	brood       = 12 // trials in a generation
	parents     = 4
	generations = 14
	sigma       = 0.45 // the usual change in a weight's logarithm
)

// tune is an evolution strategy on the weights' logarithms. One game is a noisy test, so
// it does not keep the luckiest weights, but moves to a weighted mean of the better ones.
func (p *Player) tune(until float64) {
	if p.spent() >= until || p.ctx.Err() != nil {
		return
	}
	p.stage.Store("tuning its weights")
	_, cost := p.trials([]Weights{p.style.Weights}, 1, until)
	width, cost := 1, cost*brood
	for generation := 0; p.spent()+cost/float64(width) < until && p.ctx.Err() == nil; generation++ {
		if generation >= generations && width > 1 {
			return
		}
		share := (until - p.spent()) / float64(max(generations-generation, 1))
		width = int(max(1, min(float64(width)*share/cost, float64(4*width), float64(p.widestTrial()))))
		steps, all, order := make([]Weights, brood), make([]Weights, brood), make([]int, brood)
		for i := 0; i < brood; i += 2 { // in opposite pairs, which cancels some noise
			steps[i] = p.randomStep()
			for j, step := range steps[i] {
				steps[i+1][j] = -step
			}
		}
		for i, step := range steps {
			all[i], order[i] = p.style.moved(step, 1), i
		}
		var points []int
		if points, cost = p.trials(all, width, until+0.05); p.mustStop(until + 0.05) {
			return
		}
		slices.SortStableFunc(order, func(i, j int) int { return points[j] - points[i] })
		for place, i := range order[:parents] {
			p.style.Weights = p.style.moved(steps[i], float64(parents-place)/(parents*(parents+1)/2))
		}
	}
}

func (p *Player) randomStep() (step Weights) {
	for i := range step {
		step[i] = sigma * p.random.NormFloat64()
	}
	return step
}

// moved returns the weights with part of a step added to their logarithms.
func (w Weights) moved(step Weights, part float64) Weights {
	for i := range w {
		w[i] = min(max(w[i]*math.Exp(part*step[i]), 0.02), 5000)
	}
	return w
}
