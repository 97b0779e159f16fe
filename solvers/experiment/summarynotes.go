package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// methodNotes say which runs are behind the medians and the geometric means in the summary of one plain measure.
func (t *figureTable) methodNotes(means []Estimate) []string {
	var note string
	switch {
	case t.results.lack(t.measure) != "":
		return nil
	case !t.effort:
		note = "the median and the mean are over " + t.commonRuns()
	case t.results.count(search.Pending) > 0:
		note = "each median is over that configuration's finished runs, with unsolved ones as the worst; the mean is over " + t.commonRuns()
	default:
		note = "the median counts unsolved runs as the worst; the mean is over " + t.commonRuns()
	}
	return append([]string{note}, t.zeroNotes("the mean", means)...)
}

// zeroNotes say what figures of 0 did to the geometric means.
func (t *figureTable) zeroNotes(name string, means []Estimate) (notes []string) {
	inMean := countTrue(t.rowsOfMean())
	if zeros := countTrue(t.common) - inMean; zeros > 0 {
		notes = append(notes, fmt.Sprintf("%s leaves out %s in which all have 0", name, words.Count(zeros, "run")))
	}
	for i, c := range t.columns {
		if inMean > 0 && math.IsNaN(means[i].Value) && slices.ContainsFunc(c.runs, t.hasFigure) {
			return append(notes, "there is no geometric mean where a figure is 0 or less")
		}
	}
	return notes
}

// notes say what is behind the columns of any other summary, and say each thing once.
func (tables figureTables) notes(columns []summaryColumn) (notes []string) {
	for _, c := range columns {
		t := tables[c.measure]
		own := t.notes()
		if c.kind == rateKind {
			own = append(own, tables[c.other].notes()...)
		}
		if t.results.lack(t.measure) == "" {
			own = append(own, t.columnNotes(c)...)
		}
		for _, note := range own {
			note = strings.Replace(note, "figure for it", "figure for "+c.measure, 1)
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

func (t *figureTable) columnNotes(c summaryColumn) (notes []string) {
	isWhole := !slices.ContainsFunc(t.columns, func(c *column) bool { return t.sum(c).isPartial })
	switch c.kind {
	case medianKind, geometricKind:
		switch {
		case isWhole:
		case c.kind == medianKind && t.effort:
			notes = append(notes, words.Quoted(c.title)+" is over each configuration's finished runs, with unsolved ones as the worst")
		default:
			notes = append(notes, words.Quoted(c.title)+" is over "+t.commonRuns())
		}
		if c.kind == geometricKind {
			notes = append(notes, t.zeroNotes(words.Quoted(c.title), c.estimates)...)
		}
		return notes
	case ratioKind, speedupKind:
		if fault := t.faultOfBaseline(c.other); fault != "" {
			return []string{fault}
		}
		notes = append(notes, fmt.Sprintf("the %s compares totals, with %s as the baseline", c.title, words.Quoted(c.other)))
	}
	isEmpty := func(e Estimate) bool { return math.IsNaN(e.Low) && math.IsNaN(e.Value) }
	switch {
	case !isWhole:
		rows := words.Count(len(t.trials)-countTrue(t.leftOut), "run")
		notes = append(notes, "a total, an arithmetic mean or a ratio needs all "+rows+", so where some are unfinished it is a bound or is left empty")
	case slices.ContainsFunc(c.estimates, isEmpty):
		notes = append(notes, words.Quoted(c.title)+" is empty where it has no total to divide by")
	}
	return notes
}

// faultOf says what a statistic names that is not there, or returns "".
func (t *figureTable) faultOf(s statistic) string {
	var ofOther string
	switch s.kind {
	case rateKind:
		ofOther = t.results.faultOf(s.other)
	case ratioKind, speedupKind:
		ofOther = t.faultOfBaseline(s.other)
	}
	return cmp.Or(t.results.faultOf(s.measure), ofOther)
}

func (t *figureTable) faultOfBaseline(name string) string {
	if t.column(name) != nil {
		return ""
	}
	return fmt.Sprintf("no configuration is named %q: the baseline must be one of %s", name, t.quotedNames())
}
