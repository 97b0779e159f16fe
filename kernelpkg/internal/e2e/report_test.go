package e2e

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	return string(testenv.Must(os.ReadFile(path))(t))
}

func holds(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if part, negated := strings.CutPrefix(want, "!"); strings.Contains(text, part) == negated {
			t.Errorf("want %q in:\n%.2000s", want, text)
		}
	}
}

// succeed runs the program and returns what it printed.
func succeed(t testing.TB, env []string, args ...string) string {
	t.Helper()
	stdout, stderr, err := run(env, "", args...)
	if err != nil {
		t.Fatalf("%v\n%s%s", err, stdout, stderr)
	}
	return stdout
}

func TestAReportIsWholeAndAlwaysTheSame(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	dir := t.TempDir()
	var picture bytes.Buffer
	testenv.OK(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 7, 7))))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "my é.png"), picture.Bytes(), 0o600))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "board.txt"), []byte("1 2 0 3"), 0o600))
	notebook := writeNotebook(t, filepath.Join(dir, "report.ipynb"),
		"# A title\n## First\n$h(n) < b^*$ and\n$$\\sum_{i=1}^n i$$\n![](my%20é.png)\n## Second\n`$not math$`\n### First", `
var n, who = nb.Param("n", 2), nb.Param("who", "nobody")
%%
nb.Must(tiles.Load("board.txt"))
results := nb.Must(tiles.SolveAll(nb.Context(), append(tiles.Eight.Sample(n, 5), tiles.Eight.Random(6), tiles.Eight.Random(7)), tiles.Options{Heuristic: tiles.Manhattan}))
for i := range 5 {
	fmt.Println("before", i, who)
	nb.Show(nb.HTML(fmt.Sprint("<p>display ", i, "</p>")))
}
if runtime.GOMAXPROCS(0) == 1 { // only this run is slow enough to show progress
	tiles.Solve(nb.Context(), tiles.Hardest17()[0], tiles.Options{Heuristic: tiles.Manhattan, Limits: search.Limits{Time: 700 * time.Millisecond}})
	nb.Save("unseen.svg", plot.NodeCounts(results))
}
nb.Show(plot.Convergence(results), results[0])
nb.Save("chart.svg", plot.Convergence(results))
nb.Save("board.svg", results[0].Board)
nb.Save("page.html", view.Row(results[0], plot.Convergence(results)))`)
	page := func(name, cores, code string) string {
		succeed(t, []string{"GOMAXPROCS=" + cores}, "report", notebook, "-o", filepath.Join(dir, name), "-p", "n=3", "-p", "who=<b>a=b; c", "--code", code)
		return readFile(t, filepath.Join(dir, name))
	}
	if page("one.html", "1", "fold") != page("two.html", "2", "fold") {
		t.Error("one core and two give different pages")
	}
	holds(t, page("bare.html", "2", "hide"), "!<details", "!SolveAll", "display 4")

	p := openPage(t, "file://"+filepath.Join(dir, "two.html"))
	p.await("the chart", "$('.pl-chart[data-drawn]')")
	p.await("contents that lead to their headings", "$$('nav a').map(a => $(a.hash).tagName).join() == 'H2,H2,H3' && document.title == 'A title'")
	p.await("typeset formulas", "$$('mjx-container > svg').filter(svg => svg.getBBox().width > 0).length == 2 && $('.prose code').textContent == '$not math$'")
	p.await("the image", "$('.prose img').naturalWidth == 7")
	p.await("folded code", "!$('details').open && $('details').textContent.includes('SolveAll')")
	text := strings.Join(strings.Fields(eval[string](p, "document.body.innerText")), " ")
	for i := range 5 {
		holds(t, text, fmt.Sprintf("before %d <b>a=b; c display %[1]d", i))
	}
	holds(t, text, "parameter n 3", "parameter who <b>a=b; c", "seeds tiles 5 to 7", "version gonb v0.11.4", "version puzzlelab source",
		"input board.txt sha256 b0e4e05dab18e7b5f0f7c58ce808b97a4088995702cc9dbb18f51367e2c4890f")
	p.exec("addEventListener('beforeprint', () => window.printed = $('.pl-chart svg').getAttribute('width'))")
	if pdf := testenv.Must(chromedp.Run(p.ctx, chromedp.PrintToPDF()))(t); len(pdf) < 10_000 {
		t.Errorf("the PDF has %d bytes", len(pdf))
	}
	p.await("a chart as wide as the paper, and then as the page again", "window.printed == 670 && $('.pl-chart svg').clientWidth > 800")

	p.do(chromedp.Navigate("file://" + filepath.Join(dir, "page.html")))
	p.await("a saved page that plays", "$('.pl-chart[data-drawn]') && $('[data-action=play]')")
	if requests, errors := p.heard(); len(requests) != 2 || len(errors) > 0 {
		t.Errorf("requests %q, errors %q", requests, errors)
	}
	for name, want := range map[string]string{"chart.svg": "nodes generated", "board.svg": "data-tile"} {
		svg := readFile(t, filepath.Join(dir, name))
		testenv.OK(t, xml.Unmarshal([]byte(svg), new(struct{})))
		holds(t, svg, `xmlns="http://www.w3.org/2000/svg"`, want)
	}
}

