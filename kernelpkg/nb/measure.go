package nb

import "github.com/puzzlelab/puzzlelab/kernelpkg/internal/measure"

// Profile shows where a function spends the processor's time: a flame graph, and
// the hottest functions. It calls the function again and again for a second and a half,
// or once if that takes longer. After an interrupt it shows the samples so far.
func Profile(function func()) { Show(Must(measure.Sample(Context(), function))) }

// Time shows how long each of some named functions takes, with the spread of its
// samples. It calls each at least six times, and for about half a second.
// After an interrupt it shows the samples so far.
func Time(functions map[string]func()) { Show(Must(measure.Time(Context(), functions))) }
