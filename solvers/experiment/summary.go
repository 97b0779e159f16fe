package experiment

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A Summary has a row of figures for each configuration. It shows, prints and saves as a table.
type Summary struct {
	// Measure is the first that was asked for. Common and the averages in Rows are of that one; Get has the rest.
	Measure string
	// Common is how many pairs of an instance and a seed every configuration solved, leaving aside any that solved none.
	Common int
	Rows   []Figures

	columns        []summaryColumn
	note           string // what was counted
	fault          string // a measure or a baseline that was asked for and is not there
	hidesIntervals bool
}

type summaryColumn struct {
	statistic
	title     string
	estimates []Estimate // by row
}

// Figures sum up one configuration. No run is averaged away for being unsolved.
// Pending runs and unsolvable instances are in neither average.
type Figures struct {
	Configuration string
	// Runs are those that are done. Solved, Died and Unsolvable are among them, and Pending are not.
	Runs, Solved, Died, Unsolvable, Pending int
	// Median of an effort, such as nodes or seconds, is over all runs. One that is not solved counts as larger than any
	// that is, so the median is infinite unless more than half are solved. That of any other measure is over the Common runs.
	Median Estimate
	// GeometricMean is over the Common runs, so that none gains by failing on the hard ones. It leaves out those
	// in which every configuration has 0. It is NaN if none remain, or if one has a value of 0 or less.
	GeometricMean Estimate
}

// Summary sums up some measures. A plain one, such as "nodes" or "seconds", gives its median and its geometric
// mean. Total, Mean, Ratio, Speedup, Per, Median and GeometricMean each ask for one column:
//
//	results.Summary(experiment.Mean("moves"), experiment.Total("nodes"), experiment.Ratio("nodes", "Manhattan"))
//
// The intervals come from drawing instances, each with all its seeds, or seeds if there is one instance. They are the same every time.
func (rs Results) Summary(measure string, more ...string) Summary {
	asked := statisticsOf(measure)
	isPlain := len(asked) > 1 && len(more) == 0 // then the caption names the measure, and the headings need not
	for _, text := range more {
		asked = append(asked, statisticsOf(text)...)
	}
	first := asked[0].measure
	tables := figureTables{}
	for _, wanted := range asked {
		tables.add(rs, wanted.measure)
		if wanted.kind == rateKind {
			tables.add(rs, wanted.other)
		}
	}
	estimates := tables.estimates(append(usualStatistics(first), asked...))

	s := Summary{Measure: first, Common: countTrue(tables[first].common)}
	for i, c := range tables[first].columns {
		s.Rows = append(s.Rows, Figures{
			Configuration: c.name,
			Runs:          c.count(func(r *Run) bool { return !r.isPending() }),
			Solved:        c.count(withStatus(search.Solved, search.Finished)),
			Died:          c.count(withStatus(search.Died)),
			Unsolvable:    c.count(withStatus(search.Unsolvable)),
			Pending:       c.count((*Run).isPending),
			Median:        estimates[statistic{medianKind, first, ""}][i],
			GeometricMean: estimates[statistic{geometricKind, first, ""}][i],
		})
	}
	titles := display.Names{}
	for _, wanted := range asked {
		title := titles.Distinct(wanted.heading())
		if isPlain {
			title = string(wanted.kind)
		}
		s.columns = append(s.columns, summaryColumn{wanted, title, estimates[wanted]})
		s.fault = cmp.Or(s.fault, tables[wanted.measure].faultOf(wanted))
	}
	if isPlain {
		t := tables[first]
		s.note = caption(first, append(t.notes(), t.methodNotes(estimates[asked[1]])...))
	} else {
		s.note = sentences(tables.notes(s.columns))
	}
	return s
}

// Get returns a configuration's figure in one of the summary's columns, as in Get("Manhattan", experiment.Total("nodes")).
// A plain measure gives its median. The Value is NaN if there is no such configuration or column.
func (s Summary) Get(configuration, column string) Estimate {
	row := slices.IndexFunc(s.Rows, func(f Figures) bool { return f.Configuration == configuration })
	for _, c := range s.columns {
		if row >= 0 && c.statistic == statisticsOf(column)[0] {
			return c.estimates[row]
		}
	}
	return noEstimate
}

// figureTables has the table of each measure. All have the same rows and columns.
type figureTables map[string]*figureTable

func (tables figureTables) add(rs Results, measure string) {
	if tables[measure] == nil {
		tables[measure] = rs.figureTable(measure)
	}
}

// estimates works out each statistic once, for every configuration.
func (tables figureTables) estimates(statistics []statistic) map[statistic][]Estimate {
	all := map[statistic][]Estimate{}
	for _, s := range statistics {
		if all[s] == nil {
			column := make([]Estimate, len(tables[s.measure].columns))
			parallel.Each(parallel.Cores(0), len(column), func(_, i int) { column[i] = tables.estimate(s, i) })
			all[s] = column
		}
	}
	return all
}

func (tables figureTables) estimate(s statistic, configuration int) Estimate {
	t := tables[s.measure]
	c := t.columns[configuration]
	switch s.kind {
	case medianKind:
		return newSample(t.trials, func(row int) float64 { return t.ranked(c, row) }).estimate(median)
	case geometricKind:
		return t.geometricMean(c, t.rowsOfMean())
	case meanKind:
		return t.mean(c)
	case totalKind:
		return t.total(c)
	case rateKind:
		units := tables[s.other]
		above, below := t.sum(c), units.sum(units.columns[configuration])
		if above.isPartial || below.isPartial {
			return noEstimate
		}
		return quotient(t.trials, above, below)
	}
	switch baseline := t.column(s.other); {
	case baseline == nil:
		return noEstimate
	case baseline == c:
		return Estimate{1, math.NaN(), math.NaN()}
	case s.kind == speedupKind:
		return quotient(t.trials, t.sum(baseline), t.sum(c))
	default:
		return quotient(t.trials, t.sum(c), t.sum(baseline))
	}
}

// rowsOfMean marks the common rows in which some figure is not 0. A row
// of zeros, as of a board that begins at its goal, would make every mean 0.
func (t *figureTable) rowsOfMean() []bool {
	rows := make([]bool, len(t.trials))
	for row := range rows {
		isNonzero := func(c *column) bool { return t.hasFigure(c.runs[row]) && t.figure(c, row) != 0 }
		rows[row] = t.common[row] && slices.ContainsFunc(t.columns, isNonzero)
	}
	return rows
}

func (t *figureTable) geometricMean(c *column, rows []bool) Estimate {
	for row, inMean := range rows {
		if inMean && (!t.hasFigure(c.runs[row]) || t.figure(c, row) <= 0) {
			return noEstimate
		}
	}
	logarithm := func(row int) float64 {
		if !rows[row] {
			return math.NaN()
		}
		return math.Log(t.figure(c, row))
	}
	mean := newSample(t.trials, logarithm).estimate(stat.Mean)
	return Estimate{math.Exp(mean.Value), math.Exp(mean.Low), math.Exp(mean.High)}
}
