package e2e

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
	"github.com/puzzlelab/puzzlelab/kernelpkg/plot"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
)

// These tests draw charts in one browser with the present browser code, and run no cell.

var inAColumn = viewing{"330", 330}

// numbers is a result that any chart can draw.
type numbers struct {
	plot.Experimental
	series []plot.Series
	tests  []string
}

func (n numbers) NodeSeries() []plot.Series                 { return n.series }
func (n numbers) SweepSeries() []plot.Series                { return n.series }
func (n numbers) WeightSeries() []plot.Series               { return n.series }
func (n numbers) SpreadSeries(string) []plot.Series         { return n.series }
func (n numbers) TransferSeries() ([]string, []plot.Series) { return n.tests, n.series }

// randomNumbers has series whose long names differ only at their ends.
func randomNumbers(series, points int, log bool) (n numbers) {
	random := rand.New(rand.NewPCG(uint64(series), uint64(points)))
	for i := range series {
		name := fmt.Sprint("Walking Distance with pruning, seed ", i)
		one := plot.Series{Name: name, Family: name, X: plot.Axis{Name: "bound on f"}, Y: plot.Axis{Name: "nodes generated in one iteration", Log: log}}
		for x := range points {
			one.Add(float64(x), math.Floor(math.Pow(10, 7*random.Float64())))
		}
		n.series = append(n.series, one)
	}
	for x := range points {
		n.tests = append(n.tests, fmt.Sprint("a wide well with forty unseen seeds, set ", x))
	}
	return n
}

// crowdedCharts has the library's charts with more text than a narrow page has room for.
func crowdedCharts() map[string]any {
	var sweep plot.Series
	for cell := range 20 * 8 {
		sweep.Add(float64(cell%20)/20, float64(cell/20))
		sweep.Z.Values = append(sweep.Z.Values, 100)
	}
	wordy := plot.Weights(randomNumbers(12, 30, false))
	wordy.Title.Title = "A title that is far too long for one line of a telephone's screen"
	wordy.Subtitle = strings.Repeat("a note, ", 20) + strings.Repeat("x", 90)
	zoomed := plot.NodeCounts(randomNumbers(1, 4, true))
	zoomed.YAxisList[0].Min, zoomed.YAxisList[0].Max = 270, 1_130_000 // a wide label, close to that of 1M
	averaged := charts.NewLine().SetXAxis([]string{"a", "b"}).AddSeries("one", []opts.LineData{{Value: 1.5}, {Value: 250_000}},
		charts.WithMarkLineNameTypeItemOpts(opts.MarkLineNameTypeItem{Type: "average"}))
	return map[string]any{
		"averaged":   averaged,
		"extreme":    plot.Curves(plot.Axes{}, plot.Curve{X: []float64{1e15, 9e15}, Y: []float64{1e-12, 3e-12}}),
		"boxes":      plot.Boxes(randomNumbers(8, 20, true), "nodes"),
		"groups":     plot.Transfer(randomNumbers(3, 5, false)),
		"iterations": plot.NodeCounts(randomNumbers(2, 101, true)),
		"sweep":      plot.Sweep(numbers{series: []plot.Series{sweep}})[0],
		"wordy":      wordy,
		"zoomed":     zoomed,
	}
}

