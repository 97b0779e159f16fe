package launch

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/web"
)

// cellRemarks are what remarks.py has to say of one cell of a page.
type cellRemarks struct {
	Cell      string
	Missing   []string // what the page does not show
	Warnings  []string
	Libraries []string // keys of pageLibraries
}

// A pageLibrary draws a kind of output that JupyterLab draws too. Few pages need one, so it is installed when one first does.
type pageLibrary struct {
	title   string
	scripts []string // under node_modules, in the order in which they load
}

// pageLibraries are named after their folders in pins.
var pageLibraries = map[string]pageLibrary{
	"mermaid": {"Mermaid", []string{"mermaid/dist/mermaid.min.js"}},
	"vega":    {"Vega", []string{"vega/build/vega.min.js", "vega-lite/build/vega-lite.min.js", "vega-embed/build/vega-embed.min.js"}},
}

// An incompleteError comes with a page that lacks something. It names the cells.
type incompleteError struct{ notebook, cells string }

func (e incompleteError) Error() string {
	return fmt.Sprintf("the page was written, but it does not show all of %s:\n%s", e.notebook, strings.TrimSpace(e.cells))
}

// finishPage adds the libraries that a page needs. It returns the warnings, and a list of what the page lacks.
func (s *Site) finishPage(ctx context.Context, page []byte, remarksJSON string) (finished []byte, warnings, missing string, err error) {
	var cells []cellRemarks
	if err := json.Unmarshal([]byte(remarksJSON), &cells); err != nil {
		return nil, "", "", err
	}
	scripts, failures := map[string]string{}, map[string]error{}
	for _, cell := range cells {
		for _, name := range cell.Libraries {
			if _, tried := scripts[name]; !tried {
				scripts[name], failures[name] = s.libraryScripts(ctx, name)
			}
			if failures[name] != nil {
				cell.Missing = append(cell.Missing, fmt.Sprintf("a drawing, of which it has only the source. %s needs the network once; %v", pageLibraries[name].title, failures[name]))
			}
		}
		warnings += listUnder("Warning: "+cell.Cell, cell.Warnings)
		missing += listUnder(cell.Cell, cell.Missing)
	}
	if end := bytes.LastIndex(page, []byte("</body>")); len(scripts) > 0 && end >= 0 {
		var added string
		for _, name := range slices.Sorted(maps.Keys(scripts)) {
			added += scripts[name]
		}
		page = slices.Concat(page[:end], []byte(added+scriptElement(web.Script(web.Drawings))), page[end:])
	}
	return page, warnings, missing, ctx.Err()
}

func listUnder(heading string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return heading + "\n  " + strings.Join(items, "\n  ") + "\n"
}

// libraryScripts returns one of pageLibraries as script elements. It installs it first if need be.
func (s *Site) libraryScripts(ctx context.Context, name string) (elements string, err error) {
	library := pageLibraries[name]
	part := s.npmStep(name, library.title, "pins/"+name, s.writable(""))
	if err := os.MkdirAll(s.writable(""), 0o755); err != nil {
		return "", err
	}
	if err := part.ensure(ctx); err != nil {
		return "", err
	}
	_ = os.Chtimes(part.mark(), time.Now(), time.Now()) // so that it is not pruned as unused
	for _, file := range library.scripts {
		script, err := os.ReadFile(part.path("node_modules", file))
		if err != nil {
			return "", err
		}
		elements += scriptElement(string(sourceMapComment.ReplaceAll(script, nil)))
	}
	return elements, nil
}

func scriptElement(script string) string { return "<script>" + web.Inlined(script) + "</script>\n" }
