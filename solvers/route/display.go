package route

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/reader"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Look returns what nb.Show draws: the nodes with their h, and the edges with their costs.
func (g Graph) Look() any {
	d, diagram := g.content(), g.diagram(nil)
	diagram.Caption = strings.TrimSpace(fmt.Sprintf("%s and %s. %s", words.Count(d.Nodes, "node"), words.Count(len(d.Edges), "edge"), g.Caveat()))
	if d.H != nil {
		diagram.Note = noteOf(func(node int32) float64 { return d.H[node] })
	}
	return diagram
}

// diagram marks the edges that are in a set of steps, in either direction.
func (g Graph) diagram(marked map[[2]int32]bool) search.Diagram {
	d := g.content()
	diagram := search.Diagram{Vertices: d.Nodes, Directed: g.isDirected(), Name: func(vertex int) string { return g.name(int32(vertex)) }}
	if d.X != nil {
		diagram.Position = func(vertex int) (x, y float64) { return d.X[vertex], d.Y[vertex] }
	}
	diagram.Edges = func(yield func(search.Edge) bool) {
		if diagram.Directed {
			for from, arc := range g.arcs(false) {
				if !yield(search.Edge{From: int(from), To: int(arc.To), Cost: arc.Cost, Marked: marked[[2]int32{from, arc.To}]}) {
					return
				}
			}
			return
		}
		for _, e := range d.Edges {
			isMarked := marked[[2]int32{e.From, e.To}] || marked[[2]int32{e.To, e.From}]
			if !yield(search.Edge{From: int(e.From), To: int(e.To), Cost: e.Cost, Marked: isMarked}) {
				return
			}
		}
	}
	return diagram
}

func noteOf(estimate func(node int32) float64) func(vertex int) string {
	return func(vertex int) string {
		if h := estimate(int32(vertex)); !math.IsNaN(h) {
			return "h = " + shortNumber(h)
		}
		return ""
	}
}

// shortNumber keeps two decimals, or three digits of a small number.
func shortNumber(x float64) string {
	if x < 1 {
		return fmt.Sprintf("%.3g", x)
	}
	return words.Number(math.Round(100*x) / 100)
}

// Diagram tells the player what to draw a search on.
func (p GraphProblem) Diagram() search.Diagram {
	diagram := p.graph.diagram(nil)
	diagram.Ends = []int{int(p.start), int(p.goal)}
	return diagram
}

// Look returns what nb.Show draws: the walls and the terrain, and the start and the goal if it has both.
func (m Map) Look() any {
	grid := m.picture()
	if p := m.Problem(); p.mistake == "" {
		grid = p.Grid()
	}
	kind := fmt.Sprintf("cells with %v neighbours", m.Neighborhood())
	if m.Neighborhood() == Hexagons {
		kind = "hexagons"
	}
	grid.Caption = fmt.Sprintf("%dx%d %s", m.Width(), m.Height(), kind)
	return grid
}

func (m Map) picture() search.Grid {
	return search.Grid{
		Width: m.Width(), Height: m.Height(), Hexagons: m.Neighborhood() == Hexagons,
		Cost:  func(column, row int) float64 { return m.Cost(Cell{column, row}) },
		Water: func(column, row int) bool { return m.content().Cells[row*m.Width()+column] == reader.Water },
	}
}

// Grid tells the player what to draw a search on.
func (p MapProblem) Grid() search.Grid {
	grid := p.area.picture()
	grid.Ends = []search.Cell{p.placeOf(p.start), p.placeOf(p.goal)}
	return grid
}

func (p MapProblem) placeOf(node int32) search.Cell {
	c := p.state(node)
	return search.Cell{Column: c.X, Row: c.Y}
}

// An overlay is what a picture of a problem shows on its graph or map.
type overlay struct {
	caption  string
	route    []int32
	marked   [][2]int32
	estimate func(node int32) float64 // written by a graph's nodes; may be nil
}

func (t trip) picture(over overlay) any {
	if t.isOnMap() {
		p := MapProblem{t}
		grid := p.Grid()
		grid.Caption = over.caption
		for _, node := range over.route {
			grid.Path = append(grid.Path, p.placeOf(node))
		}
		for _, step := range over.marked {
			grid.Marked = append(grid.Marked, [2]search.Cell{p.placeOf(step[0]), p.placeOf(step[1])})
		}
		return grid
	}
	marked := map[[2]int32]bool{}
	for _, step := range over.marked {
		marked[step] = true
	}
	diagram := t.graph.diagram(marked)
	diagram.Caption, diagram.Ends = over.caption, []int{int(t.start), int(t.goal)}
	for _, node := range over.route {
		diagram.Path = append(diagram.Path, int(node))
	}
	if over.estimate != nil {
		diagram.Note = noteOf(over.estimate)
	}
	return diagram
}

// Look returns what nb.Show draws: the graph or the map with the two ends, and on a graph each node's h.
func (t trip) Look() any {
	err := t.check()
	var e estimator
	if err == nil && !t.isOnMap() {
		e, err = t.estimator(context.Background(), false)
	}
	if err != nil {
		return display.Card{Headline: words.Capital(err.Error()), Tone: display.Bad}
	}
	caption := "From " + t.String()
	if e.name != "" {
		caption += ", with " + e.name
	}
	return t.picture(overlay{caption: caption, estimate: e.at})
}

// Look returns what nb.Show draws: a summary, and the route on its graph or map.
func (r Result) Look() any {
	if r.problem.check() != nil {
		return r.summary()
	}
	return display.Column{r.summary(), r.problem.picture(overlay{route: r.route})}
}

// String returns the summary as text.
func (r Result) String() string { return r.summary().String() }

func (r Result) summary() display.Card {
	const mostNames = 30
	if r.Tuned {
		r.Iterations = nil // it has one, which says nothing
	}
	card := r.Summary(func(cost float64) string { return "cost " + words.Number(cost) })
	if r.Status == search.Unsolvable {
		card.Headline = "There is no route from " + r.problem.String()
	}
	switch steps := len(r.route) - 1; {
	case r.Cells != nil || len(r.Nodes) > mostNames:
		card.Add("Route", words.Count(steps, "step")+" from "+r.problem.String())
	case r.Nodes != nil:
		card.Add("Route", strings.Join(r.Nodes, " → "))
	}
	card.Note = strings.TrimSpace(card.Note + " " + r.problem.graph.Caveat())
	return card
}

// Fields returns the result as a row of the table that nb.Show draws for many.
func (r Result) Fields() []display.Field {
	return append([]display.Field{{Name: "route", Value: r.problem.String()}}, r.Stats.Fields()...)
}
