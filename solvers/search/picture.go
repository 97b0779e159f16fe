package search

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A growthPicture is what the browser's "search" drawer takes. Each list has an item for each node.
type growthPicture struct {
	Parent   []int     `json:"parent"` // how many nodes earlier it is, or 0 for a root
	G        []int     `json:"g"`
	H        []int     `json:"h"`
	Born     []int     `json:"born"`     // how many expansions after the node before
	Expanded []int     `json:"expanded"` // how many expansions after its birth; 0 if never, -1 if cut off
	State    []int     `json:"state"`    // in States
	Weights  []float64 `json:"weights"`  // of depth, g and h in f
	Bounds   []int     `json:"bounds,omitempty"`
	Solution []int     `json:"solution,omitempty"` // states
	Edges    [][]int   `json:"edges,omitempty"`    // for each state, if the whole graph is drawn
	States   gallery   `json:"states"`
}

// A gallery has a picture for each state. Pictures of one problem mostly agree, so each has only its own middle.
type gallery struct {
	Drawer  string   `json:"drawer"` // "svg", "text", or a built-in one
	Shared  any      `json:"shared,omitempty"`
	Prefix  string   `json:"prefix"`
	Suffix  string   `json:"suffix"`
	Middles []string `json:"middles"`
}

// builtInDrawing is how the library's own problems use the browser's drawers.
type builtInDrawing[State any] interface {
	Drawer() (name string, shared any, encode func(State) string)
}

const (
	galleryBytes   = 380_000
	maxGraphStates = 2500
)

// Look returns what nb.Show draws: a summary, and a player of the tree as it grew.
func (r Run[State]) Look() any { return r.look(nil, nil) }

// Graph returns a player that shows the search spreading over every state that the
// start can reach. A problem with more than 2,500 gets the tree instead, and a note.
func (r Run[State]) Graph() any {
	if r.problem == nil {
		return r.Look()
	}
	states, number := []State{r.problem.Start()}, map[State]int{r.problem.Start(): 0}
	var edges [][]int
	for len(edges) < len(states) && len(states) <= maxGraphStates {
		from, out := states[len(edges)], []int{}
		r.problem.Successors(from, func(_ string, next State, _ int) {
			if _, known := number[next]; !known {
				number[next], states = len(states), append(states, next)
			}
			out = append(out, number[next])
		})
		edges = append(edges, out)
	}
	if len(states) > maxGraphStates {
		card := r.look(nil, nil)
		card.Note += " There are too many states to draw them all, so this is the tree."
		return card
	}
	return r.look(states, edges)
}

func (r Run[State]) look(states []State, edges [][]int) display.Card {
	if r.trace == nil {
		return display.Card{Headline: "The run is empty: get one from Begin"}
	}
	card := r.runSummary()
	number := map[State]int{}
	for i, state := range states {
		number[state] = i
	}
	a := cmp.Or(r.options.Algorithm, AStar)
	picture := growthPicture{Weights: []float64{math.Abs(a.steps), a.cost, a.estimate}, Edges: edges}
	born := 0
	for i, n := range r.trace.nodes {
		if _, known := number[n.state]; !known {
			number[n.state], states = len(states), append(states, n.state)
		}
		expanded := max(n.expanded-n.born, 0)
		if n.cutOff {
			expanded = -1
		}
		picture.Parent, picture.State = append(picture.Parent, (i-n.parent)*min(n.parent+1, 1)), append(picture.State, number[n.state])
		picture.G, picture.H = append(picture.G, n.g), append(picture.H, n.h)
		picture.Born, picture.Expanded, born = append(picture.Born, n.born-born), append(picture.Expanded, expanded), n.born
	}
	for _, iteration := range r.Iterations {
		if a.kind == deepening {
			picture.Bounds = append(picture.Bounds, iteration.Bound)
		}
	}
	if r.trace.full {
		card.Note += fmt.Sprintf(" The player shows the first %s, and leaves out %s.", words.Count(r.trace.expansions, "expansion"), humanize.Comma(r.Expanded-int64(r.trace.expansions)))
	} else {
		for _, state := range r.States {
			picture.Solution = append(picture.Solution, number[state])
		}
	}
	if picture.States = r.gallery(states); len(picture.States.Middles) < len(states) {
		card.Note += fmt.Sprintf(" Only the first %s have their picture.", words.Count(len(picture.States.Middles), "state"))
	}
	card.Note = strings.TrimSpace(card.Note)
	card.Picture = &display.Picture{Drawer: "search", Data: picture, Frames: r.trace.expansions + 1, Start: r.trace.expansions}
	card.Stacked = true
	return card
}

func (r Run[State]) gallery(states []State) (g gallery) {
	draw := func(state State) string { return fmt.Sprint(state) }
	switch problem := r.problem.(type) {
	case builtInDrawing[State]:
		g.Drawer, g.Shared, draw = problem.Drawer()
	case Drawable[State]:
		g.Drawer, draw = "svg", problem.Draw
	default:
		g.Drawer = "text"
	}
	pictures := make([]string, len(states))
	for i, state := range states {
		pictures[i] = draw(state)
	}
	g.Prefix = commonPart(pictures, func(s string, n int) string { return s[:n] })
	for i := range pictures {
		pictures[i] = pictures[i][len(g.Prefix):]
	}
	g.Suffix = commonPart(pictures, func(s string, n int) string { return s[len(s)-n:] })
	room := galleryBytes
	for _, picture := range pictures {
		middle := picture[:len(picture)-len(g.Suffix)]
		// JSON within JSON, and then HTML, make some characters much longer.
		if room -= len(middle) + 5 + 6*(strings.Count(middle, "<")+strings.Count(middle, ">")+strings.Count(middle, `"`)); room < 0 {
			break
		}
		g.Middles = append(g.Middles, middle)
	}
	return g
}

// commonPart returns the longest start or end that all the texts share, in whole characters.
func commonPart(texts []string, part func(text string, length int) string) string {
	common := texts[0]
	for _, text := range texts {
		n := min(len(common), len(text))
		for part(text, n) != part(common, n) {
			n--
		}
		common = part(common, n)
	}
	for !utf8.ValidString(common) {
		common = part(common, len(common)-1)
	}
	return common
}
