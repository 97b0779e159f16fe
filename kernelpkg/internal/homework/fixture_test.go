package homework

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
)

const builderArgument = "build-answer"

func TestMain(m *testing.M) {
	run := testenv.UseTestHome
	if slices.Contains(os.Args, builderArgument) {
		run = func() error { return ServeBuild(os.Stdin, os.Stdout) }
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	if !slices.Contains(os.Args, builderArgument) {
		m.Run()
	}
}

// testTools have a sandbox if bubblewrap is on PATH and works.
func testTools(t testing.TB) Tools {
	testenv.SkipIfShort(t, "it compiles programs")
	tools := Tools{Go: "go", Module: testenv.Root(), Builder: []string{testenv.Must(os.Executable())(t), builderArgument}}
	if path, err := exec.LookPath("bwrap"); err == nil && TrySandbox(t.Context(), path) == nil {
		tools.Bubblewrap = path
	}
	return tools
}

var testConditions = Conditions{Time: time.Minute, Memory: 256 << 20}

// A book is a notebook's code cells, each of which starts with its id and a colon.
type book []string

func (b book) text() string {
	cells := []any{}
	for _, c := range b {
		id, source, _ := strings.Cut(c, ":")
		cells = append(cells, map[string]any{"cell_type": "code", "id": id, "source": source, "metadata": map[string]any{}})
	}
	data, _ := json.Marshal(map[string]any{"cells": cells})
	return string(data)
}

func (b book) write(t testing.TB, path string) string {
	testenv.OK(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testenv.OK(t, os.WriteFile(path, []byte(b.text()), 0o600))
	return path
}

// with replaces the cells that have the ids of some others, and adds the rest at the end.
func (b book) with(cells ...string) book {
	b = slices.Clone(b)
	for _, c := range cells {
		id, _, _ := strings.Cut(c, ":")
		if at := slices.IndexFunc(b, func(old string) bool { return strings.HasPrefix(old, id+":") }); at >= 0 {
			b[at] = c
		} else {
			b = append(b, c)
		}
	}
	return b
}

const (
	givenCell  = "given:var numbers = []int{3, 1, 2}\ntype Pair struct{ A, B int }"
	doubleTest = "t1:// QUESTION double: 2 points\nvar four = 4\nnb.Exercise(double(2) == four, \"Twice.\")\n"
	sumTest    = "t2:// QUESTION sum: 1.5 points\nnb.Exercise(Pair{1, 2}.Sum() == 3, \"Add.\")"
	quadTest   = "t3:// QUESTION quad: 3 points\nfor range quad(1) {\n\tnb.Exercise(quad(0) == 0, \"Four times.\")\n}"
	rightSum   = "a2:func (p Pair) Sum() int { return p.A + p.B }"
)

var testMaster = book{
	givenCell,
	"a1:func double(n int) int {\n// BEGIN SOLUTION\nreturn 2 * n\n// END SOLUTION\n}",
	doubleTest + "// BEGIN HIDDEN TESTS\nfunc twice(n int) int { return n + n }\nnb.Exercise(nb.Same(numbers, double, twice), \"Any number.\")\n// END HIDDEN TESTS",
	"a2:func (p Pair) Sum() int {\n// BEGIN SOLUTION\nreturn p.A + p.B\n// END SOLUTION\n}",
	sumTest,
	"a3:func quad(n int) int {\n// BEGIN SOLUTION\nreturn double(double(n))\n// END SOLUTION\n}",
	quadTest,
}

var rightAnswers = book{
	givenCell, "a1:func double(n int) int { return n * 2 }", doubleTest, rightSum, sumTest, "a3:func quad(n int) int { return double(n) * 2 }", quadTest,
}

// asSubmission gives the cells the master's metadata, as a students' copy has it.
func (b book) asSubmission(t testing.TB, master *Master) submission {
	cells := testenv.Must(parseCells(b.text()))(t)
	for i, c := range cells {
		if at := slices.IndexFunc(master.cells, func(m cell) bool { return m.ID == c.ID }); at >= 0 {
			cells[i].Metadata = master.cells[at].Metadata
			if c := &cells[i]; c.Metadata.Nbgrader.Grade {
				c.Metadata.Nbgrader.Checksum = c.checksumWith(compose.WithoutHiddenTests(string(master.cells[at].Source)))
			}
		}
	}
	return submission{student: "Ada", name: "Ada", cells: cells}
}

// readyMarker has compiled the packages of some notebooks, and has run the master.
func readyMarker(t *testing.T, master book, books ...book) *marker {
	parsed := testenv.Must(parseMaster(master.text()))(t)
	var submissions []submission
	for _, b := range books {
		submissions = append(submissions, b.asSubmission(t, parsed))
	}
	m := testenv.Must(newMarker(context.Background(), testTools(t), testConditions, parsed, nil, submissions))(t)
	t.Cleanup(m.close)
	testenv.OK(t, m.checkMaster(t.Context(), 0))
	return m
}
