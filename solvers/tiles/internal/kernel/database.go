package kernel

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/grid"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/ida"
	"github.com/puzzlelab/puzzlelab/tables/pattern"
	"github.com/puzzlelab/puzzlelab/tables/pruning"
)

// Database is the sum of a pattern database's tables. Where the goal allows it,
// the board's reflection is looked up too, and the larger sum counts.
func Database(p *Puzzle, db *pattern.Database) Heuristic {
	views := viewsOf(p, db)
	estimate := func(cells *ida.Cells) (h int) {
		entries := make([]pattern.Entry, len(views)*len(db.Groups))
		for i := range views {
			h = max(h, views[i].find(cells, entries))
		}
		return h
	}
	// Nodes are copied, so they have no more room than they need.
	switch entries := len(views) * len(db.Groups); {
	case entries <= 4:
		return Heuristic{estimate, databaseEngine[[4]pattern.Entry](p, db, views), db.Bytes}
	case entries <= 8:
		return Heuristic{estimate, databaseEngine[[8]pattern.Entry](p, db, views), db.Bytes}
	default:
		return Heuristic{estimate, databaseEngine[[2 * pattern.MaxCells]pattern.Entry](p, db, views), db.Bytes}
	}
}

// A view is one way to lay the board on the database's frame.
type view struct {
	db    *pattern.Database
	cell  [32]uint8 // in the frame, for each cell of the board
	home  [32]int   // in the frame, for each tile
	entry [32]uint8 // for each tile, which of a node's entries has it
	first int       // of this view's entries
}

// viewsOf returns the first frame and, if there is one, another that groups the tiles differently.
func viewsOf(p *Puzzle, db *pattern.Database) []view {
	frames := pattern.Frames(p.Shape, p.home[0])
	first := newView(p, db, frames[0], 0)
	for _, frame := range slices.Backward(frames[1:]) {
		if second := newView(p, db, frame, len(db.Groups)); !first.groupsLike(&second, p.Cells()) {
			return []view{first, second}
		}
	}
	return []view{first, newView(p, db, frames[0], len(db.Groups))}
}

func newView(p *Puzzle, db *pattern.Database, frame grid.Image, first int) view {
	v := view{db: db, first: first}
	for i := range p.Cells() {
		v.cell[i], v.home[i] = uint8(frame.Cell[i]), frame.Cell[p.home[i]]
		v.entry[i] = uint8(first + slices.IndexFunc(db.Groups, func(group pattern.Set) bool { return group.Has(v.home[i]) }))
	}
	return v
}

func (v *view) groupsLike(other *view, cells int) bool {
	for a := 1; a < cells; a++ {
		for b := 1; b < a; b++ {
			if (v.entry[a] == v.entry[b]) != (other.entry[a] == other.entry[b]) {
				return false
			}
		}
	}
	return true
}

// find fills in the view's entries for a board, and returns their sum.
func (v *view) find(cells *ida.Cells, entries []pattern.Entry) (sum int) {
	homes := make([]int, v.db.Shape.Cells())
	for cell := range homes {
		homes[v.cell[cell]] = v.home[cells[cell]]
	}
	for group := range v.db.Groups {
		entries[v.first+group] = v.db.Find(group, homes)
		sum += entries[v.first+group].Value()
	}
	return sum
}

type entryArray interface {
	[4]pattern.Entry | [8]pattern.Entry | [2 * pattern.MaxCells]pattern.Entry
}

type databaseNode[Entries entryArray] struct {
	cells   [28]uint8
	sums    [2]int16 // for each view
	entries Entries
}

// databaseKernel sifts a batch through one view, and what is left through the other.
type databaseKernel[Entries entryArray] struct {
	zeroAtGoal[databaseNode[Entries]]
	steps  [256]databaseStep
	entry  [256][2]uint8 // for each tile and view
	probes [2][ida.Capacity]pattern.Probe
	sifted [ida.Capacity]candidate
	passed [ida.Capacity]uint16 // the moves that the first view let through
	db     *pattern.Database
	views  []view
}

type databaseStep struct {
	from, to uint8
	edge     [2]pruning.Edge // in each view's frame
}

// A candidate is what is known of a move while its probes are out.
type candidate struct {
	sums        [2]int16 // without the entry that is moving, until it has
	parent      uint16
	tile, blank uint8
}

