//go:build !nosolutions

package main

import "embed"

// Cells are compiled against this copy of the library, so they need no checkout and no download of it.
// What is added here belongs in source_nosolutions.go too.
//
//go:embed go.mod go.sum internal kernelpkg solvers tables
//go:embed notebooks/README.md notebooks/[0-9][0-9]-*.ipynb notebooks/data notebooks/homework/homework-*.ipynb
var source embed.FS
