package route_test

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/snapshot"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func init() { testenv.SeedProperties() }

// The routes and the expansions are those of Russell and Norvig's figures 3.17 and 3.18.
func TestRomaniaIsSearchedAsInTheTextbook(t *testing.T) {
	trip := route.Romania().Between("Arad", "Bucharest")
	for _, want := range []struct {
		algorithm search.Algorithm
		cost      float64
		expanded  int64
		route     string
	}{
		{search.AStar, 418, 5, "Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest"},
		{search.Greedy, 450, 3, "Arad, Sibiu, Fagaras, Bucharest"},
		{search.UniformCost, 418, 12, "Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest"},
	} {
		readable := testenv.Must(search.Solve(t.Context(), trip, search.Options[string]{Algorithm: want.algorithm}))(t)
		got := testenv.Must(route.Solve(t.Context(), trip, route.Options{Algorithm: want.algorithm}))(t)
		if got.Cost != want.cost || got.Expanded != want.expanded || strings.Join(got.Nodes, ", ") != want.route || got.Optimal != (want.cost == 418) {
			t.Errorf("got %v", got)
		}
		if !slices.Equal(got.Nodes, readable.States) || got.Counts != readable.Counts || !slices.Equal(got.Along, readable.Along) || got.Name() != readable.Name() {
			t.Errorf("route.Solve gives\n%v\nbut search.Solve gives\n%v", got, readable)
		}
	}
}

func TestJPSCanBeStepped(t *testing.T) {
	problem := testenv.Must(route.Rooms(40, 30, 7, 1))(t).Problem()
	whole := testenv.Must(search.Solve(t.Context(), problem, search.Options[route.Cell]{Algorithm: route.JPS}))(t)
	plain := testenv.Must(search.Solve(t.Context(), problem, search.Options[route.Cell]{}))(t)
	if whole.Cost != plain.Cost || !whole.Optimal || len(whole.States) != len(plain.States) || 3*whole.Expanded > plain.Expanded {
		t.Fatalf("JPS gives\n%v\nand A* gives\n%v", whole, plain)
	}
	run := testenv.Must(search.Begin(problem, search.Options[route.Cell]{Algorithm: route.JPS}))(t)
	for run.Status != search.Solved {
		run = testenv.Must(run.Advance(t.Context(), 1))(t)
	}
	if run.Counts != whole.Counts || !slices.Equal(run.States, whole.States) || run.Path[len(run.Path)-1].State != problem.Goal() || run.Look() == nil {
		t.Errorf("step by step it gives\n%v\nand at once\n%v", run, whole)
	}
}

func TestAnyCityOfRomaniaCanBeTheGoal(t *testing.T) {
	romania := route.Romania()
	for _, goal := range romania.Nodes() {
		verdict := testenv.Must(route.Check(t.Context(), romania.Between("Arad", goal)))(t)
		want := map[bool]string{true: "the given h", false: "straight line"}[goal == "Bucharest"]
		if !verdict.Sound() || !verdict.Consistent.Holds || verdict.Inconsistent != nil || verdict.Heuristic != want {
			t.Errorf("%s: got %v", goal, verdict)
		}
	}
}

func TestAGivenTableIsNotTakenOnTrust(t *testing.T) {
	const detour = "S -> A 1\nS -> B 1\nA -> C 1\nB -> C 3\nC -> G 5\n"
	inconsistent := route.MustParse(detour+"A h=6").Between("S", "G")
	if got := testenv.Must(route.Solve(t.Context(), inconsistent, route.Options{}))(t); got.Cost != 7 || !got.Optimal || got.Reopened != 1 {
		t.Errorf("got %v", got)
	}
	verdict := testenv.Must(route.Check(t.Context(), inconsistent))(t)
	if want := []route.Inconsistency[string]{{From: "A", To: "C", Cost: 1, Before: 6}}; !verdict.Sound() || !slices.Equal(verdict.Inconsistent, want) {
		t.Errorf("got %v and %v", verdict, verdict.Inconsistent)
	}
	for edge := range verdict.Look().(display.Column)[1].(search.Diagram).Edges {
		if edge.Marked != (edge.From == 1 && edge.To == 3) {
			t.Errorf("got %+v", edge)
		}
	}
	tooHigh := route.MustParse(detour+"A h=20").Between("S", "G")
	if got := testenv.Must(route.Solve(t.Context(), tooHigh, route.Options{}))(t); got.Cost != 9 || got.Optimal {
		t.Errorf("got %v", got)
	}
}

func TestManhattanIsInconsistentOnDiagonals(t *testing.T) {
	p := route.MustParseMap("S.\n.G").Problem().With(route.Manhattan)
	verdict := testenv.Must(route.Check(t.Context(), p))(t)
	want := []route.Inconsistency[route.Cell]{{To: route.Cell{X: 1, Y: 1}, Cost: math.Sqrt2, Before: 2}}
	if verdict.Admissible.Holds || !slices.Equal(verdict.Inconsistent, want) || testenv.Must(route.Solve(t.Context(), p, route.Options{}))(t).Optimal {
		t.Errorf("got %v and %v", verdict, verdict.Inconsistent)
	}
}

