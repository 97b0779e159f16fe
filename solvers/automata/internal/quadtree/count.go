package quadtree

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/puzzlelab/puzzlelab/internal/machine"
)

// A Count is a number of cells. The whole plane has 2^124, so 128 bits hold any count exactly.
type Count struct{ High, Low uint64 }

// Plus returns the sum of two counts.
func (c Count) Plus(other Count) Count {
	low, carry := bits.Add64(c.Low, other.Low, 0)
	return Count{c.High + other.High + carry, low}
}

// Times returns the product of two counts, which must be one too.
func (c Count) Times(other Count) Count {
	high, low := bits.Mul64(c.Low, other.Low)
	return Count{high + c.High*other.Low + c.Low*other.High, low}
}

// Big returns the count as a big integer.
func (c Count) Big() *big.Int {
	n := new(big.Int).SetUint64(c.High)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(c.Low))
}

// Count returns the number of live cells in a square. The store remembers the count of each node.
func (s *Store) Count(id ID) (sum Count) {
	if id&leafBit != 0 {
		for _, twoRows := range machine.Cast[uint64](s.Leaf(id)[:]) {
			sum.Low += uint64(bits.OnesCount64(twoRows))
		}
		return sum
	}
	node := s.Node(id)
	if node.alive == manyAlive {
		return s.counts[id]
	}
	if node.alive != 0 {
		return Count{Low: uint64(node.alive)}
	}
	for _, quarter := range node.Quarters {
		if quarter != 0 {
			sum = sum.Plus(s.Count(quarter))
		}
	}
	node.alive = uint16(sum.Low)
	if sum.High != 0 || sum.Low >= manyAlive {
		node.alive, s.counts[id] = manyAlive, sum
	}
	return sum
}

// manyAlive stands in a node for a count that it has no room for.
const manyAlive = math.MaxUint16
