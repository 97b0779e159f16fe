package plan

import "math/rand/v2"

// Tuned plays as well as it can. It may start from the weights of another game.
// The numbers are the parts of the budget by which each stage ends.
func (p *Player) Tuned(inherited *Weights, seed uint64) Outcome {
	p.random = rand.New(rand.NewPCG(seed, 0))
	starts := temperaments
	if inherited != nil {
		starts = append([]Weights{*inherited}, starts...)
	}
	p.style.Weights = starts[0]
	p.note(p.wide.run(p.style, nil, p.steady(1, 0.5)), false)
	p.choose(starts, p.spent()+0.03)
	p.calibrate(p.spent() + 0.04)
	p.tune(min(0.35, end-p.costOfSpelling()/2))
	if p.jointKeepsUp() {
		p.plan(0.48)
		p.hunt(0.52)
		p.style.joint = true
		p.tune(0.74)
		p.widen(end)
	} else {
		p.plan(end - 0.06)
		p.hunt(end)
	}
	return p.finish()
}

// costOfSpelling returns the part of the budget that spelling the plan takes, with modest care.
func (p *Player) costOfSpelling() float64 { return p.spellCost * float64(p.course.rows(p.planned)) }

// jointKeepsUp reports whether the joint search is cheap on this course, and a small one comes close to the quick search.
func (p *Player) jointKeepsUp() bool {
	if p.costOfSpelling() > 0.02 || p.spent() > 0.45 || p.course.Book.Empty() {
		return false
	}
	p.spellPlan(p.spent() + 0.02)
	quick := p.best.Points
	joint := p.search(style{Weights: p.style.Weights, joint: true}, nil, p.spent()+0.03)
	p.unspelt = true // it deserves more care
	return float64(joint.Points) > 0.955*float64(quick)
}

// plan widens the quick search, and spells its best line.
func (p *Player) plan(until float64) {
	cost := p.costOfSpelling()
	spelling := max(0.08, min(4*cost, 0.4), cost/2) // ample if that is cheap, and at least enough for the least care
	p.widen(until - spelling)
	p.spellPlan(until)
}

// widen runs one wide beam, and then plays the end of the best game again with other weights.
func (p *Player) widen(until float64) {
	const retries = 6
	p.stage.Store("searching widely")
	p.search(p.style, nil, until-0.25*(until-p.spent()))
	p.rescue(until)
	for left := retries; left > 0; left-- {
		moves := p.leading().moves
		kept := int(float64(len(moves)) * (0.45 + 0.5*p.random.Float64()))
		p.search(p.varied(), moves[:kept], p.spent()+(until-p.spent())/float64(left))
	}
}

// rescue takes a game that ends early back some way, and through the trouble with a
// wider beam. Each time that this gains little, it goes twice as far back, and twice as wide.
func (p *Player) rescue(until float64) {
	const first, last = 16, 1 << 16
	for back := first; back <= last && p.spent() < until-0.005 && p.ctx.Err() == nil; back *= 2 {
		moves := p.leading().moves
		if len(moves) == len(p.pieces) {
			return
		}
		from := max(len(moves)-back, 0)
		past := len(moves) + (len(moves)-from)/2 + 1
		share := min(float64(back*(past-from))/float64(4*(len(p.pieces)-from)), 0.3)
		p.search(p.varied(), moves[:from], until, stretch{past, p.spent() + share*(until-p.spent())})
		if len(p.leading().moves) > len(moves)+2*back {
			back = first / 2
		}
	}
}

// leading returns the best line of the kind that the player is now after.
func (p *Player) leading() Line {
	if p.style.joint {
		return p.best
	}
	return p.planned
}

func (p *Player) varied() style {
	return style{Weights: p.style.moved(p.randomStep(), 0.7), joint: p.style.joint}
}

// hunt plays the last units again with the joint search. The board matters little
// by then, so they can be locked wherever a long phrase that is still missing takes them.
func (p *Player) hunt(until float64) {
	p.stage.Store("hunting for phrases")
	tries := []int{5, 8, 12}
	for i, units := range tries {
		if moves := p.best.moves; p.spellCost*float64(units*p.course.Board.Height) < 0.01 && !p.course.Book.Empty() {
			share := p.spent() + (until-p.spent())/float64(len(tries)-i)
			p.search(style{Weights: p.style.Weights, joint: true, zeal: 0.5}, moves[:max(len(moves)-units, 0)], share, stretch{len(moves) + 1, share})
		}
	}
}

// search runs a beam that is as wide as the budget allows.
func (p *Player) search(s style, opening []*move, until float64, rush ...stretch) Line {
	if p.spent() >= until || p.ctx.Err() != nil {
		return Line{}
	}
	line := p.wide.run(s, opening, p.paced(p.widest, append([]stretch{{len(p.pieces), until}}, rush...)...))
	p.note(line, s.joint)
	return line
}
