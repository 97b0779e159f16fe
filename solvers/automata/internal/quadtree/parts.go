package quadtree

// Root returns the square that holds the whole pattern. It covers Square(Root().Level).
func (t *Tree) Root() Root { return t.root }

// QuartersOf returns the quarters of one of the tree's squares, which must be larger than a leaf.
func (t *Tree) QuartersOf(id ID) Quarters { return t.nodes[id] }

// CellsOf returns the cells of one of the tree's leaves.
func (t *Tree) CellsOf(id ID) Leaf { return *t.leaf(id) }
