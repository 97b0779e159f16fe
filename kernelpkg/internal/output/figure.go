package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
)

// A Figure is nb.Figure. web/src/figure.js is Node's side of it.
type Figure struct {
	Width   float64 `json:"width,omitempty"`
	Height  float64 `json:"height,omitempty"`
	DPI     float64 `json:"dpi,omitempty"`
	Frames  []int   `json:"frames,omitempty"`
	Columns int     `json:"columns,omitempty"`
	Speed   float64 `json:"speed,omitempty"`
}

// IsZero reports whether the figure asks for nothing.
func (f Figure) IsZero() bool {
	return f.Width == 0 && f.Height == 0 && f.DPI == 0 && len(f.Frames) == 0 && f.Columns == 0 && f.Speed == 0
}

// check refuses what is out of range, and what a file with this ending would ignore.
func (f Figure) check(ending string) error {
	const (
		smallest, largest = 16, 19_200 // pixels; a PDF's page is at most 200 inches
		mostFrames        = 2000
		mostPanels        = 100
	)
	within := func(value, least, most float64) bool { return value == 0 || least <= value && value <= most }
	switch {
	case !within(f.Width, smallest, largest) || !within(f.Height, smallest, largest):
		return fmt.Errorf("its Width and Height must be from %d to %d pixels; for other units, write 8*nb.Cm or 3*nb.Inch", smallest, largest)
	case !within(f.DPI, 10, 2400):
		return errors.New("its DPI must be from 10 to 2400")
	case !within(f.Speed, 0.01, 50):
		return errors.New("its Speed must be from 0.01 to 50 frames a second")
	case !within(float64(f.Columns), 1, math.Inf(1)):
		return errors.New("its Columns cannot be negative")
	case len(f.Frames) > mostFrames || len(f.Frames) > mostPanels && ending != ".gif":
		return fmt.Errorf("a GIF has at most %d Frames, and another figure %d", mostFrames, mostPanels)
	case f.Speed != 0 && ending != ".gif":
		return errors.New("only a .gif has a Speed")
	}
	return nil
}

// File returns a value as the contents of a file with some ending, such as ".pdf".
func File(ending string, value any, figure Figure) ([]byte, error) {
	write, isTable := tableWriters[ending]
	switch {
	case (isTable || ending == ".html") && !figure.IsZero():
		return nil, fmt.Errorf("a Figure is for a picture, and means nothing to a %s file", ending)
	case isTable:
		return tableFile(value, ending, write)
	case ending != ".pdf" && ending != ".png" && ending != ".svg" && ending != ".gif" && ending != ".html":
		return nil, errors.New("its name must end in .pdf, .png, .svg or .gif for a picture, in .tex, .md or .csv for a table, or in .html")
	}
	if picture, ok := value.(image.Image); ok && ending == ".png" && figure.IsZero() {
		return encodePNG(picture)
	}
	if err := figure.check(ending); err != nil {
		return nil, err
	}
	return drawnFile(ending, value, figure)
}

func drawnFile(ending string, value any, figure Figure) ([]byte, error) {
	if !CanDrawStills() {
		return nil, errors.New("only the puzzlelab kernel can draw files")
	}
	spec, err := specOf(value, 0)
	if err != nil {
		return nil, err
	}
	if spec.unsavable != nil && ending != ".html" {
		return nil, spec.unsavable
	}
	order, err := json.Marshal(map[string]any{"ending": ending, "spec": spec, "figure": figure})
	if err != nil {
		return nil, err
	}
	answer, err := render("file", string(order))
	return answer.File, err
}
