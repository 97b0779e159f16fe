package e2e

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/web"
)

// These tests draw the outputs of saved notebooks with the present browser code, and run no cell.
// PUZZLELAB_NOTEBOOKS is a pattern of the notebooks to take in place of the course, from the top of the checkout.
// PUZZLELAB_SCREENSHOTS is a folder for a PNG file of each output in each viewing.

//go:embed testdata/legible.js
var legibleScript string

// A viewing is a way to look at a page.
type viewing struct {
	name  string
	width int
}

var (
	onAPhone       = viewing{"390", 390}
	inAWideWindow  = viewing{"1300", 1300}
	inASmallWindow = viewing{"700", 700}
	inPrint        = viewing{"print", 672} // A4 less the margins of a report. It cannot be undone, so it comes last.
	asAStill       = viewing{"still", 390} // on a phone, with no script
)

// A browser is Chromium or Firefox.
type browser interface {
	visit(t testing.TB, url string)
	// evaluate returns the value of an expression as JSON. The expression may use await.
	evaluate(t testing.TB, expression string) string
	screenshot(t testing.TB, selector string) (png []byte)
	// typeKeys presses each of some keys, which are written as in package kb.
	typeKeys(t testing.TB, keys string)
}

func (p *page) visit(t testing.TB, url string) {
	testenv.OK(t, chromedp.Do(p.ctx, chromedp.Navigate(url)))
}

func (p *page) evaluate(t testing.TB, expression string) string {
	t.Helper()
	return testenv.Must(try[string](p, "JSON.stringify(("+expression+") ?? null)"))(t)
}

func (p *page) screenshot(t testing.TB, selector string) []byte {
	return testenv.Must(chromedp.Run(p.ctx, chromedp.Screenshot(selector)))(t)
}

func (p *page) typeKeys(t testing.TB, keys string) {
	testenv.OK(t, chromedp.Do(p.ctx, keystrokes(keys)))
}

// A flaw is something that keeps text from being read.
type flaw struct{ Kind, Detail, Place string }

// A shown is an output or a piece of prose, and where in its notebook it is.
type shown struct {
	place, spec, html string
	isProse           bool
}

// An easel shows outputs in a browser. They are in a frame, as a window cannot be as narrow as a phone.
type easel struct {
	browser
	address string
	files   sync.Map // by name
}

func newEasel(t *testing.T, b browser) *easel {
	e := &easel{browser: b}
	e.files.Store("echarts.js", browserLibrary(t, echartsFile))
	e.files.Store("dagre.js", browserLibrary(t, dagreFile))
	e.files.Store("page.css", string(testenv.Must(os.ReadFile(filepath.Join(testenv.Root(), "kernelpkg/internal/launch/jupyter/template/page.css")))(t)))
	e.files.Store("legible.js", legibleScript)
	e.files.Store("report.js", web.Script(web.Report))
	e.files.Store("frame.html", `<!DOCTYPE html><body style="margin:0"><iframe src="page.html" style="display:block;border:0;width:390px;height:900px"></iframe>`)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, _ := e.files.Load(r.URL.Path[1:])
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, r.URL.Path, time.Time{}, strings.NewReader(fmt.Sprint(text)))
	}))
	t.Cleanup(server.Close)
	e.address = server.URL
	return e
}

const echartsFile, dagreFile = "echarts/dist/echarts.min.js", "@dagrejs/dagre/dist/dagre.min.js"

// browserLibrary returns a script that set-up installs from npm. It runs set-up only if the pinned version is not there.
func browserLibrary(t testing.TB, name string) string {
	pinIn := func(dir string) string {
		pins, _ := os.ReadFile(filepath.Join(dir, "package.json"))
		library, _, _ := strings.Cut(name, "/dist/")
		return string(regexp.MustCompile(`"` + library + `": "[^"]*"`).Find(pins))
	}
	pinned := pinIn(filepath.Join(testenv.Root(), "kernelpkg/internal/launch/pins"))
	for range 2 {
		for _, dir := range testenv.Must(filepath.Glob(filepath.Join(os.Getenv(home.Variable), "browser-*")))(t) {
			if script, err := os.ReadFile(filepath.Join(dir, "node_modules", name)); err == nil && pinIn(dir) == pinned {
				return string(script)
			}
		}
		needJupyter(t)
		if _, stderr, err := run(nil, "", "doctor", "--fix"); err != nil {
			t.Fatalf("%v\n%s", err, stderr)
		}
	}
	t.Fatalf("set-up did not install %s", name)
	return ""
}

