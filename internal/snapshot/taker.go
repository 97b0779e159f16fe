package snapshot

import (
	"crypto/sha256"
	"reflect"
	"unsafe"
)

// Code knows what a value's bytes cannot show.
type Code interface {
	// Function returns text that stands for what a function does.
	Function(reflect.Value) string
	// Methods returns text that stands for those of a type that is held in an interface.
	Methods(reflect.Type) string
}

// TakeValue is Fingerprint for an addressable value, with its code.
func TakeValue(code Code, v reflect.Value) ([sha256.Size]byte, error) {
	e := encoder{shared: map[reference]int{}, hashing: true, code: code}
	e.value(v, 0)
	return sha256.Sum256(e.data), e.err
}

// A Taker is TakeValue for many values of one type.
type Taker[T any] struct {
	code  Code
	dense bool
}

// NewTaker looks at the type once.
func NewTaker[T any](code Code) Taker[T] { return Taker[T]{code, isDense(reflect.TypeFor[T]())} }

// Take returns the fingerprint of a value.
func (t Taker[T]) Take(value *T) ([sha256.Size]byte, error) {
	if t.dense {
		return sha256.Sum256(bytesAt(unsafe.Pointer(value), unsafe.Sizeof(*value))), nil
	}
	return TakeValue(t.code, reflect.ValueOf(value).Elem())
}

// isDense reports whether a value of the type is just its bytes, with no padding among them.
func isDense(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return isFlat(t)
	}
	var size uintptr
	for field := range t.Fields() {
		if size += field.Type.Size(); !isDense(field.Type) {
			return false
		}
	}
	return size == t.Size()
}
