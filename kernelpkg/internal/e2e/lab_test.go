package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// startLab returns the address that the user is told to open.
func startLab(t testing.TB, dir string, env ...string) (base, token string) {
	t.Helper()
	needJupyter(t)
	return serve(t, []string{program, "lab", dir, "--"}, append(env, "JUPYTER_TOKEN=")...)
}

// serve runs a command that starts JupyterLab.
func serve(t testing.TB, args []string, env ...string) (base, token string) {
	t.Helper()
	command := exec.Command(args[0], append(args[1:], "--no-browser", "--expose-app-in-browser", "--port=18888", "--LabApp.user_settings_dir="+t.TempDir())...)
	command.Env = append(os.Environ(), env...)
	log := testenv.Must(command.StderrPipe())(t)
	testenv.OK(t, command.Start())
	t.Cleanup(func() {
		testenv.OK(t, command.Process.Signal(syscall.SIGTERM))
		_ = command.Wait()
	})
	address := regexp.MustCompile(`(http://127\.0\.0\.1:\d+)/\S*\?token=(\w{20,})`)
	var said string
	for lines := bufio.NewScanner(log); lines.Scan(); said += lines.Text() + "\n" {
		if match := address.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			for range 100 { // it says so just before it listens
				if connection, err := net.Dial("tcp", strings.TrimPrefix(match[1], "http://")); err == nil {
					connection.Close()
					break
				}
				time.Sleep(50 * time.Millisecond)
			}
			return match[1], match[2]
		}
	}
	t.Fatalf("JupyterLab gave no address on loopback with a token:\n%s", said)
	return "", ""
}

const (
	panel  = "[...jupyterapp.shell.widgets('main')][0]"
	kernel = panel + ".sessionContext.session.kernel"
)

func openInLab(t testing.TB, base, token, path string) *page {
	t.Helper()
	p := openPage(t, base+"/lab/workspaces/"+token[:8]+"/tree/"+path+"?reset&token="+token)
	p.await("the notebook and its kernel", panel+".context.path == '"+path+"' && "+kernel+".connectionStatus == 'connected' && !$('#jupyterlab-splash')")
	p.exec(panel + ".activate()")
	return p
}

// start types a cell at the end of the notebook and runs it, without waiting.
func (p *page) start(source string) {
	p.Helper()
	p.exec("(book => (book.model.sharedModel.addCell({cell_type: 'code', source: " + quote(source) + "}), book.activeCellIndex = book.widgets.length - 1))(" + panel + ".content)")
	p.exec("void (window.running = jupyterapp.commands.execute('notebook:run-cell'))")
}

func (p *page) runCell(source string) {
	p.Helper()
	p.start(source)
	p.exec("window.running")
}

func quote(text string) string {
	data, _ := json.Marshal(text) // a string always encodes
	return string(data)
}