// put opens a page that is laid out as a report is.
func (e *easel) put(t testing.TB, outputs []shown) {
	var body strings.Builder
	for _, o := range outputs {
		attributes := `class="output"`
		if o.isProse {
			attributes = `class="prose"`
		} else if o.spec != "" {
			attributes += ` data-spec="` + html.EscapeString(o.spec) + `"`
		}
		fmt.Fprintf(&body, `<div data-place="%s" %s>%s</div>`, o.place, attributes, o.html)
	}
	scripts := []string{"legible.js", "report.js"}
	for script, sign := range map[string]string{"echarts.js": `"chart":`, "dagre.js": `"library":"dagre"`} {
		if slices.ContainsFunc(outputs, func(o shown) bool { return strings.Contains(o.spec, sign) }) {
			scripts = slices.Insert(scripts, 0, script)
		}
	}
	e.files.Store("page.html", `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><link rel="stylesheet" href="page.css">`+
		`<style>* { transition: none !important } html { scrollbar-width: none }</style><main>`+body.String()+`</main>`+
		`<script src="`+strings.Join(scripts, `"></script><script src="`)+`"></script>`)
	e.visit(t, e.address+"/frame.html")
	e.evaluate(t, "await frames[0].legible.settle()")
}

// flaws returns what is wrong with the page in a viewing.
func (e *easel) flaws(t testing.TB, v viewing) (flaws []flaw) {
	resize := fmt.Sprintf("frames[0].frameElement.style.width = '%dpx'", v.width)
	script := resize + ", await frames[0].legible.settle()"
	if v == inPrint { // a page gets no time to draw between these two
		script = "frames[0].legible.print(), " + resize
	}
	testenv.OK(t, json.Unmarshal([]byte(e.evaluate(t, script+", await frames[0].legible.faults()")), &flaws))
	return flaws
}

// check fails the test once for each kind of flaw of each output, in each of some viewings.
func (e *easel) check(t *testing.T, outputs []shown, viewings ...viewing) {
	e.put(t, outputs)
	for _, v := range viewings {
		var headings []string
		details := map[string][]string{}
		for _, f := range e.flaws(t, v) {
			heading := fmt.Sprintf("%s at %s: %s", f.Place, v.name, f.Kind)
			if details[heading] == nil {
				headings = append(headings, heading)
			}
			if !slices.Contains(details[heading], f.Detail) {
				details[heading] = append(details[heading], f.Detail)
			}
		}
		for _, heading := range headings {
			all := details[heading]
			t.Errorf("%s (%d): %s", heading, len(all), strings.Join(all[:min(len(all), 3)], "; "))
		}
		if dir := os.Getenv("PUZZLELAB_SCREENSHOTS"); dir != "" {
			testenv.OK(t, os.MkdirAll(dir, 0o700))
			for _, o := range outputs {
				e.evaluate(t, "await frames[0].legible.show('"+o.place+"')")
				name := fmt.Sprintf("%s-%s-%s.png", filepath.Base(t.Name()), o.place, v.name)
				testenv.OK(t, os.WriteFile(filepath.Join(dir, name), e.screenshot(t, "iframe"), 0o600))
			}
		}
	}
}

// outputsOf returns what the renderer draws in a saved notebook. "cell7.2" is the second output of the seventh cell, prose included.
func outputsOf(t testing.TB, notebook string) (outputs []shown) {
	for i, c := range readCells(t, notebook) {
		for j, o := range c.Outputs {
			if spec := o.Data[output.MIME]; spec != "" {
				outputs = append(outputs, shown{place: fmt.Sprintf("cell%d.%d", i+1, j+1), spec: string(spec)})
			}
		}
	}
	return outputs
}

// forEachNotebook runs a subtest on the outputs of each notebook of the course, and of the one that the released version saved.
func forEachNotebook(t *testing.T, test func(t *testing.T, outputs []shown)) {
	pattern := cmp.Or(os.Getenv("PUZZLELAB_NOTEBOOKS"), "notebooks/*.ipynb")
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(testenv.Root(), pattern)
	}
	notebooks := testenv.Must(filepath.Glob(pattern))(t)
	if len(notebooks) == 0 {
		t.Fatalf("there is no notebook like %s", pattern)
	}
	if os.Getenv("PUZZLELAB_NOTEBOOKS") == "" {
		t.Run("released", func(t *testing.T) { test(t, outputsOf(t, testenv.Shared(t, "released/67241b3/study.ipynb"))) })
	}
	for _, notebook := range notebooks {
		t.Run(strings.TrimSuffix(filepath.Base(notebook), ".ipynb"), func(t *testing.T) { test(t, outputsOf(t, notebook)) })
	}
}

// needLong skips a test of the whole course, unless it or some notebooks were asked for.
func needLong(t *testing.T) {
	if os.Getenv("PUZZLELAB_LONG")+os.Getenv("PUZZLELAB_NOTEBOOKS") == "" {
		t.Skip("set PUZZLELAB_LONG=1 to draw every picture of the course")
	}
}

// useStills lets package output draw stills with the present browser code.
func useStills(t *testing.T) {
	dir := filepath.Dir(program) // the one Node process outlives this test, and loads its libraries late
	for name, script := range map[string]string{
		"still.cjs":   web.Script(web.Still),
		"echarts.cjs": browserLibrary(t, echartsFile),
		"dagre.cjs":   browserLibrary(t, dagreFile) + "\nmodule.exports = dagre;",
	} {
		testenv.OK(t, os.WriteFile(filepath.Join(dir, name), []byte(script), 0o600))
	}
	t.Setenv(output.NodeVariable, need(t, "node"))
	t.Setenv(output.ScriptVariable, filepath.Join(dir, "still.cjs"))
}

