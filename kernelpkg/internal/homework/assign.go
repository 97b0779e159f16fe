package homework

import (
	"context"
	_ "embed" // for nbgrader's settings
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/save"
)

//go:embed nbgrader_config.py
var nbgraderConfig []byte

// An Assignment is a master, and the folder that its students' copy goes to.
type Assignment struct {
	Conditions
	Path   string // of the students' copy
	master *Master
	data   map[string]string
}

// NewAssignment checks the paths. It needs no tools, so that nobody waits for them to hear of a wrong one.
func NewAssignment(master *Master, dir string, conditions Conditions) (a *Assignment, err error) {
	a = &Assignment{Conditions: conditions, Path: filepath.Join(dir, filepath.Base(master.Path)), master: master}
	if master.Path == "-" {
		a.Path = filepath.Join(dir, "homework.ipynb")
	}
	original, _ := os.Stat(master.Path) // there is none for standard input
	if old, err := os.Stat(a.Path); err == nil && os.SameFile(old, original) {
		return nil, fmt.Errorf("the students' copy would replace the master %s: choose another folder", master.Path)
	}
	a.data, err = dataByName(conditions.Data, master.Path, dir)
	return a, err
}

// Write has nbgrader make the students' copy, and puts the data beside it. It writes nothing unless
// the master's own answers pass. The notes name each question that the copy passes as it is.
func (a *Assignment) Write(ctx context.Context, tools Tools, nbgrader string) (notes []string, err error) {
	m, err := newMarker(ctx, tools, a.Conditions, a.master, a.data, nil)
	if err != nil {
		return nil, err
	}
	defer m.close()
	if err := m.checkMaster(ctx, 0); err != nil {
		return nil, err
	}
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Making the students' copy", Fraction: progress.Unknown}
	})()
	text, err := a.master.strip(ctx, nbgrader, filepath.Join(m.scratch, "course"))
	if err != nil {
		return nil, err
	}
	cells, err := parseCells(string(text))
	if err != nil {
		return nil, err
	}
	marks, err := m.markAll(ctx, submission{cells: cells}, func() {})
	if err != nil {
		return nil, err
	}
	for i, mark := range marks {
		if mark.Passed {
			notes = append(notes, fmt.Sprintf("Question %s earns its points with no answer at all.", a.master.Questions[i].Name))
		}
	}
	for name, path := range a.data {
		files, errRead := readData(name, path)
		err = errors.Join(err, errRead, writeAll(filepath.Dir(a.Path), files))
	}
	return notes, errors.Join(err, save.File(a.Path, text))
}

// strip runs nbgrader on a course of one notebook in a new folder, and returns that notebook without its answers, hidden tests and outputs.
func (m *Master) strip(ctx context.Context, nbgrader, course string) ([]byte, error) {
	const name = "homework/homework.ipynb"
	source, err := m.forNbgrader()
	if err != nil {
		return nil, err
	}
	if err := writeAll(course, map[string][]byte{"nbgrader_config.py": nbgraderConfig, "source/" + name: source}); err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, nbgrader, "generate_assignment", "homework", "--no-db")
	// The user's own settings of nbgrader are for their own courses.
	command.Dir, command.Env = course, append(os.Environ(), "PYTHONNOUSERSITE=1", "JUPYTER_CONFIG_DIR="+course, "JUPYTER_CONFIG_PATH=", "JUPYTER_DATA_DIR="+course)
	if said, err := command.CombinedOutput(); err != nil {
		lines := strings.Split(strings.TrimSpace(string(said)), "\n")
		return nil, errors.Join(ctx.Err(), fmt.Errorf("nbgrader: %w\n%s", err, strings.Join(lines[max(len(lines)-8, 0):], "\n")))
	}
	return os.ReadFile(filepath.Join(course, "release", name))
}

// forNbgrader returns the master with all of the metadata that nbgrader insists on, and none that is about an earlier run.
func (m *Master) forNbgrader() ([]byte, error) {
	type object = map[string]any
	var notebook object
	if err := json.Unmarshal([]byte(m.text), &notebook); err != nil {
		return nil, err
	}
	metadataOf := func(of object) object {
		metadata, ok := of["metadata"].(object)
		if !ok {
			metadata = object{}
			of["metadata"] = metadata
		}
		return metadata
	}
	metadata := metadataOf(notebook)
	metadata["kernelspec"] = object{"name": "puzzlelab", "display_name": "Go (puzzlelab)", "language": "go"}
	delete(metadata, "puzzlelab")
	delete(metadata, "widgets")

	cells, _ := notebook["cells"].([]any)
	for i, c := range cells {
		raw, ok := c.(object)
		if !ok || len(cells) != len(m.cells) {
			return nil, fmt.Errorf("%s: cell %d is damaged", m.Path, i+1)
		}
		r := m.cells[i].Metadata.Nbgrader
		if delete(metadataOf(raw), "nbgrader"); r.ID == "" {
			continue
		}
		full := object{"schema_version": 3, "grade_id": r.ID, "solution": r.Solution, "grade": r.Grade, "task": r.Task, "locked": r.Locked}
		if r.Grade || r.Task {
			full["points"] = r.Points
		}
		metadataOf(raw)["nbgrader"] = full
	}
	return json.Marshal(notebook)
}
