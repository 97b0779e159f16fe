package hex_test

import (
	"fmt"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

// BenchmarkPlacements lists the placements of each unit of a greedy game.
func BenchmarkPlacements(b *testing.B) {
	for _, id := range []int{0, 2, 4, 14, 18} {
		b.Run(fmt.Sprint("problem ", id), func(b *testing.B) {
			var games []hex.Game
			for g := contest(b, id).Games()[0]; !g.Over() && len(games) < 100; {
				games, g = append(games, g), must.Get(must.Get(g.Rank(hex.DefaultWeights())).Best().Path(background, nil)).Lock()
			}
			found := 0
			for b.Loop() {
				for _, g := range games {
					found += len(g.Placements().All)
				}
			}
			b.ReportMetric(float64(found)/b.Elapsed().Seconds(), "placements/s")
		})
	}
}

// BenchmarkBeam counts the placements that a beam finds and weighs on one core. With no phrases, its paths take little time.
func BenchmarkBeam(b *testing.B) {
	for _, id := range []int{0, 2, 4, 14, 18} {
		b.Run(fmt.Sprint("problem ", id), func(b *testing.B) {
			game, weighed := must.Get(contest(b, id).Games()[0].WithPhrases()), int64(0)
			for b.Loop() {
				weighed += play(b, game, hex.Options{Player: hex.Beam(200), Cores: 1, Work: 1}).Weighed
			}
			b.ReportMetric(float64(weighed)/b.Elapsed().Seconds(), "placements/s")
		})
	}
}

func BenchmarkReplay(b *testing.B) {
	start := generated(hex.Recipe{Width: 40, Height: 40, Length: 3000})
	letters := play(b, start, hex.Options{Player: hex.Beam(1)}).Letters()
	for b.Loop() {
		must.Get(start.Type(letters))
	}
	b.ReportMetric(float64(b.N*len(letters))/b.Elapsed().Seconds(), "commands/s")
}

// BenchmarkEvolution breeds 50 sets of weights for 30 generations, on a 10x10 problem of 100 units.
func BenchmarkEvolution(b *testing.B) {
	weights := hex.DefaultWeights()
	for b.Loop() {
		must.Get(evolve.Run(background, weights.Fitness(generated(hex.Recipe{})), evolve.Options{Names: weights.Names()}))
	}
}
