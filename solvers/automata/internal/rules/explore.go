package rules

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// The kinds of question, after the methods of Neighbors.
const (
	count   = iota // how many neighbours are in some states?
	which          // which of them are?
	sum            // what do their states add up to?
	stateIn        // what is the state of the one in some place?
)

// A question is one call of a method of Neighbors.
type question struct {
	kind   int
	place  int // for stateIn
	states Set // for count and which
}

// A Tree is all that a function does. A number below MaxStates in it is a next state, and any other is MaxStates plus that of a branch.
type Tree struct {
	roots    []int32 // by the cell's state
	branches []branch
}

// A branch is a question, and what follows each answer to it.
type branch struct {
	question question
	next     []int32 // by the answer
}

// Next does what the function did.
func (t *Tree) Next(cell int, around Neighbors) int {
	at := t.roots[cell]
	for at >= MaxStates {
		b := &t.branches[at-MaxStates]
		at = b.next[b.question.askOf(around)]
	}
	return int(at)
}

func (q *question) askOf(around Neighbors) int {
	if around.explorer != nil {
		return around.explorer.answer(*q)
	}
	switch q.kind {
	case count, which:
		var places Shape
		for left := uint8(around.Shape); left != 0; left &= left - 1 {
			if place := bits.TrailingZeros8(left); q.states.Has(around.In(place)) {
				places |= 1 << place
			}
		}
		if q.kind == count {
			return places.Size()
		}
		return int(places)
	case sum:
		return around.Sum()
	}
	return around.In(q.place)
}

// The limits on exploring, which keep it to some hundredths of a second.
const (
	mostCalls = 600_000
	mostCases = 1 << 22 // that the questions of one call may have together
)

// An explorer calls a function once for each way to answer its questions.
type explorer struct {
	rule     Rule
	tree     Tree
	numbers  map[branchKey]int32
	calls    int
	gaveUp   bool
	isImpure bool

	cell   int
	path   []exchange // the answers to give; a call that asks more gets 0, and makes it longer
	asked  int        // in the present call
	result int
	room   [8]int

	// For a Survey, it passes the questions on to real neighbours.
	isListening bool
	real        Neighbors
	heard       []question
}

// An exchange is a question, the answer that it now gets, and the greatest that it can get.
type exchange struct {
	question     question
	answer, most int
}

type branchKey struct {
	question question
	next     string
}

// ErrImpure is the error for a function that does not always do the same.
var ErrImpure = errors.New("it gave two results for the same cell and neighbours, so it depends on chance or on something that it changes")

// Explore returns the tree of a rule's function. It returns nil if the function asks too much, or if it
// panics or returns no state for some answers: those may be answers that no real neighbours would give.
// To find out whether the function is impure, it starts again until it has made so many calls.
func Explore(rule Rule, leastCalls int) (*Tree, error) {
	e := &explorer{rule: rule, numbers: map[branchKey]int32{}}
	e.tree.roots = e.exploreAll()
	for e.calls < leastCalls && !e.gaveUp && !e.isImpure {
		again := e.exploreAll()
		e.isImpure = e.isImpure || !e.gaveUp && !slices.Equal(again, e.tree.roots)
	}
	switch {
	case e.isImpure, e.gaveUp && givesTwoResults(rule, leastCalls):
		return nil, ErrImpure
	case e.gaveUp:
		return nil, nil
	}
	tree := e.tree
	return &tree, nil
}

// givesTwoResults is the test for a function that cannot be explored. It makes about so many calls, several for each of some random cases.
func givesTwoResults(rule Rule, calls int) bool {
	const callsForACase = 16
	random, room := rand.New(rand.NewPCG(1, 1)), new([8]int)
	places := rule.Shape.Places()
	for range calls / callsForACase {
		n := Neighbors{Centre: Centre{uint8(random.IntN(rule.States)), rule.Shape}, Room: room}
		for _, place := range places {
			n.States |= uint64(random.IntN(rule.States)) << (8 * place)
		}
		if differsIn(callsForACase, func() int { return rule.Next(int(n.Cell), n) }) {
			return true
		}
	}
	return false
}

// differsIn reports whether so many calls give two results. A panic is left for the run that meets its case, if any does.
func differsIn(calls int, call func() int) bool {
	defer func() { _ = recover() }()
	first := call()
	for range calls - 1 {
		if call() != first {
			return true
		}
	}
	return false
}

