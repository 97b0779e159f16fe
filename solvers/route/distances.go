package route

import (
	"context"
	"fmt"
	"math"
)

// estimator returns one of the distances that a map would have without its walls.
func (m Map) estimator(_ context.Context, h Heuristic, end int32, _ bool) (estimator, error) {
	neighbors := m.Neighborhood()
	if h.kind == usual {
		if h = Manhattan; neighbors == Eight {
			h = Octile
		}
	}
	var distance func(a, b Cell) float64
	switch {
	case h.kind == manhattan && neighbors == Hexagons:
		distance = hexSteps
	case h.kind == manhattan:
		distance = manhattanDistance
	case h.kind == diagonal && neighbors != Hexagons:
		distance = octileDistance
	case (h.kind == euclidean || h.kind == straight) && neighbors == Hexagons:
		distance = hexLine
	case h.kind == euclidean || h.kind == straight:
		distance = euclideanDistance
	case neighbors == Hexagons:
		return estimator{}, fmt.Errorf("a map of hexagons has no heuristic %q: use Manhattan, Euclidean or Landmarks", h)
	default:
		return estimator{}, fmt.Errorf("a map has no heuristic %q: use Manhattan, Octile, Euclidean or Landmarks", h)
	}
	d, isSound := m.content(), h.kind != manhattan || neighbors != Eight
	endCell := d.cell(end)
	at := func(node int32) float64 { return d.Cheapest * distance(d.cell(node), endCell) }
	return estimator{kind: h.kind, name: h.String(), at: at, admissible: isSound, consistent: isSound}, nil
}

// gaps returns how far apart two cells are along x and along y.
func gaps(a, b Cell) (dx, dy float64) {
	return math.Abs(float64(a.X - b.X)), math.Abs(float64(a.Y - b.Y))
}

func manhattanDistance(a, b Cell) float64 {
	dx, dy := gaps(a, b)
	return dx + dy
}

func octileDistance(a, b Cell) float64 {
	dx, dy := gaps(a, b)
	return math.Abs(dx-dy) + float64(math.Sqrt2*min(dx, dy)) // the conversion keeps arm64 from fusing
}

func euclideanDistance(a, b Cell) float64 {
	dx, dy := gaps(a, b)
	return math.Sqrt(dx*dx + dy*dy)
}

// hexGaps is gaps for hexagons, whose odd rows lie half a cell to the right.
func hexGaps(a, b Cell) (dx, rows float64) {
	return math.Abs(float64(a.X-b.X) + float64(a.Y&1-b.Y&1)/2), math.Abs(float64(a.Y - b.Y))
}

// hexSteps uses that each step to another row also goes half a cell sideways.
func hexSteps(a, b Cell) float64 {
	dx, rows := hexGaps(a, b)
	return rows + max(0, dx-rows/2)
}

// hexLine uses that rows are √3/2 apart.
func hexLine(a, b Cell) float64 {
	dx, rows := hexGaps(a, b)
	return math.Sqrt(dx*dx + 0.75*rows*rows)
}
