//go:build !nosolutions

package main

import "embed"

// These are the course's solutions and the homeworks' masters, which the tag nosolutions leaves out.
//
//go:embed notebooks/9[0-9]-*.ipynb notebooks/homework/homework-*.ipynb
var forTeachers embed.FS

func init() { source = append(source, forTeachers) }
