// Package search has the textbook's search algorithms, for any problem, and the
// words that they share with the tuned solvers: limits, statuses and statistics.
//
// Read bestfirst.go beside the chapter on informed search: six algorithms are one
// loop there. Then deepening.go, beam.go and bidirectional.go. All that watches a
// search, counts its nodes and stops it is kept apart, in watch.go.
package search

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// A Problem is a graph to search. States are compared with ==, and must never change.
type Problem[State comparable] interface {
	Start() State
	IsGoal(state State) bool
	// Successors calls add for each action that can be taken, always in the same order.
	Successors(state State, add Add[State])
}

// Add is told of one action: its name, the state at its other end, and its cost, which may be 0.
type Add[State any] = func(action string, other State, cost int)

// A Reversible problem has one goal and can be searched back from it, as Bidirectional needs.
type Reversible[State comparable] interface {
	Problem[State]
	Goal() State
	// Predecessors calls add for each action that leads to a state, with the state that it is taken in.
	Predecessors(state State, add Add[State])
}

// A Drawable problem has pictures for the player. Without them a state shows as fmt prints it.
type Drawable[State comparable] interface {
	Problem[State]
	// Draw returns an svg element with a viewBox.
	Draw(state State) string
}

// Options choose how a problem is searched.
type Options[State comparable] struct {
	Algorithm Algorithm        // AStar if not set
	Heuristic Heuristic[State] // 0 everywhere if not set
	Limits    Limits
}

// A Result is how a search went. It is plain data if its states are.
type Result[State comparable] struct {
	States  []State  // of the solution, from the start to the goal
	Actions []string // between them
	Stats
}

// Solve searches a problem. A problem with no solution, a limit and an ended
// context are not errors: the result's Status says which it was. A heuristic that
// panics or goes negative is, and so is a negative cost.
func Solve[State comparable](ctx context.Context, problem Problem[State], options Options[State]) (Result[State], error) {
	return newWatch(ctx, problem, options).solve()
}

func (w *watch[State]) solve() (result Result[State], err error) {
	if err := errors.Join(w.algorithm.check(), w.limits.Check()); err != nil {
		return result, err
	}
	_, reversible := w.problem.(Reversible[State])
	if w.algorithm.kind == bidirectional && !reversible {
		return result, fmt.Errorf("bidirectional search needs a Reversible problem: give %T the methods Goal and Predecessors", w.problem)
	}
	defer CatchFault(&err)
	defer w.showProgress()()
	switch w.algorithm.kind {
	case bestFirst:
		result.States = w.bestFirst()
	case deepening:
		result.States = w.deepen()
	case beam:
		result.States = w.beam()
	case bidirectional:
		result.States = w.bidirectional()
	}
	if result.States != nil {
		result.Actions = w.conclude(result.States)
	}
	w.stats.Time = time.Since(w.started)
	result.Stats = w.stats
	return result, nil
}

// Check returns an error if a limit is negative.
func (l Limits) Check() error {
	if l.Nodes < 0 || l.Iterations < 0 || l.Memory < 0 || l.Time < 0 {
		return errors.New("a limit cannot be negative")
	}
	return nil
}

// conclude prices a solution and returns its actions. Of several between two states, the cheapest counts.
func (w *watch[State]) conclude(states []State) (actions []string) {
	actions, w.stats.Along = make([]string, len(states)-1), make([]Waypoint, len(states))
	for i := len(states) - 1; i >= 0; i-- {
		if i < len(actions) {
			cheapest := -1
			w.problem.Successors(states[i], func(action string, next State, cost int) {
				if next == states[i+1] && (cheapest < 0 || cost < cheapest) {
					actions[i], cheapest = action, cost
				}
			})
			if cheapest < 0 {
				panic(&Fault{fmt.Sprintf("Successors does not lead to %v, although the search went that way,", states[i+1]), states[i]})
			}
			w.stats.Cost += cheapest
		}
		w.stats.Along[i] = Waypoint{w.stats.Cost, w.heuristic.Guarded(states[i])}
	}
	w.stats.Status, w.stats.Optimal = Solved, w.stats.Cost == w.stats.LowerBound
	return actions
}
