package nb

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/signal"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/kernelpkg/cell"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

// Context returns the context for a cell's long calls. They show their progress
// after half a second, and when the stop button is pressed they return what they have.
func Context() context.Context { return cellContext() }

var cellContext = sync.OnceValue(func() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program
	cell.WatchInterrupts(ctx)
	if !gonbui.IsNotebook {
		return ctx
	}
	return progress.WithSink(ctx, func() progress.Display { return progressDisplay(spareDisplays.take()) })
})

// A progressDisplay is the id of an output that is rewritten, and at last emptied.
type progressDisplay string

func (id progressDisplay) Update(r progress.Report) {
	bar := "<progress></progress>"
	if r.Fraction != progress.Unknown {
		bar = fmt.Sprintf(`<progress value="%.3f"></progress>`, r.Fraction)
	}
	send(string(id), output.Bundle{
		"text/plain": r.Title + ": " + r.Detail,
		"text/html": fmt.Sprintf(`<div class="pl-progress" style="font-variant-numeric:tabular-nums"><b>%s</b><br>%s %s<br><em>%s</em></div>`,
			html.EscapeString(r.Title), bar, html.EscapeString(r.Detail), html.EscapeString(r.Advice)),
	})
}

func (id progressDisplay) Close() {
	send(string(id), nil)
	gonbui.Sync()
	spareDisplays.put(string(id))
}

// spareDisplays are emptied outputs at the end of the cell, so that a loop of slow calls uses one.
var spareDisplays displayPool

type displayPool struct {
	mu  sync.Mutex
	ids []string
}

func (p *displayPool) take() (id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.ids) == 0 {
		return gonbui.UniqueId()
	}
	id, p.ids = p.ids[0], p.ids[1:]
	return id
}

func (p *displayPool) put(id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ids = append(p.ids, id)
}

func (p *displayPool) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ids = nil
}
