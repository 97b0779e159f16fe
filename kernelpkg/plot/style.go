package plot

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

const (
	neutral   = "#8a8f98" // the colour of a line that is there only for comparison
	lineWidth = 2.5
	tallChart = "480px" // the height of a chart whose two axes have the same scale
)

// colorOf gives a family one colour in every chart and every cell.
func colorOf(family string) string {
	if i, ok := display.Shades[family]; ok {
		return display.Palette[i]
	}
	hash := fnv.New32a()
	hash.Write([]byte(family))
	return display.Palette[display.FreeShades[int(hash.Sum32())%len(display.FreeShades)]]
}

// colorsOf is colorOf, but for a family whose colour is taken in this chart. That gets the first one that is not.
func colorsOf(all []Series) map[string]string {
	colors := map[string]string{}
	var used []string
	for _, series := range all {
		if _, known := display.Shades[series.Family]; known {
			colors[series.Family] = colorOf(series.Family)
			used = append(used, colors[series.Family])
		}
	}
	for _, series := range all {
		if colors[series.Family] == "" {
			choices := append([]string{colorOf(series.Family)}, display.Palette...)
			firstFree := slices.IndexFunc(choices, func(c string) bool { return !slices.Contains(used, c) })
			colors[series.Family] = choices[max(firstFree, 0)]
			used = append(used, colors[series.Family])
		}
	}
	return colors
}

// inOrder returns the nth colour for a chart that colours its series in order. It puts off the
// palette's second blue until after the vermilion, so that five series are easy to tell apart.
func inOrder(n int) string {
	const secondBlue, vermilion = 4, 5
	switch n {
	case secondBlue:
		return display.Palette[vermilion]
	case vermilion:
		return display.Palette[secondBlue]
	}
	return display.Palette[n%len(display.Palette)]
}

// mostSymbols is how many points a curve may have before their symbols hide it.
const mostSymbols = 70

// symbols tell curves apart where colour does not, as in print.
var symbols = []string{"circle", "rect", "triangle", "diamond", "emptyCircle", "emptyRect", "emptyTriangle"}

// frame gives a chart its title, axes, legend and tools.
func frame(chart *charts.RectChart, title string, all []Series) {
	var x, y Axis
	if len(all) > 0 {
		x, y = all[len(all)-1].X, all[len(all)-1].Y
	}
	on := opts.Bool(true)
	chart.SetGlobalOptions(
		charts.WithInitializationOpts(opts.Initialization{Height: "400px"}),
		charts.WithTitleOpts(opts.Title{Title: title, Subtitle: subtitle(all), Left: "8", Top: "4"}),
		charts.WithLegendOpts(opts.Legend{Show: on, Bottom: "4"}),
		charts.WithTooltipOpts(opts.Tooltip{Show: on, Trigger: "item"}),
		charts.WithAriaOpts(&opts.Aria{Decal: &opts.AriaDecal{Show: on}}), // marks and hatching, for print in grey
		charts.WithGridOpts(opts.Grid{Left: "72", Right: "28", Top: "60", Bottom: "84"}),
		charts.WithXAxisOpts(opts.XAxis{Name: x.Name, Type: scale(x), Scale: on, NameLocation: "middle", NameGap: 30}),
		charts.WithYAxisOpts(opts.YAxis{Name: y.Name, Type: scale(y), Scale: opts.Bool(!y.Log), NameLocation: "middle", NameGap: 48}),
		charts.WithToolboxOpts(opts.Toolbox{Show: on, Right: "16", Top: "4", Feature: &opts.ToolBoxFeature{
			DataZoom:    &opts.ToolBoxFeatureDataZoom{Show: on},
			Restore:     &opts.ToolBoxFeatureRestore{Show: on},
			SaveAsImage: &opts.ToolBoxFeatureSaveAsImage{Show: on},
		}}),
	)
}

// useCategories gives the X axis a label for each bar or box, in place of a scale.
func useCategories(chart *charts.RectChart) {
	chart.XAxisList[0].Type = "category"
	chart.XAxisList[0].SplitLine = nil
}

