package evolve

import (
	"cmp"
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// name is what charts and tables call the run. That of an interrupted one says so.
func (e Result) name() string {
	name := cmp.Or(e.Options.Name, e.Algorithm)
	if e.Status == search.Interrupted {
		name += " (interrupted)"
	}
	return name
}

func (e Result) card() display.Card {
	card := display.Card{Headline: "No generation yet", Tone: display.Partial}
	if len(e.Generations) == 0 {
		return card
	}
	last := e.Generations[len(e.Generations)-1]
	card.Headline = fmt.Sprintf("Best fitness %s after %s", words.Brief(e.Best.Fitness), words.Count(len(e.Generations), "generation"))
	if e.Status == search.Interrupted {
		card.Headline = "Interrupted: " + card.Headline
	} else {
		card.Tone = display.Good
	}
	card.Add("Search", e.Algorithm)
	card.Add("Work", fmt.Sprintf("%s, in a population of %d", words.Count(e.Evaluations(), "evaluation"), len(e.Population)))
	card.Add("Median", fmt.Sprintf("%s, with half from %s to %s", words.Brief(last.Median), words.Brief(last.Low), words.Brief(last.High)))
	for i, name := range e.Options.Names {
		card.Add(name, words.Brief(e.Best.Weights[i]))
	}
	return card
}

// Look returns what nb.Show draws: a summary with the best weights.
func (e Result) Look() any { return e.card() }

// String returns the summary as text.
func (e Result) String() string { return e.card().String() }

// Fields returns the evolution as a row of the table that nb.Show draws for many.
func (e Result) Fields() []display.Field {
	fields := []display.Field{{Name: "run", Value: e.name()}, {Name: "evaluations", Value: e.Evaluations()}}
	if len(e.Generations) > 0 {
		fields = append(fields, display.Field{Name: "fitness", Value: e.Best.Fitness})
	}
	for i, weight := range e.Best.Weights {
		fields = append(fields, display.Field{Name: e.Options.Names[i], Value: weight})
	}
	return fields
}

func (e Result) series(name, axis string, of func(Generation) float64) display.Series {
	series := display.Series{Name: name, Family: e.name(), X: display.Axis{Name: "generation"}, Y: display.Axis{Name: axis}}
	if e.Status == search.Interrupted {
		series.Note = e.name() + " has only " + words.Count(len(e.Generations), "generation")
	}
	const mostPoints = 1000
	for i, g := range e.Generations {
		if i%(len(e.Generations)/mostPoints+1) == 0 || i == len(e.Generations)-1 {
			series.Add(float64(i+1), of(g))
		}
	}
	return series
}

// ConvergenceSeries returns the best fitness of each generation and the median, for plot.Convergence and plot.Evolution.
func (e Result) ConvergenceSeries() []display.Series {
	median := e.series(e.name()+": median", "fitness", func(g Generation) float64 { return g.Median })
	median.Dashed = true
	return []display.Series{e.series(e.name()+": best", "fitness", func(g Generation) float64 { return g.Best.Fitness }), median}
}

// SpreadSeries returns the fitness between which the middle half of each generation lies, for plot.Evolution.
func (e Result) SpreadSeries() (low, high display.Series) {
	name := e.name() + ": middle half"
	return e.series(name, "fitness", func(g Generation) float64 { return g.Low }), e.series(name, "fitness", func(g Generation) float64 { return g.High })
}

// WeightSeries returns the mean of each weight in each generation, for plot.Weights.
func (e Result) WeightSeries() (all []display.Series) {
	for i, name := range e.Options.Names {
		all = append(all, e.series(name, "mean weight", func(g Generation) float64 { return g.Mean[i] }))
	}
	return all
}

func (e Result) report(generations int) progress.Report {
	done := len(e.Generations)
	r := progress.Report{Title: e.name(), Detail: fmt.Sprintf("%d of %d generations", done, generations), Fraction: float64(done) / float64(generations)}
	if done > 0 {
		low, high := e.SpreadSeries()
		r.Detail += fmt.Sprintf(", best %s, median %s", words.Brief(e.Best.Fitness), words.Brief(e.Generations[done-1].Median))
		r.Chart = progress.Chart{Curves: e.ConvergenceSeries(), Low: low, High: high, End: float64(generations)}
	}
	return r
}