// exploreAll returns a tree for each state of the cell.
func (e *explorer) exploreAll() (roots []int32) {
	defer func() { e.gaveUp = recover() != nil || e.gaveUp }()
	before := e.calls
	for e.cell = 0; e.cell < e.rule.States && !e.gaveUp; e.cell++ {
		e.path = e.path[:0]
		e.call()
		roots = append(roots, e.explore(0))
		if foreseen := (e.calls - before) * e.rule.States / len(roots); len(roots) > 2 && foreseen > 2*mostCalls {
			e.gaveUp = true
		}
	}
	return roots
}

// call calls the function once, with the answers in path.
func (e *explorer) call() {
	e.asked = 0
	e.calls++
	e.result = e.rule.Next(e.cell, Neighbors{Centre: Centre{uint8(e.cell), e.rule.Shape}, Room: &e.room, explorer: e})
	e.isImpure = e.isImpure || e.asked < len(e.path)
	e.gaveUp = e.gaveUp || e.isImpure || e.calls > mostCalls || uint(e.result) >= uint(e.rule.States)
}

// explore returns the tree below so many answers of the last call. Equal trees get the same number.
func (e *explorer) explore(depth int) int32 {
	if depth == len(e.path) || e.gaveUp {
		return int32(e.result)
	}
	b := branch{e.path[depth].question, make([]int32, e.path[depth].most+1)}
	for answer := range b.next {
		if b.question.kind == which && answer&^int(e.rule.Shape) != 0 {
			b.next[answer] = b.next[answer&int(e.rule.Shape)]
			continue
		}
		if answer > 0 && !e.gaveUp {
			e.path = e.path[:depth+1]
			e.path[depth].answer = answer
			e.call()
		}
		b.next[answer] = e.explore(depth + 1)
	}
	return e.numberOf(b)
}

// numberOf adds a branch to the tree, unless an equal one is there or its question makes no difference.
func (e *explorer) numberOf(b branch) int32 {
	if slices.Min(b.next) == slices.Max(b.next) { // the answer does not matter
		return b.next[0]
	}
	next, _ := binary.Append(nil, binary.LittleEndian, b.next)
	key := branchKey{b.question, string(next)}
	if e.numbers[key] == 0 {
		e.numbers[key] = int32(MaxStates + len(e.tree.branches))
		e.tree.branches = append(e.tree.branches, b)
	}
	return e.numbers[key]
}

// about returns a question about some states, without those that the rule lacks.
func (e *explorer) about(kind int, states []int) question {
	q := question{kind: kind}
	for _, state := range states {
		if state < e.rule.States {
			q.states.Add(state)
		}
	}
	return q
}

// answer is called by Neighbors. A question that this call has asked before gets the same answer, and a new one gets 0.
func (e *explorer) answer(q question) int {
	if e.isListening {
		return e.listen(q)
	}
	for i := range e.path[:e.asked] {
		if earlier := &e.path[i].question; earlier.place == q.place && *earlier == q {
			return e.path[i].answer
		}
	}
	if e.asked == len(e.path) {
		e.path = append(e.path, exchange{question: q, most: e.greatestAnswer(q)})
		cases := 1
		for i := 0; i < len(e.path) && !e.gaveUp; i++ {
			if e.path[i].question.kind != count { // counts limit one another
				cases *= e.path[i].most + 1
				e.gaveUp = cases > mostCases
			}
		}
	}
	e.isImpure = e.isImpure || e.path[e.asked].question != q
	e.asked++
	return e.path[e.asked-1].answer
}

// greatestAnswer returns the most that a question can get, after the answers in path.
func (e *explorer) greatestAnswer(q question) int {
	switch {
	case q.kind == stateIn:
		return e.rule.States - 1
	case q.kind == sum:
		return e.rule.Shape.Size() * (e.rule.States - 1)
	case q.states == Set{}:
		return 0
	case q.kind == which:
		return int(e.rule.Shape)
	}
	left, counted := e.rule.Shape.Size(), q.states // neighbours that were counted in other states are not in these
	for _, earlier := range e.path {
		if earlier.question.kind == count && !earlier.question.states.meets(counted) {
			left -= earlier.answer
			for i, word := range earlier.question.states {
				counted[i] |= word
			}
		}
	}
	return left
}
