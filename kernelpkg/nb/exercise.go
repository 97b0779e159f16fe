package nb

import "github.com/puzzlelab/puzzlelab/internal/display"

// Exercise shows whether an answer is right, and a hint if it is not. The cell
// does not fail, so a notebook with exercises still to do runs to its end.
func Exercise(right bool, hint string) {
	if right {
		Show(display.Card{Headline: "Correct", Tone: display.Good})
	} else {
		Show(display.Card{Headline: "Not yet", Tone: display.Partial, Note: hint})
	}
}
