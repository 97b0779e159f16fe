package reference

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

func TestTheReference(t *testing.T) {
	reference := testenv.Must(Read(os.DirFS(testenv.Root())))(t)
	page := string(testenv.Must(reference.Page())(t))

	t.Run("has each package that a cell has, and no internal one", func(t *testing.T) {
		for name, path := range cellcode.Provided {
			if strings.HasPrefix(path, cellcode.Module) && !strings.Contains(page, `id="`+name+`"`) {
				t.Errorf("%s is missing", name)
			}
		}
		if slices.ContainsFunc(reference.Packages, func(e Entry) bool { return strings.Contains(e.Code, "/internal/") }) {
			t.Error("it has an internal package")
		}
	})

	t.Run("has no broken link, and loads nothing", func(t *testing.T) {
		ids := map[string]bool{}
		for _, id := range regexp.MustCompile(` id="([^"]+)"`).FindAllStringSubmatch(page, -1) {
			if ids[id[1]] {
				t.Errorf("two entries are called %s", id[1])
			}
			ids[id[1]] = true
		}
		for _, link := range regexp.MustCompile(`href="#([^"]+)"`).FindAllStringSubmatch(page, -1) {
			if !ids[link[1]] {
				t.Errorf("nothing is called %s", link[1])
			}
		}
		if strings.Contains(page, ` src="`) {
			t.Error("it loads a file")
		}
	})

	t.Run("has examples that are whole", func(t *testing.T) {
		for _, entry := range reference.All() {
			for _, example := range entry.Examples {
				if strings.Contains(example.Code, "// Output") || strings.Count(example.Code, "{") != strings.Count(example.Code, "}") {
					t.Errorf("an example of %s:\n%s", entry.Names[0], example.Code)
				}
			}
		}
	})

	for name, wants := range map[string][]string{
		"tiles.Solve":  {"func Solve(", "It prints:\n\n    8 LLUURDDR"},
		"search.solve": {"type target int", "func (t target) Successors", "\n    result, err := search.Solve("},
		"Romania":      {"route.Romania"},
		"hex.Position": {"type Position struct"}, // an alias of an internal type
		"tiles":        {"tiles.Korf100"},
	} {
		text := testenv.Must(reference.Text(name))(t)
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("want %q in:\n%s", want, text)
			}
		}
	}
	if _, err := reference.Text("tiles.Absent"); err == nil {
		t.Error("a name that is not there was found")
	}
}
