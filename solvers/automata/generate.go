package automata

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
)

// Room returns an empty room in which each cell is floor with some probability.
// Many such rooms never settle under Adjacent.
func Room(width, height int, floor float64, seed int) (Grid, error) {
	if err := checkRandom(width, height, floor); err != nil {
		return Grid{}, err
	}
	return emptyRoom(scatter(bitmap.Full(width, height), newRandom(seed, "floor"), func(int, int) float64 { return 1 - floor })), nil
}

// Hall returns an empty room like the puzzle's inputs: blocks of seats between
// ragged aisles, with a few more gaps where it takes them to settle under Adjacent.
func Hall(width, height, seed int) (Grid, error) {
	const inBlock, inAisle = 0.97, 0.33 // the chance of a seat
	if err := checkSize(width, height); err != nil {
		return Grid{}, err
	}
	random := newRandom(seed, "hall")
	columns, rows := aisles(width, random), aisles(height, random)
	hall := emptyRoom(scatter(bitmap.Full(width, height), random, func(x, y int) float64 {
		if columns[x] || rows[y] {
			return inAisle
		}
		return inBlock
	}))
	for {
		run, err := Run(context.Background(), hall, Options{})
		if err != nil || run.Status != Repeating {
			return hall, err
		}
		hall.seats = hall.seats.AndNot(thinned(run.Flickering().alive))
	}
}

// aisles marks every sixth to tenth line.
func aisles(lines int, random *rand.Rand) []bool {
	is := make([]bool, lines)
	for line := 6 + random.IntN(5); line < lines; line += 6 + random.IntN(5) {
		is[line] = true
	}
	return is
}

// thinned keeps the first cell in each square of 8x8.
func thinned(cells bitmap.Map) bitmap.Map {
	kept, used := bitmap.New(cells.Width, cells.Height), map[image.Point]bool{}
	for x, y := range cells.All() {
		if square := image.Pt(x/8, y/8); !used[square] {
			used[square] = true
			kept.Set(x, y)
		}
	}
	return kept
}

// Soup returns a bounded pattern in which each cell is alive with some probability. On gives it another edge.
func Soup(width, height int, density float64, seed int) (Grid, error) {
	if err := checkSize(width, height); err != nil {
		return Grid{}, err
	}
	return Grid{alive: bitmap.New(width, height), edge: Bounded, rule: Life}.Fill(density, seed)
}

// Fill returns the grid with each cell alive, or each seat taken, with some probability, and the others empty.
// If the grid's rule has many states, a live cell is as likely to be in any from 1 on.
func (g Grid) Fill(density float64, seed int) (Grid, error) {
	if err := checkRandom(g.Width(), g.Height(), density); err != nil {
		return Grid{}, err
	}
	g.alive = scatter(g.seatMap(), newRandom(seed, "alive"), func(int, int) float64 { return density })
	if g.States() > 2 {
		cells, random := bitmap.NewPlanes(g.Width(), g.Height(), g.rule.definition().Bits()), newRandom(seed, "states")
		for x, y := range g.alive.All() {
			cells.SetRun(x, y, 1, 1+random.IntN(g.States()-1))
		}
		g = g.withPlanes(cells)
	}
	return g.cropped(), nil
}

func emptyRoom(seats bitmap.Map) Grid {
	return Grid{seats: seats, alive: bitmap.New(seats.Width, seats.Height), edge: Bounded, rule: Adjacent}
}

// scatter keeps each of some cells by chance.
func scatter(cells bitmap.Map, random *rand.Rand, chance func(x, y int) float64) bitmap.Map {
	kept := bitmap.New(cells.Width, cells.Height)
	for x, y := range cells.All() {
		if random.Float64() < chance(x, y) {
			kept.Set(x, y)
		}
	}
	return kept
}

// newRandom gives each purpose a stream of its own, so that one seed may serve for several.
func newRandom(seed int, purpose string) *rand.Rand {
	inputs.NoteSeed("automata", seed)
	var key [32]byte
	copy(key[:], fmt.Sprint(purpose, seed))
	return rand.New(rand.NewChaCha8(key))
}

func checkRandom(width, height int, probability float64) error {
	if !(probability >= 0 && probability <= 1) {
		return fmt.Errorf("a density is from 0 to 1, not %v", probability)
	}
	return checkSize(width, height)
}
