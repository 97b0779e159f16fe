package check

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// A Verdict is a result as a student sees it.
type Verdict struct {
	Result
	Hint string
}

func (v Verdict) card() display.Card {
	if !v.Passed {
		return display.Card{Headline: "Not yet", Tone: display.Partial, Note: v.Hint}
	}
	card := display.Card{Headline: "Correct", Tone: display.Good}
	if v.Inputs > 0 {
		card.Note = "Checked on " + words.Count(v.Inputs, "input") + "."
	}
	return card
}

// Look returns a card with the evidence that fits on a line, and below it the evidence that does not.
func (v Verdict) Look() any {
	card := v.card()
	var below display.Gallery
	for _, field := range v.Evidence {
		switch text, picture := textOf(field.Value), pictureOf(field.Value); {
		case picture != nil:
			below = append(below, display.Card{Headline: field.Name, Picture: picture, Stacked: true})
		case strings.Contains(text, "\n"):
			below = append(below, field.Name+"\n"+text)
		default:
			card.Add(field.Name, text)
		}
	}
	if below == nil {
		return card
	}
	return display.Column{card, below}
}

// String returns the verdict with all of its evidence.
func (v Verdict) String() string {
	card := v.card()
	lines := []string{card.Headline}
	for _, field := range v.Evidence {
		text := " " + textOf(field.Value)
		if strings.Contains(text, "\n") {
			text = strings.ReplaceAll("\n"+text[1:], "\n", "\n    ")
		}
		lines = append(lines, "  "+field.Name+":"+text)
	}
	return strings.TrimSpace(strings.Join(append(lines, card.Note), "\n"))
}

// mostAtAGlance is how many characters a reader can compare without help.
const mostAtAGlance = 60

func textOf(value any) string {
	const longest = 2000
	text := []rune(strings.TrimRight(inRows(value), "\n"))
	switch {
	case len(text) == 0:
		return `""`
	case len(text) > longest:
		return fmt.Sprintf("%s… and %s more", string(text[:longest]), words.Count(len(text)-longest, "character"))
	}
	return string(text)
}

// inRows returns a value's text, with a line for each row if it is a list of lists that is too long to take in at a glance.
func inRows(value any) string {
	text, rows := fmt.Sprintf("%+v", value), reflect.ValueOf(value)
	isList := func(kind reflect.Kind) bool { return kind == reflect.Slice || kind == reflect.Array }
	if _, hasOwn := value.(fmt.Stringer); hasOwn || len(text) <= mostAtAGlance || !isList(rows.Kind()) || !isList(rows.Type().Elem().Kind()) {
		return text
	}
	var lines strings.Builder
	for i := range rows.Len() {
		fmt.Fprintf(&lines, "%+v\n", rows.Index(i))
	}
	return lines.String()
}

// pictureOf returns a value's picture, or nil. An answer's zero value, such as a board with no tiles, has none.
func pictureOf(value any) *display.Picture {
	visible, ok := value.(interface{ Look() any })
	if !ok || reflect.ValueOf(value).IsZero() {
		return nil
	}
	card, _ := visible.Look().(display.Card)
	return card.Picture
}
