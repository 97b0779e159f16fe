package bitwise

import (
	"runtime"
	"sync/atomic"
	"time"
)

// A crew shares the jobs of a round among cores. A round may take only microseconds,
// less than waking a thread does, so helpers stay awake between rounds. They leave
// by themselves when no more come, and nobody waits for one that has not started.
type crew struct {
	size    int
	present []atomic.Bool // for each helper
	batch   atomic.Pointer[batch]
}

type batch struct {
	do      func(job int)
	claimed []claim
	left    atomic.Int64
}

type claim struct {
	atomic.Bool
	_ [60]byte // a cache line of its own
}

const patience = 500 * time.Microsecond

// each calls do for every job, and waits.
func (c *crew) each(shared bool, jobs int, do func(job int)) {
	if !shared || c.size == 1 {
		for job := range jobs {
			do(job)
		}
		return
	}
	if c.present == nil {
		c.present = make([]atomic.Bool, c.size)
	}
	b := &batch{do: do, claimed: make([]claim, jobs)}
	b.left.Store(int64(jobs))
	c.batch.Store(b)
	for member := 1; member < c.size; member++ {
		if !c.present[member].Swap(true) {
			go c.help(member)
		}
	}
	b.work(0)
	for b.left.Load() > 0 {
		runtime.Gosched()
	}
}

func (c *crew) help(member int) {
	defer c.present[member].Store(false)
	var done *batch
	for idle := time.Now(); time.Since(idle) < patience; {
		if b := c.batch.Load(); b != done {
			b.work(member * len(b.claimed) / c.size)
			done, idle = b, time.Now()
		}
	}
}

// work does jobs from first onwards, which are the same in every round and so
// still in this core's cache. Then it helps with the others, from their far end.
func (b *batch) work(first int) {
	jobs, done := len(b.claimed), int64(0)
	try := func(job int) bool {
		if b.claimed[job].Load() || b.claimed[job].Swap(true) {
			return false
		}
		b.do(job)
		done++
		return true
	}
	for first < jobs && try(first) {
		first++
	}
	for job := jobs - 1; job >= 0; job-- {
		try(job)
	}
	b.left.Add(-done)
}
