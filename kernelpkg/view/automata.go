package view

import (
	"cmp"
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
)

// sightLines are, for each cell of a picture, the seats that it sees under a rule and what follows.
type sightLines struct {
	Name   string     `json:"name"`
	Sees   [][][2]int `json:"sees"`
	Counts []int      `json:"counts"`
	Next   []bool     `json:"next"`
}

// Neighbors shows what the seat under the pointer sees under each rule, and what it will
// do. With no rules, they are Adjacent and Sight. Of a large grid it shows the top left corner.
func Neighbors(g automata.Grid, rules ...automata.Rule) any {
	const corner = 32
	width, height := min(g.Width(), corner), min(g.Height(), corner)
	if width == 0 {
		return g
	}
	if len(rules) == 0 {
		rules = []automata.Rule{automata.Adjacent, automata.Sight}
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
	card := display.Card{Stacked: true, Note: "Point at a seat.", Picture: &display.Picture{
		Drawer: "neighbors", Data: map[string]any{"width": width, "cells": cells, "start": start, "rules": panels},
	}}
	if width < g.Width() || height < g.Height() {
		card.Note += fmt.Sprintf(" These are the top left %dx%d cells.", width, height)
	}
	return card
}

func sightLinesOf(g automata.Grid, rule automata.Rule, width, height int) sightLines {
	lines := sightLines{Name: rule.String()}
	for i := range width * height {
		var sees [][2]int
		count := 0
		for _, cell := range g.Neighbors(rule, i/width, i%width) {
			if sees = append(sees, [2]int{cell.Row, cell.Column}); g.IsAlive(cell.Row, cell.Column) {
				count++
			}
		}
		lines.Sees, lines.Counts = append(lines.Sees, sees), append(lines.Counts, count)
		lines.Next = append(lines.Next, rule.Next.Alive(g.IsAlive(i/width, i%width), count))
	}
	return lines
}
