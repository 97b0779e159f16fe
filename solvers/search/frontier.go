package search

// A waiting node has what orders it in the frontier.
type waiting struct {
	f  float64
	h  float32
	id nodeID
}

func (a waiting) before(b waiting) bool {
	if a.f != b.f {
		return a.f < b.f
	}
	if a.h != b.h {
		return a.h < b.h
	}
	return a.id < b.id
}

// A frontier is a binary heap. container/heap would allocate for every node, and halve the speed of A*.
type frontier []waiting

func (q *frontier) push(item waiting) {
	heap := append(*q, item)
	for i := len(heap) - 1; i > 0 && heap[i].before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	*q = heap
}

func (q *frontier) pop() waiting {
	heap := *q
	first := heap[0]
	heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(heap[i]) {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*q = heap
	return first
}
