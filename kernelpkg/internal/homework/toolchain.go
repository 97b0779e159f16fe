package homework

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/standin"
)

// Tools are the programs that marking runs.
type Tools struct {
	Go      string
	GoEnv   []string // what Go needs in its environment
	Module  string   // the folder of a module that has the library
	Builder []string // a command that calls ServeBuild
	// Bubblewrap is the sandbox's program. If it is empty, students' code runs as the user does.
	Bubblewrap string
}

var (
	qualifier  = regexp.MustCompile(`(\w+)\s*\.`)
	quotedPath = regexp.MustCompile("[\"`]([\\w./-]+)[\"`]")
)

// toolchain compiles, once for a whole class, each package that the notebooks may mean. Students' text only
// chooses among the packages of Go and of the library, so nothing of theirs is compiled into Go's cache.
func (t Tools) toolchain(ctx context.Context, master *Master, submissions []submission) (compose.Toolchain, error) {
	chain := compose.Toolchain{Archives: map[string]string{}, Open: map[string]bool{}}
	dir, errDir := t.askGo(ctx, "env", "GOTOOLDIR")
	standard, errStandard := t.askGo(ctx, "list", "std")
	if err := errors.Join(errDir, errStandard); err != nil {
		return chain, err
	}
	chain.Dir = strings.TrimSpace(dir)

	words := map[string]bool{}
	note := func(cells []cell) {
		for _, c := range codeOf(cells) {
			for _, match := range slices.Concat(qualifier.FindAllStringSubmatch(c.Source, -1), quotedPath.FindAllStringSubmatch(c.Source, -1)) {
				words[match[1]] = true
			}
		}
	}
	note(master.cells)
	for _, s := range submissions {
		note(s.cells)
	}
	for _, path := range slices.Concat(strings.Fields(standard), slices.Collect(maps.Values(cellcode.Provided))) {
		if (words[path] || words[compose.PackageName(path)]) && !needsMoreThanGo.MatchString(path) {
			chain.Open[path] = true
		}
	}
	for _, path := range append(compose.Imports(codeOf(master.cells)), "flag") {
		chain.Open[path] = true
	}

	args := slices.Concat([]string{"list", "-mod=readonly"}, standin.BuildFlags, []string{"-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}", "--"},
		[]string{compose.ProbePackage + "/start", cellcode.Provided["nb"]}, slices.Sorted(maps.Keys(chain.Open)))
	listed, err := t.askGo(ctx, args...)
	for line := range strings.Lines(listed) {
		if path, file, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); file != "" {
			chain.Archives[path] = file
		}
	}
	return chain, err
}

// needsMoreThanGo matches the standard packages that no cell can import, or that need C.
var needsMoreThanGo = regexp.MustCompile(`(^|/)(internal|vendor)(/|$)|^(plugin|runtime/(cgo|race))$`)

func (t Tools) askGo(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, t.Go, args...)
	command.Dir, command.Env, command.Stderr = t.Module, append(os.Environ(), t.GoEnv...), &complaints
	answer, err := command.Output()
	if err != nil {
		return "", errors.Join(ctx.Err(), fmt.Errorf("compiling the homework's packages: %w\n%s", err, strings.TrimSpace(complaints.String())))
	}
	return string(answer), nil
}
