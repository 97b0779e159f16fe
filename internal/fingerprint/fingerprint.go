package fingerprint

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/snapshot"
)

// A Hasher takes fingerprints, and gathers what they cannot cover. It is for one goroutine.
type Hasher struct {
	Packages map[string]bool // those that the code uses, whose source is not in the fingerprints
	Unseen   error           // the first thing that could change without changing a fingerprint

	sums map[*Piece]string
}

// New returns a hasher that has seen nothing.
func New() *Hasher { return &Hasher{Packages: map[string]bool{}, sums: map[*Piece]string{}} }

// A Sum is a fingerprint.
type Sum = [sha256.Size]byte

// Each returns a fingerprint of each value of a slice. They stand from a place onwards in
// a field of a cell's variable. Variable is "" if they come from anywhere else.
func (h *Hasher) Each(values reflect.Value, place int, variable, field string) []Sum {
	walk := walk{Hasher: h}
	if variable != "" {
		walk.origin = cmp.Or(named(variable+"."+field), named(variable))
	}
	sums, taker := make([]Sum, values.Len()), snapshot.NewTaker(values.Type().Elem(), &walk)
	for i := range sums {
		var err error
		walk.index = place + i
		if sums[i], err = taker.Take(values.Index(i)); err != nil {
			h.doubt(fmt.Errorf("%s: %w", field, err))
		}
	}
	return sums
}

func (h *Hasher) doubt(err error) { h.Unseen = cmp.Or(h.Unseen, err) }

// A walk tells package snapshot about the code in one value.
type walk struct {
	*Hasher
	origin *Piece // the source that made the value
	index  int    // of the value among those that origin made
}

// plainFunction matches a function of the library that can hold no values, and gives its package.
var plainFunction = regexp.MustCompile(`^(` + regexp.QuoteMeta(Module) + `[\w/]+)\.(\w+|init\.func\d+)$`)

// Function returns text that changes when what the function does may have.
func (w *walk) Function(v reflect.Value) string {
	f := runtime.FuncForPC(v.Pointer())
	if match := plainFunction.FindStringSubmatch(f.Name()); match != nil {
		w.Packages[match[1]] = true
		return f.Name()
	}
	if piece := pieceOf(f); piece != nil {
		return w.sum(piece)
	}
	return w.byOrigin()
}

// Methods returns text that changes when the methods of a type in an interface may have.
func (w *walk) Methods(t reflect.Type) string {
	for t.Name() == "" && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	switch {
	case t.PkgPath() == "":
		return ""
	case strings.HasPrefix(t.PkgPath(), Module+"/") && name == t.Name():
		w.Packages[t.PkgPath()] = true
		return ""
	case t.PkgPath() == "main" && name == t.Name() && named(name) != nil:
		return w.sum(named(name))
	}
	return w.byOrigin()
}

// byOrigin stands in for what cannot be looked into, such as a closure, by the source that made it.
func (w *walk) byOrigin() string {
	origin := w.origin
	switch {
	case !InCell():
		w.doubt(errors.New("it has code of your own, which only the puzzlelab kernel can follow"))
		return fmt.Sprint(executable(), w.index)
	case origin == nil:
		w.doubt(errors.New("it has a function that holds values of its own, and is not a package-level variable: declare it with var, above any %% line"))
		return fmt.Sprint(executable(), w.index)
	case origin.AssignedBy != "":
		w.doubt(fmt.Errorf("%s has a function that holds values of its own, and %s assigns to it: change its declaration instead", origin.Name, origin.AssignedBy))
	}
	return fmt.Sprint(w.sum(origin), w.index)
}

// sum covers a piece's code, and the present values of the variables that it reaches.
func (h *Hasher) sum(p *Piece) string {
	if sum, known := h.sums[p]; known {
		return sum
	}
	h.sums[p] = p.Code // a variable may hold a function that reaches it
	if p.Reads != "" {
		h.doubt(fmt.Errorf("%s reads a file, a parameter or the like by itself: read that into a var of its own, or pass it as an instance", p.Reads))
	}
	for _, path := range p.Imports {
		h.Packages[path] = true
	}
	hash := sha256.New()
	fmt.Fprint(hash, p.Code)
	for _, name := range p.Variables {
		variable := named(name)
		if variable == nil {
			h.doubt(fmt.Errorf("it reaches the variable %s, which is not set yet: run it under %%%%", name))
			continue
		}
		value := reflect.ValueOf(variable.Pointer).Elem()
		sum, err := snapshot.NewTaker(value.Type(), &walk{Hasher: h, origin: variable}).Take(value)
		if err != nil {
			h.doubt(fmt.Errorf("it reaches the variable %s, and %w", name, err))
		}
		hash.Write(sum[:])
	}
	h.sums[p] = string(hash.Sum(nil))
	return h.sums[p]
}

// executable returns a hash of the running program. If that cannot be read, it matches no other process.
var executable = sync.OnceValue(func() Sum {
	path, errPath := os.Executable()
	program, err := os.ReadFile(path)
	if errors.Join(errPath, err) != nil {
		program = []byte(rand.Text())
	}
	return sha256.Sum256(program)
})
