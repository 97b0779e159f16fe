package cellcode

import (
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"
)

// Task returns a program that runs the experiment in a package-level variable.
// It has only the declarations that the variable reaches, so nothing else of the cell happens.
func (p *Program) Task(variable string) ([]byte, error) {
	all := p.declarations()
	i := slices.IndexFunc(all, func(d *declaration) bool { return d.isVariable && slices.Contains(d.names, variable) })
	if i < 0 {
		return nil, fmt.Errorf("the cell has no variable %s", variable)
	}
	reached := reachWithInits(all, all[i])

	var code strings.Builder
	var written []ast.Node // the constants of a block share one
	needed := map[string]bool{}
	for _, d := range all {
		isReached := slices.Contains(reached, d)
		for _, path := range d.imports {
			needed[path] = needed[path] || isReached
		}
		if !isReached || slices.Contains(written, d.node) {
			continue
		}
		written = append(written, d.node)
		switch d.node.(type) {
		case *ast.ValueSpec:
			code.WriteString("var ")
		case *ast.TypeSpec:
			code.WriteString("type ")
		}
		code.WriteString(p.text(d.node) + "\n\n")
	}

	source := fmt.Appendf(nil, "package main\n\nimport _task %q\nimport _ %q\n", Module+"/kernelpkg/cell", Provided["experiment"])
	for _, spec := range p.file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		// An import that nothing names is there for its effect, or goes by a name that its path does not show.
		if isNeeded, isNamed := needed[path]; isNeeded || !isNamed {
			source = fmt.Appendf(source, "import %s\n", p.text(spec))
		}
	}
	return fmt.Appendf(source, "\n%sfunc main() { _task.Task(%s.Run) }\n", &code, variable), nil
}
