package evolve_test

import (
	"math"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
)

// Each top is 0. To reach them the cloud must grow, shrink, stretch and turn.
func TestCMAESReachesTheTop(t *testing.T) {
	for _, c := range []struct {
		name                    string
		dimensions, generations int
		fitness                 evolve.Fitness
	}{
		{"a cone beside the start", 2, 30, func(w []float64) float64 { return -math.Hypot(w[0]-0.5, w[1]+2) }},
		{"a cone far away", 2, 60, func(w []float64) float64 { return -math.Hypot(w[0]-5000, w[1]+2000) }},
		{"one weight", 1, 30, func(w []float64) float64 { return -math.Abs(w[0] - 7) }},
		{"a narrow slanting ridge", 2, 60, func(w []float64) float64 { return -math.Hypot(w[0]+w[1]-3, 1e4*(w[0]-w[1]-1)) }},
		{"Rosenbrock's valley", 6, 200, func(w []float64) (fitness float64) {
			for i, x := range w[:len(w)-1] {
				fitness -= 100*(w[i+1]-x*x)*(w[i+1]-x*x) + (1-x)*(1-x)
			}
			return fitness
		}},
	} {
		for seed := range 5 {
			options := evolve.Options{Names: make([]string, c.dimensions), Generations: c.generations, Seed: seed, Cores: 1}
			if e := testenv.Must(evolve.CMAES(t.Context(), c.fitness, options))(t); e.Best.Fitness < -1e-5 {
				t.Errorf("%s, seed %d: %+v", c.name, seed, e.Best)
			}
		}
	}
}

func TestCMAESStaysFiniteInALongRun(t *testing.T) {
	for name, fitness := range map[string]evolve.Fitness{
		"a top":            bowl,
		"a plain":          func([]float64) float64 { return 0 },
		"an endless slope": func(w []float64) float64 { return w[0] },
	} {
		for _, population := range []int{4, 20} {
			options := evolve.Options{Names: names, Population: population, Generations: 3000, Cores: 1}
			e := testenv.Must(evolve.CMAES(t.Context(), fitness, options))(t)
			last := e.Population[0].Weights
			if len(e.Generations) != 3000 || slices.ContainsFunc(last, func(w float64) bool { return math.IsNaN(w) || math.IsInf(w, 0) }) {
				t.Errorf("%s, with %d: %v after %d generations", name, population, last, len(e.Generations))
			}
		}
	}
}
