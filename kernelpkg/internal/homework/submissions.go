package homework

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/check"
)

// A submission is what one student handed in, without its outputs.
type submission struct {
	student string // the name, with a number after it if another submission has it too
	name    string // of the file or folder
	cells   []cell
	fault   string // why it cannot be read
}

// findSubmissions reads each notebook in a folder, and the one in each folder below it, which is how nbgrader collects them.
// The notes name all else that is there, but for the marker's own outputs.
func findSubmissions(dir string, master *Master, outputs ...string) (found []submission, notes []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	masterInfo, _ := os.Stat(master.Path) // there is none for standard input
	taken := map[string]bool{}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		student, paths := name[:len(name)-len(filepath.Ext(name))], []string{path}
		var passedOver []string
		if entry.IsDir() {
			student = name
			paths, passedOver = master.choose(notebooksBelow(path))
		}
		switch info, _ := entry.Info(); {
		case isLitter(name) || slices.ContainsFunc(outputs, func(output string) bool { return realPath(output) == filepath.Join(realPath(dir), name) }):
		case os.SameFile(info, masterInfo):
			notes = append(notes, name+" is the master, and was not marked.")
		case entry.IsDir() && len(paths) == 0:
			notes = append(notes, fmt.Sprintf("The folder %q has no notebook, and was not marked.", name))
		case !entry.IsDir() && !isNotebook(name):
			notes = append(notes, fmt.Sprintf("%q does not end in .ipynb, and was not marked.", name))
		default:
			student = strings.ToValidUTF8(student, "?")
			s := readSubmission(student, paths)
			for n := 2; taken[pageKey(s.student)]; n++ {
				s.student = fmt.Sprintf("%s (%d)", student, n)
			}
			if s.student != student {
				notes = append(notes, fmt.Sprintf("%q has the name of another submission, and is marked as %q.", name, s.student))
			}
			for _, other := range passedOver {
				notes = append(notes, fmt.Sprintf("%q was not marked, as that student also has %q.", other, paths[0]))
			}
			taken[pageKey(s.student)] = true
			found = append(found, s)
		}
	}
	if len(found) == 0 {
		return nil, nil, fmt.Errorf("%s has no notebooks to mark", dir)
	}
	return found, notes, nil
}

// pageKey is the same for names whose feedback pages some systems would take for one file, such as Ada and ada.
func pageKey(student string) string { return strings.ToLower(norm.NFC.String(student)) }

func isNotebook(name string) bool { return strings.EqualFold(filepath.Ext(name), ".ipynb") }

// isLitter reports whether a name is one that Jupyter or a system leaves in folders.
func isLitter(name string) bool {
	return name == "__MACOSX" || strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".") && !isNotebook(name)
}

// notebooksBelow returns the notebooks in a tree.
func notebooksBelow(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // a folder that cannot be read has none
		switch {
		case err == nil && isLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case err == nil && !entry.IsDir() && isNotebook(path) && !isLitter(entry.Name()):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// choose returns those of a student's notebooks that have the master's name, or all if none has. It also
// returns the others that may be meant for this homework: nbgrader keeps a student's other homeworks there too.
func (m *Master) choose(paths []string) (chosen, passedOver []string) {
	hasName := func(path string) bool { return filepath.Base(path) == filepath.Base(m.Path) }
	if !slices.ContainsFunc(paths, hasName) {
		return paths, nil
	}
	for _, path := range paths {
		if hasName(path) {
			chosen = append(chosen, path)
		} else if cells := readSubmission("", []string{path}).cells; m.hasCellOf(cells) || !slices.ContainsFunc(cells, cell.hasRole) {
			passedOver = append(passedOver, path)
		}
	}
	return chosen, passedOver
}

// hasCellOf reports whether one of some cells is an answer or a test of the master, by its metadata or its question's line.
func (m *Master) hasCellOf(cells []cell) bool {
	return slices.ContainsFunc(cells, func(c cell) bool {
		_ = c.inferRole(0) // a line that a student has spoiled leaves the metadata as it is
		return c.hasRole() && slices.ContainsFunc(m.cells, func(own cell) bool { return own.Metadata.Nbgrader.ID == c.Metadata.Nbgrader.ID })
	})
}

func readSubmission(student string, paths []string) submission {
	s := submission{student: student, name: student}
	if len(paths) > 1 {
		s.fault = fmt.Sprintf("The folder has %d notebooks, and it is not clear which to mark.", len(paths))
		return s
	}
	// A link could lead to the master, or to another student's work.
	if info, err := os.Lstat(paths[0]); err == nil && !info.Mode().IsRegular() {
		s.fault = "It is a link or a device, and not a file."
		return s
	}
	text, err := inputs.ReadText(paths[0])
	if err == nil {
		s.cells, err = parseCells(text)
	}
	if err != nil {
		s.fault = "The file cannot be read as a notebook: " + strings.ReplaceAll(err.Error(), paths[0], filepath.Base(paths[0]))
	}
	return s
}

// hasInstancesOf reports whether a name gives the instances that the submission is marked on.
func (s submission) hasInstancesOf(name string) bool {
	return check.Seed(name) == check.Seed(s.name)
}

// otherName returns the name that the notebook gives nb.Seed if that is not its file's, or else "".
func (s submission) otherName() string {
	for _, c := range slices.Backward(codeOf(s.cells)) {
		if call := seedCall.FindStringSubmatch(c.Source); call != nil && call[1] != "" {
			if s.hasInstancesOf(call[1]) {
				break
			}
			return call[1]
		}
	}
	return ""
}

// nameWarning says so if the notebook was worked with the instances of another name.
func (s submission) nameWarning() string {
	if typed := s.otherName(); typed != "" {
		return fmt.Sprintf("The notebook gives the name %q, but was marked on the instances of its file's name, %q.", typed, s.name)
	}
	return ""
}
