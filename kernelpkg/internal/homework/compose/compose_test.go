package compose

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

// Whatever a student writes, the program is valid syntax and has the master's check once.
func FuzzSubmission(f *testing.F) {
	for _, source := range []string{
		"func f() int { return 1 }", "var f, g = func() int { return limit }, 2\n%%\nf()", "const (\nlimit = iota\nmain\n)\nfunc (x *T[K]) m() {}\nfunc f() int { return main }",
		"import nb \"fmt\"\nfunc f() int { nb.Println(`\n%x`); return T{limit: 1}.limit }", "func () m() {}\nfunc init_x() { _probe.Exercise(\"\") }\nvar ()",
	} {
		f.Add(source)
	}
	master := []Cell{{Source: "func f() int { return 1 }", IsCode: true, IsAnswer: true}, {Source: "var limit = 1\nnb.Exercise(f() == limit, \"\")", IsCode: true}}
	f.Fuzz(func(t *testing.T, source string) {
		selected, packages := newScope(Job{Master: master, Submission: []Cell{{Source: source, IsCode: true}}, Test: 1}).selectAll(), Toolchain{}.importer()
		selected.objection(packages)
		text := selected.write(packages).text
		if _, err := parser.ParseFile(token.NewFileSet(), "", text, 0); err != nil || strings.Count(text, `_probe.Exercise("1:0:`) > 1+strings.Count(source, "_probe") || !strings.Contains(text, "(f() == limit, ") {
			t.Errorf("%v in\n%s", err, text)
		}
	})
}
