// Package nb connects the library to a notebook cell. Show displays anything,
// Context carries the stop button and live progress, Must ends a cell on an
// error, and Keep carries a slow result from one cell to the next. NewProgress
// gives a computation of your own a progress bar.
//
// Outside a notebook Show prints text, so the same code runs in a program.
package nb

import (
	"fmt"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// Show displays each value below the cell: a board, a result, any go-echarts
// chart, a slice of structs as a table, an image or a slice of them, or text. A type of your own
// says how it looks with a method
//
//	Look() any
//
// that returns anything else that Show takes, such as HTML or SVG.
func Show(values ...any) {
	if len(values) == 2 && values[1] == nil { // a call's result and its error, as in Show(tiles.Solve(...))
		values = values[:1]
	}
	bundles, ids := make([]output.Bundle, len(values)), make([]string, len(values))
	for i, value := range values {
		bundles[i] = Must(output.Of(value))
		if !gonbui.IsNotebook {
			fmt.Println(bundles[i]["text/plain"])
			continue
		}
		if bundles[i][output.MIME] != "" && !output.CanDrawStills() {
			bundles[i]["text/html"] = output.Inline(bundles[i])
		}
		ids[i] = gonbui.UniqueId()
		output.MarkPlace(ids[i])
		send(ids[i], bundles[i])
	}
	if !gonbui.IsNotebook {
		return
	}
	spareDisplays.forget()
	// The live pictures are already on screen while their stills are drawn.
	for i, bundle := range bundles {
		if output.AddStill(bundle) {
			send(ids[i], bundle)
		}
	}
	gonbui.Sync()
}

// send shows a bundle, or replaces the one that has the same id.
func send(id string, bundle output.Bundle) {
	data := map[protocol.MIMEType]any{}
	for mime, text := range bundle {
		data[protocol.MIMEType(mime)] = text
	}
	gonbui.SendData(&protocol.DisplayData{Data: data, DisplayID: id})
}

// HTML is text that Show puts into the page as it is. Escape other people's text first.
type HTML string

// Markdown is text that Show formats.
type Markdown string

// SVG is a picture for Show.
type SVG string

// Look returns what Show draws.
func (h HTML) Look() any { return output.Markup{MIME: "text/html", Text: string(h)} }

// Look returns what Show draws.
func (m Markdown) Look() any { return output.Markup{MIME: "text/markdown", Text: string(m)} }

// Look returns what Show draws.
func (s SVG) Look() any { return output.Image("image/svg+xml", []byte(s)) }
