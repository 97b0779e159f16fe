package automata

import (
	"fmt"
	"image"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitwise"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/general"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/peeling"
)

// An Engine is a way to play rounds. All give the same results.
type Engine string

// The engines, from the plainest to the fastest. The first two take grids of up to 4,096 a side.
const (
	Naive       Engine = "naive"        // every seat looks for its neighbours again in every round
	Cached      Engine = "cached"       // it looks once
	BitParallel Engine = "bit-parallel" // a word holds a bit of each of 64 cells, and what has settled is skipped

	// HashLife remembers the future of each square that it meets, and leaps over many rounds at once.
	// It is for patterns on the plane.
	HashLife Engine = "hashlife"

	// Fastest chooses between BitParallel and HashLife as the pattern goes. Run peels an empty room under
	// a rule like Sight from the outside in, with one visit to each seat however many rounds there are.
	Fastest Engine = ""
)

var engines = map[Engine]struct {
	maxSide int
	start   func(w *engine.World, cores int) engine.Engine
}{
	Naive:       {4096, func(w *engine.World, _ int) engine.Engine { return engine.NewNaive(w) }},
	Cached:      {4096, func(w *engine.World, _ int) engine.Engine { return engine.NewCached(w) }},
	BitParallel: {MaxSide, func(w *engine.World, cores int) engine.Engine { return bitwise.New(w, cores) }},
	Fastest: {MaxSide, func(w *engine.World, cores int) engine.Engine {
		if peeling.Suits(w) {
			return peeling.New(w)
		}
		return bitwise.New(w, cores)
	}},
}

const adviceToLeap = "ask for one round, with RunTo or step --to"

// A stepper plays a grid round after round. Engines know only rectangles, so on
// the plane it gives them a margin, and a new rectangle before that is used up.
type stepper struct {
	engine.Engine
	options   Options
	frame     Grid // what the engine was started with
	round     int
	safeUntil int // on the plane, the last round that is sure to fit the frame and the limit
}

func newStepper(g Grid, options Options) (*stepper, error) {
	var err error
	g = g.under(options.Rule)
	if g.rule, err = g.ruleFor(options.Rule); err != nil {
		return nil, err
	}
	g.mayBePattern = false
	switch kind, known := engines[options.Engine]; {
	case !known:
		return nil, fmt.Errorf("the engine %q is not naive, cached, bit-parallel or hashlife", options.Engine)
	case g.sparse != nil:
		return nil, fmt.Errorf("the pattern is %dx%d, and the %s engine takes up to 16,384 cells a side: leave the choice of engine open", g.Width(), g.Height(), options.Engine)
	case max(g.Width(), g.Height()) > kind.maxSide:
		return nil, fmt.Errorf("the %s engine takes grids of up to %s a side", options.Engine, humanize.Comma(int64(kind.maxSide)))
	}
	m := &stepper{options: options}
	m.start(g)
	return m, nil
}

func (m *stepper) start(g Grid) {
	if g.grows() {
		const tile = bitmap.StripWidth
		area := g.area().Inset(-tile - max(g.Width(), g.Height())/4)
		// Round outward to whole tiles.
		area = image.Rect(area.Min.X&-tile, area.Min.Y&-tile, (area.Max.X+tile-1)&-tile, (area.Max.Y+tile-1)&-tile)
		g = g.cut(g.whereEndless(area, g.area()))
	}
	m.frame = g
	if g.rule.onlyCounts() && g.hasUsualEdge() {
		w := g.world(g.rule)
		w.Seats = g.seatMap()
		m.Engine = engines[m.options.Engine].start(w, parallel.Cores(m.options.Cores))
		return
	}
	program := g.program()
	w := &general.World{Cells: g.planes(), Origin: g.origin, Surface: g.surface(), Rule: program.definition, Circuit: program.circuit}
	if m.options.Engine == Naive || m.options.Engine == Cached {
		m.Engine = general.NewPlain(w)
	} else {
		m.Engine = general.NewTiled(w)
	}
}

// step plays a round, unless the pattern might then be too large.
func (m *stepper) step() error {
	if m.frame.grows() && m.round == m.safeUntil {
		if err := m.makeRoom(); err != nil {
			return err
		}
	}
	m.Step()
	m.round++
	return nil
}

func (m *stepper) mustStep() {
	if err := m.step(); err != nil {
		must.Fail(err)
	}
}

// makeRoom starts the engine on a new rectangle if the margin is nearly used up, and finds the round
// until which that is enough. A pattern grows by at most one cell a round on each side.
func (m *stepper) makeRoom() error {
	live, limit := m.live(), engines[m.options.Engine].maxSide
	endless := m.frame.whereEndless(live, image.Rectangle{})
	untilLimit := (limit - max(endless.Dx(), endless.Dy())) / 2
	if untilLimit < 1 {
		return fmt.Errorf("after round %d the pattern is %dx%d, and might outgrow the limit of %s a side", m.round, live.Dx(), live.Dy(), humanize.Comma(int64(limit)))
	}
	margin := func() int {
		frame := m.frame.whereEndless(m.frame.area(), live.Inset(-MaxSide))
		return min(live.Min.X-frame.Min.X, live.Min.Y-frame.Min.Y, frame.Max.X-live.Max.X, frame.Max.Y-live.Max.Y)
	}
	if !live.Empty() && margin() < bitmap.StripWidth {
		m.start(m.grid())
	}
	m.safeUntil = m.round + min(max(margin(), bitmap.StripWidth), untilLimit) // an empty plane has no margin, and needs none
	return nil
}

// live returns the least part of the plane that has every live cell.
func (m *stepper) live() image.Rectangle {
	if e, isBitwise := m.Engine.(*bitwise.Engine); isBitwise {
		return e.Bounds().Add(m.frame.origin)
	}
	return m.Alive().Bounds().Add(m.frame.origin)
}

// grid returns the present round.
func (m *stepper) grid() Grid {
	g := m.frame
	if e, hasStates := m.Engine.(general.Engine); hasStates {
		g = g.withPlanes(e.States())
	} else {
		g.alive = m.Alive()
	}
	return g.cropped()
}
