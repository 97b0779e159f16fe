package search

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// A meadow is a plane of cells, with a wall at x = 2 below y = 3 and mud at x = 4. It is endless if its side is 0.
type meadow struct{ side int }

func (meadow) Start() Cell        { return Cell{} }
func (meadow) IsGoal(c Cell) bool { return c == Cell{4, 0} }

func (m meadow) Successors(c Cell, add Add[Cell]) {
	for _, next := range []Cell{{c.Column + 1, c.Row}, {c.Column - 1, c.Row}, {c.Column, c.Row + 1}, {c.Column, c.Row - 1}} {
		isInside := m.side == 0 || min(next.Column, next.Row) >= 0 && max(next.Column, next.Row) < m.side
		switch {
		case !isInside || next.Column == 2 && next.Row < 3:
		case next.Column == 4:
			add("wade", next, 5)
		default:
			add("walk", next, 1)
		}
	}
}

type griddedMeadow struct{ meadow }

func (griddedMeadow) Cell(c Cell) (column, row int) { return c.Column, c.Row }

type positionedMeadow struct{ meadow }

func (positionedMeadow) Position(c Cell) (x, y float64) { return float64(c.Column), float64(c.Row) }

func groundUnder(t *testing.T, problem Problem[Cell]) ground {
	run := testenv.Must(Watch(t.Context(), problem, Options[Cell]{}))(t)
	return groundOf([]*view{run.view}, false, playerBytes)
}

func TestOneMethodPutsAProblemOnAMap(t *testing.T) {
	grid := groundUnder(t, griddedMeadow{meadow{5}}).Grid
	var text strings.Builder
	for _, kind := range grid.Terrain {
		fmt.Fprint(&text, append([]float64{0}, grid.Costs...)[kind])
	}
	if want := "11015" + "11015" + "11015" + "11115" + "11115"; text.String() != want || !slices.Equal(grid.Ends, []int{0, 4}) {
		t.Errorf("the terrain is %s, want %s; the ends are %v", &text, want, grid.Ends)
	}
}

func TestOneMethodPutsAProblemOnAGraph(t *testing.T) {
	d := groundUnder(t, positionedMeadow{meadow{5}}).Diagram
	if goal := d.Ends[1]; len(d.Names) != 22 || len(d.From) != 2*31 || d.Names[goal] != "{4 0}" || d.X[goal] != 4 {
		t.Errorf("the graph is %+v", d)
	}
}

func TestAnEndlessProblemIsDrawnAroundItsSearch(t *testing.T) {
	if g := groundUnder(t, positionedMeadow{}); !strings.Contains(g.note, "the ones that the search met") || len(g.Diagram.Names) > 500 {
		t.Errorf("%d states are drawn: %s", len(g.Diagram.Names), g.note)
	}
	if testing.Short() {
		return
	}
	if g := groundUnder(t, griddedMeadow{}); !strings.Contains(g.note, "around the search") || g.Grid.Left >= 0 || g.Grid.Width > 60 {
		t.Errorf("%d columns from %d are drawn: %s", g.Grid.Width, g.Grid.Left, g.note)
	}
}

func TestALargeGraphOrMapSaysWhatItLeavesOut(t *testing.T) {
	const vertices = 100_000
	ring := Diagram{Vertices: vertices, Path: []int{70_000, 70_001}, Edges: func(yield func(Edge) bool) {
		for v := range vertices {
			if !yield(Edge{From: v, To: (v + 1) % vertices, Marked: v == 5}) {
				return
			}
		}
	}}
	if g, _ := ring.ground(nil); !strings.Contains(g.note, "Only 16 of the graph's 100,000") || len(g.Diagram.Marked) != 1 || g.Diagram.Names[g.Diagram.Path[0]] != "70000" {
		t.Errorf("%s\n%+v", g.note, g.Diagram)
	}
	card := Grid{Width: 4096, Height: 4096}.Look().(display.Card)
	if !strings.Contains(card.Note, "one cell in 4 each way") {
		t.Error(card)
	}
}

func TestWhatCannotBeDrawnIsNamed(t *testing.T) {
	for want, look := range map[string]any{
		"no vertex 2":         Diagram{Vertices: 2, Edges: slices.Values([]Edge{{From: 0, To: 2}})}.Look(),
		"no vertex -1":        Diagram{Vertices: 2, Path: []int{-1}}.Look(),
		"position of 0 is (N": Diagram{Vertices: 1, Position: func(int) (x, y float64) { return math.NaN(), 0 }}.Look(),
		"0x0 cells":           Grid{}.Look(),
	} {
		if err, _ := look.(error); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", look, want)
		}
	}
}

