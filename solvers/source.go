// Package solvers holds a package for each puzzle, and those that they share.
package solvers

import "embed"

// Source is the solvers' own source, so that a stored result can tell when it has changed.
//
//go:embed *
var Source embed.FS
