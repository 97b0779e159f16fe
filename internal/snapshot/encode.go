package snapshot

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// ErrInterrupted means that a value holds the result of a call that was interrupted.
var ErrInterrupted = errors.New("it holds an interrupted result")

// Encode returns the bytes of what a pointer points to.
func Encode(pointer any) ([]byte, error) {
	e := encoder{shared: map[reference]int{}}
	e.value(reflect.ValueOf(pointer).Elem(), 0)
	return e.data, e.err
}

// Fingerprint returns a hash that changes when a value does. It looks inside
// interfaces, but not inside functions or contexts.
func Fingerprint(value any) ([]byte, error) {
	e := hash(value)
	sum := sha256.Sum256(e.data)
	return sum[:], e.err
}

// HoldsFunction reports whether there is a function anywhere in a value.
func HoldsFunction(value any) bool { return hash(value).sawFunction }

func hash(value any) *encoder {
	e := &encoder{shared: map[reference]int{}, hashing: true}
	e.value(reflect.ValueOf(&value).Elem(), 0)
	return e
}

// A reference is a pointer or a map. It is written as 0 if nil, and otherwise as its
// number in order of appearance, from 1. What it refers to follows the first time.
type reference struct {
	address unsafe.Pointer
	of      reflect.Type
}

type encoder struct {
	data        []byte
	shared      map[reference]int
	hashing     bool
	sawFunction bool
	code        Code // may be nil
	err         error
}

// maxDepth stops a slice that holds itself well before the stack runs out.
const maxDepth = 1_000_000

var (
	contextType       = reflect.TypeFor[context.Context]()
	interruptibleType = reflect.TypeFor[interface{ Interrupted() bool }]()
)

func (e *encoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	e.data = append(e.data, s...)
}

// value writes an addressable value.
func (e *encoder) value(v reflect.Value, depth int) {
	t := v.Type()
	switch {
	case e.err != nil:
	case depth > maxDepth:
		e.err = errors.New("it is nested too deeply, or holds itself")
	case isFlat(t):
		e.data = append(e.data, bytesAt(v.Addr().UnsafePointer(), t.Size())...)
	case t == timeType: // its zone is a pointer that must not be copied
		var data []byte
		data, e.err = v.Interface().(time.Time).MarshalBinary()
		e.text(string(data))
	default:
		e.composite(v, depth+1)
	}
}

func (e *encoder) composite(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.String:
		if !e.hashing && t.NumMethod() > 0 && t.Implements(interruptibleType) && v.Interface().(interface{ Interrupted() bool }).Interrupted() {
			e.err = ErrInterrupted
		}
		e.text(v.String())
	case reflect.Struct:
		for i := range v.NumField() {
			e.value(field(v, i), depth)
		}
	case reflect.Slice, reflect.Array:
		e.elements(v, depth)
	case reflect.Pointer:
		if e.isNew(v) {
			e.value(v.Elem(), depth)
		}
	case reflect.Map:
		if e.isNew(v) {
			e.entries(v, depth)
		}
	case reflect.Interface:
		if e.text(fmt.Sprintf("%T", v.Interface())); !v.IsNil() && t != contextType {
			if e.code != nil {
				e.text(e.code.Methods(v.Elem().Type()))
			}
			e.value(addressable(v.Elem()), depth)
		}
	case reflect.Func:
		e.text(fmt.Sprint(v.IsNil()))
		if e.code != nil && !v.IsNil() {
			e.text(e.code.Function(v))
		}
		e.sawFunction = e.sawFunction || !v.IsNil()
	default:
		e.err = fmt.Errorf("it holds a %v", t)
	}
}

// elements writes a slice's length plus one, or 0 if it is nil, and then what it holds.
func (e *encoder) elements(v reflect.Value, depth int) {
	if v.Kind() == reflect.Slice {
		if v.IsNil() {
			e.number(0)
			return
		}
		e.number(v.Len() + 1)
		if isFlat(v.Type().Elem()) {
			e.data = append(e.data, bytesAt(v.UnsafePointer(), uintptr(v.Len())*v.Type().Elem().Size())...)
			return
		}
	}
	for i := range v.Len() {
		e.value(v.Index(i), depth)
	}
}

func (e *encoder) isNew(v reflect.Value) bool {
	if v.IsNil() {
		e.number(0)
		return false
	}
	r := reference{v.UnsafePointer(), v.Type()}
	_, seen := e.shared[r]
	if !seen {
		e.shared[r] = len(e.shared) + 1
	}
	e.number(e.shared[r])
	return !seen
}

// entries writes a map. A fingerprint has them in the order of their keys' bytes.
func (e *encoder) entries(v reflect.Value, depth int) {
	type entry struct {
		order      []byte
		key, value reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		next := entry{nil, addressable(key), addressable(value)}
		if e.hashing {
			alone := encoder{shared: map[reference]int{{v.UnsafePointer(), v.Type()}: 1}, hashing: true}
			alone.value(next.key, depth)
			next.order = alone.data
		}
		entries = append(entries, next)
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.order, b.order) })
	e.number(len(entries))
	for _, next := range entries {
		e.value(next.key, depth)
		e.value(next.value, depth)
	}
}
