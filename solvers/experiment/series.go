package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// series starts a configuration's. It has the colour that its heuristic has in every chart.
func (rs Results) series(configuration string, measures ...string) display.Series {
	series := display.Series{Name: configuration}
	series.Family, series.Dashed = strings.CutSuffix(configuration, ", pruned")
	for _, measure := range measures {
		series.Note = cmp.Or(series.Note, rs.lack(measure))
	}
	return series
}

// axis is logarithmic if the measure is positive and spans a factor of 30.
func (rs Results) axis(measure string) display.Axis {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range rs {
		if value := r.Get(measure); r.Solved() && !math.IsNaN(value) {
			low, high = min(low, value), max(high, value)
		}
	}
	return display.Axis{Name: measure, Log: low > 0 && high >= 30*low}
}

// efforts returns the runs' in order, with those that are not solved at the worse end.
func (rs Results) efforts(measure string) (values []float64) {
	for _, r := range rs {
		if value := r.effort(measure); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	slices.Sort(values)
	return values
}

// SolvedSeries returns how many runs are solved within each effort, for plot.Solved.
func (rs Results) SolvedSeries(measure string) (all []display.Series) {
	const mostPoints = 500
	axis := rs.axis(measure)
	for _, group := range rs.byConfiguration() {
		series, values := rs.series(group.Name, measure), group.Where(Run.Solved).efforts(measure)
		series.X, series.Y = axis, display.Axis{Name: "runs solved"}
		series.Name += fmt.Sprintf(" (%d of %d)", len(group.Where(Run.Solved)), len(group.Results))
		for i, value := range values {
			if i%(len(values)/mostPoints+1) == 0 || i == len(values)-1 {
				series.Add(value, float64(i+1))
			}
		}
		all = append(all, series)
	}
	return all
}

// PairSeries returns a point for each instance and seed, for plot.Versus. A run that is not solved is at infinity.
func (rs Results) PairSeries(measure, x, y string) display.Series {
	series := rs.series(y, measure)
	series.X, series.Y = display.Axis{Name: x + ": " + measure, Log: true}, display.Axis{Name: y + ": " + measure, Log: true}
	across := map[trial]Run{}
	for _, r := range rs.Of(x) {
		across[r.trial()] = r
	}
	for _, r := range rs.Of(y) {
		if other, ok := across[r.trial()]; ok {
			series.Add(other.effort(measure), r.effort(measure))
		}
	}
	if len(series.X.Values) == 0 {
		var names []string
		for _, group := range rs.byConfiguration() {
			names = append(names, fmt.Sprintf("%q", group.Name))
		}
		series.Note = "choose two of " + words.List(names)
	}
	return series
}

// SpreadSeries returns every value of each configuration in order, for plot.Boxes. A run that is not solved is at infinity.
func (rs Results) SpreadSeries(measure string) (all []display.Series) {
	axis := rs.axis(measure)
	for _, group := range rs.byConfiguration() {
		series := rs.series(group.Name, measure)
		series.Y = axis
		series.Y.Values = group.efforts(measure)
		all = append(all, series)
	}
	return all
}

// ScalingSeries returns the median of a measure at each size, for plot.Scaling.
func (rs Results) ScalingSeries(size, measure string) (all []display.Series) {
	x, y := rs.axis(size), rs.axis(measure)
	for _, group := range rs.byConfiguration() {
		series, bySize, sizeless := rs.series(group.Name, size, measure), map[float64]Results{}, 0
		series.X, series.Y = x, y
		for _, r := range group.Results {
			if n := r.Get(size); !math.IsNaN(n) {
				bySize[n] = append(bySize[n], r)
			} else {
				sizeless++
			}
		}
		for _, n := range slices.Sorted(maps.Keys(bySize)) {
			if values := bySize[n].efforts(measure); len(values) > 0 {
				series.Add(n, median(values, nil))
			}
		}
		if slices.ContainsFunc(series.Y.Values, func(median float64) bool { return math.IsInf(median, 0) }) {
			series.Note = cmp.Or(series.Note, "there is no point where half or more are unsolved")
		}
		if sizeless > 0 {
			series.Name += fmt.Sprintf(" (%d left out)", sizeless)
			series.Note = cmp.Or(series.Note, fmt.Sprintf("runs without %q are left out", size))
		}
		all = append(all, series)
	}
	return all
}
