package automata

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/surface"
)

// An Edge says what lies beyond a grid.
type Edge string

// The usual edges. A room is always bounded.
const (
	Bounded Edge = "bounded" // cells beyond it are dead for ever
	Torus   Edge = "torus"   // each side meets the opposite one
	Plane   Edge = "plane"   // it has none: the grid is the least box around its live cells
)

// Golly's other edges. Its notation, which WithRule reads, can also shift a torus, or turn these on their side.
const (
	Strip        Edge = "strip"         // it has walls above and below, and no end to the left or right
	Tube         Edge = "tube"          // the top meets the bottom, and it has no end to the left or right
	KleinBottle  Edge = "Klein bottle"  // a torus in which the top meets the bottom reversed
	CrossSurface Edge = "cross-surface" // each side meets the opposite one reversed
	Sphere       Edge = "sphere"        // a square whose top meets its left side, and its bottom its right
)

var surfaces = map[Edge]surface.Surface{
	Bounded: surface.Both(surface.Walls), Torus: surface.Both(surface.Straight), Plane: surface.Both(surface.Endless),
	CrossSurface: surface.Both(surface.Twisted), Sphere: surface.Both(surface.Adjacent),
	Strip:       {X: surface.Join{Kind: surface.Endless}},
	Tube:        {X: surface.Join{Kind: surface.Endless}, Y: surface.Join{Kind: surface.Straight}},
	KleinBottle: {X: surface.Join{Kind: surface.Straight}, Y: surface.Join{Kind: surface.Twisted}},
}

// noun returns what a pattern with the edge is called.
func (e Edge) noun() string {
	return cmp.Or(map[Edge]string{Bounded: "bounded grid", Plane: "pattern on the plane"}[e], string(e))
}

// surface returns how the grid's sides are joined.
func (g Grid) surface() surface.Surface { return cmp.Or(g.joins, surfaces[g.edge]) }

// withSurface returns the grid with the edge that has some joins.
func (g Grid) withSurface(s surface.Surface) Grid {
	for edge, usual := range surfaces {
		if usual.X.Kind == s.X.Kind && usual.Y.Kind == s.Y.Kind || usual.X.Kind == s.Y.Kind && usual.Y.Kind == s.X.Kind {
			g.edge = edge
		}
	}
	if g.joins = s; s == surfaces[g.edge] {
		g.joins = surface.Surface{}
	}
	return g
}

// hasUsualEdge reports whether the bit engines know the grid's edge.
func (g Grid) hasUsualEdge() bool {
	return (g.edge == Bounded || g.edge == Torus || g.edge == Plane) && g.joins == surface.Surface{}
}

// grows reports whether the grid has no end in some direction. In that direction it is cut down to its live cells, and moves with them.
func (g Grid) grows() bool { return g.edge == Plane || g.edge == Tube || g.edge == Strip }

// whereEndless returns a rectangle that reaches as far as the first in each direction in which the grid has no end, and as the second in any other.
func (g Grid) whereEndless(endless, ending image.Rectangle) image.Rectangle {
	s := g.surface()
	if s.X.Kind == surface.Endless {
		ending.Min.X, ending.Max.X = endless.Min.X, endless.Max.X
	}
	if s.Y.Kind == surface.Endless {
		ending.Min.Y, ending.Max.Y = endless.Min.Y, endless.Max.Y
	}
	return ending
}

// corner returns where the top left cell lies in Golly, for which the middle between two sides is 0.
func (g Grid) corner() image.Point {
	cells := g.alive.Rect()
	return g.whereEndless(g.area(), cells.Sub(cells.Max.Div(2))).Min
}

// On returns a pattern in the middle of a grid with another edge. A width or
// height of 0 keeps the pattern's own, and a direction with no end needs none.
func (g Grid) On(edge Edge, width, height int) (Grid, error) {
	s, isKnown := surfaces[edge]
	if !isKnown {
		return g, fmt.Errorf("the edge %q is not bounded, torus or plane, nor strip, tube, Klein bottle, cross-surface or sphere", edge)
	}
	return g.centred(s, image.Pt(width, height))
}

func (g Grid) centred(s surface.Surface, size image.Point) (Grid, error) {
	g = g.asPattern()
	size = image.Pt(cmp.Or(size.X, g.Width()), cmp.Or(size.Y, g.Height()))
	return g.placed(s, size, size.Div(2).Sub(g.alive.Rect().Max.Div(2)))
}

// placed returns a pattern with its top left cell at a place in a grid of some size. In a direction with no end, it stays where it is.
func (g Grid) placed(s surface.Surface, size, at image.Point) (Grid, error) {
	switch {
	case g.edge == "":
		return g, errEmpty
	case g.IsRoom():
		return g, errors.New("a room has walls: only a pattern can have another edge")
	case s == surfaces[Plane]:
		return g.withSurface(s).cropped(), nil
	case g.sparse != nil:
		return g, fmt.Errorf("the pattern is %dx%d, and a grid with edges has at most 16,384 cells a side", g.Width(), g.Height())
	case s == surfaces[Sphere] && size.X != size.Y:
		return g, fmt.Errorf("a sphere is a square, not %dx%d", size.X, size.Y)
	}
	g = g.withSurface(s)
	sides := g.whereEndless(image.Rect(0, 0, 1, 1), image.Rectangle{Max: size})
	if err := checkSize(sides.Max.X, sides.Max.Y); err != nil {
		return g, err
	}
	area := g.whereEndless(g.alive.Rect(), image.Rectangle{Max: size}.Sub(at))
	if live := g.alive.Bounds(); !live.In(area) {
		return g, fmt.Errorf("the pattern is %dx%d and has live cells outside the %dx%d grid", g.Width(), g.Height(), size.X, size.Y)
	}
	origin := g.whereEndless(g.area(), image.Rectangle{}).Min
	g = g.cut(area.Add(g.origin))
	g.origin = origin
	return g.cropped(), nil
}

// cropped cuts a pattern down to its live cells in each direction with no end, and leaves any other grid as it is.
func (g Grid) cropped() Grid {
	if !g.grows() || g.sparse != nil {
		return g
	}
	live := g.alive.Bounds()
	if live == g.alive.Rect() && !live.Empty() {
		return g
	}
	if g = g.cut(g.whereEndless(live, g.alive.Rect()).Add(g.origin)); live.Empty() {
		g.origin = image.Point{}
	}
	return g
}
