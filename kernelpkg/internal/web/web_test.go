package web

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

func TestTheEmbeddedBundleIsUpToDate(t *testing.T) {
	embedded := testenv.Must(os.ReadFile("../output/inline.min.js"))(t)
	if string(embedded) != Inlined(Script(Inline)) {
		t.Error("the browser's code has changed: run go generate ./kernelpkg/internal/web")
	}
}

func TestEveryEntryPointHasTheRenderer(t *testing.T) {
	for _, entry := range []string{Lab, VSCode, Report, Inline, Still} {
		if script := Script(entry); !strings.Contains(script, "pl-fact") || strings.Contains(script, "\nimport ") {
			t.Errorf("%s is not bundled", entry)
		}
	}
}

func TestAWrongImportIsNamed(t *testing.T) {
	files := fstest.MapFS{
		"style.css": {},
		"main.js":   {Data: []byte(`import { absent } from "./other.js"; absent();`)},
		"other.js":  {Data: []byte(`export const present = 1;`)},
	}
	if _, err := bundle(files, "main.js"); err == nil || !strings.Contains(err.Error(), `"absent"`) {
		t.Errorf("the error is %v", err)
	}
}

func TestNoCellLinksTheBundler(t *testing.T) {
	list := exec.Command("go", "list", "-deps", cellcode.Module+"/kernelpkg/cell")
	for _, path := range cellcode.Provided {
		list.Args = append(list.Args, path)
	}
	linked := string(testenv.Must(list.Output())(t))
	if !strings.Contains(linked, "kernelpkg/internal/output") || strings.Contains(linked, "esbuild") {
		t.Errorf("a cell may link:\n%s", linked)
	}
}
