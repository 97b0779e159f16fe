//go:build !amd64

package peeling

var emptyAround, takeAround = emptyAroundPortably, takeAroundPortably
