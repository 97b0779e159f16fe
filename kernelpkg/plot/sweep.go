package plot

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// Swept is some measures over all pairs of two parameters.
type Swept interface{ SweepSeries() []Series }

// Sweep shows a heat map for each measure of a sweep. Those of automata.Sweep are
// the rooms that settle, the seats that are taken, and the rounds. Show one, or all.
func Sweep(sweep Swept) (all []*charts.HeatMap) {
	for _, series := range sweep.SweepSeries() {
		all = append(all, sweepMap(withDepths(series)))
	}
	return all
}

// sweepMap draws one measure of a sweep, rounded to whole numbers.
// Where those do not fit in the cells, the renderer shows the scale of shades instead.
func sweepMap(series Series) *charts.HeatMap {
	var cells []opts.HeatMapData
	highest := 1.0
	for i, z := range series.Z.Values {
		if math.IsNaN(z) {
			continue
		}
		cells = append(cells, opts.HeatMapData{Value: []any{fmt.Sprint(series.X.Values[i]), fmt.Sprint(series.Y.Values[i]), math.Round(z)}})
		highest = max(highest, math.Round(z))
	}
	columns := slices.Compact(slices.Sorted(slices.Values(series.X.Values)))
	rows := slices.Compact(slices.Sorted(slices.Values(series.Y.Values)))

	chart := charts.NewHeatMap()
	frame(&chart.RectChart, series.Name, []Series{series})
	labelCells(chart, labelsOf(columns), labelsOf(rows))
	chart.Initialization.Height = "340px"
	chart.GridList[0].Bottom = "56"
	if chart.Subtitle == "" {
		chart.GridList[0].Top = "44"
	}
	chart.SetGlobalOptions(
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithVisualMapOpts(opts.VisualMap{Show: opts.Bool(false), Max: float32(highest), InRange: &opts.VisualMapInRange{Color: display.Shading}}))
	return chart.AddSeries(series.Name, cells, charts.WithLabelOpts(opts.Label{Show: opts.Bool(true)}))
}

func labelsOf(values []float64) (labels []string) {
	for _, value := range values {
		labels = append(labels, fmt.Sprint(value))
	}
	return labels
}
