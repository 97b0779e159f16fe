package search

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestAnOverestimateIsReportedAndProvesNothing(t *testing.T) {
	line := digraph{2, []arc{{0, 1, 3}, {1, 2, 3}}}
	for _, estimates := range [][]int{{20, 0, 0}, {0, 20, 0}, {0, 0, 1}, {0, 4, 0}} {
		wrong := Heuristic[int]{Name: "wrong", Admissible: true, Estimate: func(v int) int { return estimates[v] }}
		for _, a := range []Algorithm{AStar, IDAStar, Greedy, WeightedAStar(2), Beam(3), myAStar} {
			got := testenv.Must(Solve(t.Context(), line, Options[int]{Algorithm: a, Heuristic: wrong}))(t)
			card := got.String()
			if got.Cost != 6 || !got.Overestimates || got.Optimal || got.LowerBound != 0 || !strings.Contains(card, "overestimates") || strings.Contains(card, "Proven") {
				t.Errorf("with %v:\n%v", estimates, card)
			}
		}
	}
}

func TestWeightedAStarsBoundIsExactForLargeCosts(t *testing.T) {
	for cost := 1<<40 - 3000; cost <= 1<<40; cost++ {
		// Each estimate is exact, so that f/w is the true cost at the start, and a bound one higher is false.
		exact := Heuristic[int]{Admissible: true, Estimate: func(v int) int { return cost * (1 - v) }}
		options := Options[int]{Algorithm: WeightedAStar(1.1), Heuristic: exact}
		if got := testenv.Must(Solve(t.Context(), digraph{1, []arc{{0, 1, cost}}}, options))(t); got.LowerBound != float64(cost) || !got.Optimal {
			t.Fatalf("for a cost of %d:\n%v", cost, got)
		}
		options.Heuristic = Heuristic[int]{}
		if got := testenv.Must(Solve(t.Context(), digraph{1, []arc{{0, 1, cost}}}, options))(t); got.LowerBound != float64((10*cost+10)/11) {
			t.Fatalf("for a cost of %d with no heuristic:\n%v", cost, got)
		}
	}
}

// A field is a square with nothing in it, crossed in eight directions.
type field struct {
	side int
	goal cell
}

type cell struct{ x, y int }

func (field) Start() cell          { return cell{} }
func (f field) IsGoal(c cell) bool { return c == f.goal }
func (f field) Successors(c cell, add AddReal[cell]) {
	for _, d := range [...]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		if next := (cell{c.x + d.x, c.y + d.y}); min(next.x, next.y) >= 0 && max(next.x, next.y) < f.side {
			add("", next, math.Hypot(float64(d.x), float64(d.y)))
		}
	}
}

func (f field) octile(c cell) float64 {
	dx, dy := math.Abs(float64(c.x-f.goal.x)), math.Abs(float64(c.y-f.goal.y))
	return max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
}

func TestRoundingAddsNoWorkOnAnOctileGrid(t *testing.T) {
	testenv.SkipIfShort(t, "it searches a large grid")
	f := field{512, cell{511, 200}}
	octile := Heuristic[cell]{Name: "octile", Real: f.octile, Admissible: true}
	solve := func(a Algorithm, h Heuristic[cell]) Result[cell] {
		got := testenv.Must(Solve(t.Context(), f, Options[cell]{Algorithm: a, Heuristic: h}))(t)
		if !got.Optimal || got.Reopened > 0 || math.Abs(got.Cost-(311+200*math.Sqrt2)) > 1e-9 {
			t.Errorf("%v", got)
		}
		return got
	}
	for _, a := range []Algorithm{AStar, IDAStar, AStar.WithPathmax()} {
		if got := solve(a, octile); len(got.Iterations) != 1 || got.Expanded != 511 {
			t.Errorf("the estimate is exact, so it should go straight there:\n%v", got)
		}
	}
	blind := solve(UniformCost, Heuristic[cell]{})
	if len(blind.Iterations) > 700 {
		t.Errorf("%v", blind)
	}
	// A user's plain < on costs is as good as the library's care. It misses only that the start has been seen.
	if mine := solve(myAStar, Heuristic[cell]{}); mine.Expanded != blind.Expanded+1 {
		t.Errorf("%v\n%v", mine, blind)
	}
	solve(myAStar, octile)
}

// tenths is a graph whose costs are in tenths, which a float64 cannot hold exactly.
type tenths struct{ digraph }

func (g tenths) Successors(state int, add AddReal[int]) {
	g.digraph.Successors(state, func(action string, next, cost int) { add(action, next, float64(cost)*0.1) })
}

func (g tenths) Predecessors(state int, add AddReal[int]) {
	g.digraph.Predecessors(state, func(action string, next, cost int) { add(action, next, float64(cost)*0.1) })
}

func TestRealCostsAreSearchedAsWholeOnesAre(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g, h := drawGraph(r, rapid.IntRange(0, 9))
		inTenths := Heuristic[int]{Admissible: true, Real: func(v int) float64 { return float64(h.Estimate(v)) * 0.1 }}
		for _, a := range []Algorithm{UniformCost, AStar, IDAStar, Bidirectional, Beam(2), myIDAStar, myBranchAndBound} {
			want := testenv.Must(Solve(t.Context(), g, Options[int]{Algorithm: a, Heuristic: h}))(t)
			got := testenv.Must(Solve(t.Context(), tenths{g}, Options[int]{Algorithm: a, Heuristic: inTenths}))(t)
			if got.Cost != want.Cost/10 || got.Counts != want.Counts || got.Optimal != want.Optimal || got.Reopened != want.Reopened ||
				len(got.Iterations) != len(want.Iterations) || !slices.Equal(got.Actions, want.Actions) {
				r.Fatalf("got\n%v\nwant\n%v", got, want)
			}
		}
	})
}

func TestReopeningIsCountedAndCanBeTurnedOff(t *testing.T) {
	// State 2 is first expanded by the dear way, as the estimate hides the cheap one.
	g := digraph{3, []arc{{0, 2, 3}, {0, 1, 1}, {1, 2, 1}, {2, 3, 5}}}
	h := Heuristic[int]{Admissible: true, Estimate: func(v int) int { return []int{0, 6, 0, 0}[v] }}
	for _, a := range []Algorithm{AStar, myAStar} {
		if got := testenv.Must(Solve(t.Context(), g, Options[int]{Algorithm: a, Heuristic: h}))(t); got.Cost != 7 || got.Reopened != 1 || got.PeakFrontier != 2 {
			t.Error(got)
		}
	}
	got := testenv.Must(Solve(t.Context(), g, Options[int]{Algorithm: AStar.WithoutReopening(), Heuristic: h}))(t)
	if got.Cost != 8 || got.Reopened != 0 || got.Optimal || got.LowerBound != 7 {
		t.Error(got)
	}
}
