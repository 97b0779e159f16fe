package measure

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestTimingsAreOrderedAndHaveSamples(t *testing.T) {
	timings := testenv.Must(Time(t.Context(), map[string]func(){"a nap": func() { time.Sleep(20 * time.Millisecond) }, "nothing": func() {}}))(t)
	if nap := timings.each[1]; nap.Name != "a nap" || len(nap.Seconds) < fewestSamples || nap.Seconds[0] < 0.02 {
		t.Errorf("%+v", timings)
	}
}

func TestAnInterruptDoesNotWaitForTheFunction(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	timings := testenv.Must(Time(ctx, map[string]func(){"a": func() {}, "b": func() { interrupt(); <-t.Context().Done() }, "c": func() {}}))(t)
	if len(timings.each) != 1 || len(timings.each[0].Seconds) != 1 || !slices.Equal(timings.untimed, []string{"b", "c"}) {
		t.Errorf("%+v", timings)
	}

	ctx, interrupt = context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer interrupt()
	p := testenv.Must(Sample(ctx, func() {
		for t.Context().Err() == nil {
			_ = make([]byte, 64)
		}
	}))(t)
	if card := p.Look().(display.Timed).Value.(display.Column)[0].(display.Card); card.Tone != display.Partial {
		t.Error(card)
	}
}

func TestRecursionCountsOnceInTheTable(t *testing.T) {
	p := Profile{calls: 1}
	p.root.add([]string{"main.f", "main.f", "main.g"}, 3)
	p.root.add([]string{"main.f"}, 1)
	rows := p.Look().(display.Timed).Value.(display.Column)[1].(display.Table).Rows
	if got := [4]any{rows[0][0], rows[0][1], rows[1][1], rows[1][2]}; got != [4]any{"main.g", int64(75), int64(25), int64(100)} {
		t.Error(rows)
	}
	if got := shortName("example.com/a/b.(*T[go.shape.struct { c/d.E }]).M"); got != "b.T.M" {
		t.Error(got)
	}
}
