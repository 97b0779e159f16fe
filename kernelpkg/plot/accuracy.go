package plot

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// The values that the charts of a heuristic's accuracy take.
type (
	// Tallied is a count for each pair of a true value and an estimate.
	Tallied interface{ HeatSeries() display.Series }
	// Erring is the distribution of an estimate's error.
	Erring interface{ ErrorSeries() []display.Series }
	// Growing is searches whose work depends on their depth.
	Growing interface{ GrowthSeries() []display.Series }
	// Weighted is searches that trade the solution's cost for speed.
	Weighted interface{ QualitySeries() []display.Series }
	// Predicting is a forecast of work beside its measurement.
	Predicting interface{ PredictionSeries() []display.Series }
)

// Errors shows by how much heuristics fall short of the truth, from what tiles.Check found. Below 0 they overestimate.
func Errors[R Erring](verdicts ...R) *charts.Line {
	return lines("How far h falls short", withMeans(gather(verdicts, R.ErrorSeries)), opts.LineChart{SymbolSize: 8})
}

// Growth shows each search's nodes against the length of its solution. The legend has the mean effective branching factor.
func Growth[R Growing](results ...R) *charts.Scatter {
	all, chart := withMeans(gather(results, R.GrowthSeries)), charts.NewScatter()
	frame(&chart.RectChart, "How the work grows", all)
	for i, group := range byName(all) {
		var points []opts.ScatterData
		for _, series := range group {
			for j, x := range series.X.Values {
				points = append(points, opts.ScatterData{Value: []float64{x, series.Y.Values[j]}})
			}
		}
		chart.AddSeries(group[0].Name, points, charts.WithItemStyleOpts(opts.ItemStyle{Color: colorOf(group[0].Family), Opacity: opts.Float(0.75)}),
			charts.WithScatterChartOpts(opts.ScatterChart{Symbol: symbols[i%len(symbols)], SymbolSize: 8}))
	}
	return chart
}

// Quality shows the mean cost of weighted A*'s solutions against the weight.
func Quality[R Weighted](results ...R) *charts.Line {
	var means []display.Series
	for _, group := range byName(gather(results, R.QualitySeries)) {
		costs, mean := map[float64][]float64{}, display.Series{Name: group[0].Name, Family: group[0].Family}
		mean.X.Name, mean.Y.Name = group[0].X.Name, group[0].Y.Name
		for _, series := range group {
			for i, weight := range series.X.Values {
				costs[weight] = append(costs[weight], series.Y.Values[i])
			}
			mean.Note = max(mean.Note, series.Note)
		}
		for _, weight := range slices.Sorted(maps.Keys(costs)) {
			mean.Add(weight, average(costs[weight]))
		}
		means = append(means, mean)
	}
	return lines("What a weight costs", means, opts.LineChart{SymbolSize: 9})
}

// Prediction shows the nodes that a heuristic's distribution foretells, beside those that searches expanded.
func Prediction[R Predicting](forecasts ...R) *charts.Line {
	return lines("Prediction and measurement", gather(forecasts, R.PredictionSeries), opts.LineChart{SymbolSize: 7})
}

// average leaves out NaNs.
func average(values []float64) (mean float64) {
	values = slices.DeleteFunc(values, math.IsNaN)
	for _, value := range values {
		mean += value
	}
	return mean / float64(len(values))
}

// withMeans adds to each name the average of its series' Mean.
func withMeans(all []display.Series) (named []display.Series) {
	for _, group := range byName(all) {
		var values []float64
		for _, series := range group {
			values = append(values, series.Mean.Value)
		}
		mean := average(values)
		for _, series := range group {
			if series.Mean.Name != "" {
				series.Name += fmt.Sprintf(" (%s %.2f)", series.Mean.Name, mean)
			}
			named = append(named, series)
		}
	}
	return named
}

// Heat shows h against the true distance for all the boards that tiles.Check tried.
// A cell's shade is its number of boards, and any above the diagonal is an overestimate.
func Heat(verdict Tallied) *charts.HeatMap {
	const highestRow = 200
	series, chart := verdict.HeatSeries(), charts.NewHeatMap()
	frame(&chart.RectChart, "Estimate against truth: "+series.Name, []display.Series{series})
	var under, over []opts.HeatMapData
	side := 0
	for i, x := range series.X.Values {
		y := min(series.Y.Values[i], highestRow)
		cell := opts.HeatMapData{Value: []float64{x, y, series.Z.Values[i]}}
		if side = max(side, int(x), int(y)); y > x {
			over = append(over, cell)
		} else {
			under = append(under, cell)
		}
	}
	var numbers []int
	var diagonal []opts.LineData
	for n := range side + 1 {
		numbers, diagonal = append(numbers, n), append(diagonal, opts.LineData{Value: []int{n, n}})
	}
	chart.XAxisList[0].Type, chart.XAxisList[0].Data, chart.YAxisList[0].Type, chart.YAxisList[0].Data = "category", numbers, "category", numbers
	chart.YAxisList[0].AxisLabel = &opts.AxisLabel{Interval: fmt.Sprint(side / 16)}
	chart.Initialization.Height, chart.GridList[0].Right = "480px", "150"
	chart.AddSeries(series.Z.Name, under, charts.WithItemStyleOpts(opts.ItemStyle{Color: display.Shading[4]}))
	if over != nil {
		chart.AddSeries("boards overestimated", over, charts.WithItemStyleOpts(opts.ItemStyle{Color: display.Palette[5], BorderColor: display.Palette[5], BorderWidth: 4}))
	}
	truth := charts.NewLine()
	perfect(truth, diagonal)
	chart.MultiSeries = append(chart.MultiSeries, truth.MultiSeries...)
	chart.Accept(heatShades{series: len(chart.MultiSeries) - 1})
	return chart
}

// heatShades gives the heat map a scale by powers of ten, which go-echarts' own options cannot say.
type heatShades struct {
	charts.BaseConfigurationVisitor
	series int
}

func (h heatShades) Visit(options map[string]any) {
	var pieces []map[string]any
	for i, label := range []string{"1 to 9", "10 to 99", "100 to 999", "1,000 to 9,999", "10,000 or more"} {
		piece := map[string]any{"gte": math.Pow10(i), "lt": math.Pow10(i + 1), "label": label, "color": display.Shading[2*i]}
		pieces = append(pieces, piece)
	}
	delete(pieces[len(pieces)-1], "lt")
	if options["visualMap"] == nil {
		options["visualMap"] = map[string]any{"type": "piecewise", "pieces": pieces, "seriesIndex": []int{0, 1}[:h.series], "dimension": 2, "right": 4, "top": "middle"}
	}
}
