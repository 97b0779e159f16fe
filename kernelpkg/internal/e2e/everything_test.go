package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// keepScreenshot saves what a page shows, if the tests run with -artifacts.
func (p *page) keepScreenshot(name string) {
	p.Helper()
	testenv.OK(p, os.WriteFile(filepath.Join(p.ArtifactDir(), name+".png"), testenv.Must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))(p), 0o600))
}

func copyInto(t testing.TB, dir, path string) string {
	t.Helper()
	copied := filepath.Join(dir, filepath.Base(path))
	testenv.OK(t, os.WriteFile(copied, []byte(readFile(t, path)), 0o600))
	return copied
}

// showsEverything waits for each kind of content in testdata/everything.ipynb, in words that suit JupyterLab and a report alike.
func (p *page) showsEverything() {
	p.Helper()
	says := func(text string) string { return "document.body.innerText.includes(" + quote(text) + ")" }
	const formulas = "$$('mjx-container math').map(math => math.textContent).join('|')"
	const drawings = "$$('img').map(img => decodeURIComponent(img.src)).concat($$('.diagram svg').map(svg => svg.outerHTML)).join()"
	for what, expression := range map[string]string{
		"\\mbox":                   formulas + ".includes('cost')",
		"a macro":                  "$$('mjx-container math').some(math => math.textContent == 'C∗')",
		"a formula in HTML":        "$('.alert mjx-container') && $('td mjx-container')",
		"text/latex":               formulas + ".includes('α<β') && " + says("The bound is"),
		"dollars":                  says("$5 or $6"),
		"both attachments":         "$$('img[src^=\"data:image/png\"]').filter(img => img.naturalWidth == 24).length == 2",
		"Mermaid in Markdown":      drawings + ".includes('a &lt; b')",
		"Mermaid as an output":     drawings + ".includes('pieCircle')",
		"a script":                 says("script 42 </script>"),
		"a script's error":         says("undefinedName is not defined"),
		"colours":                  "$('.ansi-red-fg').textContent == 'red'",
		"SVG":                      "$$('img[src^=\"data:image/svg\"]').some(img => img.naturalWidth == 24)",
		"GIF":                      "$('img[src^=\"data:image/gif\"]').naturalWidth == 1",
		"PDF":                      "$('object[type=\"application/pdf\"], .jp-PDFContainer')",
		"what follows broken HTML": "$$('strong').some(word => word.textContent == 'after' && !word.closest('table'))",
		"a raw cell":               says("raw <text> stays"),
	} {
		p.await(what, expression)
	}
}

func TestLongAReportShowsWhatJupyterLabShows(t *testing.T) {
	needLong(t)
	dir := t.TempDir()
	notebook, out := copyInto(t, dir, "testdata/everything.ipynb"), filepath.Join(dir, "page.html")
	if _, stderr, err := run(nil, "", "report", notebook, "--code=fold", "-o", out); err != nil || strings.Contains(stderr, "Warning") {
		t.Fatalf("%v\n%s", err, stderr)
	}
	p := openPage(t, "file://"+out)
	p.do(chromedp.EmulateViewport(1000, 2300))
	p.showsEverything()
	p.await("references to later formulas", "$$('mjx-container a').map(a => !!document.getElementById(decodeURIComponent(a.href.baseVal.slice(1)))).join() == 'true,true'")
	p.await("JSON and Vega", "/\"depth\": 80/.test(document.body.innerText) && $('.vega svg').textContent.includes('vega nodes')")
	p.keepScreenshot("report")
	requests, errors := p.heard()
	requests = slices.DeleteFunc(slices.Clone(requests), func(url string) bool { return strings.HasPrefix(url, "chrome") }) // its viewer of PDF
	if len(requests) != 1 || len(errors) > 0 {
		t.Errorf("requests %q, errors %q", requests, errors)
	}

	base, token := startLab(t, dir)
	p = openInLab(t, base, token, "everything.ipynb")
	p.do(chromedp.EmulateViewport(1200, 2800))
	p.exec("jupyterapp.commands.execute('notebook:run-all-cells')")
	p.showsEverything()
	p.keepScreenshot("lab")
}

func TestAReportNamesTheCellsThatItCannotShow(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	dir := t.TempDir()
	notebook := writeNotebook(t, filepath.Join(dir, "a.ipynb"),
		"# My *own* title\n$\\nonsense$ and $\\eqref{nowhere}$ and $x^1^2$",
		"# Files\n![](gone.png) <img src=\"attachment:lost.png\">", `
import "github.com/janpfeifer/gonb/gonbui/protocol"
%%
gonbui.SendData(&protocol.DisplayData{Data: map[protocol.MIMEType]any{"model/stl": "solid"}})
gonbui.Sync()`)
	asCopied := strings.Replace(readFile(t, notebook), `"kernelspec"`, `"title": "A template for a report", "kernelspec"`, 1)
	testenv.OK(t, os.WriteFile(notebook, []byte(asCopied), 0o600))

	_, stderr, err := run(nil, "", "report", notebook)
	if err == nil {
		t.Error("an incomplete page passed")
	}
	holds(t, stderr, "Warning: cell 1 of 3", `\nonsense is not defined`, "no numbered formula has that label", "Double exponent",
		"cell 2 of 3, which begins: # Files\n  gone.png, as there is no such file\n  lost.png, as the cell has no such attachment", "cell 3 of 3", "the type model/stl")
	holds(t, readFile(t, filepath.Join(dir, "a.html")), "<title>My own title</title>", "Not shown: gone.png", "!<script")
}

func TestAReportKeepsTheCellsOfATableWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	row := func(first, cell string) string { return "|" + first + "|" + strings.Repeat(cell+"|", 12) + "\n" }
	report(t, writeNotebook(t, filepath.Join(dir, "a.ipynb"),
		"# Wide\n"+row("name", "nodes")+row("-", "-")+row("Manhattan", "363,028,079"),
		"# Wordy\n| $|S|$ | a | b |\n|-|-|-|\n| "+strings.Repeat("word ", 200)+" | 363,028,079 | "+strings.Repeat("address", 20)+" |\n| $\\|x\\|$ | $5 | $6 |"),
		filepath.Join(dir, "a.html"))
	p := openPage(t, "file://"+filepath.Join(dir, "a.html"))
	const (
		tables  = "$$('.prose table').filter(table => table.checkVisibility())"
		numbers = "$$('.prose td').filter(cell => cell.checkVisibility() && cell.textContent == '363,028,079')"
		lines   = "(range => (range.selectNodeContents(cell), range.getClientRects().length))(document.createRange())"
	)
	check := func(expression string) {
		t.Helper()
		if !eval[bool](p, expression) {
			t.Errorf("it is not so that %s", expression)
		}
	}
	check(tables + ".length == 2 && /^[|]S[|],[∥‖]x[∥‖]$/.test($$('table math').map(math => math.textContent))")
	check("$$('td').some(cell => cell.textContent == '$5')")
	p.do(chromedp.EmulateViewport(int64(inPrint.width), 1000))
	testenv.Must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))(t)
	check(numbers + ".length == 13 && " + numbers + ".every(cell => " + lines + " == 1)")
	check(tables + ".length > 2 && " + tables + ".every(table => table.getBoundingClientRect().right <= innerWidth)")
}
