//go:build !linux

package probe

// forbidProcesses needs Linux.
func forbidProcesses() {}
