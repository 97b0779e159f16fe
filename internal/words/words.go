// Package words puts numbers into messages the same way everywhere.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Count returns "1 move", "1,234 moves" or "2 searches".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// Number returns a whole number in full, as "1,234,567", and another to ten digits, as "1.414213562".
func Number(x float64) string {
	x = Rounded(x)
	if size := math.Abs(x); size >= 1e18 || size < 1e-6 {
		return fmt.Sprint(x)
	}
	return humanize.Commaf(x)
}

// Rounded returns a number as Number shows it.
func Rounded(x float64) float64 {
	if x != math.Trunc(x) {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 10, 64), 64)
	}
	return x
}

// Brief returns a large number to the unit, as "25,021", and a small one to four figures, as "0.1235".
func Brief(x float64) string {
	if math.Abs(x) >= 1000 {
		return Number(math.Round(x))
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
	return Number(x)
}

// Rough returns a large number as "12.3M".
func Rough(n float64) string {
	return strings.ReplaceAll(humanize.SIWithDigits(n, 1, ""), " ", "")
}

// Wait returns an estimated time in seconds as "40 s", "12 min" or "3 days".
func Wait(seconds float64) string {
	const day = 24 * time.Hour
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{365 * day, "years"}, {day, "days"}, {time.Hour, "hours"}, {time.Minute, "min"}} {
		if n := seconds / unit.size.Seconds(); n >= 2 {
			return humanize.CommafWithDigits(n, 0) + " " + unit.name
		}
	}
	return fmt.Sprintf("%.0f s", max(seconds, 1))
}

// List returns "a", "a and b" or "a, b and c".
func List[T any](items []T) string {
	var text strings.Builder
	for i, item := range items {
		switch i {
		case 0:
		case len(items) - 1:
			text.WriteString(" and ")
		default:
			text.WriteString(", ")
		}
		fmt.Fprint(&text, item)
	}
	return text.String()
}

// Quoted puts a name in quotation marks for a caption. Unlike %q, it leaves the name as it is.
func Quoted(name string) string { return `"` + name + `"` }

// Capital returns one of the library's own phrases with its first letter in upper case.
func Capital(text string) string {
	first := min(len(text), 1)
	return strings.ToUpper(text[:first]) + text[first:]
}
