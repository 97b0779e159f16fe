package experiment

import (
	"strconv"
	"strings"
)

// A statistic is one column of a summary. A user names it by a string, such as "nodes (total)",
// so that it can stand wherever Summary takes a measure, the command line included.
type statistic struct {
	kind    kind
	measure string
	other   string // the baseline of a ratio or a speed-up, or the measure that a rate is divided by
}

// A kind is a way to sum up. It is also the words that name it.
type kind string

const (
	medianKind    kind = "median"
	geometricKind kind = "geometric mean"
	meanKind      kind = "mean"
	totalKind     kind = "total"
	ratioKind     kind = "ratio to"
	speedupKind   kind = "speed-up over"
	rateKind      kind = "per"
)

// Median asks Summary for the median of a measure, as in Figures.
func Median(measure string) string { return statistic{medianKind, measure, ""}.String() }

// GeometricMean asks Summary for the geometric mean of a measure, as in Figures.
func GeometricMean(measure string) string { return statistic{geometricKind, measure, ""}.String() }

// Total asks Summary for the sum of a measure over every instance and seed. A configuration
// that has not finished them all has no total. If the measure is an effort, it has a lower bound.
func Total(measure string) string { return statistic{totalKind, measure, ""}.String() }

// Mean asks Summary for the arithmetic mean of a measure: its Total, divided by the number of runs.
func Mean(measure string) string { return statistic{meanKind, measure, ""}.String() }

// Ratio asks Summary for each configuration's Total of a measure, divided by that of the configuration named baseline.
// If just one of the two is only a bound, so is the ratio. If both are, there is none.
func Ratio(measure, baseline string) string { return statistic{ratioKind, measure, baseline}.String() }

// Speedup is Ratio the other way up: a speed-up of 8 means an eighth of the baseline's nodes or seconds.
func Speedup(measure, baseline string) string {
	return statistic{speedupKind, measure, baseline}.String()
}

// Per asks Summary for the Total of one measure divided by that of another, as in Per("nodes", "seconds").
// A configuration that has not finished every run has none.
func Per(measure, unit string) string { return statistic{rateKind, measure, unit}.String() }

func (s statistic) String() string {
	if !s.kind.takesAName() {
		return s.measure + " (" + string(s.kind) + ")"
	}
	return s.measure + " (" + string(s.kind) + " " + strconv.Quote(s.other) + ")"
}

func (k kind) takesAName() bool { return k == ratioKind || k == speedupKind || k == rateKind }

// statisticsOf reads what String wrote. Anything else is a plain measure, which stands for its median and its geometric mean.
func statisticsOf(text string) []statistic {
	for _, k := range []kind{ratioKind, speedupKind, rateKind} {
		measure, rest, found := strings.Cut(text, " ("+string(k)+" ")
		if other, err := strconv.Unquote(strings.TrimSuffix(rest, ")")); found && err == nil {
			return []statistic{{k, measure, other}}
		}
	}
	for _, k := range []kind{medianKind, geometricKind, meanKind, totalKind} {
		if measure, found := strings.CutSuffix(text, " ("+string(k)+")"); found {
			return []statistic{{k, measure, ""}}
		}
	}
	return usualStatistics(text)
}

func usualStatistics(measure string) []statistic {
	return []statistic{{medianKind, measure, ""}, {geometricKind, measure, ""}}
}

// heading returns, for example, "total nodes".
func (s statistic) heading() string {
	measure := strings.TrimSuffix(s.measure, effortSuffix)
	switch s.kind {
	case ratioKind:
		return measure + " ratio"
	case speedupKind:
		return "speed-up in " + measure
	case rateKind:
		if s.other == Seconds {
			return measure + " per second"
		}
		return measure + " / " + strings.TrimSuffix(s.other, effortSuffix)
	}
	return string(s.kind) + " " + measure
}

// isTimed reports whether the figures differ from run to run.
func (s statistic) isTimed() bool {
	return s.measure == Seconds || s.kind == rateKind && s.other == Seconds
}
