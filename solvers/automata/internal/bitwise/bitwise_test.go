package bitwise

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

func init() { testenv.SeedProperties() }

func randomWorld(random *rand.Rand, width, height int, floor, alive float64) *engine.World {
	w := &engine.World{Seats: bitmap.New(width, height), Alive: bitmap.New(width, height), Directions: engine.Around}
	for x, y := range bitmap.Full(width, height).All() {
		if random.Float64() >= floor {
			if w.Seats.Set(x, y); random.Float64() < alive {
				w.Alive.Set(x, y)
			}
		}
	}
	return w
}

var (
	conway  = engine.Table{{3: true}, {2: true, 3: true}}
	seating = engine.Table{{0: true}, {true, true, true, true, true}}
)

// agree plays a world with the cached engine, and with this one at every level that the processor has.
func agree(t rapid.TB, w *engine.World, rounds, cores int) {
	defer func(best machine.Level) { machine.Vectors = best }(machine.Vectors)
	reference := engine.NewCached(w)
	var engines []*Engine
	var seen []map[uint64]bitmap.Map
	for level := range machine.BestLevel() + 1 {
		machine.Vectors = level
		engines, seen = append(engines, New(w, cores)), append(seen, map[uint64]bitmap.Map{})
	}
	for round := 1; round <= rounds; round++ {
		reference.Step()
		want, alive := reference.Tally(), reference.Alive()
		for level, e := range engines {
			machine.Vectors = machine.Level(level)
			e.Step()
			got := e.Tally()
			if want.Hash = got.Hash; got != want || !e.Alive().Equal(alive) {
				t.Fatalf("%v, round %d: got %+v, want %+v, or other cells", machine.Vectors, round, got, want)
			}
			if earlier, ok := seen[level][got.Hash]; ok && !earlier.Equal(alive) {
				t.Fatalf("%v, round %d: two states have one hash", machine.Vectors, round)
			}
			if seen[level][got.Hash] = alive; got.Hash != New(withAlive(*w, alive), 1).Tally().Hash {
				t.Fatalf("%v, round %d: the hash depends on more than the state", machine.Vectors, round)
			}
		}
	}
}

func withAlive(w engine.World, alive bitmap.Map) *engine.World {
	w.Alive, w.SeesFar = alive, false
	return &w
}

func TestAnyRuleAgreesWithTheReference(t *testing.T) {
	side := rapid.OneOf(rapid.IntRange(1, 10), rapid.IntRange(62, 66), rapid.IntRange(126, 130), rapid.IntRange(1, 200))
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		floor := []float64{0, 0, 0.2, 0.6, 0.98}[random.IntN(5)]
		w := randomWorld(random, side.Draw(t, "width"), side.Draw(t, "height"), floor, random.Float64())
		w.Wraps, w.SeesFar = floor == 0 && random.IntN(2) == 0, floor > 0 && random.IntN(3) > 0
		if !w.SeesFar && random.IntN(4) == 0 {
			w.Directions = engine.Beside
		}
		if w.Next = conway; random.IntN(4) > 0 {
			for i := range 18 {
				w.Next[i/9][i%9] = random.IntN(2) == 0
			}
		}
		agree(t, w, 6, 1)
	})
}

// Here most tiles sleep for most of the time, and are woken from every side.
func TestSkippingTilesChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, change := range map[string]func(*engine.World){
		"a room": func(w *engine.World) { *w = *randomWorld(random, 330, 400, 0.15, 0); w.Next, w.SeesFar = seating, true },
		"far across floor": func(w *engine.World) {
			w.Seats, w.SeesFar = w.Seats.AndNot(bitmap.Full(200, 200).Cut(w.Seats.Rect().Sub(w.Seats.Rect().Max.Div(5)))), true
			w.Alive = w.Alive.And(w.Seats)
		},
		"a torus": func(w *engine.World) { w.Wraps = true },
	} {
		t.Run(name, func(t *testing.T) {
			w := randomWorld(random, 330, 400, 0, 0)
			w.Alive, w.Next = randomWorld(random, 66, 90, 0, 0.4).Alive.Cut(w.Seats.Rect()), conway
			change(w)
			agree(t, w, testenv.Trimmed(330, 12), 1)
		})
	}
}

// Tiles are woken 64 at a time, so this strip has more.
func TestATallGridAgreesWithTheReference(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, floor := range []float64{0, 0.9} {
		w := randomWorld(random, 5, 65*tileSide+3, floor, 0.4)
		w.Next, w.Wraps, w.SeesFar = conway, floor == 0, floor > 0
		agree(t, w, 8, 1)
	}
}

func TestSharedRoundsChangeNothing(t *testing.T) {
	w := randomWorld(rand.New(rand.NewPCG(3, 4)), 1000, 900, 0.2, 0.5)
	w.Next, w.SeesFar = conway, true
	agree(t, w, testenv.Trimmed(4, 2), 3)
}
