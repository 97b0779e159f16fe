package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
)

// sightLines are, for each cell of a picture, the cells that it sees under a rule and what follows.
type sightLines struct {
	Name     string     `json:"name"`
	Hexagons bool       `json:"hexagons,omitempty"`
	Sees     [][][2]int `json:"sees"`
	Counts   []int      `json:"counts"`
	Next     []bool     `json:"next"`
	States   [][2]int   `json:"states,omitempty"` // now and next, if the rule has more than two
	Seen     []string   `json:"seen,omitempty"`   // with those, the states of the cells that it sees
}

// Neighbors shows what the cell under the pointer sees under each rule, and what it will do. With no rules,
// they are Adjacent and Sight for a room, and a pattern's own. Of a large grid it shows the top left corner.
// A rule that cannot be played on the grid ends the cell or panics.
func Neighbors(g automata.Grid, rules ...automata.Rule) any {
	const corner = 32
	width, height := min(g.Width(), corner), min(g.Height(), corner)
	if width == 0 {
		return g
	}
	noun := "cell"
	if g.IsRoom() {
		noun = "seat"
	}
	if len(rules) == 0 && g.IsRoom() {
		rules = []automata.Rule{automata.Adjacent, automata.Sight}
	} else if len(rules) == 0 {
		rules = []automata.Rule{g.Rule()}
	}
	cells, start := make([]int, width*height), 0
	offCenter := func(i int) int {
		return max(i/width-height/2, height/2-i/width) + max(i%width-width/2, width/2-i%width)
	}
	for i := range cells {
		if g.IsAlive(i/width, i%width) {
			cells[i] = 2
		} else if g.IsSeat(i/width, i%width) {
			cells[i] = 1
		}
		if cells[i] != 0 && (cells[start] == 0 || offCenter(i) < offCenter(start)) {
			start = i
		}
	}
	var panels []sightLines
	for _, rule := range rules {
		panels = append(panels, sightLinesOf(g, cmp.Or(rule, g.Rule()), width, height))
	}
	card := display.Card{Stacked: true, Note: "Point at a " + noun + ".", Picture: &display.Picture{
		Drawer: "neighbors", Data: map[string]any{"width": width, "cells": cells, "start": start, "rules": panels, "pattern": !g.IsRoom()},
	}}
	if width < g.Width() || height < g.Height() {
		card.Note += fmt.Sprintf(" These are the top left %dx%d cells.", width, height)
	}
	return card
}

func sightLinesOf(g automata.Grid, rule automata.Rule, width, height int) sightLines {
	lines := sightLines{Name: rule.String(), Hexagons: rule.Sees == automata.Hexagonal}
	for i := range width * height {
		var sees [][2]int
		var states []string
		count := 0
		for _, cell := range g.Neighbors(rule, i/width, i%width) {
			sees = append(sees, [2]int{cell.Row, cell.Column})
			states = append(states, fmt.Sprint(g.State(cell.Row, cell.Column)))
			if g.IsAlive(cell.Row, cell.Column) {
				count++
			}
		}
		lines.Sees, lines.Counts = append(lines.Sees, sees), append(lines.Counts, count)
		next := g.NextState(rule, i/width, i%width)
		lines.Next = append(lines.Next, next != 0)
		if rule.States() > 2 {
			lines.States = append(lines.States, [2]int{g.State(i/width, i%width), next})
			lines.Seen = append(lines.Seen, strings.Join(states, " "))
		}
	}
	return lines
}
