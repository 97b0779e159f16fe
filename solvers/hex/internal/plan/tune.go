package plan

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
)

// Tuning is an evolution strategy on the weights' logarithms. One game is a noisy test,
// so it does not keep its luckiest trial, but moves to a weighted mean of the better ones.
const (
	brood   = 12
	parents = 4
)

// trials plays the course with each of some weights, with a narrow beam.
func (p *Player) trials(all []Weights, width int, until float64) []Line {
	lines := make([]Line, len(all))
	parallel.Each(p.Cores, len(all), func(worker, i int) {
		lines[i] = p.narrow[worker].run(all[i], false, p.steady(width, until))
	})
	for _, line := range lines {
		p.note(line)
	}
	return lines
}

// tune improves the weights until so much of the budget is spent.
func (p *Player) tune(until float64, random *rand.Rand) {
	generations := Knob("gens", 14)
	width, sigma := 1, Knob("sigma", 0.6)
	for generation, cost := 0, p.trialCost*brood/float64(p.Cores); p.spent()+cost < until && p.ctx.Err() == nil; generation++ {
		before := p.spent()
		wanted := (until - before) / max(generations-float64(generation), 3)
		width = int(max(1, min(float64(width)*wanted/cost, float64(4*width), Knob("tunew", 256), float64(p.widest/p.Cores))))
		steps, all := make([]Weights, brood), make([]Weights, brood)
		for i := range all {
			for j := range steps[i] {
				if steps[i][j] = -steps[i&^1][j]; i%2 == 0 { // in opposite pairs, which cancels some noise
					steps[i][j] = sigma * random.NormFloat64()
				}
			}
			all[i] = p.weights.moved(steps[i], 1)
		}
		lines := p.trials(all, width, until)
		if p.mustStop(until) {
			return
		}
		order := make([]int, brood)
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(i, j int) int { return lines[j].Points - lines[i].Points })
		for place, i := range order[:parents] {
			p.weights = p.weights.moved(steps[i], Knob("lr", 1)*float64(parents-place)/(parents*(parents+1)/2))
		}
		cost = p.spent() - before
		debug("gen", generation, "width", width, lines[order[0]].Points, lines[order[brood/2]].Points, len(lines[order[0]].Places))
	}
}

// moved returns the weights with part of a step added to their logarithms.
func (w Weights) moved(step Weights, part float64) Weights {
	for i := range w {
		w[i] = min(max(w[i]*math.Exp(part*step[i]), 0.02), 5000)
	}
	return w
}
