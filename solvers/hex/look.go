package hex

// String returns the board with the unit on it.
func (p Placement) String() string {
	return p.Before().drawnWith(marksOf(p.Cells(), p.Pivot(), memberMark))
}

// String returns the game as text.
func (g Game) String() string { return g.drawing() }
