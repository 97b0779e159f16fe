package experiment

import (
	"math"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Look returns what nb.Show draws: a table.
func (s Summary) Look() any {
	isUntimed := func(c summaryColumn) bool { return !c.isTimed() }
	return timedIf(!slices.ContainsFunc(s.columns, isUntimed), s.table())
}

// String returns the table as text, with its figures rounded as a notebook shows them.
func (s Summary) String() string {
	table := s.table()
	for _, row := range table.Rows {
		for i, cell := range row {
			if timed, ok := cell.(display.Timed); ok {
				cell = timed.Value
			}
			if figure, ok := cell.(float64); ok && !math.IsNaN(figure) {
				row[i] = display.Brief(figure)
			}
		}
	}
	return table.String()
}

// WithoutIntervals returns the summary with a narrower table, for a page that has no room for its intervals.
func (s Summary) WithoutIntervals() Summary {
	s.hidesIntervals = true
	return s
}

func (s Summary) table() display.Table {
	table := display.Table{Caption: s.note, Fault: s.fault, Rows: make([][]any, len(s.Rows))}
	add := func(heading string, cell func(row int) any) {
		table.Columns = append(table.Columns, heading)
		for row := range table.Rows {
			table.Rows[row] = append(table.Rows[row], cell(row))
		}
	}
	addUnlessZero := func(status search.Status, count func(Figures) int) {
		if slices.ContainsFunc(s.Rows, func(f Figures) bool { return count(f) > 0 }) {
			add(string(status), func(row int) any { return count(s.Rows[row]) })
		}
	}
	add("configuration", func(row int) any { return s.Rows[row].Configuration })
	add("runs", func(row int) any { return s.Rows[row].Runs })
	add("solved", func(row int) any { return s.Rows[row].Solved })
	addUnlessZero(search.Died, func(f Figures) int { return f.Died })
	addUnlessZero(search.Unsolvable, func(f Figures) int { return f.Unsolvable })
	addUnlessZero(search.Pending, func(f Figures) int { return f.Pending })
	for _, c := range s.columns {
		add(c.title, func(row int) any { return timedIf(c.isTimed(), c.estimates[row].valueCell()) })
		hasInterval := func(e Estimate) bool { return e.intervalCell() != nil }
		if !s.hidesIntervals && (c.kind == medianKind || c.kind == geometricKind || slices.ContainsFunc(c.estimates, hasInterval)) {
			add("95% interval", func(row int) any { return timedIf(c.isTimed(), c.estimates[row].intervalCell()) })
		}
	}
	return table
}

const (
	boundDigits   = 4     // how many a table shows of a figure below 1,000
	roundingError = 1e-14 // the share by which a few steps of arithmetic may miss a whole number
)

// valueCell rounds a bound outwards, so that it stays true.
func (e Estimate) valueCell() any {
	rounded := func(bound float64, round func(float64) float64) string {
		scale := 1.0
		for bound != 0 && math.Abs(bound*scale) < math.Pow10(boundDigits-1) {
			scale *= 10
		}
		scaled := bound * scale
		if whole := math.Round(scaled); math.Abs(scaled-whole) <= roundingError*math.Abs(scaled) {
			scaled = whole
		}
		return display.Brief(round(scaled) / scale)
	}
	switch {
	case math.IsInf(e.Value, 0):
		return display.Brief(e.Value)
	case math.IsNaN(e.Value) && math.IsInf(e.High, 1):
		return "≥ " + rounded(e.Low, math.Floor)
	case math.IsNaN(e.Value) && math.IsInf(e.Low, -1):
		return "≤ " + rounded(e.High, math.Ceil)
	}
	return e.Value
}

func (e Estimate) intervalCell() any {
	if math.IsNaN(e.Value) || math.IsNaN(e.Low) || math.IsInf(e.Low, 1) {
		return nil
	}
	return display.Interval{Low: e.Low, High: e.High}
}

// String returns, for example, "1,339 (902 to 2,410)", or "≥ 5,000" for a bound.
func (e Estimate) String() string {
	text, isText := e.valueCell().(string)
	if !isText {
		text = display.Brief(e.Value)
	}
	if interval, ok := e.intervalCell().(display.Interval); ok {
		text += " (" + interval.String() + ")"
	}
	return text
}
