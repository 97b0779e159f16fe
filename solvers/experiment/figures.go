package experiment

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A figureTable decides which runs count toward a measure, and as what. Every summary and chart is made from one.
type figureTable struct {
	layout
	results Results
	measure string
	effort  bool
	// ofProofs says that every instance is unsolvable, so the proofs of that are what is summed up.
	ofProofs bool
	// leftOut marks the rows whose instance is unsolvable.
	leftOut []bool
	// common marks the rows that every configuration has a figure for, leaving aside those that have none at all.
	common []bool
}

func (rs Results) figureTable(measure string) *figureTable {
	t := &figureTable{layout: rs.layout(), results: rs, measure: measure, effort: isEffort(measure)}
	t.leftOut, t.common = make([]bool, len(t.trials)), make([]bool, len(t.trials))
	for row := range t.trials {
		t.leftOut[row] = t.isUnsolvable(row)
	}
	if len(t.trials) > 0 && !slices.Contains(t.leftOut, false) {
		t.ofProofs = true
		clear(t.leftOut)
	}
	rivals := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !slices.ContainsFunc(c.runs, t.hasFigure) })
	for row := range t.trials {
		t.common[row] = len(rivals) > 0 && !slices.ContainsFunc(rivals, func(c *column) bool { return !t.hasFigure(c.runs[row]) })
	}
	return t
}

// isUnsolvable reports whether some run proved a row unsolvable, and none says otherwise.
func (l layout) isUnsolvable(row int) (proven bool) {
	for _, c := range l.columns {
		switch r := c.runs[row]; {
		case r == nil:
		case r.playedOut():
			return false
		case r.Status == search.Unsolvable:
			proven = true
		}
	}
	return proven
}

// isFinal reports whether a run's measures are those of its end, and not of wherever it was stopped.
func (t *figureTable) isFinal(r *Run) bool {
	return r.playedOut() || t.ofProofs && r.Status == search.Unsolvable
}

func (t *figureTable) hasFigure(r *Run) bool {
	return r != nil && t.isFinal(r) && !math.IsNaN(r.Get(t.measure))
}

// counts reports whether a column has a run in a row that is done, and whose instance is not left out.
func (t *figureTable) counts(c *column, row int) bool {
	return c.runs[row] != nil && !c.runs[row].isPending() && !t.leftOut[row]
}

// figure returns what a run counts as. That is infinity for an effort that was cut short, and NaN if it does not count.
func (t *figureTable) figure(c *column, row int) float64 {
	switch {
	case !t.counts(c, row):
		return math.NaN()
	case t.isFinal(c.runs[row]):
		return c.runs[row].Get(t.measure)
	case t.effort:
		return math.Inf(1)
	}
	return math.NaN()
}

// ranked is figure for medians and quartiles. An unsolved run has no rank in a measure that is not an effort,
// so that is compared on the common rows alone, and no configuration gains by failing on the hard ones.
func (t *figureTable) ranked(c *column, row int) float64 {
	if !t.effort && !t.common[row] {
		return math.NaN()
	}
	return t.figure(c, row)
}

func countTrue(marks []bool) (count int) {
	for _, marked := range marks {
		if marked {
			count++
		}
	}
	return count
}

// notes say what a reader must know of the runs behind any figure.
func (t *figureTable) notes() []string {
	notes := t.results.notes(t.measure)
	unsolvable := map[string]bool{}
	for row, leftOut := range t.leftOut {
		if leftOut {
			unsolvable[t.trials[row].instance] = true
		}
	}
	if len(unsolvable) > 0 {
		notes = append(notes, "this leaves out "+words.Count(len(unsolvable), "unsolvable instance"))
	}
	without := 0
	for _, c := range t.columns {
		without += c.count(func(r *Run) bool { return t.isFinal(r) && !t.hasFigure(r) })
	}
	if without > 0 && t.results.lack(t.measure) == "" {
		notes = append(notes, "this leaves out "+words.Count(without, "run")+" with no finite figure for it")
	}
	if t.ofProofs {
		notes = append(notes, "every instance is unsolvable, so the figures are those of proving it")
	}
	return notes
}

// rankedNotes are notes for a chart of ranked figures.
func (t *figureTable) rankedNotes() []string {
	common := countTrue(t.common)
	if t.effort || common == len(t.trials)-countTrue(t.leftOut) || t.results.lack(t.measure) != "" {
		return t.notes()
	}
	return append(t.notes(), "it covers "+t.commonRuns())
}

// commonRuns returns, for example, "the 12 runs that every configuration solved".
func (t *figureTable) commonRuns() string {
	verb := "solved"
	if t.results.count(search.Solved) == 0 || t.results.count(search.Died) > 0 {
		verb = "finished"
	}
	text := fmt.Sprintf("the %s that every configuration %s", words.Count(countTrue(t.common), "run"), verb)
	var without []string
	for _, c := range t.columns {
		if !slices.ContainsFunc(c.runs, t.hasFigure) {
			without = append(without, words.Quoted(c.name))
		}
	}
	if len(without) > 0 && len(without) < len(t.columns) {
		text += ", apart from " + words.List(without)
	}
	return text
}

// notes say whether the results are partial, lack a measure, or have games that died.
func (rs Results) notes(measure string) (notes []string) {
	pending := rs.count(search.Pending)
	if pending > 0 {
		notes = append(notes, fmt.Sprintf("partial results: only %s of %s done", humanize.Comma(int64(len(rs)-pending)), words.Count(len(rs), "run")))
	}
	if fault := rs.faultOf(measure); fault != "" {
		notes = append(notes, fault)
	}
	if died := rs.count(search.Died); died > 0 {
		notes = append(notes, words.Count(died, "run")+" died, with final figures")
	}
	return notes
}

// faultOf is lack, once some run is done. Until then, no measure is known to be missing.
func (rs Results) faultOf(measure string) string {
	if rs.count(search.Pending) == len(rs) {
		return ""
	}
	return rs.lack(measure)
}

// lack says which measures there are, if no run has the one that is asked for.
func (rs Results) lack(measure string) string {
	if slices.ContainsFunc(rs, func(r Run) bool { return !math.IsNaN(r.Get(measure)) }) {
		return ""
	}
	return fmt.Sprintf("no run has the measure %q: try %s", measure, strings.Join(append(rs.measures(), Seconds), ", "))
}
