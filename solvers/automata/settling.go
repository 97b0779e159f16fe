package automata

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// Never is the round in which a cell settles that flickers for ever.
const Never = -1

// A Settling has the last round in which each cell changed.
type Settling struct {
	run    Result
	area   Grid // an empty one that covers the whole run
	rounds []int32

	interrupted bool
	played      int // rounds of the run
}

// Settling plays the run again, to find when each cell came to rest. If ctx ends, it covers the rounds reached.
func (r Result) Settling(ctx context.Context) (Settling, error) {
	const mostCells = 1 << 26
	if r.Start.edge == "" {
		return Settling{}, errEmpty
	}
	if !r.fitsBitmap() {
		return Settling{}, errors.New("the run covers over 16,384 cells a side, and Settling takes up to 8,192x8,192")
	}
	area := r.Start.extent(ctx, r.Rounds)
	if area.Dx()*area.Dy() > mostCells {
		return Settling{}, fmt.Errorf("the run covers %dx%d cells, and Settling takes up to 8,192x8,192", area.Dx(), area.Dy())
	}
	s := Settling{run: r, area: r.Start, rounds: make([]int32, area.Dx()*area.Dy())}
	s.area.alive = bitmap.New(area.Dx(), area.Dy())
	s.area.origin = area.Min
	note := func(at image.Point, round int) {
		s.rounds[(at.Y-area.Min.Y)*area.Dx()+at.X-area.Min.X] = int32(round)
	}
	s.played = r.Start.lastChanges(ctx, r.Rounds, note)
	if r.Status == Repeating {
		r.End.lastChanges(ctx, r.Period, func(at image.Point, _ int) { note(at, Never) })
	}
	s.interrupted = ctx.Err() != nil
	return s, nil
}

// Flickering returns the cells that change for ever, as the live cells of a grid like End.
// It has none unless the run is Repeating. One that repeats and passes 16,384 cells a side ends the cell or panics.
func (r Result) Flickering() Grid {
	if r.End.sparse != nil && r.Status != Repeating {
		return Grid{edge: Plane, rule: r.End.rule}.cropped()
	}
	if r.Status == Repeating && !r.fitsBitmap() {
		must.Fail(errors.New("the run covers over 16,384 cells a side, which is too many for Flickering"))
	}
	area, period := r.End.area(), 0
	if r.Status == Repeating {
		area = r.End.extent(context.Background(), r.Period)
		period = r.Period
	}
	flickering := r.End
	flickering.alive = bitmap.New(area.Dx(), area.Dy())
	flickering.states = nil
	flickering.origin = area.Min
	r.End.lastChanges(context.Background(), period, func(at image.Point, _ int) {
		flickering.alive.Set(at.X-area.Min.X, at.Y-area.Min.Y)
	})
	return flickering.cropped()
}

// lastChanges plays some rounds, and calls note for each cell that changes. Its last call for a cell has the round
// of the last change. Cells are noted only when they pause, so those that blink or stand still cost nothing.
// It returns how many rounds it played before ctx ended.
func (g Grid) lastChanges(ctx context.Context, rounds int, note func(at image.Point, round int)) int {
	if rounds == 0 {
		return 0
	}
	var played atomic.Int64
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Playing the run again", Fraction: float64(played.Load()) / float64(rounds)}
	})()
	var frame image.Rectangle
	var changed bitmap.Map // in the last round
	noteChanged := func(round int) {
		for x, y := range changed.All() {
			note(frame.Min.Add(image.Pt(x, y)), round)
		}
	}
	m := g.replay()
	for ; m.round < rounds && ctx.Err() == nil; played.Add(1) {
		m.mustStep()
		if m.frame.area() != frame { // the engine has started on a new rectangle
			noteChanged(m.round - 1)
			frame = m.frame.area()
			changed = bitmap.New(m.frame.Width(), m.frame.Height())
		}
		m.Engine.(interface {
			Pauses(bitmap.Map, func(x, y int))
		}).Pauses(changed, func(x, y int) { note(frame.Min.Add(image.Pt(x, y)), m.round-1) })
	}
	noteChanged(m.round)
	return m.round
}

// At returns the last round in which a cell changed: 0 if it never did, or Never.
// On the plane, rows and columns count from the top left of the run's start.
func (s Settling) At(row, column int) int {
	offset := s.run.Start.origin.Sub(s.area.origin)
	row += offset.Y
	column += offset.X
	if uint(row) >= uint(s.area.Height()) || uint(column) >= uint(s.area.Width()) {
		return 0
	}
	return int(s.rounds[row*s.area.Width()+column])
}

// A heatMap is a Settling as the browser's "settling" drawer takes it. Its rows and columns are those of At.
type heatMap struct {
	layout
	Left   int            `json:"left"`
	Top    int            `json:"top"`
	Width  int            `json:"width"`  // in dots
	Zoom   int            `json:"zoom"`   // cells to a dot's side
	Packed display.Packed `json:"packed"` // for each dot, the latest round of any of its cells
}

func (s Settling) heatMap() heatMap {
	const mostDots = 512 // a side
	width, height := s.area.Width(), s.area.Height()
	corner := s.area.origin.Sub(s.run.Start.origin)
	m := heatMap{layout: s.area.layout(), Left: corner.X, Top: corner.Y, Zoom: (max(width, height, 1) + mostDots - 1) / mostDots}
	m.Width = (width + m.Zoom - 1) / m.Zoom
	dots := make(display.Ints, m.Width*((height+m.Zoom-1)/m.Zoom))
	for row := range height {
		for column, round := range s.rounds[row*width:][:width] {
			if round == 0 {
				continue
			}
			if dot := &dots[row/m.Zoom*m.Width+column/m.Zoom]; *dot != Never && (round == Never || int(round) > *dot) {
				*dot = int(round)
			}
		}
	}
	m.Packed = display.Pack(dots)
	return m
}

// Look returns what nb.Show draws: a heat map, whose pointer gives the row and the column as At takes them.
func (s Settling) Look() any {
	if s.area.edge == "" {
		return errEmpty
	}
	picture := s.heatMap()
	notes := []string{fmt.Sprintf("%v, %s.", s.run.Start.rule, words.Count(s.run.Rounds, "round"))}
	if s.interrupted {
		notes = append(notes, fmt.Sprintf("It was interrupted, and covers only %s.", words.Count(s.played, "round")))
	} else if s.run.Period == 0 {
		notes = append(notes, "The run was stopped, so cells may change again.")
	}
	if picture.Zoom > 1 {
		notes = append(notes, fmt.Sprintf("A dot stands for %[1]dx%[1]d cells, and shows the last of them to settle.", picture.Zoom))
	}
	return display.Card{
		Headline: "When each " + s.area.cellNoun() + " settled", Note: strings.Join(notes, " "), Stacked: true,
		Picture: &display.Picture{Drawer: "settling", Data: picture},
	}
}
