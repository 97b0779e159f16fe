package automata

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// WatchRounds is how many rounds Watch takes from an iterator, unless it is told otherwise.
const WatchRounds = 1000

// WatchOptions adjust what Watch shows. The zero value suits most.
type WatchOptions struct {
	Rounds   int      // the most to show after the start: if zero, all of a slice and WatchRounds of an iterator
	Names    []string // of the states 0, 1, 2 and so on, for the key
	Colors   []string // of the states, each as "#rrggbb", or "" for the usual one
	Hexagons bool     // draw the cells as the neighbourhood Hexagonal has them
}

// Steps yields start, step(start), step(step(start)) and so on, until it has taken so many steps.
func Steps[G any](start G, step func(G) G, rounds int) iter.Seq[G] {
	return func(yield func(G) bool) {
		for round, now := 0, start; yield(now) && round < rounds; round++ {
			now = step(now)
		}
	}
}

// Watch returns a player of any sequence of grids, for nb.Show. The sequence is a slice, an iter.Seq such as
// that of Steps, or an iter.Seq2 of rounds and grids such as that of Grid.Rounds. Each of its grids is one of these:
//
//   - a Grid;
//   - rows of cells, such as a [][]bool or a [][]int with states from 0 to 255;
//   - a map from a Cell, a [2]int or an image.Point to such a cell, which is a pattern on the plane;
//   - one row, such as a []int. The rows are then drawn below one another, as space against time.
//
// Each grid is copied as it comes, so a step function may change its argument. If there are too many for a
// notebook, later rounds are thinned out, and the picture says so. Anything else ends the cell or panics.
func Watch(sequence any, options ...WatchOptions) any {
	var chosen WatchOptions
	if len(options) > 1 {
		must.Fail(errors.New("give Watch one WatchOptions at most"))
	} else if len(options) == 1 {
		chosen = options[0]
	}
	return must.Get(watch(sequence, chosen))
}

// A watcher is one call of Watch.
type watcher struct {
	WatchOptions
	recorded *recording
	rows     [][]int // if each round is one row
	first    Grid
	states   int

	taken, due     int  // how many grids have come, and which is the next to be recorded
	round          int  // of the latest
	before, latest Grid // the last two
}

func watch(sequence any, options WatchOptions) (display.Card, error) {
	rounds, length, err := roundsOf(sequence)
	if err = cmp.Or(err, options.check()); err != nil {
		return display.Card{}, err
	}
	w := watcher{WatchOptions: options}
	w.Rounds = cmp.Or(w.Rounds, WatchRounds)
	if length > 0 {
		w.Rounds = min(cmp.Or(options.Rounds, length), length-1)
	}
	var cutNote string
	for round, cells := range rounds {
		if w.taken > w.Rounds {
			cutNote = fmt.Sprintf("The sequence goes on after these %s: WatchOptions.Rounds says how many to show.", words.Count(w.Rounds, "round"))
			break
		}
		if err := w.take(round, cells); err != nil {
			return display.Card{}, fmt.Errorf("round %d: %w", round, err)
		}
	}
	if err := w.finish(); err != nil {
		return display.Card{}, err
	}
	note := sentences(w.recorded.grainNote(), w.recorded.skippedRoundsNote(), cutNote)
	return display.Card{Picture: w.recorded.picture(), Stacked: true, Note: sentences(w.describe(), note)}, nil
}

var colorForm = inputs.Pattern(`^(#[0-9a-fA-F]{6})?$`)

func (o WatchOptions) check() error {
	if o.Rounds < 0 {
		return fmt.Errorf("WatchOptions.Rounds is %d, and cannot be negative", o.Rounds)
	}
	for _, color := range o.Colors {
		if !colorForm().MatchString(color) {
			return fmt.Errorf(`the colour %q is not written like "#e69f00"`, color)
		}
	}
	return nil
}

// take notes the next grid of the sequence, and records it if it is due.
func (w *watcher) take(round int, cells reflect.Value) error {
	if g, isGrid := asGrid(cells); isGrid && g.isRow() {
		cells = reflect.ValueOf(g.Rows()[0])
	}
	if isRow(cells) != (w.rows != nil) && w.taken > 0 {
		return errors.New("the sequence has both single rows and grids")
	}
	w.taken++
	if isRow(cells) {
		row, err := statesOf(cells)
		w.rows = append(w.rows, row)
		return err
	}
	g, err := gridOf(cells)
	if err != nil {
		return err
	}
	if w.taken == 1 {
		w.first, w.recorded = g, g.newRecording()
	}
	if !g.seats.Equal(w.first.seats) {
		return errors.New("its seats are not those of the first grid")
	}
	if g.grows() || g.area() != w.first.area() {
		w.recorded.Edges = nil
	}
	w.before, w.latest, w.round = w.latest, g, round
	w.states = max(w.states, g.States())
	if w.taken > w.due {
		w.recordLatest()
	}
	return nil
}

func (w *watcher) recordLatest() {
	if w.taken == 1 {
		w.recorded.add(w.round, w.latest)
	} else {
		w.recorded.addStep(w.round, w.before, w.latest)
	}
	w.due = w.taken - 1 + w.recorded.Stride(w.Rounds+1-w.taken)
}

// finish records the last grid if it was not due, and makes the key.
func (w *watcher) finish() (err error) {
	switch {
	case w.taken == 0:
		return errors.New("the sequence has no grid to watch")
	case w.rows != nil:
		if w.first, err = FromRows(w.rows); err != nil {
			return err
		}
		w.recorded, w.states = w.first.still(), w.first.States()
		w.recorded.TimeDown = true
	case w.recorded.Frames[len(w.recorded.Frames)-1].Round != w.round:
		w.recordLatest()
	}
	w.recorded.Hexagons = w.recorded.Hexagons || w.Hexagons
	w.recorded.legend = legendOf(w.first.rule, w.states).with(w.Names, w.Colors)
	return nil
}

func (w *watcher) describe() string {
	if w.rows != nil {
		return fmt.Sprintf("%s of %s.", words.Count(w.taken, "row"), words.Count(w.first.Width(), "cell"))
	}
	return fmt.Sprintf("%s. The first has %dx%d cells.", words.Count(w.taken, "grid"), w.first.Width(), w.first.Height())
}

// with returns the legend with some names and colours of the user's own.
func (l legend) with(names, colors []string) legend {
	if names != nil {
		l.Names = names
	}
	if len(names) > 0 && names[0] != "" {
		l.Counted = "not " + names[0]
	}
	if colors == nil {
		return l
	}
	usual := l.Colors
	l.Colors = make([]string, l.States)
	copy(l.Colors, usual)
	for state := range min(len(colors), l.States) {
		l.Colors[state] = cmp.Or(colors[state], l.Colors[state])
	}
	return l
}
