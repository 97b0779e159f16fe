// Package start starts the probe in a program that imports it. It is apart so that the marker can import the probe's types.
package start

import "github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/probe"

func init() { probe.Start() }
