package plot

import (
	"cmp"
	"math"
	"slices"
)

// A log axis has no place for 0. A chart with zeros starts the axis below every other
// value, and the renderer (web/src/zeros.js) draws them there and labels that tick 0.

// What a chart says of the values that a log axis has no place for.
const (
	zeroOnEdge      = "0 is drawn at the start of the log axis"
	negativeLeftOut = "negative values are left out, as a log axis has none"
)

// gap is the value for which ECharts draws nothing.
const gap = "-"

func scale(axis Axis) string {
	if axis.Log {
		return "log"
	}
	return "value"
}

func isInfinite(value float64) bool { return math.IsInf(value, 0) }

// countsAcross reports whether every value of X is a whole number on a linear axis, which then needs no tick between two.
func countsAcross(all []Series) bool {
	isFraction := func(value float64) bool { return value != math.Trunc(value) }
	return !slices.ContainsFunc(all, func(s Series) bool { return s.X.Log || slices.ContainsFunc(s.X.Values, isFraction) })
}

// span returns round numbers strictly around the values that an axis can show.
func span(values []float64, log bool) (low, high float64) {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return isInfinite(v) || math.IsNaN(v) || log && v <= 0 })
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

// point makes a gap of what a log axis cannot show.
func point(value float64, onLog bool) any {
	if onLog && value < 0 {
		return gap
	}
	return value
}

// fitLogAxis returns where one log axis of some series must start to make room for
// zeros, or nil if there are none. Each series notes what the axis has no place for.
func fitLogAxis(all []Series, axisOf func(Series) Axis) (start any) {
	var values []float64
	for i, series := range all {
		axis := axisOf(series)
		if !axis.Log {
			continue
		}
		values = append(values, axis.Values...)
		if slices.Contains(axis.Values, 0) {
			all[i].AddNotes(zeroOnEdge)
		}
		if slices.ContainsFunc(axis.Values, func(value float64) bool { return value < 0 }) {
			all[i].AddNotes(negativeLeftOut)
		}
	}
	if !slices.Contains(values, 0) {
		return nil
	}
	low, _ := span(values, true)
	return low
}
