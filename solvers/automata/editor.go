package automata

import (
	"fmt"
	"image"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// largestEdited is the longest side of a grid that can be drawn on.
const largestEdited = 200

// Blank returns the empty plane under a rule, or under Life for the zero Rule. Its Editor is a sheet to draw a pattern on.
func Blank(rule Rule) Grid {
	if rule == (Rule{}) {
		rule = Life
	}
	return Grid{edge: Plane, rule: rule}.cropped()
}

// Editor returns the grid as a picture to draw on, with the pointer or the keys, for nb.Show. Below it is the changed
// grid as Go code, to paste into a cell. A pattern on the plane gets empty cells all around it. A grid of over
// 200 cells a side gives an error to show instead.
func (g Grid) Editor() any {
	if g.edge == "" {
		return errEmpty
	}
	if max(g.Width(), g.Height()) > largestEdited {
		return fmt.Errorf("a grid to draw on has up to %d cells a side, and this is %dx%d", largestEdited, g.Width(), g.Height())
	}
	sheet := g.sheetToDrawOn()
	states := make(display.Ints, 0, sheet.Dx()*sheet.Dy())
	for row := sheet.Min.Y; row < sheet.Max.Y; row++ {
		for column := sheet.Min.X; column < sheet.Max.X; column++ {
			state := g.State(row, column)
			if g.IsRoom() && g.IsSeat(row, column) {
				state++ // floor is 0, an empty seat 1 and a taken one 2
			}
			states = append(states, state)
		}
	}
	data := map[string]any{
		"width": sheet.Dx(), "cells": states, "hexagons": g.rule.Sees == Hexagonal, "legend": legendOf(g.rule, g.States()),
		"room": g.IsRoom(), "plane": g.edge == Plane, "comments": g.commentsOfDrawing(),
	}
	return display.Card{Picture: &display.Picture{Drawer: "grid-editor", Data: data}, Stacked: true}
}

// sheetToDrawOn returns the rows and columns that an editor has.
func (g Grid) sheetToDrawOn() image.Rectangle {
	const margin, leastWidth, leastHeight = 4, 32, 20
	sheet := image.Rect(0, 0, g.Width(), g.Height())
	if g.edge != Plane {
		return sheet
	}
	border := image.Pt(max(margin, (leastWidth-g.Width()+1)/2), max(margin, (leastHeight-g.Height()+1)/2))
	if g.rule.Sees == Line && g.Height() <= 1 {
		border.Y, sheet.Max.Y = 0, 1
	}
	return image.Rectangle{sheet.Min.Sub(border), sheet.Max.Add(border)}
}

// commentsOfDrawing returns the lines that Parse needs above the cells to read them as a grid like g.
func (g Grid) commentsOfDrawing() []string {
	if g.IsRoom() {
		return []string{"!Room", "!Rule: " + g.rule.String()}
	}
	return []string{"!Rule: " + g.fileRule()}
}