func databaseEngine[Entries entryArray](p *Puzzle, db *pattern.Database, views []view) ida.Engine {
	return ida.NewEngine(func() ida.Kernel[databaseNode[Entries]] {
		k := &databaseKernel[Entries]{db: db, views: views}
		for i, v := range views {
			for tile := range p.Cells() {
				k.entry[tile][i] = v.entry[tile]
			}
			for _, s := range p.slides() {
				step, blank := &k.steps[s.edge], int(v.cell[s.to])
				step.from, step.to = uint8(s.from), uint8(s.to)
				for d, cell := range db.Shape.Neighbors(blank) {
					if cell == int(v.cell[s.from]) {
						step.edge[i] = pruning.EdgeOf(blank, d)
					}
				}
			}
		}
		return k
	})
}

func (k *databaseKernel[Entries]) Root(cells *ida.Cells) (node databaseNode[Entries]) {
	copy(node.cells[:], cells[:])
	entries := make([]pattern.Entry, len(node.entries))
	for i := range k.views {
		node.sums[i] = int16(k.views[i].find(cells, entries))
	}
	for i, entry := range entries {
		node.entries[i] = entry
	}
	return node
}

func (k *databaseKernel[Entries]) Estimate(node *databaseNode[Entries]) int {
	return int(max(node.sums[0], node.sums[1]))
}

func (k *databaseKernel[Entries]) Advance(from, to *ida.Level[databaseNode[Entries]], budget int) (kept, excess int) {
	k.aimFirst(from, to)
	k.db.Slide(k.probes[0][:to.Count])
	passed := k.sift(to.Count, budget)
	k.aimSecond(from, to, passed)
	k.db.Slide(k.probes[1][:passed])
	return k.keep(from, to, passed, budget), evenExcess
}

func (k *databaseKernel[Entries]) aimFirst(from, to *ida.Level[databaseNode[Entries]]) {
	_, _ = from.Count, k.db
	for i, move := range to.Moves[:to.Count] {
		i &= ida.Mask
		parent, step := &from.Nodes[to.Parents[i]&ida.Mask], &k.steps[move.Edge()]
		tile := parent.cells[step.from]
		entry := parent.entries[k.entry[tile][0]]
		k.probes[0][i].Aim(entry, step.edge[0])
		k.sifted[i].sums[0], k.sifted[i].tile = parent.sums[0]-int16(entry.Value()), tile
	}
}

func (k *databaseKernel[Entries]) sift(count, budget int) (passed int) {
	for i := range k.sifted[:count] {
		sum := int(k.sifted[i].sums[0]) + k.probes[0][i].Entry().Value()
		k.sifted[i].sums[0], k.passed[passed&ida.Mask] = int16(sum), uint16(i)
		passed += oneIf(sum <= budget)
	}
	return passed
}

func (k *databaseKernel[Entries]) aimSecond(from, to *ida.Level[databaseNode[Entries]], passed int) {
	_, _ = from.Count, to.Count
	for j, i := range k.passed[:passed] {
		i &= ida.Mask
		parent := &from.Nodes[to.Parents[i]&ida.Mask]
		entry := parent.entries[k.entry[k.sifted[i].tile][1]]
		k.probes[1][j].Aim(entry, k.steps[to.Moves[i].Edge()].edge[1])
		k.sifted[i].sums[1] = parent.sums[1] - int16(entry.Value())
	}
}

func (k *databaseKernel[Entries]) keep(from, to *ida.Level[databaseNode[Entries]], passed, budget int) (kept int) {
	_, _ = from.Count, to.Count
	for j, i := range k.passed[:passed] {
		i &= ida.Mask
		c, child, step := &k.sifted[i], &to.Nodes[kept&ida.Mask], &k.steps[to.Moves[i].Edge()]
		second := k.probes[1][j].Entry()
		sum := int(c.sums[1]) + second.Value()
		*child, to.Kept[kept&ida.Mask] = from.Nodes[to.Parents[i]&ida.Mask], i
		child.cells[step.to], child.sums = c.tile, [2]int16{c.sums[0], int16(sum)}
		child.entries[k.entry[c.tile][0]], child.entries[k.entry[c.tile][1]] = k.probes[0][i].Entry(), second
		kept += oneIf(sum <= budget)
	}
	return kept
}
