package experiment

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A total over only the runs that were solved would reward a configuration for giving up, and one over the
// common runs would describe only the easy instances. So a sum here is over every row, or it is not given.

// A sum is a configuration's figures, to be added up over every row that is not left out.
type sum struct {
	values []float64 // by row, with NaN for one that is left out
	// isPartial says that some run has no final figure. Its value is then the effort known to have been spent on it.
	isPartial bool
	isEffort  bool
}

func (t *figureTable) sum(c *column) sum {
	s := sum{values: make([]float64, len(t.trials)), isEffort: t.effort}
	for row, r := range c.runs {
		switch {
		case t.leftOut[row]:
			s.values[row] = math.NaN()
		case t.hasFigure(r):
			s.values[row] = r.Get(t.measure)
		case r != nil && r.Status == search.Limit && r.Get(t.measure) > 0:
			s.isPartial, s.values[row] = true, r.Get(t.measure)
		default:
			s.isPartial = true
		}
	}
	return s
}

// counted returns the values of the rows that are not left out.
func (s sum) counted() []float64 { return slices.DeleteFunc(slices.Clone(s.values), math.IsNaN) }

// atLeast is the estimate of a figure of which only a lower bound is known. One of 0 says nothing.
func atLeast(bound float64) Estimate {
	if bound > 0 {
		return Estimate{math.NaN(), bound, math.Inf(1)}
	}
	return noEstimate
}

func atMost(bound float64) Estimate { return Estimate{math.NaN(), math.Inf(-1), bound} }

func (t *figureTable) mean(c *column) Estimate {
	switch s := t.sum(c); {
	case !s.isPartial:
		return newSample(t.trials, func(row int) float64 { return s.values[row] }).estimate(stat.Mean)
	case s.isEffort:
		return atLeast(stat.Mean(s.counted(), nil))
	}
	return noEstimate
}

// total has the interval of the mean, for as many runs.
func (t *figureTable) total(c *column) Estimate {
	counted := t.sum(c).counted()
	runs, mean := float64(len(counted)), t.mean(c)
	total := Estimate{mean.Value, runs * mean.Low, runs * mean.High}
	if !math.IsNaN(mean.Value) {
		total.Value = floats.Sum(counted) // which is exact for whole numbers
	}
	return total
}

// quotient divides one total by another. Each resample draws the same instances for both, so the
// interval is as narrow as the two agree on which instances are hard. Only efforts give bounds.
func quotient(trials []trial, above, below sum) Estimate {
	value := floats.Sum(above.counted()) / floats.Sum(below.counted())
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return noEstimate
	case !above.isPartial && !below.isPartial:
	case !above.isEffort || above.isPartial && below.isPartial:
		return noEstimate
	case above.isPartial:
		return atLeast(value)
	default:
		return atMost(value)
	}

	// The sample's values are the numbers of its rows.
	rows := newSample(trials, func(row int) float64 {
		if math.IsNaN(above.values[row]) {
			return math.NaN()
		}
		return float64(row)
	})
	numerators, denominators := above.counted(), below.counted()
	e := rows.estimate(func(_, weights []float64) float64 {
		if weights == nil {
			return value
		}
		return floats.Dot(weights, numerators) / floats.Dot(weights, denominators)
	})
	if width := e.High - e.Low; math.IsNaN(width) || math.IsInf(width, 0) { // many resamples divide by 0
		e.Low, e.High = math.NaN(), math.NaN()
	}
	return e
}

// Common returns the runs on those instances and seeds that every configuration solved. Totals and
// ratios of them are exact, but say nothing of the instances that are left out, which are the harder ones.
func (rs Results) Common() Results {
	l, common := rs.layout(), map[trial]bool{}
	for row, trial := range l.trials {
		common[trial] = !slices.ContainsFunc(l.columns, func(c *column) bool { return c.runs[row] == nil || !c.runs[row].playedOut() })
	}
	return rs.Where(func(r Run) bool { return common[r.trial()] })
}
