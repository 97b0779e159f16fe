package search

import "fmt"

// A Heuristic estimates the cost from a state to the nearest goal.
type Heuristic[State any] struct {
	Name     string
	Estimate func(State) int
	// Admissible is your word that it never overestimates. Without it no result claims to be optimal.
	Admissible bool
}

// A Fault is a mistake in a user's heuristic or problem.
type Fault struct {
	What  string
	State any
}

func (f *Fault) Error() string { return fmt.Sprintf("%s at\n%v", f.What, f.State) }

// largestEstimate leaves room to add costs without overflow.
const largestEstimate = 1 << 40

// Guarded returns the estimate, or 0 if there is no function. If the function
// panics or goes negative, Guarded panics with a Fault for CatchFault.
func (h *Heuristic[State]) Guarded(state State) (estimate int) {
	if h.Estimate == nil {
		return 0
	}
	defer func() {
		cause := recover()
		if fault, isFault := cause.(*Fault); isFault { // a heuristic within this one has said it all
			panic(fault)
		}
		if cause != nil {
			panic(&Fault{fmt.Sprintf("the heuristic %q panicked (%v)", h.Name, cause), state})
		}
		if estimate < 0 {
			panic(&Fault{fmt.Sprintf("the heuristic %q went negative, to %d,", h.Name, estimate), state})
		}
	}()
	return min(h.Estimate(state), largestEstimate)
}

// CatchFault turns a panic with a Fault into an error. It must be deferred.
func CatchFault(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *Fault:
		*err = cause
	default:
		panic(cause)
	}
}
