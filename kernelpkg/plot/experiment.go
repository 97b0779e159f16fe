package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// Experimental is the results of an experiment. Its charts take the name of a measure, such as "nodes" or "seconds".
type Experimental interface {
	SolvedSeries(measure string) []display.Series
	PairSeries(measure, x, y string) display.Series
	SpreadSeries(measure string) []display.Series
	ScalingSeries(size, measure string) []display.Series
}

// Solved shows how many runs each configuration solves within a given effort.
func Solved(results Experimental, measure string) *charts.Line {
	all := results.SolvedSeries(measure)
	chart := lines("Solved within an effort", all, opts.LineChart{SymbolSize: 8})
	chart.Trigger = "item"
	for s := range chart.MultiSeries { // however long, it stays a staircase, with a few marks to tell it by in print
		const marks = 8
		series := &chart.MultiSeries[s]
		series.Step, series.ShowSymbol, series.LineStyle.Width = "end", opts.Bool(true), 2.5
		points := series.Data.([]opts.LineData)
		for i := range points {
			if (len(points)-1-i)%(len(points)/marks+1) != 0 {
				points[i].Symbol = "none"
			}
		}
	}
	chart.YAxisList[0].Scale, chart.YAxisList[0].MinInterval = opts.Bool(false), 1
	markTimes(&chart.BaseConfiguration, measure)
	return chart
}

// Scaling shows how the median of a measure grows with another, such as "cells", or with "instance" if those are numbers.
func Scaling(results Experimental, size, measure string) *charts.Line {
	chart := lines("Median "+measure+" by "+size, results.ScalingSeries(size, measure), opts.LineChart{SymbolSize: 7})
	markTimes(&chart.BaseConfiguration, size, measure)
	return chart
}

// Versus shows one configuration against another on log axes, with a point for each instance
// and seed. A run that is not solved lies on the far edge.
func Versus(results Experimental, measure, x, y string) *charts.Scatter {
	series, chart := results.PairSeries(measure, x, y), charts.NewScatter()
	low, high := span(slices.Concat(series.X.Values, series.Y.Values), true)
	var both, edge []opts.ScatterData
	below, above, hidden := 0, 0, 0
	for i, across := range series.X.Values {
		up := series.Y.Values[i]
		if up < across {
			below++
		} else if up > across {
			above++
		}
		point := opts.ScatterData{Value: []float64{min(max(across, low), high), min(max(up, low), high)}}
		switch {
		case math.IsInf(across, 0) || math.IsInf(up, 0):
			edge = append(edge, point)
		case across > 0 && up > 0:
			both = append(both, point)
		default:
			hidden++
		}
	}
	series.Note = cmp.Or(series.Note, fmt.Sprintf("%s has the lower figure in %d of %d, and %s in %d", y, below, len(series.X.Values), x, above))
	if hidden > 0 {
		series.Note += fmt.Sprintf("; %d have none above 0 to draw", hidden)
	}
	frame(&chart.RectChart, y+" against "+x, []display.Series{series})
	chart.Initialization.Height = "480px"
	chart.XAxisList[0].Min, chart.XAxisList[0].Max, chart.YAxisList[0].Min, chart.YAxisList[0].Max = low, high, low, high
	chart.AddSeries("both solved", both, charts.WithScatterChartOpts(opts.ScatterChart{SymbolSize: 8}),
		charts.WithItemStyleOpts(opts.ItemStyle{Color: display.Palette[0], Opacity: opts.Float(0.7)}))
	if edge != nil {
		chart.AddSeries("not solved, so on the edge", edge, charts.WithScatterChartOpts(opts.ScatterChart{Symbol: "triangle", SymbolSize: 10}),
			charts.WithItemStyleOpts(opts.ItemStyle{Color: display.Palette[5]}))
	}
	diagonal := charts.NewLine().AddSeries("equal", []opts.LineData{{Value: []float64{low, low}}, {Value: []float64{high, high}}},
		charts.WithLineChartOpts(opts.LineChart{Symbol: "none"}), charts.WithItemStyleOpts(opts.ItemStyle{Color: neutral}),
		charts.WithLineStyleOpts(opts.LineStyle{Type: "dotted", Width: 2}))
	chart.MultiSeries = append(chart.MultiSeries, diagonal.MultiSeries...)
	markTimes(&chart.BaseConfiguration, measure)
	return chart
}

// span returns round numbers strictly around the values that an axis can show.
func span(values []float64, log bool) (low, high float64) {
	values = slices.DeleteFunc(values, func(v float64) bool { return math.IsInf(v, 0) || math.IsNaN(v) || log && v <= 0 })
	if len(values) == 0 {
		return 1, 10
	}
	low, high = slices.Min(values), slices.Max(values)
	if log {
		return math.Pow10(int(math.Ceil(math.Log10(low))) - 1), math.Pow10(int(math.Floor(math.Log10(high))) + 1)
	}
	step := math.Pow10(int(math.Floor(math.Log10(cmp.Or(high-low, 1)))))
	return (math.Ceil(low/step) - 1) * step, (math.Floor(high/step) + 1) * step
}

// Boxes shows the least, the quartiles and the most of a measure for each configuration. Runs that
// are not solved count as the worst, so a box or a whisker that holds one goes to the edge.
func Boxes(results Experimental, measure string) *charts.BoxPlot {
	all, chart := results.SpreadSeries(measure), charts.NewBoxPlot()
	var values []float64
	for _, series := range all {
		values = append(values, series.Y.Values...)
	}
	isInfinite := func(v float64) bool { return math.IsInf(v, 0) }
	anyUnsolved := slices.ContainsFunc(values, isInfinite)
	low, high := span(values, len(all) > 0 && all[0].Y.Log)
	var labels []string
	var boxes []opts.BoxPlotData
	colors := colorsOf(all)
	for i := range all {
		color := colors[all[i].Family]
		sorted, label := all[i].Y.Values, strings.Replace(all[i].Name, ", ", ",\n", 1)
		if unsolved := len(sorted) - len(slices.DeleteFunc(slices.Clone(sorted), isInfinite)); unsolved > 0 {
			label += fmt.Sprintf("\n%d of %d unsolved", unsolved, len(sorted))
			all[i].Note = cmp.Or(all[i].Note, "what reaches the edge is unsolved")
		}
		five := []float64{}
		for quarter := 0; quarter <= 4 && len(sorted) > 0; quarter++ {
			place := quarter * (len(sorted) - 1) // in quarters
			five = append(five, min(max((sorted[place/4]+sorted[(place+3)/4])/2, low), high))
		}
		labels = append(labels, label)
		boxes = append(boxes, opts.BoxPlotData{Value: five, ItemStyle: &opts.ItemStyle{Color: color + "33", BorderColor: color, BorderWidth: 2}})
	}
	frame(&chart.RectChart, "The spread of "+measure, all)
	chart.XAxisList[0].Type, chart.XAxisList[0].SplitLine, chart.Legend.Show = "category", nil, opts.Bool(false)
	chart.XAxisList[0].AxisLabel = &opts.AxisLabel{Interval: "0", LineHeight: "17"}
	if anyUnsolved {
		chart.YAxisList[0].Min, chart.YAxisList[0].Max = low, high
	}
	chart.SetXAxis(labels).AddSeries(measure, boxes)
	markTimes(&chart.BaseConfiguration, measure)
	return chart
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
