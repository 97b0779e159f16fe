package nb

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/signal"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/puzzlelab/puzzlelab/internal/display"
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
	if len(r.Chart.Curves) > 0 {
		if bundle, err := output.Of(liveChart(r)); err == nil {
			bundle["text/plain"] = r.Title + ": " + r.Detail
			send(string(id), bundle)
			return
		}
	}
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

// A liveChart is a report as ECharts' options. They are written out, as go-echarts would slow the build of every cell.
type liveChart progress.Report

func (liveChart) Validate() {}

func (r liveChart) JSON() map[string]any {
	type object = map[string]any
	series := []object{{"name": r.Chart.Low.Name, "data": progress.Band(r.Chart.Low, r.Chart.High), "lineStyle": object{"opacity": 0}, "areaStyle": object{"opacity": 0.2}}}
	for _, curve := range r.Chart.Curves {
		points := make([][2]float64, len(curve.X.Values))
		for i, x := range curve.X.Values {
			points[i] = [2]float64{x, curve.Y.Values[i]}
		}
		stroke := map[bool]string{false: "solid", true: "dashed"}[curve.Dashed]
		series = append(series, object{"name": curve.Name, "data": points, "lineStyle": object{"width": 2.5, "type": stroke}})
	}
	for _, s := range series {
		s["type"], s["symbol"], s["color"] = "line", "none", display.Palette[0]
	}
	first := r.Chart.Curves[0]
	return object{
		"title": object{"text": r.Title, "subtext": r.Detail, "left": 8, "top": 4}, "legend": object{"bottom": 4}, "series": series,
		"grid":  object{"left": 72, "right": 28, "top": 60, "bottom": 84},
		"xAxis": object{"name": first.X.Name, "max": r.Chart.End, "nameLocation": "middle", "nameGap": 30},
		"yAxis": object{"name": first.Y.Name, "scale": true, "nameLocation": "middle", "nameGap": 48},
	}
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
