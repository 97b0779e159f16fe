package plot

import (
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// Experimental is the results of an experiment. Its charts take the name of a measure, such as "nodes" or "seconds".
// Pending runs and unsolvable instances are in none of them, and the subtitle says so.
type Experimental interface {
	SolvedSeries(measure string) []Series
	PairSeries(measure, x, y string) Series
	SpreadSeries(measure string) []Series
	ScalingSeries(size, measure string) []Series
}

// Solved shows how many runs each configuration solves within a given effort.
func Solved(results Experimental, measure string) *charts.Line {
	chart := lines("Solved within an effort", results.SolvedSeries(measure), opts.LineChart{SymbolSize: 8})
	chart.Trigger = "item"
	// However long a curve is, it stays a staircase, with a few marks that tell it apart in print.
	for s := range chart.MultiSeries {
		const marks = 8
		series := &chart.MultiSeries[s]
		series.Step = "end"
		series.ShowSymbol = opts.Bool(true)
		series.LineStyle.Width = lineWidth
		points := series.Data.([]opts.LineData)
		for i := range points {
			if (len(points)-1-i)%(len(points)/marks+1) != 0 {
				points[i].Symbol = "none"
			}
		}
	}
	chart.YAxisList[0].Scale = opts.Bool(false) // so that the count starts at 0
	chart.YAxisList[0].MinInterval = 1
	markTimes(&chart.BaseConfiguration, measure)
	return chart
}

// Scaling shows how the median of a measure grows with another, such as "cells", or with "instance" if those are numbers.
func Scaling(results Experimental, size, measure string) *charts.Line {
	chart := lines("Median "+measure+" by "+size, results.ScalingSeries(size, measure), opts.LineChart{SymbolSize: 7})
	markTimes(&chart.BaseConfiguration, size, measure)
	return chart
}

// Versus shows one configuration against another, with a point for each instance and seed that both have run. The axes
// are logarithmic unless a figure is negative. The effort of an unsolved run lies on the far edge, and 0 on the near one.
func Versus(results Experimental, measure, x, y string) *charts.Scatter {
	series := paired([]Series{results.PairSeries(measure, x, y)})[0]
	chart := charts.NewScatter()
	values := slices.Concat(series.X.Values, series.Y.Values)
	low, high := span(values, series.X.Log)
	var both, edge []opts.ScatterData
	below, above := 0, 0
	for i, across := range series.X.Values {
		up := series.Y.Values[i]
		if up < across {
			below++
		} else if up > across {
			above++
		}
		point := opts.ScatterData{Value: []float64{min(across, high), min(up, high)}}
		if isInfinite(across) || isInfinite(up) {
			edge = append(edge, point)
		} else {
			both = append(both, point)
		}
	}
	if hasPoints(series) {
		series.AddNotes(fmt.Sprintf("%s has the lower figure in %d of %d, and %s in %d", y, below, len(series.X.Values), x, above))
	}
	corner := low
	if series.X.Log && slices.Contains(values, 0) {
		series.AddNotes(zeroOnEdge)
		corner = 0
	}
	frame(&chart.RectChart, y+" against "+x, []Series{series})
	chart.Initialization.Height = tallChart
	chart.XAxisList[0].Min, chart.XAxisList[0].Max = low, high
	chart.YAxisList[0].Min, chart.YAxisList[0].Max = low, high
	chart.AddSeries("both finished", both, charts.WithScatterChartOpts(opts.ScatterChart{SymbolSize: 8}),
		charts.WithItemStyleOpts(opts.ItemStyle{Color: display.Palette[0], Opacity: opts.Float(0.7)}))
	if edge != nil {
		chart.AddSeries("not solved, so on the edge", edge, charts.WithScatterChartOpts(opts.ScatterChart{Symbol: "triangle", SymbolSize: 10}),
			charts.WithItemStyleOpts(opts.ItemStyle{Color: display.Palette[5]}))
	}
	diagonal := charts.NewLine().AddSeries("equal", []opts.LineData{{Value: []float64{corner, corner}}, {Value: []float64{high, high}}},
		charts.WithLineChartOpts(opts.LineChart{Symbol: "none"}), charts.WithItemStyleOpts(opts.ItemStyle{Color: neutral}),
		charts.WithLineStyleOpts(opts.LineStyle{Type: "dotted", Width: 2}))
	chart.MultiSeries = append(chart.MultiSeries, diagonal.MultiSeries...)
	markTimes(&chart.BaseConfiguration, measure)
	return chart
}

// Boxes shows the least, the quartiles and the most of a measure for each configuration. The effort
// of an unsolved run counts as the worst, so a box or a whisker that holds one goes to the edge.
func Boxes(results Experimental, measure string) *charts.BoxPlot {
	all := slices.Clone(results.SpreadSeries(measure))
	chart := charts.NewBoxPlot()
	var values []float64
	for _, series := range all {
		values = append(values, series.Y.Values...)
	}
	onLog := len(all) > 0 && all[0].Y.Log
	low, high := span(values, onLog)
	var labels []string
	var boxes []opts.BoxPlotData
	colors := colorsOf(all)
	reachesEdge := false
	for i := range all {
		color := colors[all[i].Family]
		sorted := slices.Sorted(slices.Values(all[i].Y.Values))
		label := all[i].Name
		if first := slices.IndexFunc(sorted, isInfinite); first >= 0 {
			label += fmt.Sprintf("\n%d of %d unsolved", len(sorted)-first, len(sorted))
			all[i].AddNotes("what reaches the end of the axis is unsolved")
			reachesEdge = true
		}
		if onLog && slices.Contains(sorted, 0) {
			all[i].AddNotes(zeroOnEdge)
			reachesEdge = true
		}
		const oneFifthOpaque = "33"
		style := opts.ItemStyle{Color: color + oneFifthOpaque, BorderColor: color, BorderWidth: 2}
		labels = append(labels, label)
		boxes = append(boxes, opts.BoxPlotData{Value: fiveNumberSummary(sorted, high), ItemStyle: &style})
	}
	frame(&chart.RectChart, "The spread of "+measure, all)
	useCategories(&chart.RectChart)
	chart.Legend.Show = opts.Bool(false)
	chart.XAxisList[0].AxisLabel = &opts.AxisLabel{Interval: "0"} // every box has its name
	if reachesEdge {
		chart.YAxisList[0].Min, chart.YAxisList[0].Max = low, high
	}
	chart.SetXAxis(labels).AddSeries(measure, boxes)
	markTimes(&chart.BaseConfiguration, measure)
	return chart
}

// fiveNumberSummary returns the least, the three quartiles and the most of some sorted values,
// each cut down to a limit. A quartile that falls between two values is their mean.
func fiveNumberSummary(sorted []float64, limit float64) []float64 {
	summary := []float64{}
	for quarter := 0; quarter <= 4 && len(sorted) > 0; quarter++ {
		place := quarter * (len(sorted) - 1) // four times its index
		below, above := sorted[place/4], sorted[(place+3)/4]
		summary = append(summary, min((below+above)/2, limit))
	}
	return summary
}

// markTimes tells report --check to skip a chart of seconds.
func markTimes(chart *charts.BaseConfiguration, measures ...string) {
	if slices.Contains(measures, "seconds") {
		chart.Accept(timed{})
	}
}

type timed struct {
	charts.BaseConfigurationVisitor
}

func (timed) Visit(options map[string]any) { options[output.TimedOption] = true }
