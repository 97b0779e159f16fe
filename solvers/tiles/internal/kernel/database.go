package kernel

import (
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/grid"
	"github.com/puzzlelab/puzzlelab/solvers/tiles/internal/ida"
	"github.com/puzzlelab/puzzlelab/tables/pattern"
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
		return Heuristic{estimate, databaseEngine[[4]pattern.Entry](p, views), 8 * len(db.Words)}
	case entries <= 8:
		return Heuristic{estimate, databaseEngine[[8]pattern.Entry](p, views), 8 * len(db.Words)}
	default:
		return Heuristic{estimate, databaseEngine[[2 * pattern.MaxCells]pattern.Entry](p, views), 8 * len(db.Words)}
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
	return []view{first}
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
		sum += int(entries[v.first+group].Value)
	}
	return sum
}
