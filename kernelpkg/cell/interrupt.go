package cell

import (
	"context"
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

// grace is just under the five seconds after which GoNB kills an interrupted cell.
const grace = 4800 * time.Millisecond

var interrupts atomic.Pointer[context.Context]

// WatchInterrupts names the context that the stop button ends, and ends a cell that runs on after it.
// A kernel that restarts interrupts its cell and does not stay to kill it, so it could run for ever.
func WatchInterrupts(ctx context.Context) {
	interrupts.Store(&ctx)
	if workDir() == "" {
		return
	}
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		fmt.Fprintln(os.Stderr, "The cell was ended, as it ran on for five seconds after the interrupt. A loop of your own can stop when nb.Context().Err() is not nil.")
		os.Exit(130)
	})
}

func interrupted() bool {
	ctx := interrupts.Load()
	return ctx != nil && (*ctx).Err() != nil
}
