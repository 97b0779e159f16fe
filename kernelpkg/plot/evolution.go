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
		SpreadSeries() (low, high Series)
	}
	// Weighing is weights that change from generation to generation.
	Weighing interface{ WeightSeries() []Series }
	// Transferring is how some runs do on some tests.
	Transferring interface {
		TransferSeries() (tests []string, runs []Series)
	}
)

// Evolution shows each run's best and median fitness, over a band that holds the middle half of its population.
func Evolution[R Evolving](runs ...R) *charts.Line {
	const bandOpacity = 0.2
	var curves []Series
	var runOf []int // the index of each curve's run
	for i, run := range runs {
		for _, curve := range run.ConvergenceSeries() {
			curves = append(curves, curve)
			runOf = append(runOf, i)
		}
	}
	chart := plainLines("Evolution", curves, opts.LineChart{})
	lines, bands := chart.MultiSeries, display.Names{}
	chart.MultiSeries = nil
	for i, run := range runs { // the legend has each run's curves beside its band
		for j, line := range lines {
			if runOf[j] == i {
				line.ItemStyle.Color = inOrder(i)
				chart.MultiSeries = append(chart.MultiSeries, line)
			}
		}
		low, high := run.SpreadSeries()
		edges := paired([]Series{low, high})
		var outline []opts.LineData
		for _, point := range progress.Band(edges[0], edges[1]) {
			outline = append(outline, opts.LineData{Value: point})
		}
		edge := opts.LineStyle{Opacity: opts.Float(0)}
		if len(edges[0].X.Values) == 1 { // the band of one generation has no width but that of its edge
			edge = opts.LineStyle{Opacity: opts.Float(bandOpacity), Width: 24}
		}
		chart.AddSeries(bands.Distinct(low.Name), outline,
			charts.WithLineChartOpts(opts.LineChart{Symbol: "none"}),
			charts.WithItemStyleOpts(opts.ItemStyle{Color: inOrder(i)}),
			charts.WithLineStyleOpts(edge),
			charts.WithAreaStyleOpts(opts.AreaStyle{Opacity: opts.Float(bandOpacity)}))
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
	useCategories(&chart.RectChart)
	chart.YAxisList[0].Scale = opts.Bool(false) // so that bars start at 0
	chart.Trigger = "axis"
	chart.SetXAxis(tests)
	for i, run := range apart(runs) {
		var bars []opts.BarData
		for _, fitness := range run.Y.Values {
			bars = append(bars, opts.BarData{Value: fitness})
		}
		chart.AddSeries(run.Name, bars, charts.WithItemStyleOpts(opts.ItemStyle{Color: inOrder(i)}), charts.WithBarChartOpts(opts.BarChart{BarGap: "10%"}))
	}
	return chart
}
