package search

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/fault"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// Look returns what nb.Show draws: a summary, and a player of the search. That is on
// the problem's map or graph if it says where its states lie, and otherwise on the search's tree.
func (r Run[State]) Look() any { return r.view.look(onItsGround) }

// Tree returns a player that shows the search's tree, even if the problem says where its states lie.
func (r Run[State]) Tree() any { return r.view.look(asTree) }

// Graph returns a player that shows the search spreading over every state that the start can reach, even if the
// problem does not say where they lie. A problem with more than 2,500 then gets the tree instead, and a note.
func (r Run[State]) Graph() any { return r.view.look(onAllStates) }

// A manner is what a player draws a search on.
type manner int

const (
	onItsGround manner = iota
	asTree
	onAllStates
)

func (v *view) look(m manner) any {
	if v == nil {
		return display.Card{Headline: words.Capital(errEmptyRun.Error())}
	}
	card := runSummary(v.stats, v.actions)
	if v.listed < v.waiting && !v.over {
		card.Add("Waiting", fmt.Sprintf("%s, of which Frontier lists the first %s", words.Count(v.waiting, "node"), humanize.Comma(int64(v.listed))))
	}
	if err := addPlayer(&card, m, []*view{v}); err != nil {
		return err
	}
	return card
}

// A player is what the browser's "search-player" drawer takes.
type player struct {
	Grounds []display.Packed `json:"grounds"`
	Lanes   []display.Packed `json:"lanes"`
	Tree    bool             `json:"tree,omitempty"` // it opens on the tree, though it has a ground

	frames int
	notes  []string
}

// playerBytes keeps the output of a run or a race, with its still picture, under a megabyte.
const playerBytes = 850_000

// addPlayer gives a card the player of some searches. Those of one group are of the same problem.
func addPlayer(card *display.Card, m manner, groups ...[]*view) (err error) {
	defer fault.Catch(&err)
	p := player{Tree: m == asTree}
	picture := &display.Picture{Drawer: "search-player"}
	room, lanes := playerBytes, len(slices.Concat(groups...))
	grounds, places := make([]ground, len(groups)), make([]int, len(groups))
	for i, views := range groups {
		grounds[i] = groundOf(views, m == onAllStates, playerBytes/4/len(groups))
		p.note(grounds[i].note)
		if grounds[i].needsLayout() {
			picture.Library = layoutLibrary
		}
		packed := display.Pack(grounds[i])
		places[i] = slices.IndexFunc(p.Grounds, func(other display.Packed) bool { return reflect.DeepEqual(other, packed) })
		if places[i] < 0 {
			places[i], p.Grounds = len(p.Grounds), append(p.Grounds, packed)
			room -= packed.Size()
		}
	}
	names := display.Names{}
	for i, views := range groups {
		for _, v := range views {
			name := ""
			if lanes > 1 {
				name = names.Distinct(v.stats.Name())
			}
			// What a short search leaves of its share goes to the later ones.
			room -= p.addLane(v, name, grounds[i], places[i], max(room, playerBytes/4)/(lanes-len(p.Lanes)))
		}
	}
	picture.Data, picture.Frames, picture.Start = p, p.frames, p.frames-1
	card.Picture, card.Stacked = picture, true
	card.Note = strings.TrimSpace(card.Note + " " + strings.Join(p.notes, " "))
	return nil
}

func (p *player) note(text string) {
	if text != "" && !slices.Contains(p.notes, text) {
		p.notes = append(p.notes, text)
	}
}

// addLane adds as many frames of a search as fit in some room, and returns their size. A name is for a race.
func (p *player) addLane(v *view, name string, g ground, place, room int) (size int) {
	r := v.drawable()
	for last := r.frames[len(r.frames)-1].number; ; {
		l, notes := v.laneOn(g, r, last, room)
		l.Name, l.Ground = name, place
		packed := display.Pack(l)
		if size = packed.Size(); size > room && last > 0 {
			last = shrink(last, size, room)
			continue
		}
		p.Lanes, p.frames = append(p.Lanes, packed), max(p.frames, last+1)
		for _, note := range notes {
			if name != "" {
				note = name + ": " + strings.ToLower(note[:1]) + note[1:]
			}
			p.note(note)
		}
		return size
	}
}

// drawable returns the recording, or one of the start alone if the algorithm did nothing with any node.
func (v *view) drawable() *recording {
	if len(v.frames) > 0 && v.frames[0].nodes > 0 {
		return &v.recording
	}
	return &recording{
		traced:  []tracedNode{{node: v.stepper.job.graph.start(), parent: -1}},
		changes: []change{{0, standing{fate: cutOff}}},
		frames:  []recordedFrame{{nodes: 1, changes: 1}},
	}
}

// laneOn returns a search up to a frame, and what the reader should be told about it.
func (v *view) laneOn(g ground, r *recording, last, room int) (l lane, notes []string) {
	l, count := laneOf(r, last)
	nodes := r.traced[:count]
	if g.site != nil {
		l.Site = stepsOf(nodes, func(i int) float64 { return float64(g.site(nodes[i].node)) })
	}
	l.Bounds = r.boundsOf(nodes)

	if leftOut := v.stats.Expanded - int64(last); leftOut > 0 {
		l.Outcome = "the rest is not shown"
		notes = append(notes, fmt.Sprintf("The player shows the first %s, and leaves out %s.", words.Count(last, "expansion"), humanize.Comma(leftOut)))
	} else {
		l.Outcome, l.Over, l.Ends = v.verdict(), v.over, v.ends
		l.Failed = v.over && !v.stats.HasSolution()
		for _, n := range v.nodes {
			if g.site != nil && !v.full {
				l.Solution = append(l.Solution, g.site(n))
			}
		}
	}
	if r.pooled {
		notes = append(notes, "The player cannot see this algorithm's own list of nodes. So it shows as the frontier all states that were generated and not yet expanded, oldest first.")
	}
	if g.Grid != nil && count > treeCapacity.nodes { // the cells name the states
		return l, notes
	}

	var states numbering
	for _, n := range nodes {
		known := len(states.nodes)
		l.State = append(l.State, known-states.of(n.node))
	}
	var drawn int
	if l.States, drawn = galleryOf(v.stepper.job.graph, states.nodes, room/2); drawn < len(states.nodes) {
		notes = append(notes, fmt.Sprintf("Only the first %s have their picture.", words.Count(drawn, "state")))
	}
	return l, notes
}

// boundsOf returns the bound of each root among some nodes, or nil unless every root begins a pass.
func (r *recording) boundsOf(nodes []tracedNode) (bounds []float64) {
	roots := 0
	for i, n := range r.traced {
		if n.parent >= 0 {
			continue
		}
		if roots < len(r.bounds) && i < len(nodes) {
			bounds = append(bounds, r.bounds[roots])
		}
		roots++
	}
	if roots != len(r.bounds) {
		return nil
	}
	return bounds
}

// verdict says in a few words how a search ended, or is empty if it has only paused.
func (v *view) verdict() string {
	switch s := v.stats; {
	case s.Status == Solved && s.Optimal:
		return "cost " + words.Number(toDigits(s.Cost, 6)) + ", optimal"
	case s.HasSolution():
		return "cost " + words.Number(toDigits(s.Cost, 6))
	case s.Status == Unsolvable:
		return "no solution"
	case s.Status == Interrupted:
		return "interrupted"
	case v.over || s.Reason != "":
		return "stopped without a goal"
	}
	return ""
}
