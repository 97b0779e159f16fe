// Puzzlelab opens notebooks in which to solve puzzles and plot the search. Run "puzzlelab lab".
package main

import (
	"embed"
	"os"

	"github.com/puzzlelab/puzzlelab/kernelpkg/cli"
)

// Cells are compiled against this copy of the library, so they need no checkout and no download of it.
//
//go:embed go.mod go.sum internal kernelpkg solvers tables
//go:embed notebooks/README.md notebooks/[0-9][0-9]-*.ipynb notebooks/data
var source embed.FS

func main() { os.Exit(cli.Main(source, os.Args)) }
