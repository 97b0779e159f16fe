package automata

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// A pattern on the plane has one of two forms, by its size alone. Up to MaxSide it is a bitmap, like any
// other grid. Beyond that it is sparse: a quadtree, which stores no empty space and nothing twice.

// patternOfTree returns a pattern on the plane, in the form for its size.
func patternOfTree(tree *quadtree.Tree, rule Rule) Grid {
	g := Grid{edge: Plane, origin: tree.Bounds.Min, rule: rule}
	if max(tree.Bounds.Dx(), tree.Bounds.Dy()) > MaxSide {
		g.sparse = tree
	} else {
		g.alive = tree.Bitmap(tree.Bounds)
	}
	return g
}

// tree returns a pattern's cells as a quadtree. The middle of a grid with edges is that of the plane, as in Golly.
func (g Grid) tree() (*quadtree.Tree, error) {
	if g.sparse != nil {
		return g.sparse, nil
	}
	return quadtree.FromBitmap(g.alive, g.corner())
}

// Population returns the number of live cells exactly, even if it is too large for Alive.
func (g Grid) Population() *big.Int {
	if g.sparse != nil {
		return g.sparse.Alive.Big()
	}
	return big.NewInt(int64(g.alive.Count()))
}

// asInt refuses a count that an int cannot hold.
func asInt(count *big.Int, advice string) (int, error) {
	if !count.IsInt64() {
		return math.MaxInt, fmt.Errorf("the count of %s cells is too large for an int: %s", inFull(count), advice)
	}
	return int(count.Int64()), nil
}

// inFull writes a count with commas.
func inFull(count *big.Int) string { return humanize.BigComma(new(big.Int).Set(count)) }

// shrunk returns a sparse pattern as a picture of at most so many dots a side, and the cells to a dot's side.
func (g Grid) shrunk(side int) (dots Grid, zoom int) {
	var cells bitmap.Map
	cells, zoom = g.sparse.Shrink(side)
	return Grid{alive: cells, edge: Plane, rule: g.rule}, zoom
}

var (
	errNoPlaintext = errors.New("plain text holds up to 16,384 cells a side: save this pattern as .mc or .rle")
	errNoRLE       = errors.New("the pattern has too many cells to be listed as RLE: save it as .mc")
)
