// Package grid is the geometry of a rectangle whose cells are numbered row by row.
package grid

import (
	"fmt"
	"iter"
)

// A Direction is a step to a neighbouring cell. The order is the one in which
// Korf's IDA* tries moves, which published node counts depend on.
type Direction uint8

// The four directions.
const (
	Up Direction = iota
	Left
	Right
	Down
)

// Letters has the initial of each direction.
const Letters = "ULRD"

// Opposite returns the direction that undoes d.
func (d Direction) Opposite() Direction { return Down - d }

// Vertical reports whether d changes the row.
func (d Direction) Vertical() bool { return d == Up || d == Down }

// A Shape is the size of a rectangle.
type Shape struct{ Width, Height int }

func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Cells returns the number of cells.
func (s Shape) Cells() int { return s.Width * s.Height }

// Row returns the row of a cell, from 0 at the top.
func (s Shape) Row(cell int) int { return cell / s.Width }

// Column returns the column of a cell, from 0 at the left.
func (s Shape) Column(cell int) int { return cell % s.Width }

// Distance returns the number of steps between two cells.
func (s Shape) Distance(a, b int) int {
	rows, columns := s.Row(a)-s.Row(b), s.Column(a)-s.Column(b)
	return max(rows, -rows) + max(columns, -columns)
}

// Neighbor returns the cell one step away, and false at the border.
func (s Shape) Neighbor(cell int, d Direction) (int, bool) {
	switch d {
	case Up:
		return cell - s.Width, cell >= s.Width
	case Left:
		return cell - 1, s.Column(cell) > 0
	case Right:
		return cell + 1, s.Column(cell) < s.Width-1
	default:
		return cell + s.Width, cell+s.Width < s.Cells()
	}
}

// Neighbors yields the cells around one, in the order of the directions.
func (s Shape) Neighbors(cell int) iter.Seq2[Direction, int] {
	return func(yield func(Direction, int) bool) {
		for d := Up; d <= Down; d++ {
			if next, ok := s.Neighbor(cell, d); ok && !yield(d, next) {
				return
			}
		}
	}
}

// An Image is a rectangle turned or mirrored: Cell[c] is where cell c goes.
type Image struct {
	Shape Shape
	Cell  []int
}

// Images returns all eight ways to turn and mirror s, starting with s as it is.
func (s Shape) Images() []Image {
	const mirror, flip, transpose = 1, 2, 4
	images := make([]Image, 8)
	for how := range images {
		image := Image{s, make([]int, s.Cells())}
		if how&transpose != 0 {
			image.Shape = Shape{s.Height, s.Width}
		}
		for cell := range image.Cell {
			row, column := s.Row(cell), s.Column(cell)
			if how&mirror != 0 {
				column = s.Width - 1 - column
			}
			if how&flip != 0 {
				row = s.Height - 1 - row
			}
			if how&transpose != 0 {
				row, column = column, row
			}
			image.Cell[cell] = row*image.Shape.Width + column
		}
		images[how] = image
	}
	return images
}
