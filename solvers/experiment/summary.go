package experiment

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
)

// A Summary has a row of figures about one measure for each configuration.
type Summary struct {
	Measure string
	Common  int // how many pairs of an instance and a seed every configuration solved
	Rows    []Figures

	note string
}

// Figures sum up one configuration. No run is averaged away for being unsolved.
type Figures struct {
	Configuration string
	Runs, Solved  int
	// Median is over all runs. One that is not solved counts as larger than any that is (as smaller,
	// for a measure named "score"), so the median is infinite unless more than half are solved.
	Median Estimate
	// GeometricMean is over the runs that every configuration solved, so that none gains by failing
	// on the hard ones. It is NaN if there are none, or if one has a value of 0 or less.
	GeometricMean Estimate
}

// An Estimate is a figure with its 95% bootstrap interval.
type Estimate struct{ Value, Low, High float64 }

// resamples is how often the bootstrap draws its instances anew.
const resamples = 1000

// Summary sums up a measure, such as "nodes" or "seconds". The intervals come from drawing
// instances, each with all its seeds, or seeds if there is one instance. They are the same every time.
func (rs Results) Summary(measure string) Summary {
	groups := rs.byConfiguration()
	solvers := map[trial]int{}
	for _, r := range rs {
		if r.Solved() && !math.IsNaN(r.Get(measure)) {
			solvers[r.trial()]++
		}
	}
	s := Summary{Measure: measure, Rows: make([]Figures, len(groups)), note: rs.lack(measure)}
	for _, count := range solvers {
		if count == len(groups) {
			s.Common++
		}
	}
	parallel.Each(parallel.Cores(0), len(groups), func(_, i int) {
		group := groups[i]
		common := group.Where(func(r Run) bool { return solvers[r.trial()] == len(groups) })
		mean := newSample(common, func(r Run) float64 { return math.Log(r.Get(measure)) }).estimate(stat.Mean)
		if slices.ContainsFunc(common, func(r Run) bool { return r.Get(measure) <= 0 }) {
			mean = noEstimate
		}
		s.Rows[i] = Figures{
			Configuration: group.Name, Runs: len(group.Results), Solved: len(group.Where(Run.Solved)),
			Median:        newSample(group.Results, func(r Run) float64 { return r.effort(measure) }).estimate(median),
			GeometricMean: Estimate{math.Exp(mean.Value), math.Exp(mean.Low), math.Exp(mean.High)},
		}
	})
	return s
}

// A trial is what the runs of different configurations have in common.
type trial struct {
	instance string
	seed     int
}

func (r Run) trial() trial { return trial{r.Instance, r.Seed} }

var noEstimate = Estimate{math.NaN(), math.NaN(), math.NaN()}

// A sample is values in order, each belonging to a unit that the bootstrap draws whole.
type sample struct {
	values []float64
	unitOf []int32
	units  int
}

// newSample leaves out NaNs.
func newSample(rs Results, valueOf func(Run) float64) (s sample) {
	type item struct {
		value float64
		unit  int32
	}
	var items []item
	units := map[string]int32{}
	for _, r := range rs {
		if value := valueOf(r); !math.IsNaN(value) {
			if _, known := units[r.Instance]; !known {
				units[r.Instance] = int32(len(units))
			}
			items = append(items, item{value, units[r.Instance]})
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
