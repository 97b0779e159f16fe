package plot

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/progress"
)

// The results that the charts of evolution take.
type (
	// Evolving is a population's fitness, generation by generation.
	Evolving interface {
		Converging
		SpreadSeries() (low, high display.Series)
	}
	// Weighing is weights that change from generation to generation.
	Weighing interface{ WeightSeries() []display.Series }
	// Transferring is how some runs do on some tests.
	Transferring interface {
		TransferSeries() (tests []string, runs []display.Series)
	}
)

// Evolution shows each run's best and median fitness, over a band that holds the middle half of its population.
func Evolution[R Evolving](runs ...R) *charts.Line {
	chart := plainLines("Evolution", nil, opts.LineChart{})
	for i, run := range runs {
		curves := run.ConvergenceSeries()
		own, color := plainLines("Evolution", curves, opts.LineChart{}), inOrder(i)
		low, high := run.SpreadSeries()
		var outline []opts.LineData
		for _, point := range progress.Band(low, high) {
			outline = append(outline, opts.LineData{Value: point})
		}
		own.AddSeries(low.Name, outline, charts.WithLineChartOpts(opts.LineChart{Symbol: "none"}), charts.WithItemStyleOpts(opts.ItemStyle{}),
			charts.WithLineStyleOpts(opts.LineStyle{Opacity: opts.Float(0)}), charts.WithAreaStyleOpts(opts.AreaStyle{Opacity: opts.Float(0.2)}))
		for _, series := range own.MultiSeries {
			series.ItemStyle.Color = color
		}
		if i == 0 {
			chart = own
		} else {
			chart.MultiSeries = append(chart.MultiSeries, own.MultiSeries...)
		}
	}
	return chart
}

// Weights shows how the mean of each weight moves in a population.
func Weights(run Weighing) *charts.Line {
	return plainLines("How the weights move", run.WeightSeries(), opts.LineChart{})
}

// Transfer shows how the weights of each run do on each test.
func Transfer(results Transferring) *charts.Bar {
	tests, runs := results.TransferSeries()
	chart := charts.NewBar()
	frame(&chart.RectChart, "Weights on other tests", runs)
	chart.XAxisList[0].Type, chart.XAxisList[0].SplitLine, chart.YAxisList[0].Scale, chart.Trigger = "category", nil, opts.Bool(false), "axis"
	chart.SetXAxis(tests)
	for i, run := range runs {
		var bars []opts.BarData
		for _, fitness := range run.Y.Values {
			bars = append(bars, opts.BarData{Value: fitness})
		}
		chart.AddSeries(run.Name, bars, charts.WithItemStyleOpts(opts.ItemStyle{Color: inOrder(i)}), charts.WithBarChartOpts(opts.BarChart{BarGap: "10%"}))
	}
	return chart
}
