package experiment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

var statuses = []search.Status{search.Solved, search.Finished, search.Died, search.Unsolvable, search.Limit, search.Failed, search.Pending}

// Look returns what nb.Show draws: how far the experiment is, and how the runs of each configuration ended.
func (rs Results) Look() any { return display.Column{rs.progressCard(), rs.statusTable()} }

// String returns that as text.
func (rs Results) String() string { return fmt.Sprint(rs.Look()) }

// String returns the group's name, and how its runs ended.
func (g Group) String() string { return g.Name + ": " + g.Results.String() }

func (rs Results) progressCard() display.Card {
	const mostReasons = 6
	card := display.Card{Headline: words.Count(len(rs), "run") + ", all done", Tone: display.Good}
	if slices.ContainsFunc(rs, func(r Run) bool { return r.unplanned }) {
		card.Headline, card.Tone = words.Count(len(rs), "stored run")+", of a total that the store does not record", display.Partial
	}
	if pending := rs.count(search.Pending); pending > 0 {
		card.Headline, card.Tone = humanize.Comma(int64(len(rs)-pending))+" of "+words.Count(len(rs), "run")+" done", display.Partial
	}
	if failed := rs.count(search.Failed); failed > 0 {
		card.Headline, card.Tone = card.Headline+"; "+humanize.Comma(int64(failed))+" failed", display.Bad
	}
	if earlier := rs.countWhere(func(r *Run) bool { return r.setAside }); earlier > 0 {
		card.Add(words.Count(earlier, "run"), "from before the experiment was last changed; Current leaves them out")
	}
	var troubled Results
	for i := range rs {
		if r := &rs[i]; r.Detail != "" && (r.Status == search.Failed || r.Status == search.Pending) {
			troubled = append(troubled, *r)
		}
	}
	reasons := troubled.GroupBy(func(r Run) string {
		first, _, _ := strings.Cut(r.Detail, "\n") // the rest may be a board
		return first
	})
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		card.Add(fmt.Sprint(humanize.Comma(int64(len(reason.Results))), " ", reason.Results[0].Status), reason.Results[0].Detail)
	}
	if len(reasons) > mostReasons {
		card.Note = fmt.Sprintf("These are the first %d of %s.", mostReasons, words.Count(len(reasons), "reason"))
	}
	return card
}

func (rs Results) statusTable() display.Table {
	columns := rs.layout().columns
	table := display.Table{Columns: []string{"configuration"}}
	for _, c := range columns {
		table.Rows = append(table.Rows, []any{c.name})
	}
	for _, status := range statuses {
		if status != search.Solved && rs.count(status) == 0 {
			continue
		}
		table.Columns = append(table.Columns, string(status))
		for i, c := range columns {
			table.Rows[i] = append(table.Rows[i], c.count(withStatus(status)))
		}
	}
	return table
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
// A run that has no final figure shows its status.
func (rs Results) Table(measure string) any {
	l, notes := rs.layout(), rs.notes(measure)
	table := display.Table{Columns: []string{"instance"}, Caption: caption(measure, notes), Fault: rs.faultOf(measure)}
	withSeeds := slices.ContainsFunc(l.trials, func(t trial) bool { return t.seed != 0 })
	if withSeeds {
		table.Columns = append(table.Columns, "seed")
	}
	for _, c := range l.columns {
		table.Columns = append(table.Columns, c.name)
	}
	for row, trial := range l.trials {
		cells := []any{trial.instance}
		if withSeeds {
			cells = append(cells, trial.seed)
		}
		for _, c := range l.columns {
			cells = append(cells, cellOf(c.runs[row], measure))
		}
		table.Rows = append(table.Rows, cells)
	}
	return timedIf(measure == Seconds, table)
}

func cellOf(r *Run, measure string) any {
	switch {
	case r == nil:
		return nil
	case r.playedOut():
		return r.Get(measure)
	}
	return string(r.Status)
}

// caption returns a measure's name, and then each note as a sentence.
func caption(measure string, notes []string) string {
	if len(notes) == 0 {
		return measure
	}
	return measure + ". " + sentences(notes)
}

func sentences(notes []string) (text string) {
	for _, note := range notes {
		text += " " + words.Capital(note) + "."
	}
	return strings.TrimSpace(text)
}

func timedIf(timed bool, value any) any {
	if timed {
		return display.Timed{Value: value}
	}
	return value
}
