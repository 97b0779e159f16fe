package nb

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/check"
)

// Exercise shows whether an answer is right, and a hint if it is not. The test is
// a bool, or a Check from Same or ForAll, which also shows the smallest input that fails:
//
//	nb.Exercise(len(path) == 4, "Go through Sibiu.")
//	nb.Exercise(nb.Same(boards, mine, reference), "The blank is not a tile.")
//
// The cell does not fail, so a notebook with exercises still to do runs to its end.
// Only while nbgrader runs the notebook does a wrong answer end the cell, as that is how it marks.
func Exercise[Test bool | Check](test Test, hint string) {
	result := check.ResultOf(test)
	Show(check.Verdict{Result: result, Hint: hint})
	if !result.Passed && os.Getenv("NBGRADER_EXECUTION") != "" {
		must.Fail(errors.New("the answer is not yet right"))
	}
}

// A Check is what Same or ForAll found, for Exercise to show. Its zero value has failed.
type Check struct{ result check.Result }

// Passed reports whether every input passed.
func (c Check) Passed() bool { return c.result.Passed }

// Look returns what Show draws.
func (c Check) Look() any { return check.Verdict{Result: c.result} }

// Same checks that an answer returns what a reference returns, on each input. If not,
// the Check has the smallest input on which they differ, with both results.
//
// Results are compared part by part, or by its Equal method if a type from a package has one.
// A nil slice or map equals an empty one, and floats may differ by a billionth.
// The inputs are tried as ForAll tries them.
func Same[Input, Output any](inputs []Input, answer, reference func(Input) Output) Check {
	return Check{check.Smallest(values(inputs), func(input any) []display.Field {
		typed, _ := input.(Input) // a nil interface is the zero value
		want := reference(check.Copy(typed))
		return check.Differences(answer(check.Copy(typed)), want)
	})}
}

// ForAll checks that a test returns nil for each input. If not, the Check has
// the smallest input that fails, with the error, which should say what is wrong.
//
// The inputs are tried from small to large: numbers by their distance from zero, and all else by
// the length of its text. Those of one size, such as boards, are tried in the order given, so put
// the easy ones first. An input on which the test panics has failed, and so has a check with no inputs.
// Each call gets its own copy of the input's slices and maps, and so may change them.
func ForAll[Input any](inputs []Input, test func(Input) error) Check {
	return Check{check.Smallest(values(inputs), func(input any) []display.Field {
		typed, _ := input.(Input) // a nil interface is the zero value
		if err := test(check.Copy(typed)); err != nil {
			return []display.Field{{Name: "Fault", Value: fmt.Sprint(err)}}
		}
		return nil
	})}
}

// values drops the inputs' type, so that a cell compiles little generic code.
func values[Input any](inputs []Input) []any {
	all := make([]any, len(inputs))
	for i, input := range inputs {
		all[i] = input
	}
	return all
}

// Seed returns a number made from a student's name, so that each student of a homework gets an instance of their own:
//
//	var seed = nb.Seed("your name")
//
// Letter case, accents, spaces and punctuation make no difference. While "puzzlelab grade" marks
// a notebook, the name of its file, without the ending, takes the place of the one given.
func Seed(name string) int { return check.Seed(cmp.Or(check.Student, name)) }
