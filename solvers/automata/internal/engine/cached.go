package engine

// Cached finds each seat's neighbours once, since seats never move.
type Cached struct {
	cells
	neighbors [][]int32 // for each seat, their indexes
}

// NewCached returns the engine at the start of a world.
func NewCached(w *World) *Cached {
	e := &Cached{cells: newCells(w)}
	e.neighbors = make([][]int32, len(e.seats))
	all := make([]int32, 0, len(e.seats)*len(w.Directions))
	for n, seat := range e.seats {
		first := len(all)
		for _, direction := range w.Directions {
			if neighbor, ok := w.Neighbor(seat, direction, e.isSeat); ok {
				all = append(all, int32(e.index(neighbor)))
			}
		}
		e.neighbors[n] = all[first:]
	}
	return e
}

// Step plays a round.
func (e *Cached) Step() { e.step(e.count) }

func (e *Cached) count(n int) (alive int) {
	for _, i := range e.neighbors[n] {
		alive += int(e.now[i])
	}
	return alive
}
