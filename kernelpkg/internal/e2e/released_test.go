package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// releasedNotebook writes a notebook of outputs that the released version saved: those of a user's study,
// and from its course one of each kind of picture and chart. It returns their specs too.
func releasedNotebook(t testing.TB, dir string) (path string, specs []string) {
	t.Helper()
	var course, study map[string]any
	testenv.OK(t, json.Unmarshal([]byte(readFile(t, "testdata/released_outputs.ipynb")), &course))
	testenv.OK(t, json.Unmarshal([]byte(readFile(t, testenv.Shared(t, "released/67241b3/study.ipynb"))), &study))
	cells := course["cells"].([]any)
	for i, cell := range study["cells"].([]any) {
		cell.(map[string]any)["id"], cell.(map[string]any)["source"] = fmt.Sprint("study", i), ""
		cells = append(cells, cell)
	}
	course["cells"], path = cells, filepath.Join(dir, "released.ipynb")
	testenv.OK(t, os.WriteFile(path, testenv.Must(json.Marshal(course))(t), 0o600))
	for _, cell := range readCells(t, path) {
		for _, o := range cell.Outputs {
			if spec := o.Data[output.MIME]; spec != "" {
				specs = append(specs, string(spec))
			}
		}
	}
	return path, specs
}

// checkInteractive holds the outputs in a document to their specs: each is drawn, and each player steps.
func (p *page) checkInteractive(document string, specs []string) {
	p.Helper()
	all := func(selector string) string { return "[..." + document + ".querySelectorAll(" + quote(selector) + ")]" }
	charts := strings.Count(strings.Join(specs, ""), `"chart":`)
	p.await("every output", fmt.Sprintf("%s.length == %d && %s.length == %d", all(".pl"), len(specs), all(".pl-chart[data-drawn]"), charts))
	p.await("every picture", all(".pl-picture")+".every(picture => picture.querySelector('svg'))")
	players := all(".pl-picture:has([data-action=forward])")
	p.await("the seven players", players+".length == 7")
	for i := range eval[int](p, players+".length") {
		player := fmt.Sprintf("%s[%d]", players, i)
		before := eval[string](p, player+".querySelector('input[type=range]').value")
		button := "forward"
		if before != "0" {
			button = "back"
		}
		p.exec(player + ".querySelector('[data-action=" + button + "]').click()")
		p.await(fmt.Sprint("a step of player ", i), player+".querySelector('input[type=range]').value != "+quote(before))
	}
}

// tall has room for all outputs at once, as JupyterLab and VS Code draw only those in sight.
var tall = chromedp.EmulateViewport(1300, 16000)

func TestReleasedOutputsStayInteractiveInAReport(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, specs := releasedNotebook(t, dir)
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "specs.txt"), []byte(strings.Join(specs, "\n")), 0o600))
	report(t, writeNotebook(t, filepath.Join(dir, "again.ipynb"), `
import "github.com/janpfeifer/gonb/gonbui/protocol"
%%
for spec := range strings.Lines(string(nb.Must(os.ReadFile("specs.txt")))) {
	gonbui.SendData(&protocol.DisplayData{Data: map[protocol.MIMEType]any{"`+output.MIME+`": spec}})
}
gonbui.Sync()`), filepath.Join(dir, "again.html"))
	openPage(t, "file://"+filepath.Join(dir, "again.html")).checkInteractive("document", specs)
}

// withImages gives every output a PNG too, which a viewer must not prefer to the renderer.
func withImages(t testing.TB, path string) {
	const pixel = `"image/png":"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",`
	testenv.OK(t, os.WriteFile(path, []byte(strings.ReplaceAll(readFile(t, path), `"text/plain":`, pixel+`"text/plain":`)), 0o600))
}

func TestLongTheLabShowsReleasedOutputsAndTheReference(t *testing.T) {
	needLong(t)
	dir, data := t.TempDir(), t.TempDir()
	path, specs := releasedNotebook(t, dir)
	withImages(t, path)
	// The first output is as VS Code saves it: an object, and not a string.
	asObject := strings.Replace(readFile(t, path), string(testenv.Must(json.Marshal(specs[0]))(t)), specs[0], 1)
	testenv.OK(t, os.WriteFile(path, []byte(asObject), 0o600))
	trust := exec.Command(filepath.Join(ownJupyter(t), "jupyter"), "trust", path)
	trust.Env = append(os.Environ(), "JUPYTER_DATA_DIR="+data)
	testenv.OK(t, trust.Run())

	base, token := serve(t, []string{program, "lab", dir, "--", "--NotebookNotary.data_dir=" + data}, "JUPYTER_TOKEN=")
	p := openInLab(t, base, token, "released.ipynb")
	p.do(tall)
	p.checkInteractive("document", specs)

	p.do(chromedp.EmulateViewport(1300, 1000))
	p.await("the Help menu", "[...jupyterapp.shell.widgets('menu'), ...jupyterapp.shell.widgets('top')].some(bar => bar.helpMenu?.items.some(item => item.command == 'puzzlelab:reference'))")
	p.exec("jupyterapp.commands.execute('puzzlelab:reference')")
	const reference = "$('#puzzlelab-reference iframe').contentDocument"
	p.await("the reference", reference+".getElementById('tiles.Solve') && "+reference+".readyState == 'complete'")
	p.exec("(input => (input.value = 'tiles.solve', input.dispatchEvent(new Event('input'))))(" + reference + ".querySelector('input'))")
	p.exec(reference + ".querySelector('nav a:not([hidden])').click()")
	p.await("the name that was looked for", reference+".querySelector(':target').id.startsWith('tiles.Solve')")
	p.keepScreenshot("reference")
	requests, _ := p.heard()
	for _, url := range requests {
		if !strings.HasPrefix(url, base) && !strings.HasPrefix(url, "about:") {
			t.Errorf("it asked for %s", url)
		}
	}
}
