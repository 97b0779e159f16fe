package check

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestTheSmallestFailingInputIsReported(t *testing.T) {
	for _, c := range []struct {
		inputs []any
		want   any
	}{
		{[]any{9, -12, 3, -4}, 3},
		{[]any{"ccc", "bb", "aa"}, "bb"},
		{[]any{[]int{1, 2, 3}, []int{2, 1}}, []int{2, 1}},
	} {
		got := Smallest(c.inputs, func(any) []display.Field { panic("no") })
		if got.Passed || !reflect.DeepEqual(got.Evidence, []display.Field{{Name: inputLabel, Value: c.want}, {Name: "Panic", Value: "no"}}) {
			t.Errorf("%v gives %+v", c.inputs, got)
		}
	}
	if Smallest(nil, func(any) []display.Field { return nil }).Passed {
		t.Error("a check of no inputs passed")
	}
}

func areEqual(a, b any) bool { return Differences(a, b) == nil }

func TestLongResultsShowTheirFirstDifference(t *testing.T) {
	type entry struct{ Row []int }
	zeros := make([]int, 40)
	for want, pair := range map[string][2]any{
		"at [1][2], got 7 and want 0":      {[][]int{zeros, {0, 0, 7, 7}}, [][]int{zeros, {0, 0, 0, 0}}},
		"at [39], got nothing and want 0":  {zeros[1:], zeros},
		"at [b].Row[0], got 1 and want 2":  {map[string]entry{"a": {zeros}, "b": {[]int{1}}, "c": {}}, map[string]entry{"a": {zeros}, "b": {[]int{2}}}},
		"Got:\n    [0 0 7]\n    [0 0 0 0 ": {[][]int{{0, 0, 7}, zeros}, [][]int{zeros}},
	} {
		if got := (Verdict{Result: Result{Evidence: Differences(pair[0], pair[1])}}).String(); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
	if evidence := Differences([]int{1, 2}, []int{1, 3}); len(evidence) != 2 {
		t.Errorf("short results need no more than themselves, but there is %v", evidence)
	}
}

func TestANameHasOneSeedHoweverItsAccentsAreWritten(t *testing.T) {
	if plain := Seed("Jose Nunez"); Seed("José Núñez") != plain || Seed("Jose\u0301 Nu\u0301n\u0303ez") != plain || Seed("Josef Nunez") == plain {
		t.Error("the accents count, or the letters do not")
	}
}

func TestEqual(t *testing.T) {
	type ring struct{ next *ring }
	a, b := &ring{}, &ring{}
	a.next, b.next = a, b
	tenth, now := 0.1, time.Now()
	for i, c := range []struct {
		a, b any
		want bool
	}{
		{[]int(nil), []int{}, true}, {tenth + 0.2, 0.3, true}, {a, b, true}, {now, now.UTC(), true}, {nil, nil, true}, {math.NaN(), math.NaN(), true},
		{[]int{1}, []int{1, 1}, false}, {0.3, 0.3001, false}, {math.Inf(1), 1e300, false}, {1.0, math.NaN(), false}, {1, int64(1), false},
		{map[int]int{1: 0}, map[int]int{2: 0}, false}, {a, (*ring)(nil), false}, {nil, 0, false},
	} {
		if areEqual(c.a, c.b) != c.want || areEqual(c.b, c.a) != c.want {
			t.Errorf("case %d: want %v", i, c.want)
		}
	}
}

func TestACopySharesNothing(t *testing.T) {
	type input struct {
		Rows  [][]int
		Named map[string][]int
	}
	testenv.OK(t, quick.Check(func(rows [][]int, named map[string][]int) bool {
		original := input{append(rows, []int{1}), named}
		first, second := Copy(original), Copy(original)
		for _, row := range first.Rows {
			clear(row)
		}
		for _, row := range first.Named {
			clear(row)
		}
		return reflect.DeepEqual(original, second) && areEqual(original, second) && !areEqual(original, first)
	}, nil))
}