// kindsOfChart has one of each kind that go-echarts draws without an extension. The marks of each are in the first colour of the palette.
func kindsOfChart() map[string]any {
	days := []string{"Monday", "Tuesday", "Wednesday"}
	title := charts.WithTitleOpts(opts.Title{Title: "A title of middling length"})
	shades := charts.WithVisualMapOpts(opts.VisualMap{Max: 9, InRange: &opts.VisualMapInRange{Color: []string{firstColor, firstColor}}})
	bar := charts.NewBar().SetXAxis(days).AddSeries("sold", []opts.BarData{{Value: 1}, {Value: 2}, {Value: 3}})
	bar.SetGlobalOptions(title, charts.WithDataZoomOpts(opts.DataZoom{Type: "slider"}), charts.WithLegendOpts(opts.Legend{Bottom: "0"}))
	heat := charts.NewHeatMap().SetXAxis(days).AddSeries("heat", []opts.HeatMapData{{Value: []int{0, 0, 5}}})
	heat.SetGlobalOptions(title, shades, charts.WithYAxisOpts(opts.YAxis{Type: "category", Data: days}))
	calendar := charts.NewHeatMap().AddCalendar(&opts.Calendar{Range: []string{"2024"}, CellSize: "20", Left: "30", Right: "30"})
	calendar.AddSeries("days", []opts.HeatMapData{{Value: []any{"2024-02-29", 5}}}, charts.WithCoordinateSystem("calendar")).SetGlobalOptions(shades)
	radar := charts.NewRadar().AddSeries("radar", []opts.RadarData{{Value: []int{1, 2, 3}}})
	radar.SetGlobalOptions(charts.WithRadarComponentOpts(opts.RadarComponent{Indicator: []*opts.Indicator{{Name: days[0]}, {Name: days[1]}, {Name: days[2]}}}))
	parallel := charts.NewParallel().AddSeries("parallel", []opts.ParallelData{{Value: []int{1, 2}}})
	parallel.SetGlobalOptions(charts.WithParallelAxisList([]opts.ParallelAxis{{Dim: 0, Name: "one"}, {Dim: 1, Name: "two"}}))
	river := charts.NewThemeRiver().AddSeries("river", []opts.ThemeRiverData{{Date: "2024/01/01", Value: 1, Name: "a"}, {Date: "2024/01/09", Value: 2, Name: "a"}})
	river.SetGlobalOptions(charts.WithSingleAxisOpts(opts.SingleAxis{Type: "time", Bottom: "10%"}))
	ours := opts.ItemStyle{Color: firstColor}
	return map[string]any{
		"bar": bar, "heat": heat, "calendar": calendar, "radar": radar, "parallel": parallel, "river": river,
		"line":     charts.NewLine().SetXAxis(days).AddSeries("line", []opts.LineData{{Value: 1}, {Value: 2}}),
		"scatter":  charts.NewScatter().SetXAxis(days).AddSeries("scatter", []opts.ScatterData{{Value: 1}}),
		"ripples":  charts.NewEffectScatter().SetXAxis(days).AddSeries("ripples", []opts.EffectScatterData{{Value: 1}}),
		"box":      charts.NewBoxPlot().SetXAxis(days).AddSeries("box", []opts.BoxPlotData{{Value: []int{1, 2, 3, 4, 5}}}),
		"candles":  charts.NewKLine().SetXAxis(days).AddSeries("candles", []opts.KlineData{{Value: []int{2, 3, 1, 4}}}, charts.WithItemStyleOpts(ours)),
		"pie":      charts.NewPie().AddSeries("pie", []opts.PieData{{Name: days[2], Value: 1}, {Name: days[1], Value: 1}}),
		"funnel":   charts.NewFunnel().AddSeries("funnel", []opts.FunnelData{{Name: days[0], Value: 2}, {Name: days[1], Value: 1}}),
		"gauge":    charts.NewGauge().AddSeries("gauge", []opts.GaugeData{{Name: "done", Value: 40}}),
		"graph":    charts.NewGraph().AddSeries("graph", []opts.GraphNode{{Name: "a"}, {Name: "b"}}, []opts.GraphLink{{Source: "a", Target: "b"}}),
		"sankey":   charts.NewSankey().AddSeries("flow", []opts.SankeyNode{{Name: "a", ItemStyle: &ours}, {Name: days[2]}}, []opts.SankeyLink{{Source: "a", Target: days[2], Value: 1}}),
		"sunburst": charts.NewSunburst().AddSeries("sun", []opts.SunBurstData{{Name: "a", Value: 1}}),
		"tree":     charts.NewTree().AddSeries("tree", []opts.TreeData{{Name: "a", Children: []*opts.TreeData{{Name: "b"}}}}, charts.WithItemStyleOpts(ours)),
		"treemap":  charts.NewTreeMap().AddSeries("areas", []opts.TreeMapNode{{Name: "a", Value: 1}}),
	}
}

const firstColor = "#0072B2"

func shownCharts(t *testing.T, all map[string]any) (outputs []shown) {
	for name, chart := range all {
		outputs = append(outputs, shown{place: name, spec: testenv.Must(output.SpecOf(chart))(t)})
	}
	return outputs
}

// A chartPage is an easel with ways to use the charts on it.
type chartPage struct {
	*easel
	page *page
}

// chartAt is an expression for the element of a chart.
func chartAt(place string) string {
	return "frames[0].document.querySelector('[data-place=" + place + "] .pl-chart')"
}

// expect fails the test unless an expression is soon true. In it, box is a chart's element, chart its
// ECharts instance, texts what it says, and painted(color) how many of its shapes have a colour.
func (c chartPage) expect(t *testing.T, place, expression string) {
	t.Helper()
	holds := c.evaluate(t, `await (async () => {
		const box = `+chartAt(place)+`, echarts = frames[0].echarts;
		const painted = (color) => [...box.querySelectorAll("path, polygon, polyline")].filter((shape) =>
			["fill", "stroke"].some((paint) => echarts.color.parse(shape.getAttribute(paint) ?? "")?.slice(0, 3).join() === echarts.color.parse(color).slice(0, 3).join())).length;
		for (let tries = 0; tries < 100; tries++) {
			const chart = echarts.getInstanceByDom(box), texts = [...box.querySelectorAll("text")].map((text) => text.textContent);
			if (`+expression+`) return true;
			await new Promise((done) => setTimeout(done, 50));
		}
		return box.textContent;
	})()`)
	if holds != "true" {
		t.Errorf("in %s it is not so that %s. It says %.400s", place, expression, holds)
	}
}

