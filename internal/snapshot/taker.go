package snapshot

import (
	"crypto/sha256"
	"reflect"
)

// Code knows what a value's bytes cannot show.
type Code interface {
	// Function returns text that stands for what a function does.
	Function(reflect.Value) string
	// Methods returns text that stands for those of a type that is held in an interface.
	Methods(reflect.Type) string
}

// A Taker is Fingerprint for many values of one type, with their code.
type Taker struct {
	code  Code
	dense bool
}

// NewTaker looks at the type once.
func NewTaker(t reflect.Type, code Code) Taker { return Taker{code, isDense(t)} }

// Take returns the fingerprint of an addressable value.
func (t Taker) Take(v reflect.Value) ([sha256.Size]byte, error) {
	if t.dense {
		return sha256.Sum256(bytesAt(v.Addr().UnsafePointer(), v.Type().Size())), nil
	}
	e := encoder{shared: map[reference]int{}, hashing: true, code: t.code}
	e.value(v, 0)
	return sha256.Sum256(e.data), e.err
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
