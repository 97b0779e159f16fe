// Package quadtree holds a pattern of any size as a tree of squares, in which equal squares are stored once.
//
// A square of level k has 2^k cells a side. The smallest is a leaf, of 32x32 cells at one bit each.
// Any larger one is a node, which is nothing but the IDs of its four quarters. So a row of a billion
// gliders takes a few hundred nodes, and two squares are equal exactly if their IDs are.
//
// A Store makes squares, and a Tree is a finished pattern that no longer needs its store.
package quadtree

import (
	"hash/maphash"
	"math/bits"
	"unsafe"

	"github.com/puzzlelab/puzzlelab/internal/machine"
)

// The size of a leaf.
const (
	LeafLevel = 5
	LeafSide  = 1 << LeafLevel
)

// An ID names a square. That of an empty square is 0, at every level.
type ID uint32

// leafBit is set in the ID of a leaf, so that no leaf has the ID of a node.
const leafBit = 1 << 31

// A Leaf has a word for each row, with the leftmost cell in the lowest bit.
type Leaf [LeafSide]uint32

// Quarters are those of a node, in reading order.
type Quarters [4]ID

// Set sets all four.
func (q *Quarters) Set(nw, ne, sw, se ID) { q[NW], q[NE], q[SW], q[SE] = nw, ne, sw, se }

// The places of the quarters.
const (
	NW = iota
	NE
	SW
	SE
)

// A Node is a square in a store, with room for what HashLife has learnt about it.
type Node struct {
	Quarters
	Future ID     // its centre, some rounds later
	Rounds uint8  // 1 more than the logarithm of how many, or 0 if Future is not known
	alive  uint16 // its live cells or manyAlive, once they have been counted
}

// A Store gives each different square one ID.
type Store struct {
	// Full is set once a square did not fit. From then on, the IDs that the store gives mean nothing.
	Full bool

	nodes                []Node
	leaves               []Leaf
	nodeIndex, leafIndex index
	spare                int          // bytes
	counts               map[ID]Count // of the nodes with many live cells
	again                []int32      // the places in a batch at which the guess was wrong
	hashes               []uint32     // of a batch
	seed                 maphash.Seed
	emptyHash            uint32 // that of the empty leaf
	release              []func()
}

// What a square is charged, in bytes. An index has up to four slots for each.
const (
	indexBytes = 2 * growth * 4
	nodeBytes  = int(unsafe.Sizeof(Node{})) + indexBytes
	leafBytes  = int(unsafe.Sizeof(Leaf{})) + indexBytes
	mostBytes  = nodeBytes << 29 // IDs would run out
)

