package pattern

import "github.com/puzzlelab/puzzlelab/tables/cache"

// needs estimates, before any large allocation, the disk and memory that a build takes.
func (p Plan) needs() (disk, memory uint64) {
	var largest uint64
	classes := map[int]uint64{}
	for _, group := range p.Groups {
		tiles := group.Len()
		if classes[tiles] == 0 {
			for range newBoard(p.Shape).classKeys(tiles) {
				classes[tiles]++
			}
			index := classes[tiles]*uint64(8+16*p.Shape.Cells()) + uint64(2*factorial(tiles)*p.shifts())
			disk, memory = disk+index, memory+index+classes[tiles]*uint64(32*tiles) // and the graph
		}
		bytes := (classes[tiles] + lineBits) * uint64(factorial(tiles)) / 8
		disk, largest = disk+bytes, max(largest, bytes)
	}
	// The builder has two sets of bits, and uses 48 of each 64. A search maps the whole file.
	return disk, max(memory+2*largest*64/48, disk)
}

// SmallerThatFits returns the sizes of the best plan with smaller groups that there is room for.
func (p Plan) SmallerThatFits() ([]int, bool) {
	for largest := p.largest() - 1; largest >= 3; largest-- {
		if sizes := EvenSizes(p.Shape, largest); cache.Fits(Cut(p.Shape, p.Blank, sizes).needs()) {
			return sizes, true
		}
	}
	return nil, false
}
