package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// stockKernel registers GoNB as it comes, with neither our front end nor our stand-ins.
func stockKernel(t testing.TB) (jupyterPath string) {
	dir := t.TempDir()
	gonb := filepath.Join(dir, "gonb")
	goInKernelModule(t, "build", "-o", gonb, "tool")
	goimports := testenv.Must(filepath.Glob(filepath.Join(os.Getenv(home.Variable), "goimports-*", "goimports")))(t)[0]
	spec := testenv.Must(json.Marshal(map[string]any{
		"argv": []string{gonb, "--kernel", "{connection_file}"}, "display_name": "stock", "language": "go",
		"env": map[string]string{"PATH": filepath.Dir(goimports) + ":${PATH}"},
	}))(t)
	testenv.OK(t, os.CopyFS(dir, fstest.MapFS{"kernels/stock/kernel.json": {Data: spec}}))
	return "JUPYTER_PATH=" + dir
}

func testPicturesInAStockKernelAndAStockLab(t *testing.T) {
	t.Parallel()
	var usual opts.Initialization
	if usual.Validate(); usual.AssetsHost+opts.EchartsJS != output.EChartsAddress {
		t.Errorf("go-echarts loads ECharts from %s", usual.AssetsHost)
	}
	dir, jupyter := t.TempDir(), ownJupyter(t)
	notebook := writeNotebook(t, filepath.Join(dir, "stock.ipynb"), "")
	testenv.OK(t, os.WriteFile(notebook, []byte(strings.ReplaceAll(readFile(t, notebook), "puzzlelab", "stock")), 0o600))
	base, token := serve(t, []string{filepath.Join(jupyter, "jupyter-lab"), dir, "--allow-root", "--ip=127.0.0.1",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly"},
		stockKernel(t), "JUPYTER_DATA_DIR="+t.TempDir(), "JUPYTER_CONFIG_DIR="+t.TempDir(), "JUPYTERLAB_WORKSPACES_DIR="+t.TempDir())
	p := openInLab(t, base, token, "stock.ipynb")

	// Tests make no request abroad, so the page is handed a local ECharts when it asks for that address.
	ours := testenv.Must(filepath.Glob(filepath.Join(os.Getenv(home.Variable), "browser-*", "node_modules", "echarts", "dist", "echarts.min.js")))(t)
	p.exec("window.library = URL.createObjectURL(new Blob([" + quote(readFile(t, cmp.Or(os.Getenv("PUZZLELAB_STOCK_ECHARTS"), ours[0]))) + "]))")
	p.exec("(append => document.head.append = e => append(e.src == " + quote(output.EChartsAddress) + " ? Object.assign(e, {src: library}) : e))(document.head.append.bind(document.head))")

	imports := "!*go mod edit -require " + cellcode.Module + "@v0.0.0 -replace " + quote(cellcode.Module+"="+testenv.Root()) + "\n"
	for _, name := range []string{"nb", "plot", "tiles", "charts", "opts"} {
		imports += "import " + quote(cellcode.Provided[name]) + "\n"
	}
	p.runCell(imports + picturesCell)
	if text := eval[string](p, "$('.jp-Notebook').innerText"); !strings.Contains(text, "45 moves") {
		t.Fatal(text)
	}
	p.await("the charts", "$$('.pl').forEach(e => e.scrollIntoView()), "+allDrawn)
	checkPlayer(p)
	p.hover("[..." + convergence + ".querySelectorAll('path[fill=\"#0072B2\"]')][2]")
	p.await("a tooltip, and no script in a title", "/nodes generated: [0-9,]+/.test("+convergence+".innerText) && !window.hacked && !window._JUPYTERLAB.puzzlelab")
}
