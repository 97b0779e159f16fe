package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// mostRows is as many as a table in a notebook can usefully hold.
const mostRows = 1000

var statuses = []search.Status{search.Solved, search.Unsolvable, search.Limit, search.Failed, search.Pending}

// Look returns what nb.Show draws: how far the experiment is, and how the runs of each configuration ended.
func (rs Results) Look() any {
	const mostReasons = 6
	var names []string
	counts, total := map[string]*[5]int{}, [5]int{}
	var troubled Results
	for i := range rs {
		r := &rs[i]
		if counts[r.Configuration] == nil {
			names, counts[r.Configuration] = append(names, r.Configuration), new([5]int)
		}
		if status := slices.Index(statuses, r.Status); status >= 0 {
			counts[r.Configuration][status]++
			total[status]++
		}
		if r.Detail != "" && (r.Status == search.Failed || r.Status == search.Pending) {
			troubled = append(troubled, *r)
		}
	}

	card := display.Card{Headline: words.Count(len(rs), "run") + ", all done", Tone: display.Good}
	failed, pending := total[slices.Index(statuses, search.Failed)], total[slices.Index(statuses, search.Pending)]
	if pending > 0 {
		card.Headline, card.Tone = humanize.Comma(int64(len(rs)-pending))+" of "+words.Count(len(rs), "run")+" done", display.Partial
	}
	if failed > 0 {
		card.Headline, card.Tone = card.Headline+"; "+humanize.Comma(int64(failed))+" failed", display.Bad
	}
	reasons := troubled.GroupBy(func(r Run) string {
		first, _, _ := strings.Cut(r.Detail, "\n") // the rest may be a board
		return first
	})
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		card.Add(fmt.Sprint(humanize.Comma(int64(len(reason.Results))), " ", reason.Results[0].Status), reason.Results[0].Detail)
	}

	table := display.Table{Columns: []string{"configuration"}}
	for _, name := range names {
		table.Rows = append(table.Rows, []any{name})
	}
	for status, count := range total {
		if count > 0 || statuses[status] == search.Solved {
			table.Columns = append(table.Columns, string(statuses[status]))
			for i, name := range names {
				table.Rows[i] = append(table.Rows[i], counts[name][status])
			}
		}
	}
	return display.Column{card, table}
}

// Fields returns the run as a row of a table, without its time. To see every run, show []experiment.Run(results).
func (r Run) Fields() []display.Field {
	fields := []display.Field{{Name: "instance", Value: r.Instance}, {Name: "configuration", Value: r.Configuration}, {Name: "seed", Value: r.Seed}, {Name: "status", Value: string(r.Status)}}
	for _, m := range r.Measures {
		fields = append(fields, display.Field{Name: m.Name, Value: m.Value})
	}
	if r.Detail != "" {
		fields = append(fields, display.Field{Name: "detail", Value: r.Detail})
	}
	return fields
}

// Table shows a measure with a row for each instance and seed, and a column for each configuration.
// A run that is not solved shows its status.
func (rs Results) Table(measure string) any {
	table := display.Table{Columns: []string{"instance"}, Caption: cmp.Or(rs.lack(measure), measure)}
	withSeeds := slices.ContainsFunc(rs, func(r Run) bool { return r.Seed != 0 })
	if withSeeds {
		table.Columns = append(table.Columns, "seed")
	}
	rows, columns := map[trial]int{}, map[string]int{}
	for _, r := range rs {
		if _, known := columns[r.Configuration]; !known {
			columns[r.Configuration], table.Columns = len(table.Columns), append(table.Columns, r.Configuration)
		}
	}
	for _, r := range rs {
		if _, known := rows[r.trial()]; !known {
			if rows[r.trial()] = len(rows); len(rows) <= mostRows {
				row := make([]any, len(table.Columns))
				if row[0] = r.Instance; withSeeds {
					row[1] = r.Seed
				}
				table.Rows = append(table.Rows, row)
			}
		}
		if row := rows[r.trial()]; row < mostRows {
			table.Rows[row][columns[r.Configuration]] = string(r.Status)
			if r.Status == search.Solved {
				table.Rows[row][columns[r.Configuration]] = r.Get(measure)
			}
		}
	}
	if len(rows) > mostRows {
		table.Caption += fmt.Sprintf(": the first %d of %s", mostRows, words.Count(len(rows), "row"))
	}
	return timedIf(measure == Seconds, table)
}

// Look returns what nb.Show draws: a table.
func (s Summary) Look() any {
	table := display.Table{
		Columns: []string{"configuration", "runs", "solved", "median", "95% interval", "geometric mean", "95% interval"},
		Caption: cmp.Or(s.note, fmt.Sprintf("%s. The median counts unsolved runs as the worst; the mean is over the %s that all solved.", s.Measure, humanize.Comma(int64(s.Common)))),
	}
	for _, f := range s.Rows {
		table.Rows = append(table.Rows, slices.Concat([]any{f.Configuration, f.Runs, f.Solved}, f.Median.cells(), f.GeometricMean.cells()))
	}
	return timedIf(s.Measure == Seconds, table)
}

func (e Estimate) cells() []any {
	cells := []any{e.Value, brief(e.Low) + " to " + brief(e.High)}
	if math.IsInf(e.Value, 0) {
		cells[0] = brief(e.Value)
	}
	if math.IsNaN(e.Low) || math.IsInf(e.Low, 1) || math.IsInf(e.High, -1) {
		cells[1] = nil
	}
	return cells
}

func brief(n float64) string {
	switch {
	case math.IsInf(n, 0):
		return "unsolved"
	case math.Abs(n) >= 1000:
		return humanize.Commaf(math.Round(n))
	}
	return fmt.Sprintf("%.4g", n)
}

func timedIf(timed bool, value any) any {
	if timed {
		return display.Timed{Value: value}
	}
	return value
}

// lack says which measures there are, if no run has the one that is asked for.
func (rs Results) lack(measure string) string {
	if slices.ContainsFunc(rs, func(r Run) bool { return !math.IsNaN(r.Get(measure)) }) {
		return ""
	}
	return fmt.Sprintf("no run has the measure %q: try %s", measure, strings.Join(append(rs.measures(), Seconds), ", "))
}
