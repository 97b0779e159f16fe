package tiles

import (
	_ "embed"
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/must"
)

var (
	//go:embed published/korf100.txt
	korf100 string
	//go:embed published/korf_felner50.txt
	korfFelner50 string
	//go:embed published/hardest17.txt
	hardest17 string
)

// Korf100 returns the 100 random 15-puzzles of Korf (1985). Their goal is BlankFirst.
func Korf100() []Board { return must.Get(Format{Goal: BlankFirst}.ParseAll(korf100)) }

// Korf returns one of Korf100 by its published number. Like MustParse, it fails on any but 1 to 100.
func Korf(number int) Board { return must.Get(numbered(Korf100(), number)) }

// KorfFelner50 returns the 50 random 24-puzzles of Korf and Felner (2002). Their goal is BlankFirst.
func KorfFelner50() []Board { return must.Get(Format{Goal: BlankFirst}.ParseAll(korfFelner50)) }

// KorfFelner returns one of KorfFelner50 by its published number. It fails on any but 1 to 50.
func KorfFelner(number int) Board { return must.Get(numbered(KorfFelner50(), number)) }

// Hardest17 returns the 15-puzzles that need 80 moves, the most of any (Korf and Schultze 2005).
func Hardest17() []Board { return must.Get(ParseAll(hardest17)) }

func numbered(boards []Board, number int) (Board, error) {
	if number < 1 || number > len(boards) {
		return Board{}, fmt.Errorf("there is no board %d: they are numbered from 1 to %d", number, len(boards))
	}
	return boards[number-1], nil
}
