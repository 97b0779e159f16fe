// Package progress lets a long call say how far it is without knowing whether
// a notebook, a terminal or nobody is watching.
package progress

import (
	"context"
	"time"
)

const (
	patience = 500 * time.Millisecond // shorter calls show nothing
	interval = 200 * time.Millisecond // well under Jupyter's message rate limit
)

// A Report is one look at a running call.
type Report struct {
	Title    string
	Detail   string
	Fraction float64 // from 0 to 1, or Unknown
	Advice   string  // what the user might do in place of waiting
}

// Unknown is the Fraction of a call that cannot tell how much is left.
const Unknown = -1

// A Display shows the reports of one call. Close leaves nothing behind.
type Display interface {
	Update(Report)
	Close()
}

// A Sink opens a display for a call that turned out to be slow.
type Sink func() Display

type sinkKey struct{}

// WithSink returns a context whose calls report to sink. A nil sink mutes them.
func WithSink(ctx context.Context, sink Sink) context.Context {
	return context.WithValue(ctx, sinkKey{}, sink)
}

// Watch polls report from another goroutine until stop is called.
func Watch(ctx context.Context, report func() Report) (stop func()) {
	sink, _ := ctx.Value(sinkKey{}).(Sink)
	if sink == nil {
		return func() {}
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	timer := time.AfterFunc(patience, func() {
		defer close(stopped)
		display := sink()
		defer display.Close()
		for {
			display.Update(report())
			select {
			case <-stopping:
				return
			case <-time.After(interval):
			}
		}
	})
	return func() {
		if !timer.Stop() {
			close(stopping)
			<-stopped
		}
	}
}
