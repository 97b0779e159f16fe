package compose

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/check"
)

// ProbePackage is imported by every program, with its package start.
const ProbePackage = cellcode.Module + "/kernelpkg/internal/homework/probe"

// ownSuffix ends a student's name that means something else in the master's code.
const ownSuffix = "_yours"

// reserved are the names that are added to the program, here and by package cellcode.
var reserved = []string{"main", check.TestFunction, "_probe", "_nb", "_front"}

// A source is the text of a program.
type source struct {
	text   string
	byLine []*declaration // what each line belongs to, counted from 0
}

// A writer turns a selection into one file of Go.
type writer struct {
	*selection
	packages *importer
	taken    map[string]bool   // the names in the master's part of the program
	imports  map[string]string // paths by name
}

func (s *selection) write(packages *importer) source {
	w := &writer{selection: s, packages: packages, taken: map[string]bool{}, imports: map[string]string{"_probe": ProbePackage}}
	for _, name := range reserved {
		w.taken[name] = true
	}
	for d := range s.has {
		for _, m := range d.mentions {
			w.taken[m.name] = w.taken[m.name] || d.isMasters
		}
	}
	var body strings.Builder
	byLine := []*declaration{nil}
	for _, d := range s.inOrder() {
		// Messages and stack traces then name the cell and its line.
		place := fmt.Sprintf("/cell-%d:%d", d.cell+1, d.line+1)
		if d.isMasters || d.cell < 0 {
			place = "/master:1"
		}
		text := fmt.Sprintf("//line %s\n%s\n", place, w.rewritten(d))
		body.WriteString(text)
		byLine = append(byLine, slices.Repeat([]*declaration{d}, strings.Count(text, "\n"))...)
	}
	head := fmt.Sprintf("package main; import _ %q", ProbePackage+"/start")
	for _, name := range slices.Sorted(maps.Keys(w.imports)) {
		head += fmt.Sprintf("; import %s %q", name, w.imports[name])
	}
	return source{head + "\n" + body.String() + "//line /master:1\nvar _ = _probe.Run\n", byLine}
}

func (w *writer) rewritten(d *declaration) string {
	var text strings.Builder
	copied := 0
	for _, m := range d.mentions {
		name, end := w.nameFor(m, d), m.at+len(m.name)
		if path := w.packageOf(m, d); path == cellcode.Provided["nb"] && m.member == "Exercise" && d.isMasters {
			name, end = fmt.Sprintf(`_probe.Exercise("%d:%d:%d")`, d.cell, d.line, m.at), m.end
		} else if path != "" {
			w.imports[name] = path
		}
		text.WriteString(d.text[copied:m.at] + name)
		copied = end
	}
	return text.String() + d.text[copied:]
}

func (w *writer) nameFor(m mention, d *declaration) string {
	meant := w.resolve(m.name, d.isMasters)
	switch {
	case m.declares && isInit(d.kind, m.name):
		return "init"
	case m.isKey || m.declares && d == w.test:
		return m.name
	case m.declares && meant != d: // another declaration has taken this one of its names
		return "_"
	case d.isMasters || !w.taken[m.name]:
		return m.name
	case meant == nil && types.Universe.Lookup(m.name) != nil && w.masters[m.name] == nil && w.packageOf(m, d) == "":
		return m.name
	case meant != nil && meant == w.resolve(m.name, true):
		return m.name
	}
	return m.name + ownSuffix
}

// packageOf returns the path of the package that a mention is of, or "".
func (w *writer) packageOf(m mention, d *declaration) string {
	if m.member == "" || w.resolve(m.name, d.isMasters) != nil || w.isAnswer(m.name) {
		return ""
	}
	if path := w.master.imported(m.name, w.Test); d.isMasters && path != "" {
		return path
	}
	if !d.isMasters {
		for _, path := range []string{w.submission.imported(m.name, w.testAt), w.master.imported(m.name, w.Test)} {
			if path != "" {
				return path
			}
		}
	}
	return w.packages.guess(m.name, func() (members []string) {
		for other := range w.has {
			for _, o := range other.mentions {
				if other.isMasters == d.isMasters && o.name == m.name {
					members = append(members, o.member)
				}
			}
		}
		return members
	})
}

