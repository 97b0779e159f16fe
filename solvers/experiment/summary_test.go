package experiment

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// runsOf makes a configuration's runs from their nodes. A negative number stopped at a limit.
func runsOf(configuration string, nodes ...float64) (rs Results) {
	for i, n := range nodes {
		r := Run{Instance: fmt.Sprint(i + 1), Configuration: configuration, Status: search.Solved, Measures: []Measure{{"nodes", math.Abs(n)}, {"score", math.Abs(n)}}}
		if n < 0 {
			r.Status = search.Limit
		}
		rs = append(rs, r)
	}
	return rs
}

func TestUnsolvedRunsAreNeverAveragedAway(t *testing.T) {
	rs := slices.Concat(runsOf("steady", 2, 8, 100, 200, 300), runsOf("quitter", 4, 16, -1, -1, -1), runsOf("middling", 1, 1, 50, -1, -1))
	s := rs.Summary("nodes")
	var got []string
	for _, f := range s.Rows {
		got = append(got, fmt.Sprintf("%d of %d, %v, %.3g", f.Solved, f.Runs, f.Median.Value, f.GeometricMean.Value))
	}
	if want := []string{"5 of 5, 100, 4", "2 of 5, +Inf, 8", "3 of 5, 50, 1"}; !slices.Equal(got, want) || s.Common != 2 {
		t.Errorf("got %q over %d", got, s.Common)
	}
	if median := rs.Summary("score").Rows[2].Median.Value; median != 1 {
		t.Errorf("the median score is %v", median)
	}
	if pair := rs.PairSeries("nodes", "steady", "quitter"); len(pair.X.Values) != 5 || !math.IsInf(pair.Y.Values[2], 1) {
		t.Errorf("got %v", pair)
	}
	if solved := rs.SolvedSeries("nodes")[1]; solved.Name != "quitter (2 of 5)" || !slices.Equal(solved.X.Values, []float64{4, 16}) {
		t.Errorf("got %v", solved)
	}
	if note := rs.Summary("knots").note; !strings.Contains(note, "try nodes, score, seconds") {
		t.Errorf("got %q", note)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(3, 4)), [2]int{}
	for range 200 {
		var rs Results
		for instance := range 60 { // seeds of one instance agree closely, so they must not count as independent
			size := random.NormFloat64()
			for seed := range 3 {
				rs = append(rs, Run{Instance: fmt.Sprint(instance), Seed: seed, Status: search.Solved, Seconds: math.Exp(size + random.NormFloat64()/10)})
			}
		}
		f := rs.Summary(Seconds).Rows[0]
		for i, e := range []Estimate{f.Median, f.GeometricMean} {
			if e.Low <= 1 && 1 <= e.High {
				covered[i]++
			}
		}
	}
	if min(covered[0], covered[1]) < 180 || max(covered[0], covered[1]) > 198 {
		t.Errorf("95%% intervals covered %v of 200", covered)
	}
}

func TestAWeightCountsAsCopies(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var values, weights, copies []float64
		for i, weight := range append(rapid.SliceOf(rapid.IntRange(0, 3)).Draw(r, "weights"), 1, 0) {
			values, weights = append(values, float64(i*i)), append(weights, float64(weight))
			copies = append(copies, slices.Repeat(values[i:], weight)...)
		}
		if got, want := median(values, weights), median(copies, nil); got != want {
			r.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestTextStaysTextInCSV(t *testing.T) {
	var text strings.Builder
	rs := Results{{Instance: "-3", Configuration: "=1+1", Status: search.Solved, Measures: []Measure{{"@x", -2e6}}, Answer: "a,\"b\"\nc", Detail: "\t+cmd"}, {Status: search.Pending}}
	testenv.OK(t, rs.WriteCSV(&text))
	want := [][]string{
		{"instance", "configuration", "seed", "status", "seconds", "'@x", "answer", "detail"},
		{"-3", "'=1+1", "0", "solved", "0", "-2000000", "a,\"b\"\nc", "'\t+cmd"},
		{"", "", "0", "pending", "", "", "", ""},
	}
	if got := testenv.Must(csv.NewReader(strings.NewReader(text.String())).ReadAll())(t); !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
