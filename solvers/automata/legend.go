package automata

import (
	"fmt"
	"image/color"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// A legend gives each state its colour and its name in a picture's key. A grid of two states
// needs neither, as the browser then takes the theme's colours and marks what changed.
type legend struct {
	States int      `json:"states"`
	Colors []string `json:"colors,omitempty"` // as #rrggbb; where one is empty, the theme's colour for a dead or a live cell
	Names  []string `json:"names,omitempty"`
	// Counted is what a caption calls the cells in any state but 0, if the usual words do not fit the names.
	Counted string `json:"counted,omitempty"`
}

// conventions have the colours that Golly gives to two well-known rules.
var conventions = map[string]legend{
	"Wireworld": {
		States: 4,
		Colors: []string{"#303030", "#0080ff", "#ffffff", "#ff8000"},
		Names:  []string{"empty", "electron head", "electron tail", "wire"},
	},
	"LifeHistory": {
		States: 7,
		Colors: []string{"#303030", "#00ff00", "#000080", "#d8ffd8", "#ff0000", "#ffff00", "#606060"},
		Names:  []string{"dead", "alive", "was alive", "marked, alive", "marked, dead", "start, alive", "boundary"},
	},
}

// legendOf returns the legend of a grid that has so many states.
func legendOf(rule Rule, states int) legend {
	if convention, isKnown := conventions[rule.Family()]; isKnown {
		return convention
	}
	if states <= 2 {
		return legend{States: 2}
	}
	l := legend{States: states, Colors: make([]string, states)}
	switch {
	case rule.Family() == "Generations":
		l.Names = []string{"dead", "alive"}
		for state := 2; state < states; state++ {
			l.Colors[state] = shade(fading, state-2, states-2)
			l.Names = append(l.Names, "dying")
		}
	case states-1 <= len(display.Palette):
		copy(l.Colors[1:], display.Palette)
	default:
		for state := 1; state < states; state++ {
			l.Colors[state] = shade(display.Shading, state-1, states-1)
		}
	}
	return l
}

// fading are the colours of a dying cell, from first to last.
var fading = []string{"#e69f00", "#d55e00", "#a8507f", "#857f94"}

// shade returns one of so many colours that are spread evenly over a scale.
func shade(scale []string, index, count int) string {
	place := float64(index*(len(scale)-1)) / float64(max(count-1, 1))
	below := min(int(place), len(scale)-2)
	from, to, part := rgbOf(scale[below]), rgbOf(scale[below+1]), place-float64(below)
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-part) + float64(b)*part + 0.5) }
	return fmt.Sprintf("#%02x%02x%02x", mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B))
}

// rgbOf reads a colour that is known to be written as #rrggbb.
func rgbOf(text string) color.RGBA {
	c := color.RGBA{A: 0xff}
	_, _ = fmt.Sscanf(text, "#%02x%02x%02x", &c.R, &c.G, &c.B)
	return c
}
