package tables

import (
	"iter"
	"slices"
)

// BuildWalking computes the table of an axis by breadth-first search from the goal.
func BuildWalking(axis Axis) *Walking {
	goal := axis.goal()
	distance := map[Matrix]uint8{goal: 0}
	queue := []Matrix{goal}
	var keys []uint64
	for i := 0; i < len(queue); i++ {
		m := queue[i]
		keys = append(keys, m.key())
		for _, next := range axis.moves(m) {
			if _, seen := distance[next]; !seen {
				distance[next] = distance[m] + 1
				queue = append(queue, next)
			}
		}
	}
	slices.Sort(keys)

	table := newWalking(keys)
	for _, m := range queue {
		state := table.State(m)
		table.Distance[state] = distance[m]
		for link, next := range axis.moves(m) {
			table.Links[state][link] = uint16(table.State(next))
		}
	}
	return table
}

func (a Axis) goal() (m Matrix) {
	for line := range a.Lines {
		m[line][line] = uint8(a.Length)
	}
	m[a.BlankLine][a.BlankLine]--
	return m
}

// moves yields the matrices one move from m, each with its index in Walking.Links.
func (a Axis) moves(m Matrix) iter.Seq2[int, Matrix] {
	blank := slices.IndexFunc(m[:], func(line [MaxSide]uint8) bool {
		return int(line[0]+line[1]+line[2]+line[3]) < a.Length
	})
	return func(yield func(int, Matrix) bool) {
		for side, from := range []int{blank - 1, blank + 1} {
			for home := range a.Lines {
				if from < 0 || from >= a.Lines || m[from][home] == 0 {
					continue
				}
				next := m
				next[from][home]--
				next[blank][home]++
				if !yield(side*MaxSide+home, next) {
					return
				}
			}
		}
	}
}
