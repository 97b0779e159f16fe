package quadtree

import (
	"cmp"
	"errors"
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// MaxLevel is the level of the whole plane. Its places and its width fit an int.
const MaxLevel = 62

// The reasons why a pattern cannot become a tree.
var (
	ErrTooFar   = errors.New("the pattern passes the end of the plane, which is 2^61 cells from its middle")
	ErrTooLarge = errors.New("the pattern has too many different parts to fit in memory")
)

// Square returns the part of the plane that a root of some level covers.
// It is one row lower than one might expect, as it is in Golly's macrocell files.
func Square(level int) image.Rectangle {
	half := 1 << (level - 1)
	return image.Rect(-half, 1-half, half, 1+half)
}

// A Tree is a pattern on the plane. It is immutable and plain data, and equal patterns have equal trees.
type Tree struct {
	Bounds image.Rectangle // the least one around the live cells
	Alive  Count

	root   Root
	nodes  []Quarters // each after its quarters
	leaves []Leaf
}

// Tree copies a pattern out of the store. The root must be trimmed.
func (s *Store) Tree(root Root) (*Tree, error) {
	if root.Level > MaxLevel {
		return nil, ErrTooFar
	}
	c := copier{
		store: s, tree: &Tree{Alive: s.Count(root.ID), nodes: make([]Quarters, 1), leaves: make([]Leaf, 1)},
		nodes: make([]ID, len(s.nodes)), leaves: make([]ID, len(s.leaves)),
	}
	t := c.tree
	t.root = Root{c.copy(root.ID), root.Level}
	if t.root.ID != 0 {
		t.Bounds = t.bounds()
	}
	return t, nil
}

// A copier copies squares from a store to a tree.
type copier struct {
	store         *Store
	tree          *Tree
	nodes, leaves []ID // for each of the store's, its ID in the tree, or 0 if it has none yet
}

func (c *copier) copy(id ID) ID {
	t := c.tree
	if id&leafBit != 0 {
		copied := &c.leaves[id&^leafBit]
		if *copied == 0 {
			*copied = ID(len(t.leaves)) | leafBit
			t.leaves = append(t.leaves, *c.store.Leaf(id))
		}
		return *copied
	}
	if id != 0 && c.nodes[id] == 0 {
		q := &c.store.Node(id).Quarters
		quarters := Quarters{c.copy(q[NW]), c.copy(q[NE]), c.copy(q[SW]), c.copy(q[SE])}
		c.nodes[id] = ID(len(t.nodes))
		t.nodes = append(t.nodes, quarters)
	}
	return c.nodes[id]
}

// bounds finds the least rectangle around the live cells, of which there must be some.
func (t *Tree) bounds() image.Rectangle {
	whole := Square(t.root.Level)
	return image.Rect(
		whole.Min.X+t.margin([2]int{NW, SW}, func(b image.Rectangle) int { return b.Min.X }),
		whole.Min.Y+t.margin([2]int{NW, NE}, func(b image.Rectangle) int { return b.Min.Y }),
		whole.Max.X-t.margin([2]int{NE, SE}, func(b image.Rectangle) int { return LeafSide - b.Max.X }),
		whole.Max.Y-t.margin([2]int{SW, SE}, func(b image.Rectangle) int { return LeafSide - b.Max.Y }))
}

// margin returns how many empty rows or columns lie along one side of the root. It is given the quarters
// on that side, and a leaf's margin from its bounds. At each level it keeps only the squares nearest to the side.
func (t *Tree) margin(near [2]int, ofLeaf func(image.Rectangle) int) int {
	far := [2]int{SE - near[0], SE - near[1]}
	margin, nearest := 0, []ID{t.root.ID}
	quartersAt := func(places [2]int) (quarters []ID) {
		for _, id := range nearest {
			quarters = append(quarters, t.nodes[id][places[0]], t.nodes[id][places[1]])
		}
		slices.Sort(quarters)
		return slices.DeleteFunc(slices.Compact(quarters), func(id ID) bool { return id == 0 })
	}
	for level := t.root.Level; level > LeafLevel; level-- {
		next := quartersAt(near)
		if len(next) == 0 {
			margin, next = margin+1<<(level-1), quartersAt(far)
		}
		nearest = next
	}
	least := LeafSide
	for _, id := range nearest {
		least = min(least, ofLeaf(t.leaf(id).bounds()))
	}
	return margin + least
}

// Add copies a pattern into the store.
func (s *Store) Add(t *Tree) Root {
	leaves, nodes := make([]ID, len(t.leaves)), make([]ID, len(t.nodes))
	inStore := func(id ID) ID {
		if id&leafBit != 0 {
			return leaves[id&^leafBit]
		}
		return nodes[id]
	}
	for i := range t.leaves {
		leaves[i] = s.AddLeaf(&t.leaves[i])
	}
	for i, q := range t.nodes {
		nodes[i] = s.Join(inStore(q[NW]), inStore(q[NE]), inStore(q[SW]), inStore(q[SE]))
	}
	return Root{nodes[t.root.ID], t.root.Level}
}

// offset returns where a quarter lies in a square of some level.
func offset(place, level int) image.Point { return image.Pt(place%2, place/2).Mul(1 << (level - 1)) }

func (l *Leaf) bounds() image.Rectangle {
	var columns, rows uint32
	for y, row := range l {
		if row != 0 {
			columns |= row
			rows |= 1 << y
		}
	}
	return image.Rect(bits.TrailingZeros32(columns), bits.TrailingZeros32(rows), bits.Len32(columns), bits.Len32(rows))
}

func (t *Tree) leaf(id ID) *Leaf { return &t.leaves[id&^leafBit] }

// Equal reports whether two trees have the same cells in the same places. Either may be nil.
func (t *Tree) Equal(other *Tree) bool {
	if t == nil || other == nil {
		return t == other
	}
	return t.root == other.root && slices.Equal(t.nodes, other.nodes) && slices.Equal(t.leaves, other.leaves)
}

// HasShapeOf reports whether two trees have the same cells, wherever they lie.
// It returns false for a pattern that is too large for Runs.
func (t *Tree) HasShapeOf(other *Tree) bool {
	if t.Bounds.Size() != other.Bounds.Size() || t.Alive != other.Alive {
		return false
	}
	runs, isListed := t.Runs()
	if !isListed {
		return false
	}
	for run := range runs {
		for at := run.Min; at.X < run.Max.X; at.X++ {
			if !other.At(at.Add(other.Bounds.Min)) {
				return false
			}
		}
	}
	return true
}

// At reports whether the cell at a place on the plane is alive.
func (t *Tree) At(at image.Point) bool {
	if !at.In(t.Bounds) {
		return false
	}
	at = at.Sub(Square(t.root.Level).Min)
	id := t.root.ID
	for bit := t.root.Level - 1; bit >= LeafLevel; bit-- {
		id = t.nodes[id][at.Y>>bit&1*2+at.X>>bit&1]
	}
	return t.leaf(id)[at.Y%LeafSide]>>(at.X%LeafSide)&1 != 0
}

// squares yields each square of some level that has live cells, with the place of its top left cell.
func (t *Tree) squares(wanted int) iter.Seq2[image.Point, ID] {
	return func(yield func(image.Point, ID) bool) {
		var visit func(id ID, level int, at image.Point) bool
		visit = func(id ID, level int, at image.Point) bool {
			if level <= wanted {
				return yield(at, id)
			}
			for place, quarter := range t.nodes[id] {
				if quarter != 0 && !visit(quarter, level-1, at.Add(offset(place, level))) {
					return false
				}
			}
			return true
		}
		visit(t.root.ID, t.root.Level, Square(t.root.Level).Min)
	}
}

// Bitmap returns the cells in an area, which must hold Bounds and be small enough for a bitmap.
func (t *Tree) Bitmap(area image.Rectangle) bitmap.Map {
	cells := bitmap.New(area.Dx(), area.Dy())
	for at, id := range t.squares(LeafLevel) {
		at = at.Sub(area.Min)
		strip, shift := at.X>>6, at.X&63
		for y, row := range t.leaf(id) {
			if row != 0 {
				cells.Words[cells.Index(strip, at.Y+y)] |= uint64(row) << shift
				cells.Words[cells.Index(strip+1, at.Y+y)] |= uint64(row) >> (64 - shift)
			}
		}
	}
	return cells
}

// Shrink returns a picture of at most so many dots a side. A dot stands for zoom x zoom cells,
// which is a leaf or more, and is set if any of them is alive.
func (t *Tree) Shrink(side int) (dots bitmap.Map, zoom int) {
	level := LeafLevel
	dotOf := func(at image.Point) image.Point { return at.Sub(Square(t.root.Level).Min).Div(1 << level) }
	for ; ; level++ {
		first := dotOf(t.Bounds.Min)
		size := dotOf(t.Bounds.Max.Sub(image.Pt(1, 1))).Sub(first).Add(image.Pt(1, 1))
		if max(size.X, size.Y) > side {
			continue
		}
		dots = bitmap.New(size.X, size.Y)
		for at := range t.squares(level) {
			dot := dotOf(at).Sub(first)
			dots.Set(dot.X, dot.Y)
		}
		return dots, 1 << level
	}
}

// Runs yields each stretch of live cells in a row, in reading order, from the top left of Bounds.
// It returns false if the pattern is spread over more leaves than a Builder would take back.
func (t *Tree) Runs() (iter.Seq[image.Rectangle], bool) {
	type placed struct {
		at    image.Point
		cells *Leaf
	}
	var leaves []placed
	for at, id := range t.squares(LeafLevel) {
		if len(leaves) == MaxLeaves {
			return nil, false
		}
		leaves = append(leaves, placed{at.Sub(t.Bounds.Min), t.leaf(id)})
	}
	slices.SortFunc(leaves, func(a, b placed) int { return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.X, b.at.X)) })
	return func(yield func(image.Rectangle) bool) {
		var run image.Rectangle
		for first, end := 0, 0; first < len(leaves); first = end { // a row of leaves at a time
			for end < len(leaves) && leaves[end].at.Y == leaves[first].at.Y {
				end++
			}
			for y := range LeafSide {
				for _, leaf := range leaves[first:end] {
					for row := leaf.cells[y]; row != 0; row &= row - 1 {
						cell := leaf.at.Add(image.Pt(bits.TrailingZeros32(row), y))
						if cell != image.Pt(run.Max.X, run.Min.Y) {
							if !run.Empty() && !yield(run) {
								return
							}
							run.Min = cell
						}
						run.Max = cell.Add(image.Pt(1, 1))
					}
				}
			}
		}
		if !run.Empty() {
			yield(run)
		}
	}, true
}
