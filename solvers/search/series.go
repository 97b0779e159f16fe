package search

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// IDAStar is the name of the algorithm that legends take for granted.
const IDAStar = "IDA*"

// Name returns what a legend calls the search, as in "Manhattan, pruned".
func (s Stats) Name() string {
	name := s.Heuristic
	switch {
	case name == "":
		name = s.Algorithm
	case s.Algorithm != IDAStar:
		name = s.Algorithm + ", " + name
	}
	if s.Pruned {
		name += ", pruned"
	}
	return name
}

func (s Stats) series(x, y display.Axis) display.Series {
	series := display.Series{Name: s.Name(), Family: s.Heuristic, Dashed: s.Pruned, X: x, Y: y}
	if s.Algorithm != IDAStar {
		series.Family = s.Name()
	}
	switch s.Status {
	case Solved:
		return series
	case Unsolvable:
		series.Note = "an unsolvable problem has nothing to draw"
	default:
		series.Note = fmt.Sprintf("%s stopped with a lower bound of %d", s.Name(), s.LowerBound)
	}
	series.Name += " (" + string(s.Status) + ")"
	return series
}

// ConvergenceSeries returns the bound against the work done, for plot.Convergence.
func (s Stats) ConvergenceSeries() []display.Series {
	series := s.series(display.Axis{Name: "nodes generated", Log: true}, display.Axis{Name: "bound on f = g + h"})
	var work int64
	for _, iteration := range s.Iterations {
		work += iteration.Generated
		series.Add(float64(work), float64(iteration.Bound))
	}
	return []display.Series{series}
}

// NodeSeries returns the work under each bound, for plot.NodeCounts.
func (s Stats) NodeSeries() []display.Series {
	series := s.series(display.Axis{Name: "bound on f = g + h"}, display.Axis{Name: "nodes generated", Log: true})
	for _, iteration := range s.Iterations {
		series.Add(float64(iteration.Bound), float64(iteration.Generated))
	}
	return []display.Series{series}
}

// AccuracySeries returns h against the true distance along the solution, for plot.Accuracy.
func (s Stats) AccuracySeries() []display.Series {
	series := s.series(display.Axis{Name: "true distance to the goal"}, display.Axis{Name: "estimate h"})
	if s.Status == Solved && !s.Optimal {
		series.Note = s.Name() + " is not proven optimal, so its distances may be too long"
	}
	for _, waypoint := range s.Along {
		series.Add(float64(waypoint.Remaining), float64(waypoint.Estimate))
	}
	return []display.Series{series}
}