func TestCheckNamesTheCellsThatDiffer(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	dir := t.TempDir()
	board := filepath.Join(dir, "board.txt")
	testenv.OK(t, os.WriteFile(board, []byte("1 2 0 3"), 0o600))
	notebook := writeNotebook(t, filepath.Join(dir, "check.ipynb"),
		"%%\nfmt.Println(nb.Param(\"n\", 1))\nnb.Show(view.Timed(time.Now()), view.Timed(nb.Markdown(time.Now().String())))",
		"%%\nnb.Show(view.Play(nb.Must(tiles.Load(\"board.txt\"))))",
		"%%\nfmt.Println(nb.Must(tiles.Load(\"board.txt\")).Line())")
	succeed(t, nil, "report", notebook, "-o", notebook, "-p", "n=2")
	saved := readFile(t, notebook)

	testenv.OK(t, os.WriteFile(board, []byte("1 0 3 2"), 0o600))
	stdout, stderr, err := run(nil, "", "report", "--check", notebook)
	if named := regexp.MustCompile(`cell \d`).FindAllString(stdout, -1); err == nil || fmt.Sprint(named) != "[cell 2 cell 3]" || readFile(t, notebook) != saved {
		t.Errorf("%v\n%s%s", err, stdout, stderr)
	}
	holds(t, stdout, `saved: "1 2 / _ 3\n"`, `now:   "1 _ / 3 2\n"`)

	for setting, want := range map[string]string{"m=2": `no cell reads a parameter "m"; there are: n`, "n=two": `must be a whole number, not "two"`} {
		_, stderr, _ := run(nil, "", "report", writeNotebook(t, notebook, `var n = nb.Param("n", 1)`+"\n%%"), "-p", setting)
		holds(t, stderr, want)
	}
}

func TestAPageGivesAwayNoFoldersAndGoesWhereItIsSent(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	dir, secret := t.TempDir(), t.TempDir()
	shell(t, dir, []string{"SECRET=" + secret}, `mkdir data; echo 1 2 0 3 | tee data/near.txt > "$SECRET/far.txt"; ln -s pages/real.html link.html`)
	notebook := writeNotebook(t, filepath.Join(dir, "a.ipynb"), `%%
nb.Must(tiles.Load(nb.Param("file", "")))
nb.Must(tiles.Load(nb.Must(filepath.Abs("data/near.txt"))))
nb.Param("rule", "/2")`)
	far := "file=" + filepath.Join(secret, "far.txt")
	page := succeed(t, nil, "report", notebook, "-o", "-", "-p", far)
	holds(t, page, "<td>data/near.txt</td>", "<td>…/far.txt</td>", "<td>/2</td>", "!"+filepath.Dir(dir))
	succeed(t, nil, "report", notebook, "-o", filepath.Join(dir, "link.html"), "-p", far)
	if readFile(t, filepath.Join(dir, "pages", "real.html")) != page {
		t.Error("the link does not lead to the same page")
	}
}