func TestLab(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeNotebook(t, filepath.Join(dir, "live.ipynb"), "var unused = 1")
	base, token := startLab(t, dir)

	t.Run("a token is needed", func(t *testing.T) {
		response := testenv.Must(http.Get(base + "/api/contents"))(t)
		defer response.Body.Close()
		if response.StatusCode != http.StatusForbidden {
			t.Errorf("got %s", response.Status)
		}
	})

	t.Run("the course is trusted and needs no network", func(t *testing.T) {
		p := openInLab(t, base, token, "notebooks/01-tour.ipynb")
		p.await("a live player", "$('.pl-picture input')")
		requests, _ := p.heard()
		for _, url := range requests {
			if !strings.HasPrefix(url, base) {
				t.Errorf("it asked for %s", url)
			}
		}
	})

	t.Run("a graph's layout", func(t *testing.T) {
		writeNotebook(t, filepath.Join(dir, "graphs.ipynb"), "var unused = 1")
		checkLayoutInLab(openInLab(t, base, token, "graphs.ipynb"))
	})

	t.Run("pictures, live and saved", func(t *testing.T) {
		p := openInLab(t, base, token, "live.ipynb")
		p.runCell(picturesCell)
		checkPictures(p)
		p.await("the chart's own script", "window.scripted")
		p.exec("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
		p.await("the dark theme", isDark)
		p.exec("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Light'})")
		p.await("the light theme", "!("+isDark+")")

		p.exec(panel + ".context.save()")
		p.do(chromedp.Reload())
		p.await("the kernel", kernel+".connectionStatus == 'connected' && !$('#jupyterlab-splash')")
		p.exec(panel + ".sessionContext.shutdown()")
		checkPictures(p)

		saved := string(testenv.Must(os.ReadFile(filepath.Join(dir, "live.ipynb")))(t))
		testenv.OK(t, os.WriteFile(filepath.Join(dir, "strange.ipynb"), []byte(strings.Replace(saved, "unused", "changed", 1)), 0o600))
		openInLab(t, base, token, "strange.ipynb").await("stills in an untrusted notebook", stillsShow)
	})

	t.Run("progress, stop, completion, hover and restart", func(t *testing.T) {
		writeNotebook(t, filepath.Join(dir, "typing.ipynb"), "")
		p := openInLab(t, base, token, "typing.ipynb")
		p.start("%%\nr := nb.Must(tiles.Solve(nb.Context(), nb.Must(tiles.NewPuzzle(6, 6, tiles.Snail)).Random(1), tiles.Options{Heuristic: tiles.Manhattan}))\nnb.Show(r, plot.Convergence(r))")
		p.await("progress with an estimate and advice", `/bound \d+ .* nodes .* a second .* left in this iteration[^]*days[^]*SolveFast/.test($('.pl-progress').innerText)`)
		p.exec("jupyterapp.commands.execute('notebook:interrupt-kernel')")
		p.await("what was proven", "/Interrupted: it needs at least \\d+ moves/.test($('.pl-headline').innerText) && $('.pl-chart').textContent.includes('Manhattan (interrupted)')")
		p.await("no trace of the progress", "!$('.pl-progress') && $$('.jp-OutputArea-child').filter(e => e.offsetHeight > 0).length == 2")

		ask := func(request, code string) string {
			return "JSON.stringify((await " + kernel + "." + request + "({code: " + quote(code) + ", cursor_pos: " + quote(code) + ".length, detail_level: 0})).content)"
		}
		p.await("completion of a name", ask("requestComplete", "%%\ntiles.Walk")+".includes('WalkingDistance')")
		p.await("completion after a dot", ask("requestComplete", "%%\nplot.")+".includes('NodeCounts')")
		p.await("completion with no %% line", ask("requestComplete", "var b = tiles.Korf(1)\nfmt.Println(b)\nfunc f() {}\nb.Puz")+".includes('Puzzle')")
		p.await("completion after a dot with no %% line", ask("requestComplete", "x := 1\nplot.")+".includes('NodeCounts')")
		p.await("hover with no %% line", ask("requestInspect", "tiles.Solve")+".includes('finds a shortest solution')")
		p.await("an answer to a hover on nothing", ask("requestInspect", "")+".includes('ok')")
		p.await("hover", ask("requestInspect", "%%\n_ = tiles.Solve")+".includes('finds a shortest solution')")

		// The cell holds a connection, which closes when its process ends.
		listener := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
		defer listener.Close()
		p.start("%%\nnb.Context()\ndefer nb.Must(net.Dial(\"tcp\", " + quote(listener.Addr().String()) + ")).Close()\nfmt.Println(\"deaf\", 6*7)\ntime.Sleep(time.Minute)")
		p.await("a cell that ignores the stop button", "$('.jp-Notebook').innerText.includes('deaf 42')")
		held := testenv.Must(listener.Accept())(t)
		defer held.Close()
		p.exec(panel + ".sessionContext.restartKernel()")
		testenv.OK(t, held.SetDeadline(time.Now().Add(30*time.Second)))
		if _, err := io.ReadAll(held); err != nil {
			t.Errorf("the cell outlived its kernel: %v", err)
		}
	})
}

func testRunAllEndsAtTheFirstErrorOrStop(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	later := slices.Repeat([]string{"fmt.Println(\"later\", 6*7)"}, 20)
	writeNotebook(t, filepath.Join(dir, "error.ipynb"), append([]string{"1 +"}, later...)...)
	writeNotebook(t, filepath.Join(dir, "stop.ipynb"), append([]string{"ctx := nb.Context()\nfmt.Println(\"waiting\", 6*7)\n<-ctx.Done();"}, later...)...)
	base, token := startLab(t, dir)
	shows := func(text string) string { return "$('.jp-Notebook').innerText.includes(" + quote(text) + ")" }
	const counts = panel + ".model.sharedModel.cells.filter(cell => cell.execution_count || cell.outputs.length).length"

	for name, sign := range map[string]string{"error.ipynb": "Cell [1], line 1: expected operand", "stop.ipynb": "waiting 42"} {
		p := openInLab(t, base, token, name)
		p.await("an idle kernel", "$('.jp-Notebook-ExecutionIndicator').dataset.status == 'idle'")
		p.exec("void (window.running = jupyterapp.commands.execute('notebook:run-all-cells'))")
		p.await("the first cell", shows(sign))
		if name == "stop.ipynb" {
			p.exec("jupyterapp.commands.execute('notebook:interrupt-kernel')")
		}
		p.exec("window.running")
		p.runCell("\"afterwards\"")
		if ran := eval[int](p, counts); ran != 2 {
			t.Errorf("%s: %d cells ran, and only the first and the one afterwards should", name, ran)
		}

		// The button is pressed while the cell is still being compiled.
		p.start("time.Sleep(time.Hour)")
		p.await("a busy kernel", kernel+".status == 'busy'")
		p.exec(kernel + ".interrupt()")
		p.await("the end of the cell", panel+".content.activeCell.model.outputs.toJSON().some(output => output.evalue == 'The cell was stopped.')")
	}
}
