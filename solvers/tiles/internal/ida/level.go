package ida

import "github.com/puzzlelab/puzzlelab/tables/pruning"

// Capacity is the most moves in a batch. It is a power of two, so that masking
// an index with Mask proves to the compiler that it is in range.
const (
	Capacity = 1024
	Mask     = Capacity - 1
)

// A Level holds a batch of moves, and the children that were within the bound.
type Level[Node any] struct {
	Nodes   [Capacity]Node
	Kept    [Capacity]uint16 // for each node, the move that made it
	Moves   [Capacity + 2]pruning.Move
	Parents [Capacity + 2]uint16 // for each move, a node of the level above
	Count   int                  // of moves

	parentsEnd int // the first node of the level above that is not in this batch
}

// listMoves fills a level with the moves of a batch of parents. It always writes
// three and then counts the real ones, which costs less than a branch.
func (l *Level[Node]) listMoves(machine pruning.Machine, above *Level[Node], first int) {
	count := 0
	for n, move := range above.Kept[first:l.parentsEnd] {
		row, i, parent := &machine[above.Moves[move&Mask].State()], count&Mask, uint16(first+n)
		*(*[3]pruning.Move)(l.Moves[i : i+3]) = row.Moves
		l.Parents[i], l.Parents[i+1], l.Parents[i+2] = parent, parent, parent
		count += int(row.Count)
	}
	l.Count = count
}
