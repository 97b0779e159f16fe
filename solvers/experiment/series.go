package experiment

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// series starts a configuration's. It has the colour that its heuristic has in every chart.
func (c *column) series(notes []string) display.Series {
	series := display.Series{Name: c.name}
	series.Family, series.Dashed = strings.CutSuffix(c.name, ", pruned")
	series.AddNotes(notes...)
	return series
}

// axis is logarithmic if no figure is negative, and the positive ones span a factor of 30.
func (t *figureTable) axis(measure string) display.Axis {
	low, high := math.Inf(1), 0.0
	for i := range t.results {
		switch r := &t.results[i]; {
		case !t.isFinal(r):
		case r.Get(measure) < 0:
			return display.Axis{Name: measure}
		case r.Get(measure) > 0:
			low, high = min(low, r.Get(measure)), max(high, r.Get(measure))
		}
	}
	return display.Axis{Name: measure, Log: high >= 30*low}
}

// SolvedSeries returns how many runs are solved within each effort, for plot.Solved.
func (rs Results) SolvedSeries(measure string) (all []display.Series) {
	const mostPoints = 500
	t := rs.figureTable(measure)
	axis, notes := t.axis(measure), t.notes()
	for _, c := range t.columns {
		var values []float64
		done, solved := 0, 0
		for row, r := range c.runs {
			if !t.counts(c, row) {
				continue
			}
			done++
			if t.isFinal(r) && r.Status != search.Died {
				solved++
				values = append(values, r.Get(measure))
			}
		}
		values = inOrder(values)

		series := c.series(notes)
		series.X, series.Y = axis, display.Axis{Name: "runs solved"}
		series.Name += fmt.Sprintf(" (%d of %d%s)", solved, done, c.pendingSuffix())
		for i, value := range values {
			if i%(len(values)/mostPoints+1) == 0 || i == len(values)-1 {
				series.Add(value, float64(i+1))
			}
		}
		all = append(all, series)
	}
	return all
}

// inOrder sorts values, and drops the NaNs.
func inOrder(values []float64) []float64 {
	values = slices.DeleteFunc(values, math.IsNaN)
	slices.Sort(values)
	return values
}

// pendingSuffix returns, for example, ", 3 pending", or "" if no run is.
func (c *column) pendingSuffix() string {
	if pending := c.count((*Run).isPending); pending > 0 {
		return fmt.Sprintf(", %d pending", pending)
	}
	return ""
}

// PairSeries returns a point for each instance and seed that both configurations
// have run, for plot.Versus. An effort that was cut short is at infinity.
func (rs Results) PairSeries(measure, x, y string) display.Series {
	t := rs.figureTable(measure)
	series := display.Series{Name: y, X: display.Axis{Name: x + ": " + measure}, Y: display.Axis{Name: y + ": " + measure}}
	across, up := t.column(x), t.column(y)
	if across == nil || up == nil {
		series.AddNotes("choose two of " + t.quotedNames())
		return series
	}
	series.AddNotes(t.notes()...)
	incomplete := 0
	for row := range t.trials {
		a, b := t.figure(across, row), t.figure(up, row)
		if !math.IsNaN(a) && !math.IsNaN(b) {
			series.Add(a, b)
		} else if t.counts(across, row) && t.counts(up, row) {
			incomplete++
		}
	}
	if incomplete > 0 {
		series.AddNotes(fmt.Sprintf("this leaves out %s in which a run has no final %s", words.Count(incomplete, "pair"), measure))
	}
	series.X.Log = !slices.ContainsFunc(slices.Concat(series.X.Values, series.Y.Values), func(value float64) bool { return value < 0 })
	series.Y.Log = series.X.Log
	return series
}

// quotedNames returns, for example, `"Manhattan" and "Walking Distance"`.
func (l layout) quotedNames() string {
	var names []string
	for _, c := range l.columns {
		names = append(names, fmt.Sprintf("%q", c.name))
	}
	return words.List(names)
}

// column returns the one with a name, or nil.
func (l layout) column(name string) *column {
	for _, c := range l.columns {
		if c.name == name {
			return c
		}
	}
	return nil
}

// SpreadSeries returns every figure of each configuration in order, for plot.Boxes. An effort that was cut short is at infinity.
func (rs Results) SpreadSeries(measure string) (all []display.Series) {
	t := rs.figureTable(measure)
	axis, notes := t.axis(measure), t.rankedNotes()
	for _, c := range t.columns {
		values := make([]float64, len(c.runs))
		for row := range values {
			values[row] = t.ranked(c, row)
		}
		series := c.series(notes)
		series.Name += c.pendingSuffix()
		series.Y = axis
		series.Y.Values = inOrder(values)
		all = append(all, series)
	}
	return all
}

// ScalingSeries returns the median of a measure at each size, for plot.Scaling.
func (rs Results) ScalingSeries(size, measure string) (all []display.Series) {
	t := rs.figureTable(measure)
	x, y, notes := t.axis(size), t.axis(measure), t.rankedNotes()
	if fault := rs.faultOf(size); fault != "" {
		notes = append(notes, fault)
	}
	for _, c := range t.columns {
		bySize, sizeless := t.bySize(c, size)
		series := c.series(notes)
		series.Name += c.pendingSuffix()
		series.X, series.Y = x, y
		for _, n := range slices.Sorted(maps.Keys(bySize)) {
			series.Add(n, median(inOrder(bySize[n]), nil))
		}
		if slices.Contains(series.Y.Values, math.Inf(1)) {
			series.AddNotes("there is no point where half or more are unsolved")
		}
		if sizeless > 0 {
			series.Name += fmt.Sprintf(" (%d left out)", sizeless)
			series.AddNotes("runs without " + words.Quoted(size) + " are left out")
		}
		all = append(all, series)
	}
	return all
}

// bySize returns a column's ranked figures at each size, and how many have none.
func (t *figureTable) bySize(c *column, size string) (figures map[float64][]float64, sizeless int) {
	figures = map[float64][]float64{}
	for row, r := range c.runs {
		figure := t.ranked(c, row)
		if math.IsNaN(figure) {
			continue
		}
		if n := r.Get(size); math.IsNaN(n) {
			sizeless++
		} else {
			figures[n] = append(figures[n], figure)
		}
	}
	return figures, sizeless
}
