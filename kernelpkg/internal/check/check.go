// Package check is the work behind nb.Exercise: it finds the smallest input on which an answer fails, and shows it.
package check

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// A Result says how a check ended.
type Result struct {
	Passed   bool
	Inputs   int             // how many passed, if all did
	Evidence []display.Field // the input that failed, and what went wrong on it
}

// ResultOf returns the result of what nb.Exercise was given: a bool, or a check that looks like its verdict.
func ResultOf(test any) Result {
	if made, ok := test.(interface{ Look() any }); ok {
		verdict, _ := made.Look().(Verdict)
		return verdict.Result
	}
	return Result{Passed: test == true}
}

// Smallest tries the inputs from small to large, until a test returns evidence against one or panics.
func Smallest(inputs []any, test func(input any) (evidence []display.Field)) Result {
	if len(inputs) == 0 {
		return Result{Evidence: []display.Field{{Name: "Fault", Value: "The check has no inputs, so it shows nothing."}}}
	}
	sizes, order := make([]float64, len(inputs)), make([]int, len(inputs))
	for i, input := range inputs {
		sizes[i], order[i] = sizeOf(input), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	for _, i := range order {
		if evidence := try(test, inputs[i]); evidence != nil {
			return Result{Evidence: append([]display.Field{{Name: inputLabel, Value: inputs[i]}}, evidence...)}
		}
	}
	return Result{Passed: true, Inputs: len(inputs)}
}

const inputLabel = "Smallest failing input"

func try(test func(any) []display.Field, input any) (evidence []display.Field) {
	defer func() {
		if cause := recover(); cause != nil {
			evidence = append([]display.Field{{Name: "Panic", Value: fmt.Sprint(cause)}}, placeOfPanic()...)
		}
	}()
	return test(input)
}

func sizeOf(input any) float64 {
	switch v := reflect.ValueOf(input); {
	case v.CanInt():
		return math.Abs(float64(v.Int()))
	case v.CanUint():
		return float64(v.Uint())
	case v.CanFloat():
		return math.Abs(v.Float())
	}
	return float64(utf8.RuneCountInString(fmt.Sprint(input)))
}
