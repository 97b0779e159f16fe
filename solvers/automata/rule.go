package automata

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// A Rule says whom a cell notices, and what it then does. The zero Rule stands for a grid's own.
type Rule struct {
	Sees Neighborhood
	Next Transition
}

// The two rules of the seating system, and Conway's.
var (
	Adjacent = Rule{Around, LeaveAt(4)}
	Sight    = Rule{InSight, LeaveAt(5)}
	Life     = Rule{Around, Custom(func(alive bool, count int) bool { return count == 3 || alive && count == 2 })}
)

// Three rules with many states.
var (
	// Under BriansBrain a cell fires (state 1) if exactly two neighbours do, and then rests for a round (state 2).
	BriansBrain = Rule{Around, Transition{table: engine.Table{{2: true}}, defined: true, more: extension{states: 3}}}
	// Under Wireworld an electron's head (state 1) becomes its tail (2), and then wire (3). Wire beside one or two heads becomes a head.
	Wireworld = Rule{Around, Transition{defined: true, more: extension{states: 4, family: wireworld}}}
	// LifeHistory is Life in which a cell that has lived stays in state 2. States 3 to 6 are Golly's marks and boundaries.
	LifeHistory = Rule{Around, Transition{defined: true, more: extension{states: 7, family: lifeHistory}}}
)

// The names of families.
const (
	generations = "Generations"
	wireworld   = "Wireworld"
	lifeHistory = "LifeHistory"
)

// States returns how many states a cell may have. They are numbered from 0.
func (r Rule) States() int { return max(r.Next.more.states, 2) }

// Family says what the states mean: it is "Generations", "Wireworld" or "LifeHistory". It is empty for two states, and for a rule from NewRule.
func (r Rule) Family() string {
	if r.States() == 2 || r.Next.more.own != nil {
		return ""
	}
	return cmp.Or(r.Next.more.family, generations)
}

// A Neighborhood is the cells that one cell sees.
type Neighborhood string

// The neighbourhoods.
const (
	Around  Neighborhood = "around"   // the eight cells that touch it
	InSight Neighborhood = "in sight" // the first seat in each of eight directions, across any floor
	Beside  Neighborhood = "beside"   // the four cells that share a side with it

	// Hexagonal is six cells: those Around but for the north-east and the south-west. If each
	// row is drawn half a cell further left than the one above, they are the six that touch it.
	Hexagonal Neighborhood = "hexagonal"

	// Line is the cells on the left and on the right, for a one-dimensional rule. As in Golly, each round is drawn
	// below the one before, so that a row grows into a picture of space against time. Only in a grid with edges
	// that has a single row does each round take the place of the last.
	Line Neighborhood = "line"
)

var shapes = map[Neighborhood]rules.Shape{Around: rules.Moore, InSight: rules.Moore, Beside: rules.VonNeumann, Hexagonal: rules.Hexagon, Line: rules.Row}

// A Transition gives a cell's next state from its present one and its neighbours.
type Transition struct {
	table   engine.Table
	defined bool
	more    extension `snapshot:"added"`
}

// An extension is what a transition has beyond a table for two states and a count.
type extension struct {
	states        int    // if there are more, or the rule is a user's; without a family, a cell that dies goes through them in turn
	family        string // wireworld or lifeHistory
	byArrangement bool   // fates are in place of the table
	fates         rules.Fates
	own           *ownRule
}

// Custom returns the transition that next describes. It is asked once about each of
// the 18 cases, so a rule of your own runs as fast as any other.
func Custom(next func(alive bool, count int) bool) Transition {
	t := Transition{defined: true}
	for count := range t.table[0] {
		t.table[0][count], t.table[1][count] = next(false, count), next(true, count)
	}
	return t
}

// LeaveAt returns the seating system's transition: an empty seat is taken if no
// neighbour is, and a taken one is left if at least so many are.
func LeaveAt(crowd int) Transition {
	return Custom(func(taken bool, count int) bool { return taken && count < crowd || !taken && count == 0 })
}

// Alive reports whether a cell is alive in the next round, under a transition that counts its live neighbours. For any other, call Rule.Apply.
func (t Transition) Alive(alive bool, count int) bool {
	fates := t.table[0]
	if alive {
		fates = t.table[1]
	}
	return count >= 0 && count < len(fates) && fates[count]
}

// check returns an error if the rule cannot be played on any grid.
func (r Rule) check() error {
	switch {
	case shapes[r.Sees] == 0:
		return fmt.Errorf("the rule's Sees is %q, and not the neighbourhood Around, InSight, Beside, Hexagonal or Line", r.Sees)
	case !r.Next.defined:
		return errors.New("the rule has no Next: give it LeaveAt(n) or Custom(f), or make it with NewRule")
	case r.Next.more.own != nil:
		return r.Next.more.own.check(r.Sees)
	}
	return nil
}

// ruleFor returns a rule or else the grid's own, and checks that it can be played there.
func (g Grid) ruleFor(r Rule) (Rule, error) {
	if g.rule = cmp.Or(r, g.rule); g.edge == "" {
		return g.rule, errEmpty
	}
	r = g.rule
	if err := cmp.Or(r.check(), g.checkStates(r)); err != nil {
		return r, err
	}
	switch isDrawnDownward := r.Sees == Line && !g.isRow(); {
	case !g.grows() && !isDrawnDownward || !r.fillsEmptySpace():
		return r, nil
	case r.Sees == Line:
		return r, fmt.Errorf("the rule %v brings empty space to life, which would fill the %s: put a single row on a bounded grid or a torus of height 1", r, g.edge)
	}
	return r, fmt.Errorf("the rule %v has births with no neighbours (B0), which would fill the %s: put the pattern on a bounded grid or a torus", r, g.edge)
}

func (r Rule) fillsEmptySpace() bool { return r.definition().Apply(0, 0) != 0 }

// world returns the grid under a rule, as engines take it but for the seats of a pattern.
func (g Grid) world(r Rule) *engine.World {
	return &engine.World{
		Seats: g.seats, Alive: g.alive, Origin: g.origin, Wraps: g.edge == Torus,
		Directions: shapes[r.Sees].Offsets(), SeesFar: r.Sees == InSight && g.IsRoom(), Next: r.Next.table,
	}
}

// Neighbors returns the seats of the grid that a cell counts under a rule.
func (g Grid) Neighbors(rule Rule, row, column int) (cells []Cell) {
	if !g.IsSeat(row, column) {
		return nil
	}
	w := g.world(cmp.Or(rule, g.rule))
	isSeat := func(at image.Point) bool { return g.IsSeat(at.Y, at.X) }
	for _, direction := range w.Directions {
		at, ok := g.surface().Source(image.Pt(column, row).Add(direction), g.area().Size())
		if g.IsRoom() {
			at, ok = w.Neighbor(image.Pt(column, row), direction, isSeat)
		}
		if ok {
			cells = append(cells, Cell{at.Y, at.X})
		}
	}
	return cells
}
