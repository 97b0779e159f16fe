package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Tables describes what a Database looks things up in. It is plain data.
type Tables struct {
	Name    string
	Formula string // how the groups' values are joined, as in "large + small"
	Bytes   int64  // a table that groups share counts once
	Groups  []Group
}

// A Group is one abstraction of a database, with its table.
type Group struct {
	Name      string
	Counts    map[float64]int64 // how many entries have each value; dead ends are left out
	File      string            // its name in the list that "puzzlelab tables" prints, if it is cached
	NotCached string            // or else why it is built again in every cell
}

func (o *outline) describe(ctx context.Context) (Tables, error) {
	if err := o.open(ctx, 0); err != nil {
		return Tables{}, err
	}
	tables, names, counted := Tables{Name: o.name}, display.Names{}, map[any]bool{}
	var add func(o *outline) (formula string)
	add = func(o *outline) string {
		if o.source == nil {
			var terms []string
			for _, part := range o.parts {
				terms = append(terms, add(part))
			}
			if o.additive {
				return strings.Join(terms, " + ")
			}
			return "max(" + strings.Join(terms, ", ") + ")"
		}
		t, name := o.source.current(), names.Distinct(cmp.Or(o.name, "a table"))
		tables.Groups = append(tables.Groups, t.describe(name))
		if identity := t.identity(); !counted[identity] {
			counted[identity] = true
			tables.Bytes += t.Bytes()
		}
		return name
	}
	tables.Formula = add(o)
	return tables, nil
}

// identity is the same for tables that share their memory.
func (t *table) identity() any {
	if t.file != "" {
		return t.file
	}
	return t
}

func (t *table) describe(name string) Group {
	group := Group{Name: name, Counts: map[float64]int64{}, File: t.file, NotCached: t.notCached}
	for i, value := range t.Distances {
		if t.Counts[i] > 0 && !math.IsInf(value, 1) {
			group.Counts[value] = t.Counts[i]
		}
	}
	return group
}

// Entries returns how many abstract states can reach a goal.
func (g Group) Entries() (entries int64) {
	for _, count := range g.Counts {
		entries += count
	}
	return entries
}

// Mean returns the mean value of an entry.
func (g Group) Mean() float64 {
	var sum float64
	for _, value := range slices.Sorted(maps.Keys(g.Counts)) { // in order, so that it is rounded the same way each time
		sum += value * float64(g.Counts[value])
	}
	return sum / float64(g.Entries())
}

// Largest returns the highest value of an entry.
func (g Group) Largest() (largest float64) {
	for value := range g.Counts {
		largest = max(largest, value)
	}
	return largest
}

// Look returns what nb.Show draws: a line for each table.
func (t Tables) Look() any { return t.card() }

func (t Tables) String() string { return t.card().String() }

func (t Tables) card() display.Card {
	card := display.Card{Headline: t.Name}
	if len(t.Groups) > 1 {
		card.Add("Estimate", t.Formula)
	}
	card.Add("Size", humanize.Bytes(uint64(t.Bytes)))
	var notes []string
	for _, g := range t.Groups {
		card.Add(g.Name, fmt.Sprintf("%s, mean %s, largest %s", words.Count(g.Entries(), "abstract state"), words.Brief(g.Mean()), words.Number(g.Largest())))
		if g.NotCached != "" {
			notes = append(notes, fmt.Sprintf("The table of %q is not cached, because %s.", g.Name, g.NotCached))
		}
	}
	card.Note = strings.Join(notes, " ")
	return card
}

// DistributionSeries returns the share of each table's entries at each value, for plot.Distribution.
func (t Tables) DistributionSeries() (all []display.Series) {
	for _, g := range t.Groups {
		series := display.Series{Name: g.Name, Family: g.Name, X: display.Axis{Name: "abstract distance to the goal"}, Y: display.Axis{Name: "% of entries"}}
		series.AddShares(g.Counts)
		all = append(all, series)
	}
	return all
}
