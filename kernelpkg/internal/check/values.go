package check

import (
	"math"
	"reflect"
)

// tolerance is the share by which two floats may differ, as sums in another order do.
const tolerance = 1e-9

// Equal is reflect.DeepEqual, but for what a student would not call a difference: nil against
// empty, the rounding of floats, and whatever a value's own Equal method lets pass.
func Equal(a, b any) bool { return comparison{}.equal(reflect.ValueOf(a), reflect.ValueOf(b)) }

// A comparison has the pairs of pointers that it has followed, so that it ends on a cycle.
type comparison map[visit]bool

type visit struct {
	a, b uintptr
	of   reflect.Type
}

func (c comparison) equal(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	if same, hasMethod := byMethod(a, b); hasMethod {
		return same
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return isClose(a.Float(), b.Float())
	case reflect.Pointer:
		pair := visit{a.Pointer(), b.Pointer(), a.Type()}
		if c[pair] {
			return true
		}
		c[pair] = true
		return c.equal(a.Elem(), b.Elem())
	case reflect.Interface:
		return c.equal(a.Elem(), b.Elem())
	case reflect.Slice, reflect.Array:
		return a.Len() == b.Len() && c.equalParts(a.Len(), a.Index, b.Index)
	case reflect.Struct:
		return c.equalParts(a.NumField(), a.Field, b.Field)
	case reflect.Map:
		keys := a.MapKeys()
		valueIn := func(m reflect.Value) func(int) reflect.Value {
			return func(i int) reflect.Value { return m.MapIndex(keys[i]) }
		}
		return a.Len() == b.Len() && c.equalParts(len(keys), valueIn(a), valueIn(b))
	case reflect.Func:
		return a.Pointer() == b.Pointer()
	}
	return a.Equal(b)
}

func (c comparison) equalParts(count int, a, b func(int) reflect.Value) bool {
	for i := range count {
		if !c.equal(a(i), b(i)) {
			return false
		}
	}
	return true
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
