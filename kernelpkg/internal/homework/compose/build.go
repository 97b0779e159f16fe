package compose

import (
	"bytes"
	"errors"
	"fmt"
	goimporter "go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/check"
)

// A Toolchain is Go's compiler and linker, and packages that are already compiled. They are called without the go
// command, which would take longer than they do and would need a cache that it can write to.
type Toolchain struct {
	Dir      string            // of the compiler and the linker
	Archives map[string]string // the file of each package, by its path
	Open     map[string]bool   // the packages that an answer may import
}

// A Result says how a build went.
type Result struct {
	Fault  string   // why there is no program, for the student
	Tested []string // the answers that the test names
	Used   []string // those, and the answers that they name in turn
	Cells  []int    // the student's cells that are marked, counted from 0

	HasUnnamedMethods bool // OnlyNamedMethods would make another program
}

// ProgramFile is the name of what Build makes.
const ProgramFile = "program"

// Build makes the job's program in a folder. The error is for a failure that is not the notebooks' fault.
func (t Toolchain) Build(job Job, dir string) (Result, error) {
	text, result := t.compose(job)
	if result.Fault != "" {
		return result, nil
	}
	var archives bytes.Buffer
	for path, file := range t.Archives {
		fmt.Fprintf(&archives, "packagefile %s=%s\n", path, file)
	}
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "main.go"), text, 0o600), os.WriteFile(filepath.Join(dir, "archives"), archives.Bytes(), 0o600)); err != nil {
		return result, err
	}
	for _, args := range [][]string{
		{"compile", "-p", "main", "-complete", "-dwarf=false", "-importcfg", "archives", "-pack", "-o", "main.a", "main.go"},
		{"link", "-s", "-w", "-buildmode=exe", "-importcfg", "archives", "-o", ProgramFile, "main.a"},
	} {
		tool := exec.Command(filepath.Join(t.Dir, args[0]), args[1:]...)
		tool.Dir = dir
		if said, err := tool.CombinedOutput(); err != nil && cellPlace.Match(said) {
			result.Fault = doesNotCompile + Readable(string(said))
			return result, nil
		} else if err != nil {
			return result, fmt.Errorf("%s: %w\n%s", args[0], err, said)
		}
	}
	return result, nil
}

const doesNotCompile = "It does not compile.\n"

// compose returns the program's text, with the edits that the kernel makes to a cell.
func (t Toolchain) compose(job Job) ([]byte, Result) {
	s, packages := newScope(job), t.importer()
	if s.test == nil {
		return nil, Result{Fault: "The test's cell has no statements that can run. " + s.master.faults[job.Test]}
	}
	firstFault := ""
	for {
		selected := s.selectAll()
		selected.noteMethods()
		result := Result{
			Tested: slices.Sorted(maps.Keys(selected.tested)), Used: slices.Sorted(maps.Keys(selected.used)),
			Cells: selected.studentsCells(), HasUnnamedMethods: selected.hasUnnamedMethods(),
		}
		if result.Fault = selected.objection(packages); result.Fault != "" {
			return nil, result
		}
		written := selected.write(packages)
		text, faults := withKernelEdits([]byte(written.text), packages)
		if len(faults) == 0 {
			text = bytes.Replace(text, []byte("\nfunc main"), []byte("\nfunc "+check.TestFunction), 1)
			return append(text, "func main() { _probe.Run("+check.TestFunction+") }\n"...), result
		}
		if firstFault == "" {
			firstFault = selected.explain(faults)
		}
		if !selected.rejectSpare(written, faults) {
			result.Fault = firstFault
			return nil, result
		}
	}
}

func withKernelEdits(text []byte, packages *importer) ([]byte, []error) {
	for isEdited := false; ; isEdited = true {
		program, err := cellcode.Parse(text)
		if err != nil {
			return nil, []error{err}
		}
		checked := program.Check(packages)
		if isEdited {
			return text, checked.Errors
		}
		edited := checked.WithResultsSeen()
		if edited == nil {
			return text, checked.Errors
		}
		text = edited
	}
}

// rejectSpare leaves out the student's faulty declarations that the program may do without: a method that the
// test does not name, or a name that another cell declares too. It reports whether there were any.
func (s *selection) rejectSpare(written source, faults []error) (found bool) {
	for _, fault := range faults {
		typed, ok := errors.AsType[types.Error](fault)
		if !ok {
			continue
		}
		line := typed.Fset.PositionFor(typed.Pos, false).Line - 1
		if line < 0 || line >= len(written.byLine) {
			continue
		}
		d := written.byLine[line]
		if d == nil || d.isMasters || d.cell < 0 || s.rejected[d] {
			continue
		}
		if slices.ContainsFunc(d.keys(), func(key string) bool { return len(s.offered[key]) > 1 || d.method != "" && !s.tested[key] }) {
			s.rejected[d], found = true, true
		}
	}
	return found
}

// explain gives the cause of some compiler errors. An answer that is missing is more telling than the errors that follow from it.
func (s *selection) explain(faults []error) string {
	for _, key := range slices.Sorted(maps.Keys(s.used)) {
		if cell, ok := s.faultyCellOf(key); ok {
			return doesNotCompile + s.submission.faults[cell]
		}
		if s.choose(key) == nil {
			return fmt.Sprintf("The notebook does not declare %s.", key)
		}
	}
	const most = 10
	return doesNotCompile + Readable(errors.Join(faults[:min(len(faults), most)]...).Error())
}

// An importer reads the types of the toolchain's packages.
type importer struct {
	Toolchain
	types.Importer
	guessed map[string][]string // the packages that have each name
}

func (t Toolchain) importer() *importer {
	open := func(path string) (io.ReadCloser, error) { return os.Open(t.Archives[path]) }
	i := &importer{t, goimporter.ForCompiler(token.NewFileSet(), "gc", open), map[string][]string{}}
	for name, path := range cellcode.Provided {
		i.guessed[name] = []string{path}
	}
	// The slash puts math/rand/v2 before math/rand, as goimports does.
	for _, path := range slices.SortedFunc(maps.Keys(t.Open), func(a, b string) int { return strings.Compare(a+"/~", b+"/~") }) {
		i.guessed[PackageName(path)] = append(i.guessed[PackageName(path)], path)
	}
	return i
}

// guess returns the package that is meant by a name with no import line, or "". Of several, it is the first that has the most of some members.
func (i *importer) guess(name string, members func() []string) string {
	paths := slices.Compact(i.guessed[name])
	i.guessed[name] = paths
	switch len(paths) {
	case 0:
		return ""
	case 1:
		return paths[0]
	}
	wanted := members()
	found := func(path string) (n int) {
		pkg, err := i.Import(path)
		for _, member := range wanted {
			n += count(err == nil && pkg.Scope().Lookup(member) != nil)
		}
		return n
	}
	return slices.MaxFunc(paths, func(a, b string) int { return found(a) - found(b) })
}
