package general

import (
	"math/bits"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
)

// A store is the job of writing a tile's planes over those from two rounds ago, and what is learned from it.
type store struct {
	planes      []*circuit.Tile
	older, last []uint64 // the cells two rounds ago and in the last round, from the tile's first word
	plane       int      // the words in a plane
	rows        int
	columns     uint64

	alive, changed                   int
	moved, movedAtTop, movedAtBottom uint64 // the columns in which cells differ from two rounds ago
	hash                             uint64
}

const golden = 0x9E3779B97F4A7C15

// rowKeys weigh a tile's rows in its hash.
var rowKeys = func() (keys circuit.Tile) {
	key := uint64(1)
	for y := range keys {
		key *= golden
		keys[y] = key
	}
	return keys
}()

func (s *store) runPortably() {
	var alive, changed circuit.Tile
	s.alive, s.changed, s.moved, s.movedAtTop, s.movedAtBottom, s.hash = 0, 0, 0, 0, 0, 0
	for bit, plane := range s.planes {
		words := plane[:s.rows]
		older, last := s.older[bit*s.plane:][:len(words)], s.last[bit*s.plane:][:len(words)]
		s.movedAtTop |= (words[0] ^ older[0]) & s.columns
		s.movedAtBottom |= (words[len(words)-1] ^ older[len(words)-1]) & s.columns
		columns, moved, hash := s.columns, uint64(0), s.hash*golden
		for y, word := range words {
			word &= columns
			moved |= word ^ older[y]
			older[y] = word
			alive[y] |= word
			changed[y] |= word ^ last[y]&columns
			hash += (word ^ word>>29) * rowKeys[y]
		}
		s.moved, s.hash = s.moved|moved&columns, hash
	}
	for y := range alive[:s.rows] {
		s.alive += bits.OnesCount64(alive[y])
		s.changed += bits.OnesCount64(changed[y])
	}
}
