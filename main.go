// Puzzlelab opens notebooks in which to solve puzzles and plot the search. Run "puzzlelab lab".
package main

import (
	"os"

	"github.com/puzzlelab/puzzlelab/kernelpkg/cli"
)

func main() { os.Exit(cli.Main(source, os.Args)) }
