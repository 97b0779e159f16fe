package display

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
)

// String returns the card's words.
func (c Card) String() string {
	lines := []string{c.Headline}
	for _, fact := range c.Facts {
		lines = append(lines, fmt.Sprintf("  %-14s %s", fact.Name, fact.Value))
	}
	return strings.TrimSpace(strings.Join(append(lines, c.Note), "\n"))
}

// String returns the caption and every row, in aligned columns.
func (t Table) String() string { return t.Text(len(t.Rows)) }

// Text returns the caption and the first rows, in aligned columns.
func (t Table) Text(mostRows int) string {
	var text strings.Builder
	fmt.Fprintln(&text, t.Caption)
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(aligned, strings.Join(t.Columns, "\t"))
	for _, row := range t.Rows[:min(len(t.Rows), mostRows)] {
		cells := make([]string, len(t.Columns))
		for column, value := range row {
			cells[column] = cellText(value)
		}
		fmt.Fprintln(aligned, strings.Join(cells, "\t"))
	}
	_ = aligned.Flush() // into a string, it cannot fail
	if len(t.Rows) > mostRows {
		fmt.Fprintf(&text, "and %d more rows", len(t.Rows)-mostRows)
	}
	return strings.TrimSpace(text.String())
}

func cellText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case Timed:
		return cellText(value.Value)
	case float64:
		return numberText(value)
	}
	return strings.ReplaceAll(fmt.Sprint(value), "\n", " / ")
}

// numberText rounds to four decimal places, or a small number to four figures, so that it does not read as 0.
// A huge one gets an exponent, as most of its digits are not known.
func numberText(x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case math.Abs(x) >= 1e18:
		return strconv.FormatFloat(x, 'g', -1, 64)
	case math.Abs(x) < 0.1:
		return strconv.FormatFloat(x, 'g', 4, 64)
	}
	text := strconv.FormatFloat(x, 'f', 4, 64)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// String returns the text of each value, with an empty line between them.
func (c Column) String() string {
	texts := make([]string, len(c))
	for i, value := range c {
		texts[i] = fmt.Sprint(value)
	}
	return strings.Join(texts, "\n\n")
}

// String returns the text of each value, with an empty line between them.
func (g Gallery) String() string { return Column(g).String() }

// String returns the text of the value.
func (t Timed) String() string { return fmt.Sprint(t.Value) }