func TestLongLegibleInChromium(t *testing.T) {
	needLong(t)
	useStills(t)
	e := newEasel(t, openPage(t, "about:blank"))
	forEachNotebook(t, func(t *testing.T, outputs []shown) {
		e.check(t, outputs, onAPhone, inAWideWindow, inASmallWindow, inPrint)
		for i, o := range outputs {
			outputs[i] = shown{place: o.place, html: testenv.Must(output.Still(o.spec))(t)["text/html"]}
		}
		e.check(t, outputs, asAStill)
	})
}

func TestLongLegibleInFirefox(t *testing.T) {
	needLong(t)
	e := newEasel(t, openFirefox(t))
	t.Run("planted flaws", func(t *testing.T) { checkPlantedFlaws(t, e) })
	t.Run("hard cases", func(t *testing.T) { e.check(t, hardCases(t), onAPhone, inPrint) })
	t.Run("keys", func(t *testing.T) { checkKeys(t, e) })
	forEachNotebook(t, func(t *testing.T, outputs []shown) { e.check(t, outputs, onAPhone, inAWideWindow, inPrint) })
}

// plantedFlaws has each kind of flaw in each kind of text, and things that only look like flaws.
var plantedFlaws = []struct{ html, onScreen, onPaper string }{
	{`<svg width="200" height="30"><text y="20" font-size="9">tiny</text></svg>`, "small", "small"},
	{`<svg viewBox="0 0 600 30" style="width:100%"><text y="20" font-size="12">shrunk</text></svg>`, "small", ""},
	{`<img style="max-width:100%" src='data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="900" height="30"><text y="20" font-size="12">a still</text></svg>'>`, "small", "small"},
	{`<span style="font-size:8px">tiny</span>`, "small", "small"},
	{`<svg width="60" height="30"><text y="20">far too many words</text></svg>`, "cut off", "cut off"},
	{`<svg width="200" height="30"><text y="4">above</text></svg>`, "cut off", "cut off"},
	{`<svg width="300" height="30"><svg x="20" width="50" height="30"><text y="20">past its panel</text></svg></svg>`, "cut off", "cut off"},
	{`<div style="width:60px;overflow:hidden;white-space:pre">far too many words</div>`, "cut off", "cut off"},
	{`<div style="width:60px;overflow:auto;white-space:pre">far too many words</div>`, "", "cut off"},
	{`<svg width="200" height="30"><text y="20">100</text><text x="22" y="20">100</text></svg>`, "overlapping", "overlapping"},
	{`<svg width="200" height="90"><text y="45">across and across</text><text transform="translate(40 80) rotate(-60)">upwards</text></svg>`, "overlapping", "overlapping"},
	{`<svg width="200" height="120"><text transform="translate(20 110) rotate(-45)">side by side</text><text transform="translate(45 110) rotate(-45)">side by side</text></svg>`, "", ""},
	{`<div style="height:3px">one line</div><div>on another</div>`, "overlapping", "overlapping"},
	{`<div class="pl" style="width:500px">wide</div>`, "too wide", ""},
	{`<div class="pl-picture"><svg height="9"><rect data-click="only by the pointer"/></svg></div>`, "no keys", "no keys"},
	{`<style>@media print { .shy { font-size: 6pt } }</style><p class="shy">small on paper</p>`, "", "small"},
}

// crowdedChart has a label formatter that drops its names, as ECharts does when they do not fit.
const crowdedChart = `{"chart":{"height":200,"option":{"xAxis":[{"type":"category","data":["one","two"],"axisLabel":{"formatter":"?"}}],"yAxis":[{}],"series":[{"type":"bar","data":[1,2]}]}}}`

func checkPlantedFlaws(t *testing.T, e *easel) {
	for v, wanted := range map[viewing]func(int) string{
		onAPhone: func(i int) string { return plantedFlaws[i].onScreen },
		inPrint:  func(i int) string { return plantedFlaws[i].onPaper },
	} {
		var outputs []shown
		for i, planted := range plantedFlaws {
			outputs = append(outputs, shown{place: fmt.Sprint(i), html: planted.html})
		}
		e.put(t, append(outputs, shown{place: "chart", spec: crowdedChart}))
		found := map[string]string{}
		for _, f := range e.flaws(t, v) {
			found[f.Place] += f.Kind
		}
		if !strings.Contains(found["chart"], "missing") {
			t.Errorf("at %s found %q in a chart that lacks names", v.name, found["chart"])
		}
		for i, o := range outputs {
			if found[o.place] != wanted(i) {
				t.Errorf("at %s found %q, want %q, in %s", v.name, found[o.place], wanted(i), o.html)
			}
		}
	}
}

func TestLegibleAndPlayableInChromium(t *testing.T) {
	t.Parallel()
	e := newEasel(t, openPage(t, "about:blank"))
	t.Run("planted flaws", func(t *testing.T) { checkPlantedFlaws(t, e) })
	t.Run("hard cases", func(t *testing.T) { e.check(t, hardCases(t), onAPhone, inAWideWindow, inASmallWindow, inPrint) })
	t.Run("keys", func(t *testing.T) { checkKeys(t, e) })
}
