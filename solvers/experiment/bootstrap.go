package experiment

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// An Estimate is a figure with its 95% bootstrap interval. Where unfinished runs leave only a bound, Value is NaN,
// and the figure lies between Low and High, one of which is infinite.
type Estimate struct{ Value, Low, High float64 }

// resamples is how often the bootstrap draws its instances anew.
const resamples = 1000

var noEstimate = Estimate{math.NaN(), math.NaN(), math.NaN()}

// A sample is values in order, each belonging to a unit that the bootstrap draws whole.
type sample struct {
	values []float64
	unitOf []int32
	units  int
}

// newSample takes a value for each trial, and leaves out NaNs.
func newSample(trials []trial, valueOf func(row int) float64) (s sample) {
	type item struct {
		value float64
		unit  int32
	}
	var items []item
	units := map[string]int32{}
	for row, trial := range trials {
		if value := valueOf(row); !math.IsNaN(value) {
			if _, known := units[trial.instance]; !known {
				units[trial.instance] = int32(len(units))
			}
			items = append(items, item{value, units[trial.instance]})
		}
	}
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.value, b.value) })
	s.units = len(units)
	for i, item := range items {
		if len(units) == 1 {
			item.unit, s.units = int32(i), i+1
		}
		s.values, s.unitOf = append(s.values, item.value), append(s.unitOf, item.unit)
	}
	return s
}

// estimate uses the percentile bootstrap. A resample is a weight for each value: how often its unit was drawn.
func (s sample) estimate(statistic func(values, weights []float64) float64) Estimate {
	if len(s.values) == 0 {
		return noEstimate
	}
	e := Estimate{statistic(s.values, nil), math.NaN(), math.NaN()}
	if s.units == 1 {
		return e
	}
	random := rand.NewPCG(1, 1)
	draws, weights, figures := make([]int32, s.units), make([]float64, len(s.values)), make([]float64, resamples)
	for i := range figures {
		clear(draws)
		for range draws {
			draws[(random.Uint64()>>32)*uint64(s.units)>>32]++
		}
		for j, unit := range s.unitOf {
			weights[j] = float64(draws[unit])
		}
		figures[i] = statistic(s.values, weights)
	}
	slices.Sort(figures)
	e.Low, e.High = stat.Quantile(0.025, stat.Empirical, figures, nil), stat.Quantile(0.975, stat.Empirical, figures, nil)
	return e
}

// median takes values in order, and whole weights. Of an even number it is halfway between the middle two.
func median(values, weights []float64) float64 {
	if weights == nil {
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	half, below := floats.Sum(weights)/2, 0.0
	lower := math.NaN()
	for i, weight := range weights {
		if below += weight; below >= half && math.IsNaN(lower) {
			lower = values[i]
		}
		if below > half {
			return (lower + values[i]) / 2
		}
	}
	return lower
}
