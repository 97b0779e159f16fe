package experiment

import (
	"fmt"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// BenchmarkShortRuns times 100,000 stored runs beside a bare loop over tiles.Solve on the same cores, and then their reopening.
func BenchmarkShortRuns(b *testing.B) {
	boards := tiles.Eight.Sample(100_000, 1)
	for _, options := range []tiles.Options{{Heuristic: tiles.Misplaced}, {Heuristic: tiles.Manhattan}, {}} {
		b.Run(fmt.Sprint(options.Heuristic), func(b *testing.B) {
			options.Cores, options.Limits.Nodes = 1, 50_000
			distinct := map[tiles.Board]bool{}
			e := &Tiles{Name: "short", Configurations: []tiles.Options{options}}
			for _, board := range append(boards, tiles.Eight.Sample(200_000, 2)...) {
				if !distinct[board] && len(distinct) < 100_000 { // equal boards would share a run
					distinct[board], e.Instances = true, append(e.Instances, board)
				}
			}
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
