package fingerprint

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/snapshot"
	"github.com/puzzlelab/puzzlelab/internal/versions"
)

// A walk hashes values, and collects the names of the code that it meets in them.
type walk struct {
	of      *Hasher
	hasher  *snapshot.Hasher
	holder  string // what is being read, for messages
	names   []string
	named   map[string]bool
	found   Reach
	opaque  bool
	hasCode bool
}

func newWalk(of *Hasher, holder string) *walk {
	w := &walk{of: of, holder: holder}
	w.hasher = snapshot.NewHasher(w)
	return w
}

func (w *walk) hash(v reflect.Value) Sum {
	sum, err := w.hasher.Hash(v)
	if err != nil {
		w.doubt("%s cannot be read: %v", w.holder, err)
	}
	return sum
}

func (w *walk) doubt(format string, args ...any) {
	w.found.add(Reach{Doubt: fmt.Sprintf(format, args...)})
}

// add takes what another reach has found, where this one has found nothing yet.
func (r *Reach) add(other Reach) {
	r.Doubt = cmp.Or(r.Doubt, other.Doubt)
	r.Loader = cmp.Or(r.Loader, other.Loader)
	r.Random = cmp.Or(r.Random, other.Random)
	r.Chance = cmp.Or(r.Chance, other.Chance)
	r.ReadsStore = r.ReadsStore || other.ReadsStore
	r.ReadsClock = r.ReadsClock || other.ReadsClock
}

func (w *walk) name(names ...string) {
	for _, name := range names {
		if w.named == nil {
			w.named = map[string]bool{}
		}
		if !w.named[name] {
			w.named[name] = true
			w.names = append(w.names, name)
		}
	}
}

// part returns the hash of one name, and adds the names that it leads to.
func (w *walk) part(name string) string {
	if solver, isSolver := strings.CutPrefix(name, SolverKind); isSolver {
		return fmt.Sprint(versions.Of(solver))
	}
	piece := cell().Pieces[name]
	w.enter(name, piece)
	pointer, isVariable := cell().variables[name]
	if !isVariable {
		return piece.Sum
	}
	w.holder = name
	return fmt.Sprintf("%s %.12x", piece.Sum, w.hash(reflect.ValueOf(&pointer).Elem()))
}

// enter notes what a piece of code uses.
func (w *walk) enter(title string, piece Piece) {
	w.name(piece.Names...)
	if w.of.inKernel {
		w.name(piece.Counters...)
	}
	if piece.ReadsStore {
		w.doubt("%s reads an experiment's store, which may have grown: ask for the results where they are used", title)
	}
	if piece.Unknown != "" {
		w.doubt("%s uses %s, which may depend on more than its arguments: read what it gives into a var of its own", title, piece.Unknown)
	}
	if piece.Loads {
		w.found.add(Reach{Loader: title})
	}
	if piece.Chance != "" {
		w.found.add(Reach{Chance: title + " calls " + piece.Chance})
	}
	w.found.add(Reach{ReadsStore: piece.ReadsStore, ReadsClock: piece.ReadsClock})
}

// enterForeign notes a function or a type that is not the cell's own.
func (w *walk) enterForeign(pkg, name string) {
	switch SafetyOf(pkg, name) {
	case Unknown, Store:
		w.doubt("%s holds %s.%s, which may depend on more than can be seen", w.holder, path.Base(pkg), name)
	case Loader:
		w.found.add(Reach{Loader: w.holder})
	case Safe:
	}
	w.name(SolversOf(pkg)...)
	if isPiece(PackageKind + pkg) {
		w.name(PackageKind + pkg)
	}
}

// SolversOf returns the names of the solvers on which the results of a package depend.
func SolversOf(pkg string) (names []string) {
	below, isSolver := strings.CutPrefix(pkg, Module+"/solvers/")
	if !isSolver {
		return nil
	}
	top, _, _ := strings.Cut(below, "/")
	for _, solver := range versions.Behind(top) {
		names = append(names, SolverKind+solver)
	}
	return names
}

// StandIn returns what to hash in place of a value whose bytes do not say what it is.
func (w *walk) StandIn(v reflect.Value) (standIn any, replaced bool) {
	t := v.Type()
	switch {
	case t.Kind() == reflect.Func:
		return w.function(v), true
	case t.Kind() != reflect.Struct: // a channel or an unsafe pointer
		w.doubt("%s holds a %v", w.holder, t)
		return nil, true
	case strings.HasPrefix(t.PkgPath(), "math/rand"):
		w.found.add(Reach{Random: w.holder})
	case t == reflect.TypeFor[sync.Mutex](), t == reflect.TypeFor[sync.RWMutex](), t == reflect.TypeFor[sync.Pool]():
		return nil, true // no correct program's result depends on what is in them
	case isDerived(t):
		return nil, true
	case t.PkgPath() == "reflect" && t.Name() == "rtype":
		described := v.Addr().Interface().(reflect.Type)
		return described.String() + w.Type(described), true
	case t == reflect.TypeFor[sync.Map]():
		entries := map[any]any{}
		for key, value := range v.Addr().Interface().(*sync.Map).Range {
			entries[key] = value
		}
		return entries, true
	case t.PkgPath() == "sync/atomic" && strings.HasPrefix(t.Name(), "Pointer["):
		target := t.Field(0).Type.Elem().Elem() // its first field is a [0]*T
		return reflect.NewAt(target, v.FieldByName("v").UnsafePointer()).Interface(), true
	}
	return nil, false
}

// qualified matches each name in that of a type, such as Pair[main.City,time.Duration].
var qualified = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w./~-]+)\.([\pL\d_]+)`) })

// Type returns text that stands for the type of a value in an interface, whose methods may be called through it.
func (w *walk) Type(t reflect.Type) string {
	var text strings.Builder
	w.describeType(&text, t, map[reflect.Type]bool{})
	return text.String()
}

func (w *walk) describeType(text *strings.Builder, t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if t.PkgPath() != "" {
		for _, match := range qualified().FindAllStringSubmatch(t.PkgPath()+"."+t.Name(), -1) {
			w.enterType(text, match[1], match[2])
		}
		if !isMain(t.PkgPath()) {
			return
		}
	}
	// A type that is declared inside a function has no piece, so its structure is written out.
	fmt.Fprintf(text, "%v %v;", t, t.Kind())
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			fmt.Fprintf(text, "%s %v %q %t;", field.Name, field.Type, field.Tag, field.Anonymous)
			w.describeType(text, field.Type, seen)
		}
	case reflect.Map:
		w.describeType(text, t.Key(), seen)
		w.describeType(text, t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		w.describeType(text, t.Elem(), seen)
	default:
	}
}

func (w *walk) enterType(text *strings.Builder, pkg, name string) {
	w.hasCode = w.hasCode || isOwn(pkg)
	switch {
	case !isOwn(pkg):
		w.enterForeign(pkg, name)
	case !isFollowed():
		text.WriteString(w.unfollowed())
	case isPiece(TypeKind + name):
		w.name(TypeKind + name)
	}
}
