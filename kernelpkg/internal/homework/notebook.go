// Package homework hands out homework and marks it. A master is a notebook in nbgrader's format, with answers and tests.
//
// Each question of each submission is a program of its own (package compose), which runs in a sandbox and reports
// on its checks (package probe). It earns its points if it passes every check that the master's own answer meets.
package homework

import (
	"cmp"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
)

// A cell has what marking needs of a notebook's cell.
type cell struct {
	Type     string `json:"cell_type"`
	ID       string
	Source   multiline
	Metadata struct{ Nbgrader role }
}

// A role is nbgrader's metadata of a cell.
type role struct {
	ID       string  `json:"grade_id"`
	Solution bool    `json:"solution"` // students write in it
	Grade    bool    `json:"grade"`    // it is worth points
	Task     bool    `json:"task"`     // it is worth points for work elsewhere
	Locked   bool    `json:"locked"`
	Points   float64 `json:"points,omitempty"`
	Checksum string  `json:"checksum,omitempty"`
}

func (c cell) hasRole() bool {
	r := c.Metadata.Nbgrader
	return r.Solution || r.Grade || r.Task || r.Locked
}

// multiline is a notebook's text, which is a string or a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*m = multiline(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(m))
}

// parseCells reads a notebook. Metadata of a wrong type counts as missing, as editors leave all sorts there.
func parseCells(text string) ([]cell, error) {
	var notebook struct{ Cells []cell }
	err := json.Unmarshal([]byte(text), &notebook)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && (strings.Contains(strings.ToLower(wrong.Field), "metadata") || strings.EqualFold(wrong.Field, "cells.id")) {
		err = nil
	}
	if err == nil && notebook.Cells == nil {
		err = errors.New("it has no list of cells")
	}
	for i, c := range notebook.Cells { // an answer is not lost with its cell's type
		if notebook.Cells[i].Type = strings.ToLower(strings.TrimSpace(c.Type)); !slices.Contains([]string{"markdown", "raw"}, notebook.Cells[i].Type) {
			notebook.Cells[i].Type = "code"
		}
	}
	return notebook.Cells, err
}

// checksumWith returns the checksum that nbgrader gives the cell when it has some text.
func (c cell) checksumWith(source string) string {
	r := c.Metadata.Nbgrader
	inPython := map[bool]string{false: "False", true: "True"}
	isLocked := !r.Solution && (r.Grade || r.Locked)
	text := source + c.Type + inPython[r.Grade] + inPython[r.Solution] + inPython[isLocked] + r.ID
	if r.Grade {
		points := strconv.FormatFloat(r.Points, 'f', -1, 64)
		if !strings.Contains(points, ".") {
			points += ".0"
		}
		text += points
	}
	return fmt.Sprintf("%x", md5.Sum([]byte(text)))
}

// wasSentAs reports whether the cell had some text when it was handed out.
func (c cell) wasSentAs(source string) bool {
	return c.Metadata.Nbgrader.Checksum == c.checksumWith(source)
}

func codeOf(cells []cell) []compose.Cell {
	code := make([]compose.Cell, len(cells))
	for i, c := range cells {
		r := c.Metadata.Nbgrader
		code[i] = compose.Cell{IsCode: c.Type == "code", ID: cmp.Or(r.ID, c.ID), IsAnswer: r.Solution, IsAsSent: c.wasSentAs(string(c.Source))}
		if code[i].IsCode {
			code[i].Source = string(c.Source)
		}
	}
	return code
}
