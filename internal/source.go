// Package internal holds the leaves that every layer may use.
package internal

import "embed"

// Source is the leaves' own source, so that a stored result can tell when it has changed.
//
//go:embed */*.go
var Source embed.FS
