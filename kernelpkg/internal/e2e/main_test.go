// Package e2e uses the built program as a user does, with real Jupyter and real Chromium.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

var program string

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		fmt.Println("not with -short: these tests build the program and run Jupyter")
		return
	}
	dir, err := os.MkdirTemp("", "puzzlelab-test-")
	if err != nil {
		log.Fatal(err)
	}
	program = filepath.Join(dir, "puzzlelab")
	build := exec.Command("go", "build", "-o", program, testenv.Root())
	build.Stderr = os.Stderr
	if err := errors.Join(build.Run(), testenv.UseTestHome()); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

// need returns the first of some programs that is installed. Without one it skips the test, loudly, but never in CI.
func need(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	message := fmt.Sprintf("%s DID NOT RUN: it needs one of %v", t.Name(), names)
	if testenv.InCI() {
		t.Fatal(message)
	}
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil { // go test hides the output of a package that passes
		fmt.Fprintln(terminal, message)
		terminal.Close()
	}
	t.Skip(message)
	return ""
}

func needJupyter(t testing.TB) { need(t, "micromamba", "mamba", "conda", "jupyter-lab") }

// run runs the program, with more settings in its environment.
func run(env []string, stdin string, args ...string) (stdout, stderr string, err error) {
	var out, log bytes.Buffer
	command := exec.Command(program, args...)
	command.Env, command.Stdin, command.Stdout, command.Stderr = append(os.Environ(), env...), strings.NewReader(stdin), &out, &log
	err = command.Run()
	return out.String(), log.String(), err
}

func report(t testing.TB, notebook, out string, env ...string) {
	t.Helper()
	needJupyter(t)
	if _, stderr, err := run(env, "", "report", notebook, "-o", out); err != nil {
		t.Fatalf("%v\n%s", err, stderr)
	}
}

// writeNotebook makes a notebook of code cells. One that starts with "// fails" may, and one that starts with "# " is Markdown.
func writeNotebook(t testing.TB, path string, sources ...string) string {
	t.Helper()
	var cells []any
	for i, source := range sources {
		if strings.HasPrefix(source, "# ") {
			cells = append(cells, map[string]any{"cell_type": "markdown", "id": fmt.Sprint("c", i), "source": source, "metadata": map[string]any{}})
			continue
		}
		tags := []string{}
		if strings.HasPrefix(source, "// fails") {
			tags = append(tags, "raises-exception")
		}
		cells = append(cells, map[string]any{
			"cell_type": "code", "id": fmt.Sprint("c", i), "source": source, "outputs": []any{}, "execution_count": nil, "metadata": map[string]any{"tags": tags},
		})
	}
	kernel := map[string]any{"kernelspec": map[string]string{"name": "puzzlelab", "display_name": "Go (puzzlelab)"}}
	data := testenv.Must(json.Marshal(map[string]any{"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells}))(t)
	testenv.OK(t, os.WriteFile(path, data, 0o600))
	return path
}

// multiline is a notebook's text, which is a string or a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	var lines []string
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	err := json.Unmarshal(data, &lines)
	*m = multiline(strings.Join(lines, ""))
	return err
}

type cell struct {
	Type    string `json:"cell_type"`
	Source  multiline
	Outputs []struct {
		Text, Evalue multiline
		Data         map[string]multiline
	}
}

func readCells(t testing.TB, path string) []cell {
	t.Helper()
	var notebook struct{ Cells []cell }
	testenv.OK(t, json.Unmarshal(testenv.Must(os.ReadFile(path))(t), &notebook))
	return notebook.Cells
}

func (c cell) text() (text string) {
	for _, output := range c.Outputs {
		text += string(output.Text + output.Evalue + output.Data["text/plain"] + "\n")
	}
	return text
}

// A step is a cell, and what its text must hold. A want that starts with ! is what it must not.
type step struct {
	source string
	want   []string
}

func says(source string, want ...string) step { return step{source, want} }

func runSteps(t *testing.T, steps ...step) []cell {
	t.Helper()
	return runStepsIn(t, nil, steps...)
}

func runStepsIn(t *testing.T, env []string, steps ...step) []cell {
	t.Helper()
	var sources []string
	for _, s := range steps {
		sources = append(sources, s.source)
	}
	path := writeNotebook(t, filepath.Join(t.TempDir(), "steps.ipynb"), sources...)
	report(t, path, path, env...)
	cells := readCells(t, path)
	for i, s := range steps {
		for _, want := range s.want {
			if text, negated := strings.CutPrefix(want, "!"); strings.Contains(cells[i].text(), text) == negated {
				t.Errorf("cell %d:\n%s\nwant %q in:\n%s", i+1, s.source, want, cells[i].text())
			}
		}
	}
	return cells
}
