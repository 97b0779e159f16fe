//go:build nosolutions

package main

import "embed"

// This is source.go for a program that students get: it has neither the course's solutions nor the homeworks' masters.
//
//go:embed go.mod go.sum internal kernelpkg solvers tables
//go:embed notebooks/README.md notebooks/[0-8][0-9]-*.ipynb notebooks/data
var source embed.FS
