package film

import (
	"image"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// A tile is the words of a square of 64x64 dots, plane after plane.
type tile []uint64

// recentTiles are the last two different tiles at one place, with their numbers. Most tiles stand still or blink.
type recentTiles [2]struct {
	words  tile
	number int
}

// addPlanes stores some cells in a square of some level whose middle is (0, 0), and returns its number.
func (s *squares) addPlanes(cells Cells, level int) int {
	area := cells.area()
	area = image.Rect(area.Min.X&-tileSide, area.Min.Y&-tileSide, (area.Max.X+tileSide-1)&-tileSide, (area.Max.Y+tileSide-1)&-tileSide)
	words := make(tile, tileSide*len(cells.Planes))
	var add func(corner image.Point, level int) int
	add = func(corner image.Point, level int) int {
		if !area.Overlaps(image.Rectangle{corner, corner.Add(image.Pt(1<<level, 1<<level))}) {
			return 0
		}
		if level == tileLevel {
			return s.addTile(words.readFrom(cells.Planes, corner.Sub(cells.At)), corner)
		}
		var quarters [4]int
		for place := range quarters {
			quarters[place] = add(quarterAt(corner, level, place), level-1)
		}
		return s.join(quarters)
	}
	half := 1 << (level - 1)
	return add(image.Pt(-half, -half), level)
}

// readFrom fills the tile with the cells from a corner on, and returns it. It returns nil if they are all dead.
func (t tile) readFrom(planes []bitmap.Map, corner image.Point) tile {
	clear(t)
	var live uint64
	for i, plane := range planes {
		top, bottom := max(corner.Y, 0), min(corner.Y+tileSide, plane.Height)
		if top >= bottom || corner.X >= plane.Width {
			continue
		}
		strip, shift := corner.X>>tileLevel, corner.X&(tileSide-1)
		left, right := plane.Strip(strip)[top:bottom], plane.Strip(strip + 1)[top:bottom]
		rows := t[i*tileSide+top-corner.Y:]
		for y := range left {
			rows[y] = left[y]>>shift | right[y]<<(tileSide-shift)
			live |= rows[y]
		}
	}
	if live == 0 {
		return nil
	}
	return t
}

// addTile stores the tile that lies at a place, and returns its number.
func (s *squares) addTile(words tile, at image.Point) int {
	if words == nil {
		return 0
	}
	recent := s.tiles[at]
	if recent == nil {
		recent = new(recentTiles)
		s.tiles[at] = recent
	}
	for _, earlier := range recent {
		if slices.Equal(earlier.words, words) {
			return earlier.number
		}
	}
	recent[0], recent[1] = recent[1], recent[0]
	recent[0].words = append(recent[0].words[:0], words...)
	recent[0].number = s.addPartOfTile(words, image.Point{}, tileLevel)
	return recent[0].number
}

func (s *squares) addPartOfTile(words tile, corner image.Point, level int) int {
	if level == blockLevel {
		var b block
		for plane := range len(words) / tileSide {
			for y, word := range words[plane*tileSide+corner.Y:][:blockSide] {
				b[plane] |= uint64(byte(word>>corner.X)) << (blockSide * y)
			}
		}
		return s.block(&b)
	}
	var quarters [4]int
	for place := range quarters {
		quarters[place] = s.addPartOfTile(words, quarterAt(corner, level, place), level-1)
	}
	return s.join(quarters)
}
