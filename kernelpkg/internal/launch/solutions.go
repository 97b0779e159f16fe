package launch

import (
	"bytes"
	"maps"
	"path/filepath"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/save"
)

// The parts of the course that students may be kept from.
const (
	solutionsFile  = "99-solutions.ipynb"
	homeworkFolder = "homework/"
)

// withholdingMark is a file in a copy of the course that must stay without them.
const withholdingMark = "notebooks/.no-solutions"

func isHomework(name string) bool { return strings.HasPrefix(name, "notebooks/"+homeworkFolder) }

// WithholdSolutions makes each copy of the course into dir, from now on, leave out its solutions and the homeworks' masters.
func WithholdSolutions(dir string) error {
	return save.File(filepath.Join(dir, withholdingMark), []byte("While this file is here, puzzlelab leaves the solutions out of this folder.\n"))
}

// forFolder returns the course as dir is to have it. If it has no solutions, here or in this build, its index has no line that leads to them.
func forFolder(course map[string][]byte, dir string) map[string][]byte {
	if course["notebooks/"+solutionsFile] != nil && !exists(filepath.Join(dir, withholdingMark)) {
		return course
	}
	maps.DeleteFunc(course, func(name string, _ []byte) bool { return name == "notebooks/"+solutionsFile || isHomework(name) })
	var index []byte
	for line := range bytes.Lines(course["notebooks/README.md"]) {
		if !bytes.Contains(line, []byte("("+solutionsFile)) && !bytes.Contains(line, []byte("("+homeworkFolder)) {
			index = append(index, line...)
		}
	}
	course["notebooks/README.md"] = index
	return course
}
