package check

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// TestFunction is what a test's main function is named while it is being marked.
const TestFunction = "_test"

// placeOfPanic returns the notebook's function that the present panic came from, and its line. It must be called while recovering.
func placeOfPanic() []display.Field {
	calls := make([]uintptr, 64)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if function, isNotebooks := strings.CutPrefix(frame.Function, "main."); isNotebooks {
			function, _, _ = strings.Cut(function, ".func") // a literal goes by the function around it
			if function == TestFunction {                   // its lines are hidden
				return nil
			}
			return []display.Field{{Name: "In " + function, Value: lineOf(frame)}}
		}
	}
	return nil
}

// lineOf quotes a line, as a cell's program does not know the cells' numbers. One that is being marked knows those, and has no source.
func lineOf(frame runtime.Frame) string {
	source, _ := os.ReadFile(frame.File)
	if lines := strings.Split(string(source), "\n"); frame.Line < len(lines) {
		return strings.TrimSpace(lines[frame.Line-1])
	}
	return fmt.Sprintf("%s:%d", frame.File, frame.Line)
}