// NewStore returns a store that takes at most so many bytes, and only as it fills. Close gives them back.
func NewStore(bytes int) (*Store, error) {
	s := &Store{spare: min(bytes, mostBytes), seed: maphash.MakeSeed(), counts: map[ID]Count{}}
	var err error
	if s.nodes, err = reserve[Node](s, s.spare/nodeBytes); err == nil {
		s.leaves, err = reserve[Leaf](s, s.spare/leafBytes)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.emptyHash = s.hashOf(&s.leaves[0])
	const firstSlots = 1 << 11
	s.nodeIndex, _ = newIndex(firstSlots)
	s.leafIndex, _ = newIndex(firstSlots)
	return s, nil
}

// reserve returns a slice that holds the empty square, and has room for so many others.
func reserve[T any](s *Store, squares int) ([]T, error) {
	var square T
	words, release, err := machine.Words((squares + 1) * int(unsafe.Sizeof(square)) / 8)
	if err != nil {
		return nil, err
	}
	s.release = append(s.release, release)
	return machine.Cast[T](words)[:1], nil
}

// Close releases the store's memory.
func (s *Store) Close() {
	for _, release := range s.release {
		release()
	}
	s.nodeIndex.close()
	s.leafIndex.close()
	*s = Store{}
}

// Node returns the node that an ID names. It stays where it is until Close.
func (s *Store) Node(id ID) *Node { return &s.nodes[id] }

// Leaf returns the leaf that an ID names.
func (s *Store) Leaf(id ID) *Leaf { return &s.leaves[id&^leafBit] }

// Join returns the ID of the square that has these quarters.
func (s *Store) Join(nw, ne, sw, se ID) ID {
	q := Quarters{nw, ne, sw, se}
	return s.join(&q, q.hash())
}

func (s *Store) join(q *Quarters, hash uint32) ID {
	if q.differs(&s.nodes[0].Quarters) == 0 {
		return 0
	}
	x, at := &s.nodeIndex, hash
	for ; !x.isFree(at); at++ {
		if id := x.numberAt(at, hash); q.differs(&s.nodes[id].Quarters) == 0 {
			return ID(id)
		}
	}
	id := len(s.nodes)
	if !s.charge(nodeBytes) {
		return 0
	}
	s.nodes = s.nodes[:id+1]
	s.nodes[id].Quarters = *q
	x.set(at, hash, uint32(id))
	if 2*id >= len(x.slots) {
		s.Full = !x.grow(id+1, s.hashNodes)
	}
	return ID(id)
}

// JoinAll sets each ID to that of the square with the quarters in the same place.
//
// A large store is far beyond the processor's caches, and one Join waits twice for the memory: for a slot of the
// index, and for the node. Here all the slots are fetched together, and then all the nodes, so the waits overlap.
func (s *Store) JoinAll(ids []ID, squares []Quarters) {
	hashes, again := s.scratch(len(squares))
	ids, hashes = ids[:len(squares)], hashes[:len(squares)]
	for i := range squares {
		hashes[i] = squares[i].hash()
	}
	numbers := machine.Cast[uint32](ids)
	s.nodeIndex.guess(numbers, hashes)
	fetch(unsafe.Pointer(&s.nodes[0]), unsafe.Sizeof(Node{}), numbers, ^uint32(0))
	wrong, nodes := 0, s.nodes
	for i := range squares {
		again[wrong] = int32(i)
		difference := squares[i].differs(&nodes[ids[i]].Quarters)
		wrong += int((difference | -difference) >> 63) // 1 unless it is 0
	}
	for _, i := range again[:wrong] {
		ids[i] = s.join(&squares[i], hashes[i])
	}
}

func (s *Store) scratch(n int) (hashes []uint32, again []int32) {
	if n > len(s.hashes) {
		s.hashes, s.again = make([]uint32, 2*n), make([]int32, 2*n)
	}
	return s.hashes, s.again
}

// halves returns the northern quarters as one word, and the southern ones as another.
func (q *Quarters) halves() (north, south uint64) {
	return uint64(q[NW]) | uint64(q[NE])<<32, uint64(q[SW]) | uint64(q[SE])<<32
}

// differs returns 0 if the quarters are the same.
func (q *Quarters) differs(other *Quarters) uint64 {
	north, south := q.halves()
	otherNorth, otherSouth := other.halves()
	return (north ^ otherNorth) | (south ^ otherSouth)
}

func (q *Quarters) hash() uint32 {
	north, south := q.halves()
	high, low := bits.Mul64(north^0x9E3779B97F4A7C15, south^0xD1B54A33D192ED03)
	return uint32((high ^ low) * 0x9E3779B97F4A7C15 >> 32)
}

func (s *Store) hashNodes(first int, hashes []uint32) {
	for i := range hashes {
		hashes[i] = s.nodes[first+i].hash()
	}
}

// AddLeaf returns the ID of the leaf that has these cells.
func (s *Store) AddLeaf(cells *Leaf) ID { return s.addLeaf(cells, s.hashOf(cells)) }

func (s *Store) addLeaf(cells *Leaf, hash uint32) ID {
	if hash == s.emptyHash && *cells == s.leaves[0] {
		return 0
	}
	x, at := &s.leafIndex, hash
	for ; !x.isFree(at); at++ {
		if number := x.numberAt(at, hash); number != 0 && s.leaves[number] == *cells {
			return ID(number) | leafBit
		}
	}
	number := len(s.leaves)
	if !s.charge(leafBytes) {
		return 0
	}
	s.leaves = append(s.leaves, *cells)
	x.set(at, hash, uint32(number))
	if 2*number >= len(x.slots) {
		s.Full = !x.grow(number+1, s.hashLeaves)
	}
	return ID(number) | leafBit
}

// AddLeaves is to AddLeaf what JoinAll is to Join.
func (s *Store) AddLeaves(ids []ID, leaves []Leaf) {
	hashes, _ := s.scratch(len(leaves))
	for i := range leaves {
		hashes[i] = s.hashOf(&leaves[i])
	}
	s.leafIndex.guess(machine.Cast[uint32](ids), hashes[:len(leaves)])
	s.FetchLeaves(ids[:len(leaves)])
	for i := range leaves {
		ids[i] = s.addLeaf(&leaves[i], hashes[i])
	}
}

// FetchLeaves starts to bring some leaves into the processor's cache.
func (s *Store) FetchLeaves(ids []ID) {
	for _, row := range [2]int{0, LeafSide / 2} { // a leaf takes two cache lines
		fetch(unsafe.Pointer(&s.leaves[0][row]), unsafe.Sizeof(Leaf{}), machine.Cast[uint32](ids), leafBit-1)
	}
}

func (s *Store) hashOf(cells *Leaf) uint32 {
	return uint32(maphash.Bytes(s.seed, machine.Cast[byte](cells[:])))
}

func (s *Store) hashLeaves(first int, hashes []uint32) {
	for i := range hashes {
		hashes[i] = s.hashOf(&s.leaves[first+i])
	}
}

// charge takes the bytes for a new square, and reports whether there was room for it.
func (s *Store) charge(bytes int) bool {
	s.spare -= bytes
	s.Full = s.Full || s.spare < 0
	return !s.Full
}

// Centre returns the middle of the square that four nodes make, which is as large as each of them.
func (s *Store) Centre(q *Quarters) ID {
	return s.Join(s.Node(q[NW]).Quarters[SE], s.Node(q[NE]).Quarters[SW], s.Node(q[SW]).Quarters[NE], s.Node(q[SE]).Quarters[NW])
}

// A Root is a node whose middle is the middle of the plane.
type Root struct {
	ID    ID
	Level int
}

// Pad returns the same pattern with an empty border, one level higher.
func (s *Store) Pad(r Root) Root {
	q := s.Node(r.ID).Quarters
	return Root{s.Join(s.Join(0, 0, 0, q[NW]), s.Join(0, 0, q[NE], 0), s.Join(0, q[SW], 0, 0), s.Join(q[SE], 0, 0, 0)), r.Level + 1}
}

// Trim returns the same pattern at the lowest level that holds it.
func (s *Store) Trim(r Root) Root {
	for r.Level > LeafLevel+1 {
		for place, quarter := range s.Node(r.ID).Quarters {
			outer := s.Node(quarter).Quarters
			outer[SE-place] = 0 // the one that touches the middle
			if outer != (Quarters{}) {
				return r
			}
		}
		r = Root{s.Centre(&s.Node(r.ID).Quarters), r.Level - 1}
	}
	return r
}
