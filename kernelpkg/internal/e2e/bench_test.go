package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// timeCell returns the median milliseconds from Run until an element is on the page, and until the cell ends.
// Source gets a new number each time, so that every run is compiled.
func timeCell(p *page, source, selector string) (shown, done float64) {
	var showns, dones []float64
	for i := range 12 {
		p.exec("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
		p.exec(fmt.Sprintf("(book => (book.activeCellIndex = 0, book.activeCell.model.sharedModel.setSource(%s)))(%s.content)", quote(fmt.Sprintf(source, i+os.Getpid())), panel))
		times := eval[[2]float64](p, `await (async () => {
			const start = performance.now()
			const shown = new Promise(done => new MutationObserver((_, observer) => {
				if ($(`+quote(selector)+`)) observer.disconnect(), done(performance.now() - start)
			}).observe(document.body, {childList: true, subtree: true, attributes: true}))
			await jupyterapp.commands.execute('notebook:run-cell')
			const done = performance.now() - start
			const never = new Promise((_, fail) => setTimeout(() => fail(new Error($('.jp-OutputArea').innerText)), 5000))
			return [await Promise.race([shown, never]), done]
		})()`)
		showns, dones = append(showns, times[0]), append(dones, times[1])
	}
	slices.Sort(showns)
	slices.Sort(dones)
	return showns[len(showns)/2], dones[len(dones)/2]
}

// BenchmarkCells times cells in a real JupyterLab. Run it with -benchtime 1x.
func BenchmarkCells(b *testing.B) {
	dir := b.TempDir()
	report(b, writeNotebook(b, filepath.Join(dir, "cells.ipynb"), ""), filepath.Join(dir, "set-up.html"))
	base, token := startLab(b, dir, stockKernel(b))
	p := openInLab(b, base, token, "cells.ipynb")
	measure := func(name, source, selector string) {
		shown, done := timeCell(p, source, selector)
		b.ReportMetric(shown, "ms-shown/"+name)
		b.ReportMetric(done, "ms-done/"+name)
	}
	measure("chart", "%%%%\nr := nb.Must(tiles.Solve(nb.Context(), tiles.Fifteen.Scrambled(30, %d), tiles.Options{Heuristic: tiles.WalkingDistance}))\nnb.Show(plot.Convergence(r))", ".pl-chart[data-drawn]")
	measure("board", "%%%%\nnb.Show(tiles.Fifteen.Random(%d))", ".pl-stage g")
	measure("solve", "%%%%\nnb.Show(nb.Must(tiles.Solve(nb.Context(), tiles.Fifteen.Random(%d), tiles.Options{})))", ".pl-stage g")

	const many = `var study = experiment.Tiles{Name: "many", Instances: tiles.Fifteen.Sample(100_000, 1), Configurations: []tiles.Options{{Heuristic: tiles.Manhattan}}, Limits: search.Limits{Nodes: 100}}`
	measure("reopen", many+"\n%%%%\n_ = %d\nnb.Show(nb.Must(study.Run(nb.Context())))", ".pl-headline")
	p.runCell("%rm study")

	const own = `%%%%
h := tiles.Custom("mine %d", func(b tiles.Board) (h int) {
	for tile := 1; tile < 9; tile++ {
		row, column := b.Find(tile)
		homeRow, homeColumn := b.Home(tile)
		h += max(row-homeRow, homeRow-row) + max(column-homeColumn, homeColumn-column)
	}
	return h
})
`
	measure("no-check", own+"nb.Show(nb.Must(tiles.Solve(nb.Context(), tiles.Eight.Solved(), tiles.Options{Heuristic: h})))", ".pl-headline")
	measure("check", own+"nb.Show(nb.Must(tiles.Check(nb.Context(), h, tiles.Eight, tiles.CheckOptions{})))", ".pl-headline")

	// The stock cell is spared go get, and counts as shown when its HTML arrives, before any ECharts is fetched.
	p.exec(panel + ".sessionContext.changeKernel({name: 'stock'})")
	p.runCell("%noautoget\n!*go get github.com/go-echarts/go-echarts/v2/charts@v2.6.0 github.com/janpfeifer/gonb/gonbui@v0.11.4")
	measure("stock-chart", `import ("github.com/go-echarts/go-echarts/v2/charts"; "github.com/go-echarts/go-echarts/v2/opts"; "github.com/janpfeifer/gonb/gonbui")
%%%%
chart := charts.NewLine()
chart.SetXAxis([]int{1, 2}).AddSeries("a", []opts.LineData{{Value: 1}, {Value: %d}})
snippet := chart.RenderSnippet()
gonbui.DisplayHTML(snippet.Element + "<p class=arrived>" + strconv.Itoa(len(snippet.Script)))`, ".arrived")
	b.ReportMetric(0, "ns/op")
}
