// Package film records the rounds of a grid for the browser's player, in few bytes.
// kernelpkg/internal/web/src/cellfilm.js reads it.
//
// Each frame is a quadtree, and all frames share one list of squares in which equal squares are stored once.
// So empty space costs nothing, nor does what stands still or blinks, and the player can zoom from a pattern
// of any size down to its cells. Only a frame with too many different parts is coarsened: a dot of its
// tree then stands for a square of cells.
package film

import (
	"image"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// Cells are one round of a grid, as Planes or else as a Tree.
type Cells struct {
	Planes []bitmap.Map // plane i has bit i of each cell's state
	Tree   *quadtree.Tree
	At     image.Point // where the planes' top left cell, or the cell (0, 0) of the tree's plane, lies in the picture
}

func (c Cells) area() image.Rectangle { return c.Planes[0].Rect().Add(c.At) }

// A Frame is one round. Numbers that may be too large for a browser are text.
type Frame struct {
	Round   int    `json:"round,string"`
	Alive   string `json:"alive"`
	Changed *int   `json:"changed,omitempty"`

	Root    int      `json:"root"`
	Before  *int     `json:"before,omitempty"`  // the root of the round before, if that was given
	Level   int      `json:"level"`             // a root has 2^Level dots a side
	Grain   int      `json:"grain,omitempty"`   // a dot has 2^Grain cells a side
	Sampled bool     `json:"sampled,omitempty"` // such a dot shows its top left cell, and otherwise any of its live ones
	Middle  []string `json:"middle,omitempty"`  // the column and the row of the roots' middle, unless both are 0
}

// A Film is some rounds of a grid.
type Film struct {
	Frames []Frame
	Seats  *Frame // of a room

	squares squares
	budget  int
	spent   int
	cost    float64 // of a frame, lately
}

// The bytes of a film are so many times those of its first frame, but within two limits.
const (
	framesAfforded = 100
	leastBudget    = 280_000
	mostBudget     = 1_000_000
)

// New returns an empty film of a pattern.
func New() *Film { return &Film{squares: newSquares()} }

// OfRoom returns an empty film of a room.
func OfRoom(seats bitmap.Map) *Film {
	f := New()
	cells := Cells{Planes: []bitmap.Map{seats}}
	f.Seats = &Frame{Grain: grainOf(cells)}
	*f.Seats = f.Layer(cells)
	return f
}

// Squares returns the squares of all frames, in the form that squares.go describes.
func (f *Film) Squares() []byte { return f.squares.data }

// Layer stores some cells that are not a frame of their own, such as those that flicker.
func (f *Film) Layer(cells Cells) Frame { return f.frameOf(cells, nil) }

// Add records a round. Given the cells of the round before, the player can mark what changed.
func (f *Film) Add(round int, alive *big.Int, now Cells, before *Cells) {
	if before != nil && f.hasCostlyFrames() && f.Frames[len(f.Frames)-1].Round != round-1 {
		before = nil // it would cost as much as another frame
	}
	frame := f.frameOf(now, before)
	frame.Round = round
	frame.Alive = alive.String()
	f.Frames = append(f.Frames, frame)
	f.charge(now)
}

func (f *Film) frameOf(now Cells, before *Cells) (frame Frame) {
	if now.Tree != nil {
		frame = f.squares.addTree(now.Tree)
		frame.Middle = middleText(now.At.Add(image.Pt(0, 1))) // as quadtree.Square has it
		return frame
	}
	// A browser cannot tell cells apart that are very far from a root's middle, so a far pattern has its own.
	const farBits = 32
	area := now.area()
	middle := area.Min.Div(1 << farBits).Mul(1 << farBits)
	hasBefore := before != nil && before.Tree == nil && before.At.Sub(now.At).In(image.Rect(-1<<farBits, -1<<farBits, 1<<farBits, 1<<farBits))
	if hasBefore {
		area = area.Union(before.area())
	}
	if f.Seats != nil {
		frame.Grain = f.Seats.Grain
	} else {
		frame.Grain = grainOf(now)
	}
	if frame.Grain > 0 && f.Seats == nil && !hasBefore && len(now.Planes) == 1 { // a regular pattern has few different squares, however many cells
		if tree, err := quadtree.FromBitmap(now.Planes[0], image.Point{}); err == nil && grainOfTree(tree) == 0 {
			return f.frameOf(Cells{Tree: tree, At: now.At}, nil)
		}
	}
	frame.Sampled = frame.Grain > 0 && (f.Seats != nil || isCrowded(now, frame.Grain))
	area = area.Sub(middle)
	reach := max(-area.Min.X, -area.Min.Y, area.Max.X, area.Max.Y, 0) >> frame.Grain
	frame.Level = max(bits.Len(uint(reach)), tileLevel) + 1
	frame.Middle = middleText(middle)
	add := func(cells Cells) int {
		cells.At = cells.At.Sub(middle)
		return f.squares.addPlanes(coarsened(cells, frame.Grain, frame.Sampled), frame.Level)
	}
	if hasBefore {
		frame.Before = new(add(*before))
	}
	frame.Root = add(now)
	return frame
}

func middleText(middle image.Point) []string {
	if middle == (image.Point{}) {
		return nil
	}
	return []string{strconv.Itoa(middle.X), strconv.Itoa(middle.Y)}
}

// charge takes from the budget the newest frame's squares, its numbers, and the time that it took.
func (f *Film) charge(cells Cells) {
	const bytesOfNumbers, wordsPerByte = 24, 64
	cost := f.squares.newCost() + bytesOfNumbers
	for _, plane := range cells.Planes {
		cost += len(plane.Words) / wordsPerByte
	}
	if len(f.Frames) == 1 {
		f.budget = min(max(framesAfforded*cost, leastBudget), mostBudget)
	}
	f.spent += cost
	f.cost = (f.cost + float64(cost)) / 2
}

// hasCostlyFrames reports whether the film can afford only a few frames in all.
func (f *Film) hasCostlyFrames() bool {
	const few = 16
	return few*f.cost > float64(f.budget) && len(f.Frames) > 1
}

// IsFull reports whether the film's budget of bytes is spent.
func (f *Film) IsFull() bool { return f.spent >= f.budget }

// Stride returns how many rounds to play before the next frame, given how many rounds are left.
// A film has a budget of bytes. Until half of it is spent the stride is 1, so the reader sees every
// round. After that, if 1,000 rounds are left and 100 frames can be afforded, the stride is about 10.
// A film that can afford only a few frames spreads them out from the start.
func (f *Film) Stride(left int) int {
	affordable := int(float64(f.budget-f.spent) / f.cost)
	switch {
	case f.spent < f.budget/2 && !f.hasCostlyFrames() || affordable >= left:
		return 1
	case affordable < 2:
		return left
	}
	return min((left/affordable+2)&^1, left) // even, so that what blinks keeps its phase
}
