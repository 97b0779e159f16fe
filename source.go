package main

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

// Cells are compiled against this copy of the library, so they need no checkout and no download of it.
//
//go:embed go.mod go.sum internal kernelpkg solvers tables
//go:embed notebooks/README.md notebooks/[0-8][0-9]-*.ipynb notebooks/data
var forEveryone embed.FS

// source is all that the program carries. Unless it is built for students, solutions.go adds to it.
var source = union{forEveryone}

// A union shows several trees of files as one, when it is read with fs.ReadFile, fs.ReadDir or fs.WalkDir.
type union []embed.FS

// Open opens a file of the first tree that has it.
func (u union) Open(name string) (file fs.File, err error) {
	for _, tree := range u {
		if file, err = tree.Open(name); err == nil {
			break
		}
	}
	return file, err
}

// ReadDir lists what the trees have in a folder, in order of name.
func (u union) ReadDir(name string) (all []fs.DirEntry, err error) {
	for _, tree := range u {
		var entries []fs.DirEntry
		entries, err = tree.ReadDir(name)
		all = append(all, entries...)
	}
	if len(all) == 0 { // an embedded folder is never empty
		return nil, err
	}
	slices.SortFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(all, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
