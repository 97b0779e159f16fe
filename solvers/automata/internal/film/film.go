// Package film records the rounds of a grid for the browser's player, in few bytes.
// kernelpkg/web/src/cells.js reads it.
//
// A frame has a number for each pixel: 1 if it is alive, plus 2 if it changed in
// that round. It is stored as its XOR with the frame two before, since most cells
// stand still or blink: a varint, 4*gap + XOR, for each pixel that differs, and then 0.
package film

import (
	"encoding/binary"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// MaxPixels is the longest side of a picture. A larger grid is shrunk.
const MaxPixels = 512

// A Lens shrinks a grid to a picture.
type Lens struct {
	Width  int `json:"width"` // in pixels
	Height int `json:"height"`
	Zoom   int `json:"zoom"` // cells to a pixel's side

	sample bool
}

// NewLens returns a lens for a grid. A pixel is set if any of its cells is, so that
// small things stay in sight; or with sample, if its top left one is.
func NewLens(width, height int, sample bool) Lens {
	zoom := max((max(width, height)+MaxPixels-1)/MaxPixels, 1)
	return Lens{(width + zoom - 1) / zoom, (height + zoom - 1) / zoom, zoom, sample}
}

// Each calls set for the pixels that some cells set, perhaps more than once.
func (l Lens) Each(cells bitmap.Map, set func(pixel int)) {
	if !l.sample {
		for run := range cells.Runs() {
			for x := run.Min.X / l.Zoom; x*l.Zoom < run.Max.X; x++ {
				set(run.Min.Y/l.Zoom*l.Width + x)
			}
		}
		return
	}
	for y := range l.Height {
		for x := range l.Width {
			if cells.At(x*l.Zoom, y*l.Zoom) {
				set(y*l.Width + x)
			}
		}
	}
}

// Pack returns some cells at one bit a pixel, the first in the lowest bit.
func (l Lens) Pack(cells bitmap.Map) []byte {
	packed := make([]byte, (l.Width*l.Height+7)/8)
	l.Each(cells, func(pixel int) { packed[pixel/8] |= 1 << (pixel % 8) })
	return packed
}

// A Film is some rounds of a grid.
type Film struct {
	Lens
	Frames []byte   `json:"frames"`
	Rounds [][3]int `json:"rounds"` // for each frame: its round, and how many cells are alive and changed

	last   [2][]byte
	budget int
	spent  int
	cost   float64 // of a frame, lately
}

// New returns a film that takes about 20 bytes a pixel, but from 180 KB to 1 MB.
func New(lens Lens) *Film {
	pixels := lens.Width * lens.Height
	return &Film{Lens: lens, last: [2][]byte{make([]byte, pixels), make([]byte, pixels)}, budget: min(max(20*pixels, 180_000), 1_000_000)}
}

// Add records a round.
func (f *Film) Add(round int, alive, changed bitmap.Map) {
	frame, earlier := make([]byte, f.Width*f.Height), &f.last[len(f.Rounds)%2]
	f.Each(alive, func(pixel int) { frame[pixel] |= 1 })
	f.Each(changed, func(pixel int) { frame[pixel] |= 2 })
	before, next := len(f.Frames), 0
	for pixel, value := range frame {
		if difference := value ^ (*earlier)[pixel]; difference != 0 {
			f.Frames, next = binary.AppendUvarint(f.Frames, uint64(4*(pixel-next))+uint64(difference)), pixel+1
		}
	}
	f.Frames, *earlier = append(f.Frames, 0), frame
	f.Rounds = append(f.Rounds, [3]int{round, alive.Count(), changed.Count()})

	// A frame is charged for its numbers and for the time that it takes, too.
	cost := len(f.Frames) - before + 40 + len(alive.Words)/128
	f.spent, f.cost = f.spent+cost, (f.cost+float64(cost))/2
}

// Stride returns how many rounds on the next frame should be, with so many left. Every
// round is recorded while half the budget lasts, and the other half is spread over the rest.
func (f *Film) Stride(left int) int {
	affordable := int(float64(f.budget-f.spent) / f.cost)
	switch {
	case f.spent < f.budget/2 || affordable >= left:
		return 1
	case affordable < 2:
		return left
	}
	return min((left/affordable+2)&^1, left) // even, so that what blinks keeps its phase
}
