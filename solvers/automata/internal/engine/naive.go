package engine

// Naive follows the puzzle's text: in every round, every seat looks around again.
type Naive struct{ cells }

// NewNaive returns the engine at the start of a world.
func NewNaive(w *World) *Naive { return &Naive{newCells(w)} }

// Step plays a round.
func (e *Naive) Step() { e.step(e.count) }

func (e *Naive) count(n int) (alive int) {
	for _, direction := range e.world.Directions {
		if neighbor, ok := e.world.Neighbor(e.seats[n], direction, e.isSeat); ok {
			alive += int(e.now[e.index(neighbor)])
		}
	}
	return alive
}