// mouse moves to a place in the first chart of the page, and presses or releases the button there.
func (c chartPage) mouse(t *testing.T, place, at string, events ...input.DispatchMouseEventType) {
	point := eval[[2]float64](c.page, `((box) => {
		const chart = frames[0].echarts.getInstanceByDom(box), corner = box.getBoundingClientRect(), [x, y] = `+at+`;
		return [corner.x + x, corner.y + y];
	})(`+chartAt(place)+`)`)
	for _, kind := range append([]input.DispatchMouseEventType{input.DispatchMouseEventTypeMouseMoved}, events...) {
		testenv.OK(t, chromedp.Do(c.page.ctx, chromedp.MouseEvent(kind, point[0], point[1], chromedp.ButtonLeft, chromedp.ClickCount(1))))
	}
	c.evaluate(t, "await frames[0].legible.settle()")
}

const press, release = input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased

func TestCharts(t *testing.T) {
	useStills(t)
	p := openPage(t, "about:blank")
	c := chartPage{newEasel(t, p), p}
	t.Run("crowded", c.checkCrowded)
	t.Run("saved", c.checkSaved)
	t.Run("kinds", c.checkKinds)
	t.Run("styles", c.checkStyles)
	t.Run("tooltip", c.checkTooltip)
	t.Run("data", c.checkDataIsNotRun)
	t.Run("zoom", c.checkZoom)
}

func (c chartPage) checkCrowded(t *testing.T) {
	c.check(t, shownCharts(t, crowdedCharts()), inAWideWindow, inASmallWindow, inAColumn)
	c.expect(t, "extreme", `texts.includes("2e-12") && texts.filter((text) => text.endsWith("P")).length >= 3`)
	c.expect(t, "iterations", `texts.includes("total")`)
	c.expect(t, "sweep", `texts.filter((text) => text === "100").length === 1`) // on the scale of shades
	c.expect(t, "groups", `box.querySelectorAll("pattern").length >= 2`)
	c.expect(t, "wordy", `new Set(chart.getOption().series.map((curve) => curve.markPoint.data.length && curve.markPoint.symbol)).size === 12`)
	if flaws := c.flaws(t, inPrint); len(flaws) > 0 {
		t.Errorf("in print: %v", flaws)
	}
}

func (c chartPage) checkSaved(t *testing.T) {
	var saved []shown
	for name, chart := range crowdedCharts() {
		size := output.Figure{Width: 330, Height: 220}
		svg, err := output.File(".svg", chart, size)
		if name == "wordy" { // its message says how high it must be
			_, advice, _ := strings.Cut(fmt.Sprint(err), "make it ")
			testenv.Must(fmt.Sscan(advice, &size.Height))(t)
			svg, err = output.File(".svg", chart, size)
		}
		if err != nil || !strings.Contains(string(svg), fmt.Sprintf(`height="%v"`, size.Height)) {
			t.Fatalf("%s: %v, %.200s", name, err, svg)
		}
		saved = append(saved, shown{place: name, html: string(svg)})
	}
	c.check(t, saved, inASmallWindow)
}

func (c chartPage) checkKinds(t *testing.T) {
	all := kindsOfChart()
	c.check(t, shownCharts(t, all), inASmallWindow, inAColumn)
	for kind := range all {
		c.evaluate(t, "frames[0].echarts.getInstanceByDom("+chartAt(kind)+").setOption({legend: {show: false}, visualMap: []})")
		c.expect(t, kind, `painted("`+firstColor+`") > 0`)
	}
}

func barsWith(options ...charts.GlobalOpts) *charts.Bar {
	bar := charts.NewBar().SetXAxis([]string{"a"}).AddSeries("one", []opts.BarData{{Value: 1}}).AddSeries("two", []opts.BarData{{Value: 2}})
	bar.SetGlobalOptions(options...)
	return bar
}