func TestEachKindOfMapHasItsOwnCosts(t *testing.T) {
	for text, want := range map[string]float64{
		"S..\n..G": 1 + math.Sqrt2, "S#\n.G": 2, "S#\n#G": 0, "SWG": 0, "neighbors 4\nS..\n..G": 3,
		"neighbors hex\nS.\n..\n.G": 2, "neighbors hex\n.S\nG#": 1, "neighbors hex\nS#\n#G": 0,
		"S9G": 10, "S9G\n...": 2 * math.Sqrt2, "cost ~ 0.5\nS~~G": 2,
	} {
		got := testenv.Must(route.Solve(t.Context(), route.MustParseMap(text).Problem(), route.Options{}))(t)
		if !near(got.Cost, want) || (got.Status == search.Unsolvable) != (want == 0) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestMistakesAreErrorsForEverySearch(t *testing.T) {
	m, g := route.MustParseMap("S9#G"), route.MustParse("Sibiu Arad 1")
	for want, p := range map[string]route.MapProblem{
		"the start (2, 0) is on a wall":           m.Between(route.Cell{X: 2}, route.Cell{}),
		"the goal (0, 1) is outside the map":      m.Between(route.Cell{}, route.Cell{Y: 1}),
		"does not mark both a start S and a goal": route.MustParseMap("S.").Problem(),
		"a map has no heuristic \"given\"":        m.Problem().With(route.Given),
		"from 1 to 64 landmarks, not 0":           m.Problem().With(route.Landmarks(0)),
		"two values of type route.Cell":           m.Problem().With(route.Custom("h", func(_, _ string) float64 { return 0 })),
		"\"h\" went negative":                     m.Problem().With(route.Custom("h", func(_, _ route.Cell) float64 { return -1 })),
		"the problem is empty":                    {},
	} {
		_, err := route.Solve(t.Context(), p, route.Options{})
		wantError(t, "route.Solve", err, want)
		_, err = search.Watch(t.Context(), p, search.Options[route.Cell]{})
		wantError(t, "search.Watch", err, want)
		_, err = route.Check(t.Context(), p)
		wantError(t, "route.Check", err, want)
	}
	_, err := search.Race(g.Between("Arad", "sib"), search.BreadthFirst)
	wantError(t, "a race", err, `there is no node "sib": did you mean "Sibiu"?`)
	_, err = search.Race(g.Between("Arad", "Sibiu"), route.JPS)
	wantError(t, "JPS on a graph", err, "JPS jumps between states of type route.Cell")
	_, err = search.Race(m.Problem(), route.JPS)
	wantError(t, "JPS on terrain", err, "JPS: it needs a map whose open cells all cost the same")
	_, err = route.Solve(t.Context(), m.WithNeighborhood(route.Four).Problem(), route.Options{Algorithm: route.JPSPlus})
	wantError(t, "JPS+ with four neighbours", err, "JPS+: it needs a map with eight neighbors")
}

func TestLimitsAndTheStopButtonEndEverySearch(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, options := range []route.Options{{}, {Algorithm: route.JPS}, {Algorithm: route.JPSPlus}, {Heuristic: route.Euclidean}, {Heuristic: route.Landmarks(2)}} {
		p := testenv.Must(route.Maze(200, 200, 2, 1))(t).Problem()
		if got := testenv.Must(route.Solve(stopped, p, options))(t); got.Status != search.Interrupted {
			t.Errorf("got %v", got)
		}
		whole := testenv.Must(route.Solve(t.Context(), p, options))(t)
		for _, limits := range []search.Limits{{Nodes: 100}, {Time: time.Nanosecond}} {
			options.Limits = limits
			got := testenv.Must(route.Solve(t.Context(), p, options))(t)
			if got.Status != search.Limit || got.Generated > 110 || got.LowerBound > whole.Cost || got.LowerBound < 270 || got.Cells != nil {
				t.Errorf("got %v", got)
			}
		}
	}
}

func TestGeneratedMapsAreSeededAndConnected(t *testing.T) {
	for name, generate := range map[string]func(width, height, seed int) (route.Map, error){
		"maze":    func(width, height, seed int) (route.Map, error) { return route.Maze(width, height, 2, seed) },
		"rooms":   func(width, height, seed int) (route.Map, error) { return route.Rooms(width, height, 4, seed) },
		"scatter": func(width, height, seed int) (route.Map, error) { return route.Scatter(width, height, 0.3, seed) },
	} {
		for size := 12; size < 24; size++ {
			m := testenv.Must(generate(size, 35-size, 1))(t)
			if m.Width() != size || m.String() != testenv.Must(generate(size, 35-size, 1))(t).String() || m.String() == testenv.Must(generate(size, 35-size, 2))(t).String() {
				t.Errorf("%s does not follow its size and seed:\n%v", name, m)
			}
			verdict := testenv.Must(route.Check(t.Context(), m.Problem()))(t)
			if open := size*(35-size) - strings.Count(m.String(), "#"); verdict.Goals != 1 || name != "scatter" && verdict.States != open {
				t.Errorf("%s is not connected:\n%v", name, m)
			}
		}
		_, err := generate(0, 9000, 1)
		wantError(t, name, err, "from 1 to 8,192 cells")
	}
}

// kept does to a value what nb.Keep does.
func kept[T any](t *testing.T, value T) (again T) {
	testenv.OK(t, snapshot.Check(reflect.TypeFor[T]()))
	testenv.OK(t, snapshot.Decode(testenv.Must(snapshot.Encode(&value))(t).Data, &again))
	return again
}

func TestValuesCanBeKeptAndHaveFingerprints(t *testing.T) {
	sumOf := func(value any) fingerprint.Sum { return fingerprint.NewHasher().Of(reflect.ValueOf(&value).Elem()).Sum }
	m := testenv.Must(route.Rooms(20, 20, 4, 1))(t)
	problems := []route.Problem{
		m.Problem(), m.Problem().With(route.Landmarks(2)), m.WithNeighborhood(route.Four).Problem(), testenv.Must(m.WithCost('.', 2))(t).Problem(),
		route.Romania().Between("Arad", "Iasi"), route.Romania().Between("Iasi", "Arad"),
		testenv.Must(route.Romania().WithEstimates(map[string]float64{"Arad": 1}))(t).Between("Arad", "Iasi"),
	}
	sums := map[fingerprint.Sum]bool{}
	for _, p := range problems {
		before := sumOf(p)
		result := testenv.Must(route.Solve(t.Context(), p, route.Options{}))(t)
		if sums[before] || sumOf(p) != before || kept(t, result).String() != result.String() {
			t.Errorf("%v shares its fingerprint, or a search changes it, or its result is not kept", p)
		}
		sums[before] = true
	}
	if got := testenv.Must(route.Solve(t.Context(), kept(t, m).Problem(), route.Options{Algorithm: route.JPSPlus}))(t); !got.Optimal {
		t.Errorf("got %v", got)
	}
	verdict := testenv.Must(route.Check(t.Context(), kept(t, route.Romania()).Between("Arad", "Iasi")))(t)
	if got := fmt.Sprint(kept(t, verdict), kept(t, testenv.Must(m.Sample(t.Context(), 1, 1))(t))); !strings.Contains(got, "is admissible") {
		t.Errorf("got %s", got)
	}
}

// A user's own search may jump too, but its nodes then prove nothing.
func TestJumpsOfYourOwn(t *testing.T) {
	own := search.Custom("Two at once", func(space *search.Space) *search.Node {
		node := space.Start()
		for !space.IsGoal(node) {
			for child := range search.Jumps[route.Cell](space, node, twoEast{}) {
				node = child
			}
		}
		return search.Retrace[route.Cell](space, node, twoEast{})
	})
	got := testenv.Must(route.Solve(t.Context(), route.MustParseMap("S.9.G\n.....").Problem(), route.Options{Algorithm: own}))(t)
	if got.Cost != 12 || got.Expanded != 2 || len(got.Cells) != 5 || got.Optimal {
		t.Errorf("got %v", got)
	}
	_, err := route.Solve(t.Context(), route.MustParseMap("S#..G").Problem(), route.Options{Algorithm: own})
	wantError(t, "a jump over a wall", err, "leads to (1, 0), but no action does")
}

type twoEast struct{}

func (twoEast) Toward(at, _ route.Cell) route.Cell { return route.Cell{X: at.X + 1, Y: at.Y} }

func (twoEast) Jumps(_ any, _, at route.Cell, add func(route.Cell, float64)) error {
	add(route.Cell{X: at.X + 2, Y: at.Y}, 2)
	return nil
}

func TestEveryKindOfAlgorithmRunsOnARoute(t *testing.T) {
	for problem, cheapest := range map[route.Problem]float64{
		route.Romania().Between("Arad", "Bucharest"):                  418,
		route.MustParseMap("neighbors 4\nS.#.\n.9..\n..3G").Problem(): 7,
	} {
		for _, algorithm := range []search.Algorithm{
			search.BreadthFirst, search.DepthFirst, search.IterativeDeepening, search.IDAStar, search.Bidirectional, search.BAEStar,
			search.MM, search.RBFS, search.WeightedAStar(2), search.Beam(5), search.AStar.WithPathmax(),
		} {
			got := testenv.Must(route.Solve(t.Context(), problem, route.Options{Algorithm: algorithm}))(t)
			if got.Status != search.Solved || got.Cost < cheapest || got.Optimal && got.Cost != cheapest {
				t.Errorf("%v: got %v", problem, got)
			}
		}
	}
}
