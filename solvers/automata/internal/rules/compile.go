package rules

import (
	"image"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

// A number has a wire for each of its bits, from the lowest.
type number = []circuit.Wire

// Compile returns a circuit whose outputs are the bits of the next state.
// It returns nil if the rule has no tree, or needs more than so many gates.
func (r *Rule) Compile(mostGates int) *circuit.Circuit {
	if r.Tree == nil {
		return nil
	}
	var best *circuit.Circuit
	for _, sharesCounters := range []bool{false, true} {
		c := compiler{Builder: circuit.NewBuilder(), Rule: r, mostGates: mostGates, sharesCounters: sharesCounters}
		if compiled := c.compile(); compiled != nil {
			best, mostGates = compiled, compiled.Gates()
		}
	}
	return best
}

// A compiler turns a rule's tree into gates. Each branch becomes a choice among its results, made by the answer to its question.
type compiler struct {
	*circuit.Builder
	*Rule
	mostGates int
	cell      number

	// A rule such as "count the neighbours that are one state ahead of me" asks another question in each state.
	// One counter can answer them all, as each cell gives it the state to look for.
	sharesCounters bool
	counted        [][]int // for each state of the cell, the single states that it counts: the first with counter 0, and so on
	counters       []number

	answers map[question]number
	done    map[int32]number // branches
}

func (c *compiler) compile() *circuit.Circuit {
	c.cell = c.State(c.centre(), c.Bits())
	c.answers, c.done = map[question]number{}, map[int32]number{}
	if c.sharesCounters {
		c.makeCounters()
	}
	var byState []number
	for state, root := range c.Tree.roots {
		if c.sharesCounters {
			clear(c.done)
			for counter, target := range c.counted[state] {
				q := question{kind: count}
				q.states.Add(target)
				c.answers[q] = c.counters[counter]
			}
		}
		byState = append(byState, c.result(root))
	}
	if c.Gates() > c.mostGates {
		return nil
	}
	next := c.pick(c.cell, byState)
	if c.Downward {
		own := c.State(image.Point{}, c.Bits())
		next = c.pick(number{c.Equal(own, c.constant(0))}, []number{own, next})
	}
	if c.Gates() > c.mostGates {
		return nil
	}
	return c.Circuit(next)
}

// result returns the next state under a part of the tree.
func (c *compiler) result(at int32) number {
	if at < MaxStates || c.Gates() > c.mostGates {
		return c.constant(int(at))
	}
	if c.done[at] == nil {
		b := c.Tree.branches[at-MaxStates]
		options := make([]number, len(b.next))
		for answer, next := range b.next {
			options[answer] = c.result(next)
		}
		if c.answers[b.question] == nil {
			c.answers[b.question] = c.answer(b.question)
		}
		c.done[at] = c.pick(c.answers[b.question], options)
	}
	return c.done[at]
}

// answer returns the wires that answer a question for each cell.
func (c *compiler) answer(q question) number {
	switch q.kind {
	case stateIn:
		return c.neighbor(q.place)
	case sum:
		return c.sumOf(func(state number) number { return state })
	}
	isMember := make([]circuit.Wire, c.States)
	for _, state := range q.states.members() {
		isMember[state] = circuit.One
	}
	if q.kind == count {
		return c.sumOf(func(state number) number { return number{c.Select(state, isMember)} })
	}
	places := make(number, len(engine.Around))
	for _, place := range c.Shape.Places() {
		places[place] = c.Select(c.neighbor(place), isMember)
	}
	return places
}

// makeCounters builds as many shared counters as any one state of the cell needs.
func (c *compiler) makeCounters() {
	counters := 0
	for _, root := range c.Tree.roots {
		c.counted = append(c.counted, c.Tree.singleStatesCounted(root, map[int32]bool{}, nil))
		counters = max(counters, len(c.counted[len(c.counted)-1]))
	}
	for counter := range counters {
		targets := make([]number, c.States)
		for state, counted := range c.counted {
			targets[state] = c.constant(0)
			if counter < len(counted) {
				targets[state] = c.constant(counted[counter])
			}
		}
		target := c.pick(c.cell, targets)
		c.counters = append(c.counters, c.sumOf(func(state number) number { return number{c.Equal(state, target)} }))
	}
}

// singleStatesCounted adds to a list each state that a part of the tree counts by itself.
func (t *Tree) singleStatesCounted(at int32, seen map[int32]bool, list []int) []int {
	if at < MaxStates || seen[at] {
		return list
	}
	seen[at] = true
	b := t.branches[at-MaxStates]
	if states := b.question.states.members(); b.question.kind == count && len(states) == 1 && !slices.Contains(list, states[0]) {
		list = append(list, states[0])
	}
	for _, next := range b.next {
		list = t.singleStatesCounted(next, seen, list)
	}
	return list
}

func (c *compiler) neighbor(place int) number {
	return c.State(c.centre().Add(engine.Around[place]), c.Bits())
}

// sumOf adds up a number for each neighbour.
func (c *compiler) sumOf(term func(state number) number) number {
	var terms []number
	for _, place := range c.Shape.Places() {
		terms = append(terms, term(c.neighbor(place)))
	}
	return c.Sum(terms)
}

func (c *compiler) constant(state int) number {
	bits := make(number, c.Bits())
	for i := range bits {
		bits[i] = circuit.Wire(state >> i & 1)
	}
	return bits
}

// pick returns for each cell the state that its index picks.
func (c *compiler) pick(index number, options []number) number {
	picked, bits := make(number, c.Bits()), make([]circuit.Wire, len(options))
	for bit := range picked {
		for i, option := range options {
			bits[i] = option[bit]
		}
		picked[bit] = c.Select(index, bits)
	}
	return picked
}
