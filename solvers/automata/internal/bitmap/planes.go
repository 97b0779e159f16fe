package bitmap

import (
	"image"
	"slices"
)

// Planes hold a number from 0 to 255 for each cell, with a map of one size for each bit, from the lowest.
type Planes []Map

// NewPlanes returns planes that are all 0.
func NewPlanes(width, height, bits int) Planes {
	p := make(Planes, bits)
	for bit := range p {
		p[bit] = New(width, height)
	}
	return p
}

// At returns the number of a cell, or 0 outside.
func (p Planes) At(x, y int) (n int) {
	for bit, m := range p {
		if m.At(x, y) {
			n |= 1 << bit
		}
	}
	return n
}

// SetRun gives a number to some cells of a row that were 0, from x rightwards.
func (p Planes) SetRun(x, y, length, n int) {
	for bit, m := range p {
		if n>>bit&1 != 0 {
			m.SetRun(x, y, length)
		}
	}
}

// Any returns the cells that are not 0. It may share its words with the first plane.
func (p Planes) Any() Map {
	if len(p) == 1 {
		return p[0]
	}
	set := New(p[0].Width, p[0].Height)
	for _, m := range p {
		for i, word := range m.Words {
			if word != 0 { // pages that stay empty are never touched
				set.Words[i] |= word
			}
		}
	}
	return set
}

// Trimmed drops the highest planes as long as they are empty, but never the first.
func (p Planes) Trimmed() Planes {
	for len(p) > 1 && p[len(p)-1].Count() == 0 {
		p = p[:len(p)-1]
	}
	return p
}

// Cut returns a copy of the cells in a rectangle, which may reach beyond the planes.
func (p Planes) Cut(r image.Rectangle) (cut Planes) {
	for _, m := range p {
		cut = append(cut, m.Cut(r))
	}
	return cut
}

// Equal reports whether both have the same planes.
func (p Planes) Equal(other Planes) bool { return slices.EqualFunc(p, other, Map.Equal) }

// Highest returns the greatest number of any cell.
func (p Planes) Highest() (highest int) {
	for i := range p[0].Words {
		n, candidates := 0, ^uint64(0)
		for bit := len(p) - 1; bit >= 0; bit-- {
			if with := candidates & p[bit].Words[i]; with != 0 {
				n, candidates = n|1<<bit, with
			}
		}
		highest = max(highest, n)
	}
	return highest
}
