package display

import (
	"math"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

// An Interval is a table's cell that says how sure the figure in the column before it is.
// An end that is infinite lies among runs that were not solved.
type Interval struct{ Low, High float64 }

func (i Interval) String() string { return Brief(i.Low) + " to " + Brief(i.High) }

// Brief is words.Brief for a figure of an experiment, which is infinite if it lies among unsolved runs.
func Brief(n float64) string {
	if math.IsInf(n, 0) {
		return "unsolved"
	}
	return words.Brief(n)
}

// SpreadsheetText puts an apostrophe before a text that a spreadsheet would take for a formula.
func SpreadsheetText(text string) string {
	if bare := strings.TrimLeft(text, " \t\r\n"); bare != "" && strings.ContainsRune("=+-@", rune(bare[0])) {
		if _, err := strconv.Atoi(text); err != nil {
			return "'" + text
		}
	}
	return text
}
