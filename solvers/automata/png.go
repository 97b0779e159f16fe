package automata

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/puzzlelab/puzzlelab/internal/save"
)

// The colours of the notebook's light theme.
const (
	deadColor      = "#ffffff" // and that of floor
	emptySeatColor = "#adb8c4"
	aliveColor     = "#0b5c94"
)

// hexagonRow is the distance between rows of hexagons, in their widths.
const hexagonRow = 0.8660254037844386 // half the root of 3

// A gridImage draws each cell as a square or a hexagon of dots. It works each dot out when asked, and so takes no memory.
type gridImage struct {
	grid    Grid
	pitch   int           // dots to a cell's width
	palette color.Palette // a colour for each state; in a room, one more for an empty seat
}

// savePNG enlarges a small grid, and gives a large one a dot for each cell. A sparse pattern is shrunk.
func (g Grid) savePNG(path string) error {
	const wantedSide, largestPitch = 1024, 32
	if g.sparse != nil {
		g, _ = g.shrunk(wantedSide / 2)
	}
	pitch := min(max(wantedSide/max(g.Width(), g.Height(), 1), 1), largestPitch)
	usual := legend{States: g.States(), Colors: []string{deadColor, aliveColor}}
	var palette color.Palette
	for _, text := range usual.with(nil, legendOf(g.rule, g.States()).Colors).Colors {
		palette = append(palette, rgbOf(text))
	}
	if g.IsRoom() {
		palette = append(palette, rgbOf(emptySeatColor))
	}
	var data bytes.Buffer
	if err := png.Encode(&data, gridImage{g, pitch, palette}); err != nil {
		return err
	}
	return save.File(path, data.Bytes())
}

func (m gridImage) ColorModel() color.Model { return m.palette }

func (m gridImage) Bounds() image.Rectangle {
	width, height := float64(max(m.grid.Width(), 1)), float64(max(m.grid.Height(), 1))
	if m.grid.rule.Sees == Hexagonal {
		width, height = width+(height-1)/2, (height+1.0/3)*hexagonRow
	}
	return image.Rect(0, 0, int(math.Ceil(width*float64(m.pitch))), int(math.Ceil(height*float64(m.pitch))))
}

func (m gridImage) At(x, y int) color.Color { return m.palette[m.ColorIndexAt(x, y)] }

func (m gridImage) ColorIndexAt(x, y int) uint8 {
	const leastPitchWithGaps = 6
	cell := m.cellAt(x, y)
	if m.pitch >= leastPitchWithGaps && (cell != m.cellAt(x-1, y) || cell != m.cellAt(x, y-1)) {
		return 0
	}
	state := m.grid.State(cell.Row, cell.Column)
	if state == 0 && m.grid.seats.At(cell.Column, cell.Row) {
		return uint8(len(m.palette) - 1)
	}
	return uint8(state)
}

// cellAt returns the cell that has a dot, which may be one beyond the picture. Each row of hexagons lies half a cell left of the one above.
func (m gridImage) cellAt(x, y int) Cell {
	if m.grid.rule.Sees != Hexagonal {
		return Cell{(y+m.pitch)/m.pitch - 1, (x+m.pitch)/m.pitch - 1}
	}
	across := (float64(x)+0.5)/float64(m.pitch) - float64(m.grid.Height()-1)/2
	down := (float64(y)+0.5)/float64(m.pitch)/hexagonRow - 1.0/6
	nearest, least := Cell{}, math.Inf(1)
	for _, row := range []float64{math.Floor(down - 0.5), math.Floor(down + 0.5)} {
		column := math.Floor(across + row/2)
		if distance := math.Hypot(column+0.5-row/2-across, (row+0.5-down)*hexagonRow); distance < least {
			nearest, least = Cell{int(row), int(column)}, distance
		}
	}
	return nearest
}
