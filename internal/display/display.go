// Package display is the plain data through which values say how they look.
// Solvers fill it in and the notebook draws it, and neither imports the other.
package display

import "strings"

// A Card is a headline, some facts and a picture. Any part may be empty.
type Card struct {
	Headline string   `json:"headline,omitempty"`
	Tone     Tone     `json:"tone,omitempty"`
	Facts    []Fact   `json:"facts,omitempty"`
	Note     string   `json:"note,omitempty"`
	Picture  *Picture `json:"picture,omitempty"`
	Stacked  bool     `json:"stacked,omitempty"` // the words go below the picture, not beside it
}

// Add appends a fact.
func (c *Card) Add(name, value string) { c.Facts = append(c.Facts, Fact{name, value}) }

// A Tone marks a headline as good or bad news.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Partial Tone = "partial"
	Bad     Tone = "bad"
)

// A Fact is one line of a card.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Picture is data for one of the browser's drawers. With more than one frame it gets a player.
type Picture struct {
	Drawer string `json:"drawer"`
	Data   any    `json:"data"`
	Frames int    `json:"frames,omitempty"`
	Start  int    `json:"start,omitempty"` // the frame that shows first
	// Library names a script that the drawer needs for this data. A page loads it only then.
	Library string `json:"library,omitempty"`
}

// A Table is rows of strings, numbers and booleans. A nil cell is empty.
type Table struct {
	Caption string   `json:"caption,omitempty"`
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// Fault says what was asked for and is not there, such as a misspelled measure. Such a table is shown, but not saved.
	Fault string `json:"-"`
}

// A Field is a named cell of a table's row.
type Field struct {
	Name  string
	Value any
}

// A Drawing is a user's svg element with a viewBox, as a Drawable problem gives it. It shows at a small size.
type Drawing string

// A Gallery is values shown side by side.
type Gallery []any

// A Column is values shown one below another.
type Column []any

// Timed wraps a value that shows times, which differ from run to run.
type Timed struct{ Value any }

// A Series is one curve of a chart.
type Series struct {
	Name   string
	Family string // series of one family have one colour in every chart
	Dashed bool
	X, Y   Axis
	Z      Axis   // for a heat map
	Note   string // for the chart's subtitle
	Mean   Mean
	Trial  Trial // set if a chart may pool the series with those of the same search on other problems
}

// A Mean is a figure that a legend averages over the series that it pools.
type Mean struct {
	Name  string
	Value float64
}

// An Axis is one coordinate of a series.
type Axis struct {
	Name   string
	Log    bool
	Values []float64
}

// noteSeparator parts the notes of a series.
const noteSeparator = "; "

// AddNotes appends to what the series says in the chart's subtitle.
func (s *Series) AddNotes(notes ...string) {
	s.Note = strings.Join(append(s.Notes(), notes...), noteSeparator)
}

// Notes returns the parts of Note, so that a chart can say once what many series have in common.
func (s Series) Notes() []string {
	if s.Note == "" {
		return nil
	}
	return strings.Split(s.Note, noteSeparator)
}

// Add appends a point.
func (s *Series) Add(x, y float64) {
	s.X.Values = append(s.X.Values, x)
	s.Y.Values = append(s.Y.Values, y)
}