func (c chartPage) checkStyles(t *testing.T) {
	labelled := func(code string) *charts.Bar {
		return barsWith(charts.WithXAxisOpts(opts.XAxis{AxisLabel: &opts.AxisLabel{Formatter: opts.FuncOpts(code)}}))
	}
	scripted := barsWith()
	scripted.AddJSFuncs("%MY_ECHARTS%.setOption({title: {text: 'from a script'}})")
	once := evolve.Result{Generations: []evolve.Generation{{Best: evolve.Individual{Fitness: 9}, Low: 2, Median: 4, High: 6}}}
	c.put(t, shownCharts(t, map[string]any{
		"theme":    barsWith(charts.WithInitializationOpts(opts.Initialization{Theme: types.ThemeChalk})),
		"palette":  barsWith(charts.WithColorsOpts(opts.Colors{"#5470c6", "#123456"})),
		"slider":   kindsOfChart()["bar"],
		"library":  labelled("name => echarts.format.addCommas(1000) + name // a comment"),
		"mistake":  labelled("name => { // a comment\n return name }"),
		"scripted": scripted,
		"once":     plot.Evolution(once),
	}))
	c.expect(t, "theme", `painted("#fc97af") && box.querySelector("rect[fill='#293441']")`)
	c.expect(t, "palette", `painted("#5470c6") && painted("#123456")`)
	c.expect(t, "slider", `chart.getOption().dataZoom[0].bottom > chart.getOption().legend[0].bottom + 16`)
	c.expect(t, "library", `texts.includes("1,000a")`)
	c.expect(t, "mistake", `box.textContent.includes("a // comment hides all that follows")`)
	c.expect(t, "scripted", `texts.includes("from a script")`)
	c.evaluate(t, "frames[0].echarts.getInstanceByDom("+chartAt("once")+").setOption({legend: {show: false}})")
	c.expect(t, "once", `box.querySelectorAll("path[fill='`+firstColor+`'][transform]").length === 2`) // the best and the median
}

func (c chartPage) checkTooltip(t *testing.T) {
	const markup = "<img src=x onerror=window.hacked=1>"
	bar := barsWith(charts.WithTooltipOpts(opts.Tooltip{Formatter: "{a}<br/><b>{c}</b>" + markup + "<b onclick=x>"}),
		charts.WithEventListeners(event.Listener{EventName: "click", Handler: opts.FuncOpts("mark => window.clicked = mark.value")}))
	bar.MultiSeries[1].Name = "<i>two</i>"
	c.put(t, shownCharts(t, map[string]any{"bar": bar}))
	c.mouse(t, "bar", `[chart.convertToPixel("grid", [0, 1])[0] + 20, 200]`, press, release)
	c.expect(t, "bar", `box.innerText.includes("<i>two</i>\n2`+markup+`<b onclick=x>") && box.querySelector("b")`)
	c.expect(t, "bar", `!box.querySelector("img, i") && !frames[0].hacked && frames[0].clicked === 2`)
}

func (c chartPage) checkDataIsNotRun(t *testing.T) {
	const name = "__f__window.ran=1__f__"
	bar := charts.NewBar().AddSeries(name, nil, charts.WithEncodeOpts(opts.Encode{X: "color", Y: "max"}))
	bar.AddDataset(opts.Dataset{Source: []map[string]any{{"color": name, "max": 3}}})
	bar.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: name}), charts.WithXAxisOpts(opts.XAxis{Type: "category"}))
	c.put(t, shownCharts(t, map[string]any{"bar": bar}))
	c.expect(t, "bar", `texts.filter((text) => text === "`+name+`").length === 3 && !frames[0].ran`)
}

func (c chartPage) checkZoom(t *testing.T) {
	curve := plot.Curve{Name: "curve", X: []float64{0.002, 0.1, 3000}, Y: []float64{1, 50, 90}}
	c.put(t, shownCharts(t, map[string]any{"log": plot.Curves(plot.Axes{LogX: true}, curve)}))
	const zoom, back, restore = 2, 1, 0 // from the right
	use := func(tool int) {
		c.mouse(t, "log", fmt.Sprintf("[box.clientWidth - 16 - 24 * %d, 14]", tool), press, release)
	}
	drag := func(from, to string) {
		c.mouse(t, "log", `chart.convertToPixel("grid", `+from+`)`, press)
		c.mouse(t, "log", `chart.convertToPixel("grid", `+to+`)`, release)
	}
	spans := func(low, high float64) {
		t.Helper()
		c.expect(t, "log", fmt.Sprintf(`chart.getModel().getComponent("xAxis").axis.scale.getExtent().every((end, i) => Math.abs(Math.log10(end / [%g, %g][i])) < 0.1)`, low, high))
	}
	for range 2 {
		spans(0.001, 10000)
		use(zoom)
		drag("[0.02, 20]", "[8000, 80]") // which ends past the last point
		spans(0.02, 8000)
		drag("[0.05, 30]", "[0.5, 70]")
		spans(0.05, 0.5)
		use(back)
		spans(0.02, 8000)
		for _, event := range []string{"beforeprint", "afterprint"} { // each draws the chart afresh, as a new theme does
			c.evaluate(t, "frames[0].dispatchEvent(new Event('"+event+"'))")
			spans(0.02, 8000)
		}
		use(restore)
	}
}
