package experiment

import (
	"fmt"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/internal/versions"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// When this fails, the results of package route have changed. If that is meant, raise its version and add the new digest.
func TestEachVersionOfRouteHasItsOwnResults(t *testing.T) {
	golden := map[int]string{1: "a0ba7c682b2476e4 9654d35567bc602c"}
	rooms := testenv.Must(route.Rooms(150, 40, 6, 1))(t)
	uniform := append(testenv.Must(rooms.Sample(t.Context(), 6, 1))(t).Problems(), testenv.Must(route.Scatter(30, 30, 0.3, 1))(t).Problem())
	others := []route.Problem{
		route.Romania().Between("Arad", "Bucharest"), route.Romania().Between("Neamt", "Lugoj"), route.MustParse("A -> B 1").Between("B", "A"),
		rooms.WithNeighborhood(route.Hexagons).Problem(), testenv.Must(route.Maze(30, 30, 2, 1))(t).WithNeighborhood(route.Four).Problem(),
		route.MustParseMap("S.9.\n.#3.\n.29G").Problem(),
	}
	got := digestOf(t, &Routes{
		Instances:      append(others, uniform...),
		Configurations: []route.Options{{}, {Algorithm: search.UniformCost}, {Algorithm: search.Greedy}, {Heuristic: route.Landmarks(3)}, {Limits: search.Limits{Nodes: 50}}},
	}) + " " + digestOf(t, &Routes{
		Instances:      uniform,
		Configurations: []route.Options{{Algorithm: route.JPS}, {Algorithm: route.JPSPlus}, {Algorithm: route.JPS, Heuristic: route.Euclidean}},
	})
	if version := versions.Of(versions.Route); got != golden[version] {
		t.Errorf("version %d gives %s, want %q", version, got, golden[version])
	}
}

// If an id changes, users lose their stored runs.
func TestTheIDsOfRoutesStayTheSame(t *testing.T) {
	got := idsOf(t, &Routes{
		Instances:      []route.Problem{route.Romania().Between("Arad", "Bucharest"), route.MustParseMap("S.9G").Problem().With(route.Landmarks(2))},
		Configurations: []route.Options{{}, {Algorithm: route.JPS}, {Heuristic: route.Landmarks(3)}},
	})
	if want := "[0b1dfe48a56ec6b6 ad5a82288506a1b8] 3f0ad53f9cb18904 3389c79a8dffd7d5 1a2999772575c679"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRoutesResumeFromTheirStore(t *testing.T) {
	build := func(queries int) *Routes {
		scenario := testenv.Must(testenv.Must(route.Rooms(30, 30, 6, 1))(t).Sample(t.Context(), 4, 1))(t)
		return &Routes{Name: "rooms", Instances: scenario[:queries].Problems(), Configurations: []route.Options{{Algorithm: route.JPS}}}
	}
	first, second := build(3), build(4)
	first.Folder = t.TempDir()
	second.Folder = first.Folder
	run(t, first)
	stored := testenv.Must(second.Results(t.Context()))(t)
	if got := fmt.Sprint(stored[2].Status, " ", stored[3].Status, " ", stored[0].Configuration); got != "solved pending JPS" {
		t.Errorf("got %s", got)
	}
}
