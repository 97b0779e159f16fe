package automata

import (
	"context"
	"fmt"
	"image"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/film"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A reel is what the browser's "cells" drawer takes.
type reel struct {
	*film.Film
	Seats      []byte `json:"seats,omitempty"`
	Flickering []byte `json:"flickering,omitempty"`

	area image.Rectangle // the part of the plane that it shows
}

// newReel returns an empty reel of a grid, which on the plane has some dead cells around it.
func (g Grid) newReel(area image.Rectangle) *reel {
	if g.edge == Plane {
		area = area.Inset(-1)
	}
	r := &reel{Film: film.New(film.NewLens(area.Dx(), area.Dy(), g.isRoom())), area: area}
	if g.isRoom() {
		r.Seats = r.Pack(g.seats)
	}
	return r
}

func (r *reel) add(round int, before, now Grid) {
	alive := now.within(r.area)
	r.Add(round, alive, alive.Xor(before.within(r.area)))
}

func (r *reel) picture() *display.Picture {
	return &display.Picture{Drawer: "cells", Data: r, Frames: len(r.Rounds)}
}

// replayed is how many rounds a picture plays again. It is a few
// seconds' work at most, so that a very long run can still show where it got to.
func (r Result) replayed() int {
	work := 1 << 36 // cells times rounds
	if r.Start.world(r.Start.rule).SeesFar {
		work /= 4 // a long aisle keeps every tile awake, in eight directions
	}
	if r.Status == search.Interrupted {
		work /= 16 // a cell that does not end soon after the stop button is killed
	}
	area := r.Start.area().Union(r.End.area())
	return min(r.Rounds, work/max(area.Dx()*area.Dy(), 1<<16))
}

// record plays the run again. One that repeats goes a round further, to close its cycle.
func (r Result) record() *reel {
	last := r.replayed()
	reel, m := r.Start.newReel(r.Start.extent(context.Background(), last).Union(r.End.area())), r.Start.replay()
	reel.add(0, r.Start, r.Start)
	for m.round < last {
		for range reel.Stride(last-m.round) - 1 {
			m.mustStep()
		}
		before := m.grid()
		m.mustStep()
		reel.add(m.round, before, m.grid())
	}
	if last < r.Rounds {
		reel.add(r.Rounds, r.End, r.End)
		reel.Rounds[len(reel.Rounds)-1][2] = r.History[r.Rounds].Changed
	}
	if r.Status == Repeating {
		reel.add(r.Rounds+1, r.End, r.End.Step(Rule{}))
	}
	return reel
}

// extent returns a part of the plane that holds so many rounds. Many rounds are looked at
// only now and then, and in between a pattern cannot have gone further than a cell a round.
func (g Grid) extent(ctx context.Context, rounds int) image.Rectangle {
	const looks = 200
	area := g.area()
	if g.edge != Plane {
		return area
	}
	m, stride := g.replay(), rounds/looks+1
	for ; m.round < rounds && ctx.Err() == nil; m.mustStep() {
		if m.round%stride == 0 {
			area = area.Union(m.live())
		}
	}
	return area.Union(m.live()).Inset(1 - stride)
}

// replay returns a machine for a grid that a run has played before.
func (g Grid) replay() *machine { return must.Get(newMachine(g, Options{Engine: BitParallel})) }

// shrinking says how the picture was made smaller, if it was.
func (r *reel) shrinking() string {
	switch {
	case r.Zoom == 1:
		return ""
	case r.Seats != nil:
		return sampling(r.Zoom)
	}
	return fmt.Sprintf("A dot stands for %[1]dx%[1]d cells, and is alive if any of them is.", r.Zoom)
}

func sampling(zoom int) string {
	return fmt.Sprintf("The picture has one cell of every %[1]dx%[1]d.", zoom)
}

// thinning says which rounds were left out, if any were.
func (r *reel) thinning() string {
	for frame, numbers := range r.Rounds {
		if numbers[0] != frame {
			last := r.Rounds[len(r.Rounds)-1][0]
			return fmt.Sprintf("The player has every round up to %d, and %d of the %s after it.", frame-1, len(r.Rounds)-frame, humanize.Comma(int64(last-frame+1)))
		}
	}
	return ""
}
