package check

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// tolerance is the share by which two floats may differ, as sums in another order do.
const tolerance = 1e-9

// Differences returns the evidence that an answer's result is not the one that is wanted, or nil if it is.
//
// It compares as reflect.DeepEqual does, but for what a student would not call a difference: nil
// against empty, the rounding of floats, and whatever a value's own Equal method lets pass.
func Differences(got, want any) (evidence []display.Field) {
	first := comparison{}.find(reflect.ValueOf(got), reflect.ValueOf(want))
	if first == nil {
		return nil
	}
	if first.path != "" && len(textOf(want)) > mostAtAGlance {
		evidence = []display.Field{{Name: "First difference", Value: first.String()}}
	}
	return append(evidence, display.Field{Name: "Got", Value: got}, display.Field{Name: "Want", Value: want})
}

// A difference is two parts that are not equal, and the way to them, such as [3].Row.
type difference struct {
	path      string
	got, want reflect.Value
}

func (d difference) String() string {
	text := func(v reflect.Value) string {
		if !v.IsValid() {
			return "nothing"
		}
		return fmt.Sprintf("%+v", v)
	}
	return fmt.Sprintf("at %s, got %s and want %s", d.path, text(d.got), text(d.want))
}

// A comparison has the pairs of pointers that it has followed, so that it ends on a cycle.
type comparison map[visit]bool

type visit struct {
	a, b uintptr
	of   reflect.Type
}

// find returns the first difference between two values, or nil.
func (c comparison) find(a, b reflect.Value) *difference {
	unless := func(same bool) *difference {
		if same {
			return nil
		}
		return &difference{got: a, want: b}
	}
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return unless(!a.IsValid() && !b.IsValid())
	}
	if same, hasMethod := byMethod(a, b); hasMethod {
		return unless(same)
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return unless(isClose(a.Float(), b.Float()))
	case reflect.Pointer:
		pair := visit{a.Pointer(), b.Pointer(), a.Type()}
		if c[pair] {
			return nil
		}
		c[pair] = true
		return c.find(a.Elem(), b.Elem())
	case reflect.Interface:
		return c.find(a.Elem(), b.Elem())
	case reflect.Slice, reflect.Array:
		return c.findInParts(max(a.Len(), b.Len()), itemsOf(a), itemsOf(b), func(i int) string { return fmt.Sprintf("[%d]", i) })
	case reflect.Struct:
		return c.findInParts(a.NumField(), a.Field, b.Field, func(i int) string { return "." + a.Type().Field(i).Name })
	case reflect.Map:
		return cmp.Or(c.findInMaps(a, b), unless(a.Len() == b.Len()))
	case reflect.Func:
		return unless(a.Pointer() == b.Pointer())
	}
	return unless(a.Equal(b))
}

func (c comparison) findInParts(count int, a, b func(int) reflect.Value, step func(int) string) *difference {
	for i := range count {
		if found := c.find(a(i), b(i)); found != nil {
			found.path = step(i) + found.path
			return found
		}
	}
	return nil
}

// findInMaps takes the difference whose key is first as text, so that it is the same one every time.
func (c comparison) findInMaps(a, b reflect.Value) (first *difference) {
	onlyInB := slices.DeleteFunc(b.MapKeys(), func(key reflect.Value) bool { return a.MapIndex(key).IsValid() })
	for _, key := range append(a.MapKeys(), onlyInB...) {
		if found := c.find(a.MapIndex(key), b.MapIndex(key)); found != nil {
			if found.path = fmt.Sprintf("[%v]%s", key, found.path); first == nil || found.path < first.path {
				first = found
			}
		}
	}
	return first
}

// itemsOf returns a list's Index, which gives the zero Value past its end.
func itemsOf(list reflect.Value) func(int) reflect.Value {
	return func(i int) reflect.Value {
		if i >= list.Len() {
			return reflect.Value{}
		}
		return list.Index(i)
	}
}

// byMethod calls a.Equal(b), if there is such a method. One of the notebook's own may be a student's, and so does not count.
func byMethod(a, b reflect.Value) (same, hasMethod bool) {
	if !a.CanInterface() || a.Kind() == reflect.Interface || a.Kind() == reflect.Pointer && (a.IsNil() || b.IsNil()) {
		return false, false
	}
	if reflect.Indirect(a).Type().PkgPath() == "main" {
		return false, false
	}
	method := a.MethodByName("Equal")
	if !method.IsValid() || method.Type() != reflect.FuncOf([]reflect.Type{a.Type()}, []reflect.Type{reflect.TypeFor[bool]()}, false) {
		return false, false
	}
	return method.Call([]reflect.Value{b})[0].Bool(), true
}

func isClose(x, y float64) bool {
	if math.IsInf(x, 0) || math.IsInf(y, 0) || math.IsNaN(x) {
		return x == y || math.IsNaN(x) && math.IsNaN(y)
	}
	return math.Abs(x-y) <= tolerance*max(1, math.Abs(x), math.Abs(y))
}

// Copy returns a value with slices and maps of its own. It follows no pointer, and enters only exported fields.
func Copy[T any](value T) T {
	detach(reflect.ValueOf(&value).Elem())
	return value
}

// detach replaces the slices and maps in a variable by copies.
func detach(v reflect.Value) {
	if !v.CanSet() || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Map:
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entry := v.MapRange(); entry.Next(); {
			fresh.SetMapIndex(entry.Key(), detached(entry.Value()))
		}
		v.Set(fresh)
	case reflect.Interface:
		v.Set(detached(v.Elem()))
	}
}

func detached(v reflect.Value) reflect.Value {
	variable := reflect.New(v.Type()).Elem()
	variable.Set(v)
	detach(variable)
	return variable
}
