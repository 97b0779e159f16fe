//go:build !amd64

package circuit

func (*Runner) runWithVectors(*uint64) bool { return false }
