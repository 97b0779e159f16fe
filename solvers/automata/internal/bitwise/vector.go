package bitwise

// A Level is how wide the processor's vectors are.
type Level int

// The levels, from the least.
const (
	Portable Level = iota
	AVX2
	AVX512
)

func (l Level) String() string { return [...]string{"portable", "avx2", "avx512"}[l] }

// Vectors is the level in use. Tests lower it, to hold each to the Go beside it.
var Vectors = bestLevel()
