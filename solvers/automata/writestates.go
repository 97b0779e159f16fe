package automata

import (
	"fmt"
	"image"
	"iter"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// numbers returns the picture of a grid with many states: a dot for state 0, and otherwise its number.
// Numbers of several digits have spaces between them.
func (g Grid) numbers() string {
	planes := g.planes()
	digits := len(strconv.Itoa(g.States() - 1))
	var text strings.Builder
	for y := range g.Height() {
		for x := range g.Width() {
			cell := "."
			if state := planes.At(x, y); state != 0 {
				cell = strconv.Itoa(state)
			}
			if digits > 1 {
				text.WriteString("   "[:digits-len(cell)+min(x, 1)])
			}
			text.WriteString(cell)
		}
		if digits > 1 && g.Width() == 1 {
			text.WriteByte(',') // or each digit would be read as a cell
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// tagged cuts runs of live cells where their state changes, and yields each part with its letters in RLE.
func (g Grid) tagged(runs iter.Seq[image.Rectangle]) iter.Seq2[image.Rectangle, string] {
	return func(yield func(image.Rectangle, string) bool) {
		for run := range runs {
			for !run.Empty() {
				part, state := run, 1
				if g.states != nil {
					state = g.states.At(run.Min.X, run.Min.Y)
					for part.Max.X = run.Min.X + 1; g.states.At(part.Max.X, run.Min.Y) == state; {
						part.Max.X++
					}
				}
				if !yield(part, g.tagOf(state)) {
					return
				}
				run.Min.X = part.Max.X
			}
		}
	}
}

// tagOf returns a state's letters in RLE: b and o for two states, and otherwise a dot, A to X, pA to pX, qA and so on.
func (g Grid) tagOf(state int) string {
	const capitals = "ABCDEFGHIJKLMNOPQRSTUVWX"
	switch {
	case g.States() == 2:
		return "bo"[state : state+1]
	case state == 0:
		return "."
	}
	round, letter := (state-1)/len(capitals), (state-1)%len(capitals)
	if round == 0 {
		return capitals[letter : letter+1]
	}
	return string([]byte{byte('p' + round - 1), capitals[letter]})
}

// stateSquares writes the lines of a macrocell file for many states, whose smallest squares list the states of 2x2 cells.
type stateSquares struct {
	grid    Grid
	planes  bitmap.Planes
	numbers map[[5]int]int // of the lines so far
	text    strings.Builder
}

func (g Grid) stateSquares() (string, error) {
	w := stateSquares{grid: g, planes: g.planes(), numbers: map[[5]int]int{}}
	for level := quadtree.BlockLevel; level <= quadtree.MaxLevel; level++ {
		if square := quadtree.Square(level).Sub(g.corner()); g.alive.Rect().In(square) {
			w.write(square.Min, level)
			return w.text.String(), nil
		}
	}
	return "", quadtree.ErrTooFar
}

// write returns the number of the square with a top left cell and a level, or at level 0 the cell's state.
func (w *stateSquares) write(at image.Point, level int) int {
	const worthALook = 6 // the level at which it pays to see whether a square is empty
	square := image.Rectangle{Min: at, Max: at.Add(image.Pt(1<<level, 1<<level))}
	switch {
	case level == 0:
		return w.planes.At(at.X, at.Y)
	case !square.Overlaps(w.grid.alive.Rect()), level == worthALook && w.grid.alive.Cut(square).Count() == 0:
		return 0
	}
	line := [5]int{level}
	for place := range 4 {
		line[1+place] = w.write(at.Add(image.Pt(place%2, place/2).Mul(1<<(level-1))), level-1)
	}
	if line != [5]int{level} && w.numbers[line] == 0 {
		w.numbers[line] = len(w.numbers) + 1
		fmt.Fprintln(&w.text, line[0], line[1], line[2], line[3], line[4])
	}
	return w.numbers[line]
}
