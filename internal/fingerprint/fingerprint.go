// Package fingerprint names a value, together with all the code that it may run,
// by a hash that is the same in every process and changes when either does.
// nb.Keep and experiments reuse a result only when its fingerprint is unchanged.
//
// A running program can read its own values, but not its own code. So the kernel
// compiles a Description of the code into the cell. A fingerprint then covers:
//
//   - the value's bytes, and all that it points to;
//   - for each function in it, the function's code and the values that it captured;
//   - all that this code names, directly or not: functions, types with their methods,
//     the present values of variables, and the versions of the solvers that it calls.
//
// How a variable came by its value does not matter, since the value itself is covered.
// Whatever cannot be seen through, such as a call of os.ReadFile, is a Doubt.
package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/snapshot"
)

// Module is the path of the library.
const Module = "github.com/puzzlelab/puzzlelab"

// A Sum is a hash.
type Sum = [sha256.Size]byte

// A Print is the fingerprint of a value.
type Print struct {
	Sum   Sum // covers everything
	Value Sum // covers the value alone, without what its code names
	// Opaque is set if the value holds a closure whose captured values cannot be read.
	// Two such values may differ although their fingerprints are equal.
	Opaque bool
	// HasCode is set if the value holds a function, or something with methods of the user's.
	HasCode bool
	Reach
}

// A Reach is what the code in a value names, directly or not.
type Reach struct {
	// Parts has a hash of each thing by a name such as "func cost", so that a change can be explained.
	Parts map[string]string
	// Doubt is the first way found in which a result could change while the fingerprint does not.
	Doubt string
	// Loader is code that calls one of the library's loaders, if any does. The files are not in the fingerprint.
	Loader string
	// Random is a random source that the code may draw from, if there is one.
	Random string
	// Chance says which code draws random numbers and how, if any does.
	Chance string
	// ReadsStore is set if the code reads an experiment's runs. That is a doubt which no version lifts.
	ReadsStore bool
	// ReadsClock is set if the code may time itself.
	ReadsClock bool

	sum Sum // of the parts
}

// Of returns the fingerprint of a value.
func Of[T any](value T) Print { return NewHasher().Of(reflect.ValueOf(&value).Elem()) }

// A Hasher takes many fingerprints, and reads what they have in common only once.
// It is for one goroutine, while no variable changes.
type Hasher struct {
	reaches map[string]Reach // by the names that they start from
	dense   map[reflect.Type]bool

	inKernel bool    // as for InKernel
	within   []*Kept // those whose recipes are being read
}

// NewHasher returns a hasher that has read nothing.
func NewHasher() *Hasher { return &Hasher{} }

// Of returns the fingerprint of an addressable value.
func (h *Hasher) Of(v reflect.Value) Print {
	if h.dense == nil {
		h.reaches, h.dense = map[string]Reach{}, map[reflect.Type]bool{}
	}
	if h.isDense(v.Type()) { // an experiment may have millions of boards
		sum := sha256.Sum256(snapshot.Bytes(v))
		return Print{Sum: sum, Value: sum}
	}
	w := newWalk(h, "it")
	p := Print{Value: w.hash(v), Opaque: w.opaque, HasCode: w.hasCode}
	p.Sum = p.Value
	if len(w.names) > 0 {
		p.Reach = h.reach(w.names)
		p.Sum = sha256.Sum256(slices.Concat(p.Value[:], p.sum[:]))
	}
	p.add(w.found)
	return p
}

func (h *Hasher) isDense(t reflect.Type) bool {
	dense, known := h.dense[t]
	if !known {
		dense = snapshot.IsDense(t)
		h.dense[t] = dense
	}
	return dense
}

// reach follows names to all that they lead to. One walk reads every variable, so that it sees which pointers they share.
func (h *Hasher) reach(names []string) Reach {
	start := strings.Join(names, "\n")
	if r, known := h.reaches[start]; known {
		return r
	}
	w := newWalk(h, "")
	w.hasher.SeeSharedSlices()
	w.name(names...)
	r := Reach{Parts: map[string]string{}}
	for i := 0; i < len(w.names); i++ { // the list grows as it is read
		r.Parts[w.names[i]] = w.part(w.names[i])
	}
	r.add(w.found)
	r.sum = sha256.Sum256(fmt.Appendf(nil, "%q", r.Parts)) // fmt sorts a map
	h.reaches[start] = r
	return r
}

// Changed returns, in order, the names of the parts that are in both with different hashes.
func Changed(before, after map[string]string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if now, still := after[name]; still && now != before[name] {
			names = append(names, name)
		}
	}
	return names
}
