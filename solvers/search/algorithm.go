package search

import (
	"cmp"
	"fmt"
	"strings"
)

// An Algorithm is a way to search, with its options. The zero value is AStar.
//
// Successors are generated in the problem's order. Of frontier nodes with equal f,
// the one with the lower h goes first, and of those the one generated first, unless
// WithTies says otherwise.
type Algorithm struct {
	// This is a method, or nil. If it had that type, every cell that names an Algorithm, as all
	// solvers' options do, would compile the generic types inside a Space again, which takes 40 ms.
	method any

	ties        Ties
	noReopening bool
	pathmax     bool
	seed        int
}

// A method is an algorithm without its options: a comparable value that holds its parameters.
type method interface {
	// search returns a goal node, or nil.
	search(space *Space) *Node
	traits() traits
}

// The traits of a method say what it is called and what it makes use of.
type traits struct {
	name     string  // with every parameter
	informed bool    // it uses the heuristic
	queues   bool    // it keeps a Queue, so ties matter
	reopens  bool    // it calls Queue.Offer
	random   bool    // it calls Space.Random
	weight   float64 // of h against g, if it has one
	invalid  string  // what is wrong with its parameters, if anything
}

// Custom returns an algorithm of your own. Its function searches the space and
// returns a goal node, or nil if it found none. It runs on every problem, and the
// space counts it, limits it, stops it and records it for the player.
//
// Its solution is replayed. It is called optimal only if the nodes that it left
// unexpanded prove that, which they do for A*, IDA* and branch and bound.
func Custom(name string, search func(space *Space) *Node) Algorithm {
	return Algorithm{method: &custom{name: cmp.Or(name, unnamed), function: search, informed: true}}
}

// Uninformed is Custom for an algorithm that uses no heuristic, such as breadth-first search.
// Every node's H is 0, so no estimate is computed, named in a legend or used in a proof.
func Uninformed(name string, search func(space *Space) *Node) Algorithm {
	return Algorithm{method: &custom{name: cmp.Or(name, unnamed), function: search}}
}

const unnamed = "My algorithm"

type custom struct {
	name     string
	function func(*Space) *Node
	informed bool
}

func (c *custom) search(space *Space) *Node { return c.function(space) }

func (c *custom) traits() traits {
	t := traits{name: c.name, informed: c.informed, queues: true, reopens: true, random: true}
	if c.function == nil {
		t.invalid = "it has no function"
	}
	return t
}

// Ties say which of the nodes with equal f leaves a Queue first.
type Ties int

// The ways to break ties.
const (
	LowHThenOldest Ties = iota // the default
	LowHThenNewest
	HighHThenOldest
	Oldest
	Newest
)

func (t Ties) String() string {
	names := [...]string{"low h then oldest", "low h then newest", "high h then oldest", "oldest", "newest"}
	if t < 0 || int(t) >= len(names) {
		return fmt.Sprintf("Ties(%d)", int(t))
	}
	return names[t]
}

// rank returns what orders nodes of equal f, before their age does.
func (t Ties) rank(h float64) float64 {
	switch t {
	case LowHThenOldest, LowHThenNewest:
		return h
	case HighHThenOldest:
		return -h
	}
	return 0
}

func (t Ties) newestFirst() bool { return t == LowHThenNewest || t == Newest }

// WithTies returns the algorithm with another way to break ties in its queues.
func (a Algorithm) WithTies(ties Ties) Algorithm {
	a = a.resolved()
	a.ties = ties
	return a
}

// WithoutReopening returns the algorithm so that it ignores a cheaper way to a state
// that it has expanded. With an inconsistent heuristic it may then miss the best solution.
func (a Algorithm) WithoutReopening() Algorithm {
	a = a.resolved()
	a.noReopening = true
	return a
}

// WithPathmax returns the algorithm so that a child's h is at least its parent's, less the action's cost.
func (a Algorithm) WithPathmax() Algorithm {
	a = a.resolved()
	a.pathmax = true
	return a
}

// WithSeed returns the algorithm with another seed than 0 for Space.Random.
func (a Algorithm) WithSeed(seed int) Algorithm {
	a = a.resolved()
	a.seed = seed
	return a
}

// PlusSeed returns the algorithm with a number added to its seed, as each run of an
// experiment has it. One that leaves nothing to chance is returned as it is.
func (a Algorithm) PlusSeed(seed int) Algorithm {
	if !a.traits().random {
		return a
	}
	return a.WithSeed(a.seed + seed)
}

// Unlabelled returns a user's own algorithm without the name that it was given, which is how an experiment knows it.
func (a Algorithm) Unlabelled() Algorithm {
	if own, isCustom := a.method.(*custom); isCustom {
		a.method = &custom{name: unnamed, function: own.function, informed: own.informed}
	}
	return a
}

func (a Algorithm) resolved() Algorithm {
	if a.method == nil {
		return AStar
	}
	return a
}

func (a Algorithm) asMethod() method { return a.resolved().method.(method) }

func (a Algorithm) traits() traits { return a.asMethod().traits() }

// String returns the algorithm's name, with its parameters and every option that is set.
func (a Algorithm) String() string {
	var options []string
	if a.ties != LowHThenOldest {
		options = append(options, "ties: "+a.ties.String())
	}
	if a.noReopening {
		options = append(options, "no reopening")
	}
	if a.pathmax {
		options = append(options, "pathmax")
	}
	if a.seed != 0 {
		options = append(options, fmt.Sprint("seed ", a.seed))
	}
	if options == nil {
		return a.traits().name
	}
	return a.traits().name + " [" + strings.Join(options, ", ") + "]"
}

// Informed reports whether the algorithm uses a heuristic.
func (a Algorithm) Informed() bool { return a.traits().informed }

// IsCustom reports whether the algorithm is a user's own, from Custom or Uninformed.
func (a Algorithm) IsCustom() bool {
	_, own := a.method.(*custom)
	return own
}

// check returns an error for a bad parameter, or an option that would have no effect.
func (a Algorithm) check() error {
	t := a.traits()
	var mistake string
	switch {
	case t.invalid != "":
		mistake = t.invalid
	case a.ties < LowHThenOldest || a.ties > Newest:
		mistake = "there is no such way to break ties"
	case a.ties != LowHThenOldest && !t.queues:
		mistake = "it keeps no queue, or breaks ties in a way of its own"
	case a.noReopening && !t.reopens:
		mistake = "it never reopens a state anyway"
	case a.pathmax && !t.informed:
		mistake = "it uses no heuristic, so pathmax has nothing to raise"
	case a.seed != 0 && !t.random:
		mistake = "it leaves nothing to chance, so it takes no seed"
	default:
		return nil
	}
	return fmt.Errorf("%v: %s", a, mistake)
}
