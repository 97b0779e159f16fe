package quadtree

import (
	"unsafe"

	"github.com/puzzlelab/puzzlelab/internal/machine"
)

// An index finds the numbers of squares by their hashes. It is a hash table with linear probing, at most half full.
//
// A slot has 32 bits, so that much of the table stays in the processor's caches. Its low bits are a number, and
// those that no number needs are a tag: the same bits of the hash. So a search seldom looks at a wrong square.
// Number 0, the empty square, is never entered, and a slot of 0 is free.
type index struct {
	slots   []uint32
	mask    uint32 // the bits of a slot's place, which are also those of a number
	release func()
}

// growth is how many times larger an index becomes when it is half full.
const growth = 2

// newIndex returns an empty index, and false if there is no memory for it. Its slots are a power of two.
func newIndex(slots int) (index, bool) {
	const mostOnHeap = 1 << 16 // a small one is not worth a call to the system
	x := index{mask: uint32(slots - 1)}
	if slots <= mostOnHeap {
		x.slots = make([]uint32, slots)
		return x, true
	}
	words, release, err := machine.Words(slots / 2)
	x.slots, x.release = machine.Cast[uint32](words), release
	return x, err == nil
}

// numberAt returns the number in a slot if its tag is that of a hash, and otherwise 0.
func (x *index) numberAt(at, hash uint32) uint32 {
	number := x.slots[at&x.mask] ^ hash&^x.mask
	if number > x.mask {
		return 0
	}
	return number
}

// guess finds the likeliest number for each hash, or 0. It has no branch that depends on what it reads.
func (x *index) guess(numbers, hashes []uint32) {
	x.fetch(hashes)
	slots, mask := x.slots, x.mask
	numbers = numbers[:len(hashes)]
	for i, hash := range hashes {
		tag := hash &^ mask
		number := min(slots[hash&mask]^tag, slots[(hash+1)&mask]^tag) // a slot with another tag is larger than any number
		if number > mask {
			number = 0
		}
		numbers[i] = number
	}
}

func (x *index) fetch(hashes []uint32) { fetch(unsafe.Pointer(&x.slots[0]), 4, hashes, x.mask) }

func (x *index) isFree(at uint32) bool { return x.slots[at&x.mask] == 0 }

// set fills a free slot.
func (x *index) set(at, hash, number uint32) { x.slots[at&x.mask] = hash&^x.mask | number }

// grow makes a larger index of the squares with numbers below an end. It returns false if it got no memory.
func (x *index) grow(end int, hashOf func(first int, hashes []uint32)) bool {
	larger, ok := newIndex(growth * len(x.slots))
	if !ok {
		return false
	}
	x.close()
	*x = larger
	var batch [256]uint32
	for first := 1; first < end; first += len(batch) {
		hashes := batch[:min(len(batch), end-first)]
		hashOf(first, hashes)
		x.fetch(hashes)
		for i, hash := range hashes {
			at := hash
			for !x.isFree(at) {
				at++
			}
			x.set(at, hash, uint32(first+i))
		}
	}
	return true
}

func (x *index) close() {
	if x.release != nil {
		x.release()
	}
}