// imported returns the last import of a name down to a cell, or else the first below it, or "".
func (n *notebook) imported(name string, cell int) (path string) {
	for _, line := range n.imports {
		if line.name == name && (line.cell <= cell || path == "") {
			path = line.path
		}
	}
	return path
}

// TestEdited is the Fault of a question whose test the student has changed.
const TestEdited = "The checks in the test's cell were changed."

// objection says why an answer cannot earn its points whatever it computes, or returns "".
func (s *selection) objection(packages *importer) string {
	if s.TestWasSent && s.isTestEdited() {
		return TestEdited
	}
	w := &writer{selection: s, packages: packages}
	for _, d := range s.submission.declarations {
		for _, name := range d.names {
			given := s.masters[name]
			isTests := name == "nb" || given != nil && given.cell == s.Test && !s.isHidden(name, given) && !s.isHandedOut(name, d)
			if isTests && s.holdsTestedAnswer(d.cell) {
				return fmt.Sprintf("Cell %d declares %s again, which is part of the test.", d.cell+1, name)
			}
		}
		if !s.has[d] {
			continue
		}
		if strings.Contains(d.text, "go:linkname") {
			return fmt.Sprintf("Cell %d uses go:linkname, which an answer may not.", d.cell+1)
		}
		for _, m := range d.mentions {
			switch path := w.packageOf(m, d); {
			case path != "" && !packages.Open[path]:
				return fmt.Sprintf("Cell %d uses the package %s. An answer may use Go's own packages, and those that the homework does.", d.cell+1, path)
			case m.assigns && strings.HasPrefix(path, cellcode.Module):
				return fmt.Sprintf("Cell %d changes %s.%s, which the test relies on.", d.cell+1, m.name, m.member)
			}
		}
	}
	return ""
}

// WithoutHiddenTests returns a test's cell as nbgrader hands it out.
func WithoutHiddenTests(source string) string {
	var visible []string
	isHidden := false
	for line := range strings.SplitSeq(source, "\n") {
		switch {
		case strings.Contains(line, BeginHidden):
			isHidden = true
		case strings.Contains(line, EndHidden):
			isHidden = false
		case !isHidden:
			visible = append(visible, line)
		}
	}
	return strings.Join(visible, "\n")
}

// isTestEdited reports whether the submission has the test's cell only with a check changed or gone. A student may add lines to it, or delete it.
func (s *scope) isTestEdited() (isEdited bool) {
	checks := checksIn(spelling(WithoutHiddenTests(s.Master[s.Test].Source)))
	for i, cell := range s.Submission {
		if s.origin(i) != s.Test || strings.TrimSpace(cell.Source) == "" {
			continue
		}
		kept := checksIn(spelling(cell.Source))
		if !slices.ContainsFunc(checks, func(check string) bool { return !slices.Contains(kept, check) }) {
			return false
		}
		isEdited = true
	}
	return isEdited
}

// checksIn returns the arguments of each call of nb.Exercise in a spelling.
func checksIn(spelled string) (checks []string) {
	for _, rest := range strings.Split(spelled, "nb . Exercise ")[1:] {
		depth, length := 0, 0
		for word := range strings.SplitSeq(rest, " ") {
			depth += count(word == token.LPAREN.String()) - count(word == token.RPAREN.String())
			if length += len(word) + 1; depth == 0 {
				break
			}
		}
		checks = append(checks, rest[:length-1])
	}
	return checks
}

var (
	cellPlace   = regexp.MustCompile(`/cell-(\d+):(\d+)(:\d+)?`)
	masterPlace = regexp.MustCompile(`/master:\d+(:\d+)?`)
)

// Readable turns what the compiler or a crash says of a program into the student's cells and names.
func Readable(message string) string {
	message = masterPlace.ReplaceAllString(cellPlace.ReplaceAllString(message, "cell $1, line $2"), "the test")
	return strings.ReplaceAll(message, ownSuffix, "")
}