func TestARaceTakesAlgorithmsOptionsAndRuns(t *testing.T) {
	problem := griddedMeadow{meadow{5}}
	made := testenv.Must(Watch(t.Context(), problem, Options[Cell]{Algorithm: DepthFirst}))(t)
	race := testenv.Must(Race(problem, BreadthFirst, Options[Cell]{Algorithm: UniformCost, Limits: Limits{Nodes: 5}}, made, BreadthFirst))(t)
	alone := testenv.Must(Solve(t.Context(), problem, Options[Cell]{Algorithm: BreadthFirst}))(t)
	if r := race.Results; r[0].Counts != alone.Counts || r[1].Status != Limit || r[2].Counts != made.Counts || !strings.Contains(race.String(), "Breadth-first #2") {
		t.Error(race)
	}
	picture := race.Look().(display.Column)[0].(display.Card).Picture
	if p := picture.Data.(player); len(p.Lanes) != 4 || int64(picture.Frames) != max(alone.Expanded, made.Expanded)+1 {
		t.Errorf("%d lanes and %d frames", len(p.Lanes), picture.Frames)
	}
	for want, entrants := range map[string][]Entrant{
		"from 1 to 12 algorithms":      nil,
		"entrant 2: it is nil":         {AStar, nil},
		"for another type of state":    {Options[int]{}},
		"entrant 1: the run is empty":  {Run[Cell]{}},
		"a width must be at least 1":   {Beam(0)},
		"needs a Reversible problem: ": {Bidirectional},
	} {
		if _, err := Race(problem, entrants...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// sliceSearch is a student's first search: breadth first, or depth first if its slice is a stack.
func sliceSearch(isStack bool) Algorithm {
	return Custom("a slice", func(space *Space) *Node {
		nodes := []*Node{space.Start()}
		for seen := map[StateID]bool{nodes[0].State: true}; ; {
			place := 0
			if isStack {
				place = len(nodes) - 1
			}
			node := nodes[place]
			nodes = slices.Delete(nodes, place, place+1)
			if space.IsGoal(node) {
				return node
			}
			for child := range space.Children(node) {
				if !seen[child.State] {
					seen[child.State], nodes = true, append(nodes, child)
				}
			}
		}
	})
}

func TestASearchWithItsOwnListHasAFrontier(t *testing.T) {
	after := func(a Algorithm, expansions int) []uint64 {
		run := testenv.Must(testenv.Must(Begin(hardBoard(), Options[uint64]{Algorithm: a}))(t).Advance(t.Context(), expansions))(t)
		return mapped(run.Frontier, func(e Entry[uint64]) uint64 { return e.State })
	}
	for _, expansions := range []int{2, 3, 4, 5, 300} {
		if got, want := after(sliceSearch(false), expansions), after(BreadthFirst, expansions); !slices.Equal(got, want) {
			t.Errorf("after %d expansions it has %d nodes, and breadth-first search %d", expansions, len(got), len(want))
		}
	}
}

func TestAStackThatTakesEachStateOnceShowsNoRepeats(t *testing.T) {
	for expansions := 1; expansions < 20; expansions++ {
		var sizes []int
		marking := Custom("a stack and a set", func(space *Space) *Node {
			stack := []*Node{space.Start()}
			reached := map[StateID]bool{stack[0].State: true}
			for sizes = nil; len(stack) > 0; sizes = append(sizes, len(stack)) {
				node := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				for child := range space.Children(node) {
					if !reached[child.State] {
						reached[child.State], stack = true, append(stack, child)
					}
				}
			}
			return nil
		})
		run := testenv.Must(testenv.Must(Begin(meadow{5}, Options[Cell]{Algorithm: marking}))(t).Advance(t.Context(), expansions))(t)
		if want := sizes[expansions-1]; run.Waiting != want {
			t.Errorf("after %d expansions %d nodes wait, want %d", expansions, run.Waiting, want)
		}
	}
}

func TestADepthFirstSearchIsNotTakenToHaveAList(t *testing.T) {
	collecting := Custom("recursion after the loop", func(space *Space) *Node {
		var visit func(n *Node)
		visit = func(n *Node) {
			for _, child := range slices.Collect(space.ChildrenExcept(n, Ancestors)) {
				if child.Depth < 4 {
					visit(child)
				}
			}
		}
		visit(space.Start())
		return nil
	})
	for _, a := range []Algorithm{sliceSearch(true), collecting, RBFS, BranchAndBound, IterativeDeepening} {
		if run := testenv.Must(Watch(t.Context(), meadow{5}, Options[Cell]{Algorithm: a, Limits: Limits{Nodes: 500}}))(t); run.view.pooled {
			t.Error(a)
		}
	}
}

func TestWaitingCountsANodeOnceThoughItIsInSeveralQueues(t *testing.T) {
	begun := testenv.Must(Begin(hardBoard(), Options[uint64]{Algorithm: Focal(1.05), Heuristic: manhattanDistance}))(t)
	long := testenv.Must(begun.Advance(t.Context(), 2000))(t)
	again := testenv.Must(long.Advance(t.Context(), 0))(t) // which lists only the first nodes
	if len(again.Frontier) >= long.Waiting || again.Waiting != len(long.Frontier) {
		t.Errorf("%d wait, of which %d are listed; want %d", again.Waiting, len(again.Frontier), len(long.Frontier))
	}
}

func TestALongPictureIsCompressed(t *testing.T) {
	numbers := slices.Repeat(display.Ints{0, 1, -1, 15, 16, 123456}, 5000)
	text := testenv.Must(io.ReadAll(flate.NewReader(bytes.NewReader(display.Pack(numbers).Deflated))))(t)
	var letters string
	testenv.OK(t, json.Unmarshal(text, &letters))
	if letters != strings.Repeat("ACDegBgkxH", 5000) {
		t.Errorf("got %.40s", letters)
	}
}
