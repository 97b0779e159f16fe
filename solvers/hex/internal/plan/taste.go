package plan

import (
	"math"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// Weights say, in points, what the search thinks of a board. All are positive.
type Weights [weightCount]float64

const (
	// Costs of a full cell, by its height h from 0 to 1.
	height = iota // times h
	lofty         // times h²
	danger        // times h⁸
	middle        // times h⁴, in the columns where units enter

	// Costs of an empty cell.
	overhang // for each full cell just above it
	covered  // if both are
	side     // for each full cell beside it
	pit      // if both are
	enclosed // if all four are
	sealed   // if no way leads to it from above

	// What a row is worth.
	stock     // for each full cell, which will be cleared some day
	fullness  // for the square of its full cells
	nearly    // for lacking one cell, half as much for two, and so on
	stacked   // for being nearly full, and next to another that is
	sealedRow // a cost, if it has a sealed cell
	buried    // a cost for each full cell above the first such row
	begun     // a cost for each cell that it lacks, once it has a few
	ceiling   // the same, times h²

	// How the search goes.
	single  // the cost of clearing one row, where waiting might clear more
	haste   // how many times its credit a row fallen counts
	horizon // the number of units before the end at which the board starts not to matter
	rivalry // the handicap of a game for each better child of its parent, which keeps the beam varied
	weightCount
)

// temperaments are where tuning starts: each game tries them all. They come from tuning on the contest's qualifier problems.
var temperaments = []Weights{
	{10, 10, 20, 10, 6, 10, 6, 3, 5, 5, 5, 5, 10, 10, 10, 0.5, 1, 1, 30, 1, 10, 20},                  // even-handed
	{3, 10, 100, 20, 10, 3, 3, 2, 12, 3, 6, 1.5, 20, 15, 15, 0.8, 0.5, 0.5, 60, 0.7, 5, 20},          // patient for several rows at once
	{4.4, 10, 60, 40, 40, 18, 40, 0.7, 40, 10, 4.7, 2.6, 55, 9, 25, 2.5, 2.3, 5.5, 19, 0.6, 13, 100}, // smooth above all, for a cramped board
	{5, 37, 26, 3.4, 19, 9.5, 8, 0.3, 6, 0.4, 1.2, 0.8, 7, 40, 5, 0.4, 0.1, 0.1, 10, 0.9, 18, 7},     // low, for deep falls on a wide board
	{3.8, 30, 17, 5.5, 1, 1.7, 4, 0.2, 2, 0.2, 0.5, 0.7, 37, 6, 4, 0.1, 6, 1.5, 12, 0.4, 2.7, 3},     // careless of holes, for awkward units
	{2, 500, 5, 20, 28, 3.4, 5, 0.4, 10, 0.5, 2, 2.7, 2500, 2, 3, 0.1, 0.1, 2, 40, 0.05, 2, 290},     // bent on finishing rows, to survive
}

// grain is the part of a point in which patterns are priced, so that their sums are exact.
const grain = 1.0 / 16

// A taste is weights worked out for one size of board.
type taste struct {
	Weights
	rough                    [5]int // overhang to enclosed, in grains
	patternCosts             [256]int
	perCell, central, perGap []float64 // by row
	byCount, near, gaps      []float64 // by a row's full cells
	left, right              int       // the middle columns
	middle                   []uint64
}

func newTaste(w Weights, width, rows int) *taste {
	t := &taste{Weights: w, left: max(width/2-4, width/4), right: min((width+1)/2+4, width-width/4)}
	for i := range t.rough {
		t.rough[i] = int(w[overhang+i] / grain)
	}
	for p := range uint64(patterns) {
		t.patternCosts[p] = t.roughness(^p&1, p>>1, p>>2, p>>3, p>>4)
	}
	for y := range rows {
		h := float64(rows-y) / float64(rows)
		h4 := h * h * h * h
		t.perCell, t.central = append(t.perCell, w[stock]-w[height]*h-w[lofty]*h*h-w[danger]*h4*h4), append(t.central, w[middle]*h4)
		t.perGap = append(t.perGap, w[begun]+w[ceiling]*h*h)
	}
	for count := range width + 1 {
		near := math.Ldexp(float64(min(count, 1)), max(count+1-width, -40))
		t.near, t.byCount = append(t.near, near), append(t.byCount, w[fullness]*float64(count*count)/float64(width)+w[nearly]*near)
		t.gaps = append(t.gaps, float64((width-count)*count)/float64(count+2))
	}
	columns := board.New(width, 1)
	for x := t.left; x < t.right; x++ {
		columns.Fill(board.Cell{X: x})
	}
	t.middle = columns.Bits
	return t
}

// row returns what a row is worth for the number of its full cells.
func (t *taste) row(y, count int) float64 {
	return float64(count)*t.perCell[y] + t.byCount[count] - t.gaps[count]*t.perGap[y]
}

// roughness prices the empty cells of a word, given which of their neighbours are full.
func (t *taste) roughness(empty, west, east, northWest, northEast uint64) int {
	above, beside := empty&northWest&northEast, empty&west&east
	return t.rough[0]*(bits.OnesCount64(empty&northWest)+bits.OnesCount64(empty&northEast)) + t.rough[1]*bits.OnesCount64(above) +
		t.rough[2]*(bits.OnesCount64(empty&west)+bits.OnesCount64(empty&east)) + t.rough[3]*bits.OnesCount64(beside) + t.rough[4]*bits.OnesCount64(above&beside)
}

// A rowScan is what the scan of a board carries from a word of one row to that of the next.
type rowScan struct {
	full, west, east uint64 // the row's full cells, and those whose neighbour on that side is full
	open             uint64 // the empty cells that a lone cell could get to
}

// value returns what a board is worth. Scans has room for a row's words.
func (t *taste) value(b *board.Board, scans []rowScan) float64 {
	top, last := b.Top(), b.Words-1
	eastWall := uint64(1) << ((b.Width - 1) & 63)
	for word := range scans {
		scans[word] = rowScan{open: ^uint64(0)}
	}
	scans[0].west, scans[last].east = 1, eastWall
	rough := top * (t.rough[0] + 2*t.rough[2]) // of the walls of the empty rows
	var value, nearAbove float64
	above, dug := 0, false
	for y := top; y < b.Height; y++ {
		row := b.Row(y)
		var count, central, shut int
		for word, full := range row {
			up := &scans[word]
			west, east := full<<1|1, full>>1|eastWall
			if word > 0 {
				west = full<<1 | row[word-1]>>63
			}
			if word < last {
				east = full>>1 | row[word+1]<<63
			}
			diagonal, openDiagonal := up.west, up.open<<1
			if y&1 == 1 {
				diagonal, openDiagonal = up.east, up.open>>1
			}
			empty := b.Columns(word) &^ full
			rough += t.roughness(empty, west, east, up.full, diagonal)
			open := (up.open | openDiagonal) & empty
			if open != empty {
				open = board.Spread(open, empty)
				shut += bits.OnesCount64(empty &^ open)
			}
			*up = rowScan{full, west, east, open}
			count, central = count+bits.OnesCount64(full), central+bits.OnesCount64(full&t.middle[word])
		}
		value += t.row(y, count) - float64(central)*t.central[y]
		if shut == 0 {
			value += t.Weights[stacked] * nearAbove * t.near[count]
			nearAbove = t.near[count]
		} else {
			value -= t.Weights[sealedRow] + t.Weights[sealed]*float64(shut)
			if nearAbove = 0; !dug {
				value, dug = value-t.Weights[buried]*float64(above), true
			}
		}
		above += count
	}
	return value - float64(rough)*grain
}
