package quadtree

import (
	"image"
	"maps"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// MaxLeaves is the most leaves over which a pattern may be spread, if it is listed cell by cell.
const MaxLeaves = 1 << 19

// A Builder makes a tree from cells that come in any order. The zero value is ready.
type Builder struct {
	leaves map[image.Point]*Leaf // by column and row of leaves, from the middle of the plane
	bounds image.Rectangle
}

// SetRun sets some cells of a row, from a place rightwards. It returns false if they pass MaxLeaves.
func (b *Builder) SetRun(at image.Point, length int) bool {
	if length > MaxLeaves*LeafSide {
		return false
	}
	b.bounds = b.bounds.Union(image.Rect(at.X, at.Y, at.X+length, at.Y+1))
	y := at.Y - 1 // see Square
	for x, end := at.X, at.X+length; x < end; x += LeafSide - x&(LeafSide-1) {
		cells := uint32(uint64(1)<<min(end-x, LeafSide) - 1)
		b.leafAt(image.Pt(x>>LeafLevel, y>>LeafLevel))[y&(LeafSide-1)] |= cells << (x & (LeafSide - 1))
		if len(b.leaves) > MaxLeaves {
			return false
		}
	}
	return true
}

func (b *Builder) leafAt(place image.Point) *Leaf {
	leaf := b.leaves[place]
	if leaf == nil {
		if b.leaves == nil {
			b.leaves = map[image.Point]*Leaf{}
		}
		leaf = new(Leaf)
		b.leaves[place] = leaf
	}
	return leaf
}

// add sets the live cells of a leaf, at a column and a row of leaves.
func (b *Builder) add(place image.Point, cells *Leaf) {
	if *cells == (Leaf{}) {
		return
	}
	leaf := b.leafAt(place)
	for y, row := range cells {
		leaf[y] |= row
	}
}

// FromBitmap returns the tree of some cells, whose top left one lies at a place on the plane.
func FromBitmap(cells bitmap.Map, origin image.Point) (*Tree, error) {
	b := Builder{bounds: cells.Rect().Add(origin)}
	shift := origin.X & (LeafSide - 1)
	for strip := range cells.Strips() {
		words, column := cells.Strip(strip), (origin.X+strip*bitmap.StripWidth)>>LeafLevel
		for y := origin.Y - 1; len(words) > 0; y = (y | (LeafSide - 1)) + 1 { // a row of leaves at a time; see Square
			top := y & (LeafSide - 1)
			rows := words[:min(len(words), LeafSide-top)]
			words = words[len(rows):]
			if !slices.ContainsFunc(rows, func(word uint64) bool { return word != 0 }) {
				continue
			}
			var three [3]Leaf // a strip lies across so many
			for i, word := range rows {
				three[0][top+i], three[1][top+i], three[2][top+i] = uint32(word<<shift), uint32(word<<shift>>LeafSide), uint32(word>>(64-shift))
			}
			for i := range three {
				b.add(image.Pt(column+i, y>>LeafLevel), &three[i])
			}
		}
	}
	return b.Tree()
}

// Tree returns the pattern.
func (b *Builder) Tree() (*Tree, error) {
	const memory = 512 << 20
	level := LeafLevel + 1
	for ; !b.bounds.In(Square(level)); level++ {
		if level == MaxLevel {
			return nil, ErrTooFar
		}
	}
	s, err := NewStore(min(memory, (len(b.leaves)+1)*(leafBytes+2*level*nodeBytes)))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	half := 1 << (level - LeafLevel - 1)
	root := s.Trim(Root{b.square(s, slices.Collect(maps.Keys(b.leaves)), image.Pt(-half, -half), 2*half), level})
	if s.Full {
		return nil, ErrTooLarge
	}
	return s.Tree(root)
}

// square builds the square that has these leaves. Its corner and its side are counted in leaves.
func (b *Builder) square(s *Store, places []image.Point, corner image.Point, side int) ID {
	switch {
	case len(places) == 0 || s.Full:
		return 0
	case side == 1:
		return s.AddLeaf(b.leaves[corner])
	}
	side /= 2
	middle := corner.Add(image.Pt(side, side))
	isWest := func(p image.Point) bool { return p.X < middle.X }
	north, south := partition(places, func(p image.Point) bool { return p.Y < middle.Y })
	nw, ne := partition(north, isWest)
	sw, se := partition(south, isWest)
	return s.Join(
		b.square(s, nw, corner, side), b.square(s, ne, image.Pt(middle.X, corner.Y), side),
		b.square(s, sw, image.Pt(corner.X, middle.Y), side), b.square(s, se, middle, side))
}

// partition reorders some places, and returns those that pass a test and those that do not.
func partition(places []image.Point, passes func(image.Point) bool) (yes, no []image.Point) {
	n := 0
	for i, place := range places {
		if passes(place) {
			places[i], places[n] = places[n], place
			n++
		}
	}
	return places[:n], places[n:]
}
