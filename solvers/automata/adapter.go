package automata

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/versions"
	"github.com/puzzlelab/puzzlelab/solvers/experiment/adapter"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func init() { adapter.DeclareEfforts("rounds") }

// Adapter lets an experiment call Run with these options. A run is solved once a state repeats or the pattern is
// found to be a spaceship, and its answer is "settled", "repeating" or "spaceship". Its measures are rounds, alive,
// period and cells. Limits.Iterations counts rounds.
func (o Options) Adapter() adapter.Adapter[Grid] {
	name := "its own rule"
	if o.Rule != (Rule{}) {
		name = o.Rule.String()
	}
	if o.Engine != "" {
		name += ", " + string(o.Engine)
	}
	settings := []adapter.Setting{
		{Name: "rule", Value: []any{string(o.Rule.Sees), [2][9]bool(o.Rule.Next.table), o.Rule.Next.defined}},
		{Name: "rounds", Value: o.Rounds},
		{Name: "engine", Value: string(o.Engine)},
		{Name: "cores", Value: o.Cores},
	}
	if o.Memory != 0 { // it may end a run on the plane
		settings = append(settings, adapter.Setting{Name: "memory", Value: o.Memory})
	}
	switch more := o.Rule.Next.more; {
	case more.own != nil && more.own.tree != nil: // it is the tree that is played; the rule's name is only a label
		settings = append(settings, adapter.Setting{Name: "rule's function", Value: []any{more.states, more.own.tree}})
	case more.own != nil:
		settings = append(settings, adapter.Setting{Name: "rule's function", Value: []any{more.states, more.own.next}})
	case more != extension{}:
		settings = append(settings, adapter.Setting{Name: "rule's notation", Value: o.Rule.String()})
	}
	return adapter.Adapter[Grid]{Solve: o.runInExperiment, MoreSolvers: moreSolvers, Setup: adapter.Setup{
		Name: name, Cores: o.Cores, CheckLimits: checkExperimentLimits,
		Solvers: []string{versions.Automata}, Settings: settings,
	}}
}

// moreSolvers keeps the stored runs of rooms and of grids with edges good when only runs on the plane change.
func moreSolvers(grids []Grid) []string {
	if slices.ContainsFunc(grids, func(g Grid) bool { return g.edge == Plane }) {
		return []string{versions.Plane}
	}
	return nil
}

func checkExperimentLimits(limits search.Limits) error {
	if limits.Nodes != 0 || limits.Memory != 0 {
		return errors.New("automata can be limited by Time, and by Iterations, which are rounds")
	}
	return nil
}

func (o Options) runInExperiment(ctx context.Context, g Grid, _ int, limits search.Limits) (adapter.Outcome, error) {
	o.Cores = cmp.Or(o.Cores, 1)
	o.Rounds = cmp.Or(o.Rounds, limits.Iterations)
	result, err := Run(ctx, g, o)

	outcome := adapter.Outcome{Status: result.Status, Detail: result.Reason, Time: result.Time, Measures: adapter.Measures{
		"rounds": float64(result.Rounds), "alive": float64(result.Alive), "cells": float64(g.Width()) * float64(g.Height()),
	}}
	if period := result.anyPeriod(); period > 0 {
		outcome.Status = search.Solved
		outcome.Answer = string(result.Status)
		outcome.Measures["period"] = float64(period)
	}
	if result.Status == Moving {
		outcome.Detail = result.Spaceship.String()
	}
	return outcome, err
}
