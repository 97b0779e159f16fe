package experiment

import (
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// BenchmarkShortRuns times 100,000 stored runs beside a bare loop over tiles.Solve on the same cores, and then their reopening.
func BenchmarkShortRuns(b *testing.B) {
	var boards []tiles.Board
	distinct := map[tiles.Board]bool{}
	for _, board := range tiles.Eight.Sample(300_000, 1) {
		if !distinct[board] && len(boards) < 100_000 { // equal boards would share a run
			distinct[board], boards = true, append(boards, board)
		}
	}
	for _, heuristic := range []tiles.Heuristic{tiles.InversionDistance, tiles.Manhattan, tiles.BestDatabase} {
		b.Run(heuristic.String(), func(b *testing.B) {
			options := tiles.Options{Heuristic: heuristic, Cores: 1}
			e := &Tiles{Name: "short", Instances: boards, Configurations: []tiles.Options{options}}
			testenv.Must(tiles.Solve(b.Context(), boards[0], options))(b)
			var bare, stored, reopened, summed time.Duration
			timed := func(total *time.Duration, do func()) {
				started := time.Now()
				do()
				*total += time.Since(started)
			}
			for b.Loop() {
				var results Results
				e.Folder = b.TempDir()
				timed(&bare, func() {
					parallel.Each(parallel.Cores(0), len(e.Instances), func(_, i int) { testenv.Must(tiles.Solve(b.Context(), e.Instances[i], options))(b) })
				})
				timed(&stored, func() { testenv.Must(e.Run(b.Context()))(b) })
				timed(&reopened, func() { results = testenv.Must(e.Run(b.Context()))(b) })
				timed(&summed, func() { results.Summary("nodes") })
			}
			for name, total := range map[string]time.Duration{"bare": bare, "stored": stored, "reopened": reopened, "summary": summed} {
				b.ReportMetric(total.Seconds()*1000/float64(b.N), "ms-"+name)
			}
			b.ReportMetric(float64(stored)/float64(bare), "stored/bare")
			b.ReportMetric(0, "ns/op")
		})
	}
}
