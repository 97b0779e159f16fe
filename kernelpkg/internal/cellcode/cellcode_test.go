package cellcode

import (
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

const notebook = `package main

import (
	"math/rand"
	"` + Module + `/kernelpkg/nb"
)

type stack[T any] []T

func (s *stack[T]) top() T { return (*s)[0] }

var (
	depth, width = 3, 4
	other        = 5
	run          = nb.Keep(func() int { var s stack[int]; return depth + len(s) + rand.Int() })
)

func main() { depth := 1; depth++; other = depth }
`

func describe(t *testing.T, source string) string {
	t.Helper()
	return string(testenv.Must(Parse([]byte(source)))(t).Description(func() string { return "" }, func([]string) string { return "" }))
}

func TestWhatAKeepDependsOn(t *testing.T) {
	code := func(source string) string { return regexp.MustCompile(`Code: "\w+"`).FindString(describe(t, source)) }
	for _, c := range []struct {
		old, new string
		matters  bool
	}{
		{"(*s)[0]", "(*s)[1]", true},
		{"= 3, 4", "= 2, 4", true},
		{`"math/rand"`, `"math/rand/v2"`, true},
		{"func main", "func init() { println() }\nfunc main", true},
		{"= 5", "= 6", false},
		{"depth++", "depth--", false},
		{"type stack", "\n\ntype stack", false},
	} {
		if changed := code(strings.Replace(notebook, c.old, c.new, 1)) != code(notebook); changed != c.matters {
			t.Errorf("%s to %s: changed is %t", c.old, c.new, changed)
		}
	}
	if got := describe(t, notebook); !strings.Contains(got, `Values: []any{&depth, &width}, Suspects: []any{}, Volatile: false, Refusal: ""`) {
		t.Errorf("got\n%s", got)
	}
	if got := describe(t, strings.Replace(notebook, "depth := 1", "for depth = range 3 {}", 1)); !strings.Contains(got, "variable depth, which this cell assigns") {
		t.Errorf("got\n%s", got)
	}
}

func FuzzProgram(f *testing.F) {
	f.Add(notebook)
	f.Add(study)
	f.Add("package main\nfunc main() { plot.X(tiles.Y) }")
	f.Fuzz(func(t *testing.T, source string) {
		program, err := Parse([]byte(source))
		if err != nil {
			return
		}
		withImports, _ := program.WithImports()
		for _, generated := range [][]byte{withImports, program.Description(func() string { return "" }, func([]string) string { return "" })} {
			if _, err := Parse(generated); generated != nil && err != nil {
				t.Fatalf("%v in\n%s", err, generated)
			}
		}
	})
}
