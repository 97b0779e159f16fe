package pattern

import (
	"github.com/puzzlelab/puzzlelab/internal/grid"
)

// A board moves whole sets of cells at once.
type board struct {
	shape                  grid.Shape
	all, notLeft, notRight Set
}

func newBoard(shape grid.Shape) board {
	var left Set
	for row := range shape.Height {
		left |= 1 << (row * shape.Width)
	}
	all := Set(1)<<shape.Cells() - 1
	return board{shape, all, all &^ left, all &^ (left << (shape.Width - 1))}
}

func (b board) around(s Set) Set {
	return (s<<b.shape.Width | s>>b.shape.Width | s&b.notRight<<1 | s&b.notLeft>>1) & b.all
}

// pocket returns the cells that the blank reaches without moving an occupied one.
func (b board) pocket(occupied Set, blank int) Set {
	for pocket := Set(1) << blank; ; {
		grown := pocket | b.around(pocket)&^occupied
		if grown == pocket {
			return pocket
		}
		pocket = grown
	}
}
