package experiment

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func TestTotalsMeansAndRatios(t *testing.T) {
	rs := slices.Concat(runsOf("slow (a \"b\")", 10, 200, 3000, 90), runsOf("fast", 1, 20, 300, 9))
	slow := rs[0].Configuration
	columns := []string{Total("nodes"), Mean("score"), Ratio("nodes", slow), Speedup("nodes", slow), Per("nodes", "score"), Median("nodes")}
	s := rs.Summary(columns[0], columns[1:]...)
	for i, want := range []float64{330, 82.5, 0.1, 10, 1, 14.5} {
		if got := s.Get("fast", columns[i]); got.Value != want || got.Low > want*1.000001 || got.High < want*0.999999 {
			t.Errorf("%s is %v, want %v", columns[i], got, want)
		}
	}
	// One is a tenth of the other on every instance, so paired resamples all agree, though the totals are far from sure.
	if ratio, total := s.Get("fast", columns[2]), s.Get("fast", columns[0]); ratio.High-ratio.Low > 1e-9 || total.High < 5*total.Low {
		t.Errorf("the ratio is %v and the total %v", ratio, total)
	}
	if text := fmt.Sprint(s.WithoutIntervals()); !strings.Contains(text, "total nodes  mean score  nodes ratio") || strings.Contains(text, "interval") {
		t.Errorf("it prints as\n%s", text)
	}
	if text := rs.Summary(Ratio("nodes", "quick")).String(); !strings.Contains(text, `No configuration is named "quick"`) {
		t.Errorf("it prints as\n%s", text)
	}
}

func TestALargeBoundStaysTrueToTheUnit(t *testing.T) {
	for want, bound := range map[string]Estimate{
		"≥ 47,833,333,336":  atLeast(47_833_333_336.67),
		"≤ 47,833,333,334":  atMost(47_833_333_333.33),
		"≥ 113,600,000,000": atLeast(math.Nextafter(113_600_000_000, 0)),
	} {
		if got := bound.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACaptionGivesANameAsItIs(t *testing.T) {
	const name = `$\alpha$ = "1"`
	if note := runsOf(name, 1, 2).Summary(Ratio("nodes", name)).note; !strings.Contains(note, name) {
		t.Errorf("the caption is %s", note)
	}
}

func TestUnfinishedRunsLeaveABoundOrNothing(t *testing.T) {
	rs := slices.Concat(runsOf("steady", 10, 20, 70), runsOf("quitter", 5, 5, -40), withStatusAt(runsOf("late", 15, 1, 1), search.Pending, 1, 2))
	for column, want := range map[string]string{
		Total("nodes"):              "100|≥ 50|≥ 15",
		Mean("nodes"):               "33.33|≥ 16.66|≥ 5",
		Total("score"):              "100|NaN|NaN",
		Ratio("nodes", "steady"):    "1|≥ 0.5|≥ 0.15",
		Ratio("nodes", "quitter"):   "≤ 2|1|NaN",
		Speedup("nodes", "quitter"): "≥ 0.5|1|NaN",
		Ratio("score", "steady"):    "1|NaN|NaN",
		Per("nodes", "score"):       "1|NaN|NaN",
	} {
		s := rs.Summary(column)
		var got []string
		for _, row := range s.Rows {
			value, _, _ := strings.Cut(s.Get(row.Configuration, column).String(), " (")
			got = append(got, value)
		}
		if strings.Join(got, "|") != want || !strings.Contains(s.note, "needs all 3 runs") {
			t.Errorf("%s is %q, want %s\n%s", column, got, want, s.note)
		}
	}
	if got := rs.Common().Summary(Total("nodes")).Get("quitter", Total("nodes")); got.Value != 5 {
		t.Errorf("over the common runs it is %v", got)
	}
}

// Whatever is stopped, each figure that is given is the true one, and each bound holds.
func TestStoppingRunsNeverMakesAFigureWrong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := rapid.SliceOfN(rapid.Float64Range(1, 1e6), 4, 4)
		whole := slices.Concat(runsOf("a", nodes.Draw(t, "a")...), runsOf("b", nodes.Draw(t, "b")...))
		var cut Results
		for _, r := range whole {
			switch rapid.IntRange(0, 12).Draw(t, "fate") {
			case 0:
				r.Status, r.Measures = search.Limit, []Measure{{Name: "nodes", Value: r.Get("nodes") / 3}, {Name: "score", Value: 1e9}}
			case 1:
				r.Status, r.Measures = search.Pending, nil
			case 2:
				r.Status, r.Measures = search.Failed, nil
			}
			cut = append(cut, r)
		}
		columns := []string{Total("nodes"), Mean("nodes"), Total("score"), Ratio("nodes", "a"), Speedup("nodes", "a"), Ratio("score", "a")}
		truth, s := whole.Summary(columns[0], columns[1:]...), cut.Summary(columns[0], columns[1:]...)
		for _, column := range columns {
			want, got := truth.Get("b", column).Value, s.Get("b", column)
			if math.IsNaN(got.Value) && (want < got.Low || want > got.High) || !math.IsNaN(got.Value) && got.Value != want {
				t.Fatalf("%s is %v, but truly %v", column, got, want)
			}
		}
	})
}

func TestAConfigurationKeepsItsColourWhenLoaded(t *testing.T) {
	own := tiles.Concurrent("Nothing", func(tiles.Board) int { return 0 })
	e := &Tiles{
		Name: "colours", Version: "1", Folder: t.TempDir(), Instances: tiles.Eight.Sample(2, 1), Limits: search.Limits{Nodes: 1000},
		Configurations: []tiles.Options{{Heuristic: tiles.WalkingDistance}, {Heuristic: tiles.Manhattan}, {Heuristic: own}},
	}
	ran := run(t, e).SolvedSeries("nodes")
	loaded := testenv.Must(Load(filepath.Join(e.Folder, e.Name)))(t).SolvedSeries("nodes")
	if !reflect.DeepEqual(ran, loaded) || ran[0].Family != "Walking Distance" {
		t.Errorf("Run gives %+v, and Load %+v", ran, loaded)
	}
}