// labelCells gives a heat map a label for each column and each row, in place of scales.
func labelCells(chart *charts.HeatMap, columns, rows any) {
	chart.XAxisList[0].Type = "category"
	chart.XAxisList[0].Data = columns
	chart.YAxisList[0].Type = "category"
	chart.YAxisList[0].Data = rows
}

// subtitle says once each thing that the series note.
func subtitle(all []Series) string {
	const mostNotes = 6
	var notes []string
	said := map[string]bool{}
	for _, series := range all {
		for _, note := range series.Notes() {
			if !said[note] {
				said[note] = true
				notes = append(notes, note)
			}
		}
	}
	if len(notes) > mostNotes {
		notes = append(notes[:mostNotes], fmt.Sprintf("and %d more", len(notes)-mostNotes))
	}
	switch {
	case slices.ContainsFunc(all, hasPoints):
		return strings.Join(notes, "; ")
	case len(notes) == 0: // as after an early interrupt
		return output.NothingToDraw + "."
	}
	return output.NothingToDraw + ": " + strings.Join(notes, "; ")
}

func hasPoints(series Series) bool { return len(series.X.Values)+len(series.Y.Values) > 0 }

// lines draws a curve for each series. Those of one name share an entry of the legend.
func lines(title string, all []Series, style opts.LineChart) *charts.Line {
	const mostBoldCurves = 3 // more curves of one name are drawn faint
	all = paired(all)
	chart := charts.NewLine()
	left := fitLogAxis(all, func(s Series) Axis { return s.X })
	bottom := fitLogAxis(all, func(s Series) Axis { return s.Y })
	frame(&chart.RectChart, title, all)
	chart.XAxisList[0].Min = left
	chart.YAxisList[0].Min = bottom
	if countsAcross(all) {
		chart.XAxisList[0].MinInterval = 1
	}
	colors := colorsOf(all)
	for i, group := range byName(all) {
		stroke := opts.LineStyle{Width: lineWidth}
		style := style
		style.Symbol = symbols[i%len(symbols)]
		style.ShowSymbol = opts.Bool(true)
		if group[0].Dashed {
			stroke.Type = "dashed"
		}
		if len(group) > mostBoldCurves {
			stroke.Width = 1
			stroke.Opacity = opts.Float(0.5)
			style.SymbolSize = 4
		}
		if len(group[0].X.Values) > mostSymbols {
			stroke.Width = 1.5
			style.ShowSymbol = opts.Bool(false)
			style.Step = nil
			chart.Trigger = "axis" // there is nothing to point at
		}
		for _, series := range group {
			points := make([]opts.LineData, len(series.X.Values))
			for j := range points {
				points[j].Value = []any{point(series.X.Values[j], series.X.Log), point(series.Y.Values[j], series.Y.Log)}
			}
			chart.AddSeries(series.Name, points, charts.WithLineChartOpts(style), charts.WithLineStyleOpts(stroke),
				charts.WithItemStyleOpts(opts.ItemStyle{Color: colors[series.Family]}))
		}
	}
	return chart
}

// plainLines draws curves without a symbol at every point, each with a name of its own and the next colour.
func plainLines(title string, all []Series, style opts.LineChart, more ...charts.SeriesOpts) *charts.Line {
	style.SymbolSize = 9
	chart := lines(title, apart(all), style)
	for i := range chart.MultiSeries {
		series := &chart.MultiSeries[i]
		if len(series.Data.([]opts.LineData)) > 1 { // one point makes no line
			series.Symbol = "none"
		}
		series.ItemStyle.Color = inOrder(i)
		series.ConfigureSeriesOpts(more...)
	}
	chart.Trigger = "axis"
	if slices.ContainsFunc(all, func(s Series) bool { return len(s.X.Values) > 1 }) {
		chart.XAxisList[0].Max = "dataMax"
	}
	return chart
}
