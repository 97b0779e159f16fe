package film

import (
	"image"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// A frame keeps every cell if they lie in so many blocks, as those of any two-state grid of 1,024x1,024 do.
// One that cannot is made much smaller than that, so that a film can afford more of them.
const mostExactBlocks, mostCoarseBlocks = 1 << 14, 1 << 12

// grainOf returns how often the side of some cells must be halved for them to fit a frame.
func grainOf(cells Cells) (grain int) {
	if countBlocks(cells.Planes) <= mostExactBlocks {
		return 0
	}
	size := cells.area().Size()
	for (size.X>>grain)*(size.Y>>grain) > mostCoarseBlocks*blockSide*blockSide {
		grain++
	}
	return grain
}

// isCrowded reports whether there are more live cells than dots, so that nearly every dot would have one.
func isCrowded(cells Cells, grain int) bool {
	size := cells.area().Size()
	return slices.ContainsFunc(cells.Planes, func(plane bitmap.Map) bool { return plane.Count() > size.X*size.Y>>(2*grain) })
}

// countBlocks returns how many blocks are not empty, in all planes together.
func countBlocks(planes []bitmap.Map) (count int) {
	for _, plane := range planes {
		for rows := range slices.Chunk(plane.Words, blockSide) {
			var columns uint64
			for _, word := range rows {
				columns |= word
			}
			for ; columns != 0; columns >>= blockSide {
				if byte(columns) != 0 {
					count++
				}
			}
		}
	}
	return count
}

// coarsened returns a dot for each square of 2^grain cells a side. It has the state of one of its
// live cells, so that small things stay in sight; or with sample, that of its top left cell.
func coarsened(cells Cells, grain int, sample bool) Cells {
	if grain == 0 {
		return cells
	}
	side := 1 << grain
	inset := image.Pt(cells.At.X&(side-1), cells.At.Y&(side-1)) // of the top left cell, in its dot
	size := cells.area().Size().Add(inset).Add(image.Pt(side-1, side-1)).Div(side)
	dots := Cells{At: cells.At.Sub(inset).Div(side)}
	for range cells.Planes {
		dots.Planes = append(dots.Planes, bitmap.New(size.X, size.Y))
	}
	isSet := bitmap.New(size.X, size.Y)
	for _, plane := range cells.Planes {
		for strip := range plane.Strips() {
			left := strip * bitmap.StripWidth
			for y, word := range plane.Strip(strip) {
				if sample && (y+inset.Y)&(side-1) != 0 {
					continue
				}
				for word != 0 {
					x := left + bits.TrailingZeros64(word)
					column, row := (x+inset.X)>>grain, (y+inset.Y)>>grain
					if !isSet.At(column, row) && (!sample || (x+inset.X)&(side-1) == 0) {
						isSet.Set(column, row)
						copyState(dots.Planes, image.Pt(column, row), cells.Planes, image.Pt(x, y))
					}
					word &= ^uint64(0) << ((column+1)<<grain - inset.X - left) // on to the next dot
				}
			}
		}
	}
	return dots
}

func copyState(to []bitmap.Map, dot image.Point, from []bitmap.Map, cell image.Point) {
	for i, plane := range from {
		if plane.At(cell.X, cell.Y) {
			to[i].Set(dot.X, dot.Y)
		}
	}
}

// grainOfTree is grainOf for a sparse pattern. It counts the different squares of each level, from the top.
func grainOfTree(tree *quadtree.Tree) int {
	const mostSquares, squaresInLeaf = 2 * mostExactBlocks, 4 // the second is usual for debris
	root := tree.Root()
	count, squares := 0, map[quadtree.ID]bool{root.ID: true}
	for level := root.Level; level > quadtree.LeafLevel; level-- {
		quarters := map[quadtree.ID]bool{}
		for id := range squares {
			for _, quarter := range tree.QuartersOf(id) {
				quarters[quarter] = true
			}
		}
		count += len(quarters)
		if count > mostSquares {
			return max(level-blockLevel, quadtree.LeafLevel)
		}
		squares = quarters
	}
	if count+squaresInLeaf*len(squares) > mostSquares {
		return quadtree.LeafLevel
	}
	return 0
}

// dotsOf returns a square as 2^level dots a side, in the top left of a block. A dot is set if any of its cells is alive.
func dotsOf(tree *quadtree.Tree, id quadtree.ID, level int) (dots uint64) {
	switch {
	case id == 0:
		return 0
	case level == 0:
		return 1
	}
	for place, quarter := range tree.QuartersOf(id) {
		corner := quarterAt(image.Point{}, level, place)
		dots |= dotsOf(tree, quarter, level-1) << (corner.Y*blockSide + corner.X)
	}
	return dots
}
