// Package measure times and profiles functions, for nb.Time and nb.Profile.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

const (
	shortestSample = 5 * time.Millisecond // quicker functions are called many times for one
	fewestSamples  = 5
	mostSamples    = 31
	timeForEach    = 500 * time.Millisecond
)

// A Timing is the seconds that a call took, in each of several samples.
type Timing struct {
	Name    string    `json:"name"`
	Label   string    `json:"label"`
	Seconds []float64 `json:"seconds"` // in rising order
}

// Timings are in order from the fastest.
type Timings []Timing

// Time samples the functions in turn, so that a busy spell of the machine hits them all alike.
func Time(ctx context.Context, functions map[string]func()) (Timings, error) {
	if len(functions) == 0 {
		return nil, errors.New("there is nothing to time")
	}
	var timings Timings
	calls := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(functions)) { // these first calls warm up, too
		for calls[name] = 1; ctx.Err() == nil && sample(functions[name], calls[name]) < shortestSample; {
			calls[name] *= 2
		}
		timings = append(timings, Timing{Name: name})
	}
	began := time.Now()
	for n := 0; n < fewestSamples || n < mostSamples && time.Since(began) < time.Duration(len(timings))*timeForEach; n++ {
		for i, t := range timings {
			timings[i].Seconds = append(t.Seconds, sample(functions[t.Name], calls[t.Name]).Seconds()/float64(calls[t.Name]))
		}
		if ctx.Err() != nil { // which may have cut calls short
			return nil, errors.New("the timing was interrupted")
		}
	}
	for i, t := range timings {
		slices.Sort(t.Seconds)
		timings[i].Label = duration(t.quantile(0.5))
	}
	slices.SortStableFunc(timings, func(a, b Timing) int { return cmp.Compare(a.quantile(0.5), b.quantile(0.5)) })
	return timings, nil
}

func sample(function func(), calls int) time.Duration {
	runtime.GC() // so that none pays for another's garbage
	began := time.Now()
	for range calls {
		function()
	}
	return time.Since(began)
}

func (t Timing) quantile(q float64) float64 { return t.Seconds[int(q*float64(len(t.Seconds)))] }

func duration(seconds float64) string {
	value, prefix := humanize.ComputeSI(seconds)
	if seconds >= 1 {
		value, prefix = seconds, ""
	}
	if value >= 100 {
		return fmt.Sprintf("%.0f %ss", value, prefix)
	}
	return fmt.Sprintf("%.3g %ss", value, prefix)
}

// Look returns what nb.Show draws: every sample, and a table of medians and spreads.
func (timings Timings) Look() any {
	table := display.Table{Columns: []string{"function", "median", "middle half", "times the fastest", "samples"}}
	for _, t := range timings {
		table.Rows = append(table.Rows, []any{
			t.Name, t.Label, duration(t.quantile(0.25)) + " to " + duration(t.quantile(0.75)), math.Round(100*t.quantile(0.5)/timings[0].quantile(0.5)) / 100, len(t.Seconds),
		})
	}
	return display.Timed{Value: display.Column{display.Card{Picture: &display.Picture{Drawer: "timings", Data: timings}}, table}}
}
