package rules

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
)

// The kinds of question, after the methods of Neighbors.
const (
	count = iota
	which
	sum
	stateIn
)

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

func (q question) askOf(around Neighbors) int {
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
	isFickle bool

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

type exchange struct {
	question     question
	answer, most int
}

type branchKey struct {
	question question
	next     string
}

// ErrFickle is the error for a function that does not always do the same.
var ErrFickle = errors.New("it gave two results for the same cell and neighbours, so it depends on chance or on something that it changes")

// Explore returns the tree of a rule's function. It returns nil if the function asks too much, or if it
// panics or returns no state for some answers: those may be answers that no real neighbours would give.
// To find out whether the function is fickle, it starts again until it has made so many calls.
func Explore(rule Rule, leastCalls int) (*Tree, error) {
	e := &explorer{rule: rule, numbers: map[branchKey]int32{}}
	e.tree.roots = e.exploreAll()
	for e.calls < leastCalls && !e.gaveUp && !e.isFickle {
		again := e.exploreAll()
		e.isFickle = e.isFickle || !e.gaveUp && !slices.Equal(again, e.tree.roots)
	}
	switch {
	case e.isFickle:
		return nil, ErrFickle
	case e.gaveUp:
		return nil, nil
	}
	tree := e.tree
	return &tree, nil
}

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

func (e *explorer) call() {
	e.asked = 0
	e.calls++
	e.result = e.rule.Next(e.cell, Neighbors{Centre: Centre{uint8(e.cell), e.rule.Shape}, Room: &e.room, explorer: e})
	e.isFickle = e.isFickle || e.asked < len(e.path)
	e.gaveUp = e.gaveUp || e.isFickle || e.calls > mostCalls || uint(e.result) >= uint(e.rule.States)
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

func (e *explorer) about(kind int, states []int) question {
	q := question{kind: kind}
	for _, state := range states {
		if state < e.rule.States {
			q.states.Add(state)
		}
	}
	return q
}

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
	e.isFickle = e.isFickle || e.path[e.asked].question != q
	e.asked++
	return e.path[e.asked-1].answer
}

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
