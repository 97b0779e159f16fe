package general

import (
	"encoding/binary"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/circuit"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// longestKey is the most bits that a memo's table is indexed by. Only the parts that are used take memory.
const longestKey = 26

// A memo plays a tile under a rule that is too large for a circuit, but asks few questions, such as a sum of 256 states.
// A circuit works out the answers for each cell. They are a key to a table, which is filled in by calling the function.
// If the key grows too long, the caller takes over.
type memo struct {
	*caller
	survey *rules.Survey
	keys   *circuit.Runner // nil once the key is too long
	table  []uint16        // the next state plus 1, or 0 if it is not known yet; the last entry is spare
}

func newMemo(c *caller) *memo {
	m := &memo{caller: c, survey: rules.NewSurvey(c.rule)}
	if !c.rule.Downward {
		m.startAgain()
	}
	return m
}

// startAgain makes an empty table for the questions that have been heard.
func (m *memo) startAgain() {
	m.keys, m.table = nil, nil
	if m.survey.Bits() <= longestKey {
		m.keys, m.table = m.survey.Circuit().NewRunner(m.layout), make([]uint16, 1<<m.survey.Bits()+1)
	}
}

func (m *memo) next(cells []uint64, at int) []*circuit.Tile {
	for m.keys != nil {
		if m.lookUp(cells, at) {
			return m.outputs
		}
		m.startAgain()
	}
	return m.caller.next(cells, at)
}

// lookUp plays a tile, unless the function asks a new question.
func (m *memo) lookUp(cells []uint64, at int) bool {
	planes, isUnpacked := m.keys.Run(cells, at), false
	var keys [side]uint32
	var next [side]byte
	for y := range side {
		for !lookUpRow(m.outputs, planes, y, m.table, &keys, &next) {
			if !isUnpacked {
				m.unpackTile(cells, at)
				isUnpacked = true
			}
			if !m.fillIn(&keys, y) {
				return false
			}
		}
	}
	return true
}

// fillIn calls the function for the keys of a row that are not known. It returns false if it hears a new question.
func (m *memo) fillIn(keys *[side]uint32, y int) bool {
	for x, key := range keys {
		if m.table[key] != 0 {
			continue
		}
		next, isNew := m.survey.Apply(m.rows[y+1][x+1], aroundOf(&m.rows[y], &m.rows[y+1], &m.rows[y+2], x)&m.seen)
		if isNew {
			return false
		}
		m.table[key] = uint16(next) + 1
	}
	return true
}

// lookUpRowPortably writes the keys of a row, and its next states into the outputs. It returns false if some are not known.
func lookUpRowPortably(outputs, planes []*circuit.Tile, y int, table []uint16, keys *[side]uint32, next *[side]byte) bool {
	*keys = [side]uint32{}
	for low := 0; low < len(planes); low += 8 {
		var words [8]uint64
		for bit, plane := range planes[low:min(low+8, len(planes))] {
			words[bit] = plane[y]
		}
		transposeBytes(&words)
		for i, eight := range words {
			binary.LittleEndian.PutUint64(next[8*i:], transposeBits(eight))
		}
		for x, part := range next {
			keys[x] |= uint32(part) << (low & 31)
		}
	}
	var all uint16
	for x, key := range keys {
		state := table[key] - 1
		next[x], all = byte(state), all|state
	}
	pack(outputs, y, next)
	return all < rules.MaxStates
}
