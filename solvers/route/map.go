package route

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/octile"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/reader"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/shortest"
)

// A Map is a rectangle of cells, each a wall or a terrain with a cost. A step costs what the cell that it enters
// does, and a diagonal one √2 times that. No step cuts the corner of a wall.
// A map never changes, and copying one is cheap. The zero value has no cells.
type Map struct {
	sum  [sha256.Size]byte // stands for the data in fingerprints, which many problems share
	data fingerprint.Derived[*mapData]
}

type mapData struct {
	reader.Map
	Cheapest, Dearest float64   // of the terrains that it has
	derived           mapTables `snapshot:"-"`
}

// mapTables are built when they are first needed.
type mapTables struct {
	sharedWork
	moves lazy[[]uint8]
	grid  lazy[*octile.Grid]
}

// A Cell is a place on a map. X counts from 0 at the left, and Y from 0 at the top.
type Cell struct{ X, Y int }

func (c Cell) String() string { return fmt.Sprintf("(%d, %d)", c.X, c.Y) }

// A Neighborhood says which cells are next to each other.
type Neighborhood int

// The kinds of map.
const (
	Four     Neighborhood = 4
	Eight    Neighborhood = 8 // the usual
	Hexagons Neighborhood = 6 // with the odd rows half a cell to the right
)

func (n Neighborhood) String() string {
	if n == Hexagons {
		return "hex"
	}
	return fmt.Sprint(int(n))
}

// directions returns a bit for each of the directions of package octile that there is a neighbour in.
func (n Neighborhood) directions() uint8 {
	switch n {
	case Four:
		return 0b0101_0101
	case Hexagons:
		return 0b1110_1110 // all but north and south
	default:
		return 0b1111_1111
	}
}

var directionNames = [8]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}

// next returns the neighbour of a cell in a direction.
func (n Neighborhood) next(c Cell, direction int) Cell {
	dx, dy := octile.DX[direction], octile.DY[direction]
	if n == Hexagons && dy != 0 {
		dx = min(dx, 0) + c.Y&1
	}
	return Cell{c.X + dx, c.Y + dy}
}

func (n Neighborhood) isDiagonal(direction int) bool { return n == Eight && direction%2 == 1 }

func mapOf(m reader.Map) Map {
	d := &mapData{Map: m, Cheapest: math.Inf(1)}
	var isUsed [256]bool
	for _, symbol := range m.Cells {
		isUsed[symbol] = true
	}
	for symbol, cost := range m.Costs {
		if isUsed[symbol] && cost > 0 {
			d.Cheapest, d.Dearest = min(d.Cheapest, cost), max(d.Dearest, cost)
		}
	}
	d.Cheapest = min(d.Cheapest, d.Dearest) // if all are walls

	sum := newChecksum()
	sum.add(uint64(m.Width), uint64(m.Neighbors), uint64(m.Start), uint64(m.Goal))
	sum.addReals(m.Costs[:])
	sum.addText(string(m.Cells))
	return Map{sum.finish(), fingerprint.Derived[*mapData]{Value: d}}
}

func (m Map) content() *mapData {
	if m.data.Value == nil {
		return &mapData{Map: *reader.NewMap()}
	}
	return m.data.Value
}

// Width returns the number of cells in a row.
func (m Map) Width() int { return m.content().Width }

// Height returns the number of rows.
func (m Map) Height() int { return m.content().Height }

// Neighborhood returns the kind of map.
func (m Map) Neighborhood() Neighborhood { return Neighborhood(m.content().Neighbors) }

// Cost returns what it costs to enter a cell by a straight step. It is +Inf for a wall, and outside the map.
func (m Map) Cost(c Cell) float64 {
	if d := m.content(); d.has(c) && d.Costs[d.Cells[d.number(c)]] > 0 {
		return d.Costs[d.Cells[d.number(c)]]
	}
	return math.Inf(1)
}

// WithNeighborhood returns the same cells with Four or Eight neighbours each, or as Hexagons. Any other value ends the cell, or panics.
func (m Map) WithNeighborhood(n Neighborhood) Map {
	if !slices.Contains([]Neighborhood{Four, Eight, Hexagons}, n) {
		must.Fail(fmt.Errorf("a map has Four or Eight neighbors, or Hexagons, but not %d", int(n)))
	}
	changed := m.content().Map
	changed.Neighbors = int(n)
	return mapOf(changed)
}

