package automata

import (
	"context"
	"fmt"
	"image"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/film"
)

// A layout tells the browser where a picture's cells lie. Its side is kernelpkg/internal/web/src/cellview.js.
type layout struct {
	Edges    *[4]int `json:"edges,omitempty"` // left, top, width and height; none if the grid can grow
	Hexagons bool    `json:"hexagons,omitempty"`
	TimeDown bool    `json:"timeDown,omitempty"` // each row is a round of a one-dimensional rule
}

func (g Grid) layout() layout {
	l := layout{Hexagons: g.rule.Sees == Hexagonal, TimeDown: g.rule.Sees == Line && g.Height() > 1}
	if !g.grows() {
		l.Edges = &[4]int{0, 0, g.Width(), g.Height()}
	}
	return l
}

// A recording is some rounds of a grid. Its rows and columns count from the top left cell of the first.
type recording struct {
	*film.Film
	layout
	legend     legend
	origin     image.Point
	flickering *film.Frame
	isStill    bool // it is a grid by itself, and no round of anything
	isSmall    bool
}

// newRecording returns an empty recording of the rounds from g on.
func (g Grid) newRecording() *recording {
	r := &recording{Film: film.New(), layout: g.layout(), legend: legendOf(g.rule, g.States()), origin: g.origin}
	if g.IsRoom() {
		r.Film = film.OfRoom(g.seats)
	}
	return r
}

// still returns a recording of the grid alone.
func (g Grid) still() *recording {
	const mostOfSmall = 40
	r := g.newRecording()
	r.add(0, g)
	r.isStill = true
	r.isSmall = max(g.Width(), g.Height()) <= mostOfSmall
	return r
}

func (r *recording) cellsOf(g Grid) film.Cells {
	if g.sparse != nil {
		return film.Cells{Tree: g.sparse, At: image.Point{}.Sub(r.origin)}
	}
	return film.Cells{Planes: g.planes(), At: g.origin.Sub(r.origin)}
}

// add records a round by itself.
func (r *recording) add(round int, g Grid) {
	r.Add(round, g.Population(), r.cellsOf(g), nil)
}

// addStep records a round and what changed in it.
func (r *recording) addStep(round int, before, now Grid) {
	r.Add(round, now.Population(), r.cellsOf(now), new(r.cellsOf(before)))
}

// picture returns the recording as the browser's cellfilm.js reads it. A small still has no controls, so that many fit in a row.
func (r *recording) picture() *display.Picture {
	data := struct {
		layout
		Legend     legend         `json:"legend"`
		Squares    []byte         `json:"squares"`
		Frames     display.Packed `json:"frames"`
		Seats      *film.Frame    `json:"seats,omitempty"`
		Flickering *film.Frame    `json:"flickering,omitempty"`
		Still      bool           `json:"still,omitempty"`
	}{r.layout, r.legend, r.Squares(), display.Pack(r.Frames), r.Seats, r.flickering, r.isStill}
	if r.isSmall {
		return &display.Picture{Drawer: "grid", Data: data}
	}
	return &display.Picture{Drawer: "grid-player", Data: data, Frames: len(r.Frames)}
}

// grainNote says that the picture lacks some cells, if it does.
func (r *recording) grainNote() string {
	grain, isSampled, isMerged := 0, false, false
	for _, frame := range r.Frames {
		grain = max(grain, frame.Grain)
		isSampled = isSampled || frame.Sampled
		isMerged = isMerged || frame.Grain > 0 && !frame.Sampled
	}
	shows := "is alive if any of them is"
	switch {
	case grain == 0:
		return ""
	case isSampled && isMerged:
		shows = "shows the top left one in a crowded round, and otherwise a live one"
	case isSampled:
		shows = "shows the top left one"
	}
	return fmt.Sprintf("There are too many cells to keep each one: a dot stands for up to %[1]sx%[1]s of them, and %s.", humanize.Comma(1<<grain), shows)
}

// skippedRoundsNote says which rounds were left out, if any were.
func (r *recording) skippedRoundsNote() string {
	first, last := r.Frames[0].Round, r.Frames[len(r.Frames)-1].Round
	for i, frame := range r.Frames {
		if reached := first + i - 1; frame.Round != reached+1 {
			if first > 0 {
				return fmt.Sprintf("The player has %d of the rounds from %s to %s.", len(r.Frames), humanize.Comma(int64(first)), humanize.Comma(int64(last)))
			}
			return fmt.Sprintf("The player has every round up to %s, and %d of the %s after it.",
				humanize.Comma(int64(reached)), len(r.Frames)-i, humanize.Comma(int64(last-reached)))
		}
	}
	return ""
}

// extent returns a part of the plane that holds so many rounds. Many rounds are looked at
// only now and then, and in between a pattern cannot have gone further than a cell a round.
func (g Grid) extent(ctx context.Context, rounds int) image.Rectangle {
	const samples = 200
	area := g.area()
	if !g.grows() {
		return area
	}
	m := g.replay()
	stride := rounds/samples + 1
	for m.round < rounds && ctx.Err() == nil {
		if m.round%stride == 0 {
			area = area.Union(m.live())
		}
		m.mustStep()
	}
	return area.Union(m.live()).Inset(1 - stride)
}
