package automata

import (
	"cmp"
	"image"
	"slices"
)

// NextState returns the state that a rule gives one cell, from what that cell now sees. The zero Rule stands
// for the grid's own. It is for looking into a rule: Step is far faster for a whole grid, and fails as this does.
func (g Grid) NextState(rule Rule, row, column int) int {
	rule = cmp.Or(rule, g.rule)
	if g.IsRoom() {
		taken := 0
		for _, seat := range g.Neighbors(rule, row, column) {
			taken += g.State(seat.Row, seat.Column)
		}
		if g.IsSeat(row, column) && rule.Next.Alive(g.IsAlive(row, column), taken) {
			return 1
		}
		return 0
	}
	var states []int
	for down := -1; down <= 1; down++ {
		for right := -1; right <= 1; right++ {
			if !slices.Contains(shapes[rule.Sees].Offsets(), image.Pt(right, down)) {
				continue
			}
			state := 0
			if at, ok := g.surface().Source(image.Pt(column+right, row+down), g.area().Size()); ok {
				state = g.State(at.Y, at.X)
			}
			states = append(states, state)
		}
	}
	return rule.Apply(g.State(row, column), states...)
}