// WithCost returns the map with another cost for the cells that are written with a symbol, such as '~' for a swamp.
func (m Map) WithCost(symbol rune, cost float64) (Map, error) {
	changed := m.content().Map
	if err := changed.SetCost(symbol, cost); err != nil {
		return Map{}, err
	}
	if !slices.Contains(changed.Cells, byte(symbol)) {
		return Map{}, fmt.Errorf("the map has no cell that is written %q", symbol)
	}
	return mapOf(changed), nil
}

func (d *mapData) has(c Cell) bool     { return c.X >= 0 && c.X < d.Width && c.Y >= 0 && c.Y < d.Height }
func (d *mapData) number(c Cell) int32 { return int32(c.Y*d.Width + c.X) }
func (d *mapData) isUniform() bool     { return d.Cheapest == d.Dearest }

func (d *mapData) cell(node int32) Cell {
	width := int32(max(d.Width, 1))
	return Cell{int(node % width), int(node / width)}
}

// moves returns, for each cell, a bit for each direction in which it can be left. The reverse of each move is one too.
func (d *mapData) moves() []uint8 { return d.derived.moves.get(d.findMoves) }

// A step stays on land or on water, and a diagonal one needs both cells beside it to be the same.
func (d *mapData) findMoves() []uint8 {
	const wall, land, water = 0, 1, 2
	stride := d.Width + 2
	kinds := make([]uint8, stride*(d.Height+2)) // with a border of walls
	for y := range d.Height {
		for x, symbol := range d.Cells[y*d.Width:][:d.Width] {
			if symbol == reader.Water {
				kinds[(y+1)*stride+x+1] = water
			} else if d.Costs[symbol] > 0 {
				kinds[(y+1)*stride+x+1] = land
			}
		}
	}
	neighbors, moves := Neighborhood(d.Neighbors), make([]uint8, len(d.Cells))
	for y := range d.Height {
		var offsets [8]int
		for direction := range offsets {
			next := neighbors.next(Cell{0, y}, direction)
			offsets[direction] = (next.Y-y)*stride + next.X
		}
		for x := range d.Width {
			at := (y+1)*stride + x + 1
			if kinds[at] == wall {
				continue
			}
			var alike uint8
			for direction, offset := range offsets {
				if kinds[at+offset] == kinds[at] {
					alike |= 1 << direction
				}
			}
			if neighbors == Eight {
				alike &= Four.directions() | bits.RotateLeft8(alike, 1)&bits.RotateLeft8(alike, -1)
			}
			moves[y*d.Width+x] = alike & neighbors.directions()
		}
	}
	return moves
}

func (m Map) name(node int32) string { return m.content().cell(node).String() }
func (m Map) shared() *sharedWork    { return &m.content().derived.sharedWork }

func (m Map) network(backward bool) shortest.Network { return m.newNetwork(backward, 1, math.Sqrt2) }

// measuring uses whole numbers for 1 and √2, so that equal distances come out equal. Their ratio is below √2 by 8e-15.
func (m Map) measuring() (forward, backward shortest.Network, unit float64) {
	const straight, diagonal = 6_625_109, 9_369_319
	if !m.content().isUniform() {
		backward = m.newNetwork(true, straight, diagonal)
	}
	return m.newNetwork(false, straight, diagonal), backward, straight
}

// A mapNetwork is a map as a graph, whose arcs are made when they are asked for.
type mapNetwork struct {
	*mapData
	possible []uint8
	backward bool
	lengths  [8]float64
	offsets  [2][8]int32 // in an even and an odd row
}

func (m Map) newNetwork(backward bool, straight, diagonal float64) *mapNetwork {
	d, neighbors := m.content(), m.Neighborhood()
	n := &mapNetwork{mapData: d, possible: d.moves(), backward: backward}
	for direction := range 8 {
		if n.lengths[direction] = straight; neighbors.isDiagonal(direction) {
			n.lengths[direction] = diagonal
		}
		for y := range 2 {
			n.offsets[y][direction] = d.number(neighbors.next(Cell{0, y}, direction)) - d.number(Cell{0, y})
		}
	}
	return n
}

func (n *mapNetwork) Nodes() int { return len(n.Cells) }

func (n *mapNetwork) Arcs(node int32, scratch *[8]shortest.Arc) []shortest.Arc {
	arcs, offsets := scratch[:0], &n.offsets[node/int32(n.Width)&1]
	for moves := n.possible[node]; moves != 0; moves &= moves - 1 {
		direction := bits.TrailingZeros8(moves)
		next := node + offsets[direction]
		entered := next
		if n.backward {
			entered = node
		}
		arcs = append(arcs, shortest.Arc{To: next, Cost: n.lengths[direction] * n.Costs[n.Cells[entered]]})
	}
	return arcs
}
