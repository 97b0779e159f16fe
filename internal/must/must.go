// Package must is how the library's Must functions give up.
package must

// Fail does not return. In a notebook it is replaced by a function that ends
// the cell with one message in place of a stack trace.
var Fail = func(err error) { panic(err) }

// Get returns value, or fails if err is not nil.
func Get[T any](value T, err error) T {
	if err != nil {
		Fail(err)
	}
	return value
}
