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

	single  // the cost of clearing one row, where waiting might clear more
	haste   // how much more than its credit a row fallen counts
	horizon // the number of units before the end at which the board starts not to matter
	weightCount
)

// WeightNames are the weights' names, in order.
var WeightNames = [weightCount]string{
	"height", "lofty", "danger", "middle", "overhang", "covered", "side", "pit", "enclosed", "sealed",
	"stock", "fullness", "nearly", "stacked", "sealed row", "buried", "single", "haste", "horizon",
}

// temperaments are where tuning starts.
var temperaments = []Weights{
	{10, 10, 20, 10, 6, 10, 6, 3, 5, 5, 5, 5, 10, 10, 10, 0.5, 30, 1, 10},
}

// grain is the part of a point in which patterns are priced, so that their sums are exact.
const grain = 1.0 / 16

// A taste is weights worked out for one size of board.
type taste struct {
	Weights
	rough            [5]int32 // overhang to enclosed, in grains
	patternCosts     [256]int32
	perCell, central []float64 // by row
	byCount, near    []float64 // by a row's full cells
	left, right      int       // the middle columns
	middle           []uint64
}

func newTaste(w Weights, width, rows int) *taste {
	t := &taste{Weights: w, left: max(width/2-4, width/4), right: min((width+1)/2+4, width-width/4)}
	for i := range t.rough {
		t.rough[i] = int32(w[overhang+i] / grain)
	}
	for p := range uint64(patterns) {
		t.patternCosts[p] = t.roughness(^p&1, p>>1, p>>2, p>>3, p>>4)
	}
	for y := range rows {
		h := float64(rows-y) / float64(rows)
		h4 := h * h * h * h
		t.perCell, t.central = append(t.perCell, w[stock]-w[height]*h-w[lofty]*h*h-w[danger]*h4*h4), append(t.central, w[middle]*h4)
	}
	for count := range width + 1 {
		near := math.Ldexp(1, max(count+1-width, -40))
		t.near, t.byCount = append(t.near, near), append(t.byCount, w[fullness]*float64(count*count)/float64(width)+w[nearly]*near)
	}
	columns := board.New(width, 1)
	for x := t.left; x < t.right; x++ {
		columns.Fill(board.Cell{X: x})
	}
	t.middle = columns.Bits
	return t
}

// roughness prices the empty cells of a word, given which of their neighbours are full.
func (t *taste) roughness(empty, west, east, northWest, northEast uint64) int32 {
	count := func(cells uint64) int32 { return int32(bits.OnesCount64(cells)) }
	above, beside := empty&northWest&northEast, empty&west&east
	return t.rough[0]*(count(empty&northWest)+count(empty&northEast)) + t.rough[1]*count(above) +
		t.rough[2]*(count(empty&west)+count(empty&east)) + t.rough[3]*count(beside) + t.rough[4]*count(above&beside)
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
	rough := int32(top) * (t.rough[0] + 2*t.rough[2]) // of the walls of the empty rows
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
		value += float64(count)*t.perCell[y] - float64(central)*t.central[y] + t.byCount[count]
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
