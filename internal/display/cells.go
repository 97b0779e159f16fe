package display

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// An Interval is a table's cell that says how sure the figure in the column before it is.
// An end that is infinite lies among runs that were not solved.
type Interval struct{ Low, High float64 }

func (i Interval) String() string { return Brief(i.Low) + " to " + Brief(i.High) }

// Brief writes a figure as a table shows it: 1234567.8 as "1,234,568", and 0.123456 as "0.1235".
func Brief(n float64) string {
	const exact = 1 << 53 // beyond it, the last digits are not known
	switch {
	case math.IsInf(n, 0):
		return "unsolved"
	case math.Abs(n) > exact:
		return strconv.FormatFloat(n, 'g', 6, 64)
	case math.Abs(n) >= 999.95:
		return humanize.Commaf(math.Round(n))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 4, 64), 64) // it has just been written as a number
	if math.Abs(n) < 1e-9 {
		return strconv.FormatFloat(rounded, 'g', -1, 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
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
