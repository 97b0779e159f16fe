package rules

import (
	"image"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
)

// A Survey finds out which questions a function asks of real neighbours. It is for a rule with too many answers to try them all.
// Two cells in one state that give the same answers to all those questions have the same next state.
type Survey struct {
	explorer
}

// NewSurvey returns a survey that has heard no question. The rule must not be Downward.
func NewSurvey(rule *Rule) *Survey { return &Survey{explorer{rule: *rule, isListening: true}} }

// Apply is that of the rule. It also reports whether the function asked a new question.
func (s *Survey) Apply(cell uint8, around uint64) (next uint8, isNew bool) {
	known := len(s.heard)
	s.real = Neighbors{States: around, Centre: Centre{cell, s.rule.Shape}}
	next = s.rule.checked(Neighbors{Centre: s.real.Centre, Room: &s.room, explorer: &s.explorer})
	return next, len(s.heard) > known
}

func (e *explorer) listen(q question) int {
	if !slices.Contains(e.heard, q) {
		e.heard = append(e.heard, q)
	}
	return q.askOf(e.real)
}

// Bits returns the length of a cell's key, which is its state and its answers.
func (s *Survey) Bits() int {
	length := s.rule.Bits()
	for _, q := range s.heard {
		length += bits.Len(uint(s.greatestAnswer(q)))
	}
	return length
}

// Circuit returns one whose outputs are the bits of the key. Counts come last, as they vary least, so that keys which occur lie close together.
func (s *Survey) Circuit() *circuit.Circuit {
	c := compiler{Builder: circuit.NewBuilder(), Rule: &s.rule}
	key := c.State(image.Point{}, c.Bits())
	var counts number
	for _, q := range s.heard {
		answer := c.answer(q)[:bits.Len(uint(s.greatestAnswer(q)))]
		if q.kind == count {
			counts = append(counts, answer...)
		} else {
			key = append(key, answer...)
		}
	}
	return c.Circuit(append(key, counts...))
}
