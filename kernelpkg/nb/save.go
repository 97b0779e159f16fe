package nb

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// Lengths for a Figure, in pixels.
const (
	Inch  = 96.0
	Cm    = Inch / 2.54
	Point = Inch / 72

	OneColumn  = 3.3 * Inch // of a paper that has two
	TwoColumns = 7 * Inch
)

// A Figure says how Save draws a picture. Any field may be left out.
type Figure struct {
	// Width and Height are the size of the file, in pixels: write 8*nb.Cm or nb.OneColumn for
	// paper. The picture is laid out afresh for them, so its text keeps a size that can be read.
	Width, Height float64
	// DPI is how many dots a PNG or a GIF has to the inch. The default is 300 for a PNG, and 96,
	// which is one dot for each pixel, for a GIF.
	DPI float64
	// Frames chooses frames of a player. The first is 0 and the last is -1. A GIF plays them in
	// order, and any other file has them side by side. By default a GIF has every frame, or 200
	// evenly spread if there are more, and another file has the one that the player opens at.
	Frames []int
	// Columns is how many pictures stand in a row, if there are several. The default is as many as can be read.
	Columns int
	// Speed is how many frames a GIF plays in a second.
	Speed float64
}

// Save writes a value to a file, or ends the cell with the reason. The name's ending chooses the format:
//
//	.pdf .png .svg   the value's charts and pictures, at the size that a Figure gives
//	.gif             a player, as an animation
//	.tex .md .csv    a table, such as a summary or a slice of structs, with all its rows
//	.html            anything that Show takes, as an interactive page that needs no network
//
// Missing folders are made. Tables can be saved from any program, but only the puzzlelab kernel can draw.
func Save(path string, value any, figure ...Figure) {
	data, err := fileOf(strings.ToLower(filepath.Ext(path)), value, figure)
	if err != nil {
		must.Fail(fmt.Errorf("cannot save %s: %w", path, err))
	}
	if err := save.File(path, data); err != nil {
		must.Fail(err)
	}
}

func fileOf(ending string, value any, figures []Figure) ([]byte, error) {
	if len(figures) > 1 {
		return nil, errors.New("give one Figure, with all the fields that you want")
	}
	var figure output.Figure
	if len(figures) == 1 {
		figure = output.Figure(figures[0])
	}
	if svg, ok := value.(SVG); ok && ending == ".svg" && figure.IsZero() {
		return []byte(svg), nil
	}
	return output.File(ending, value, figure)
}
