// Package probe is linked into the program that tests one answer, and into no other. It tells the marker which
// checks ran, and holds the program to its limits.
//
// Go sets up an imported package before the one that imports it. So the probe has read its secret before any
// of a student's code runs, and nothing that a student prints can pass for a report.
package probe

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"syscall"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/check"
)

// An Order is what the marker writes to the program's standard input.
type Order struct {
	Secret  string
	Student string
	Memory  uint64 // the most bytes that the program may take
}

// A Report is one line that the program writes to its file descriptor 3.
type Report struct {
	Event     Event
	Site      string // which call of nb.Exercise it is about
	Text      string // what a student would see of a check that failed
	Signature []byte
}

// Sign returns the signature of the report that has some number, so that none can be made up, repeated or left out.
func (o Order) Sign(number int, r Report) []byte {
	signature := hmac.New(sha256.New, []byte(o.Secret))
	fmt.Fprintf(signature, "%d %q %q", number, r.Event, r.Site)
	return signature.Sum(nil)
}

// An Event is what a report tells of.
type Event string

// The events.
const (
	Started     Event = "started"
	Testing     Event = "testing" // the variables have been set
	Passed      Event = "passed"
	Failed      Event = "failed"
	OutOfMemory Event = "out of memory"
	Finished    Event = "finished"
)

var (
	order   Order
	reports *os.File
	sending sync.Mutex
	sent    int
)

// Start reads the order and sets the limits. Importing package probe/start calls it.
func Start() {
	reports = os.NewFile(3, "reports")
	text := must.Get(io.ReadAll(os.Stdin))
	if err := json.Unmarshal(text, &order); err != nil {
		panic(err)
	}
	clear(text)
	check.Student = order.Student

	// The watcher below is exact but may be late. The system's limit is there for that case.
	debug.SetMemoryLimit(int64(order.Memory) * 9 / 10)
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 2 * order.Memory, Max: 2 * order.Memory}) // there may be a lower one
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
	forbidProcesses()
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			checkMemory()
		}
	}()
	send(Report{Event: Started})
}

func checkMemory() {
	used := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(used)
	if used[0].Value.Uint64()-used[1].Value.Uint64() > order.Memory {
		send(Report{Event: OutOfMemory})
		os.Exit(1)
	}
}

// Exercise returns what stands in for one of the master's calls of nb.Exercise.
func Exercise(site string) func(test any, hint string) {
	return func(test any, hint string) {
		verdict := check.Verdict{Result: check.ResultOf(test), Hint: hint}
		if verdict.Passed {
			send(Report{Event: Passed, Site: site})
		} else {
			send(Report{Event: Failed, Site: site, Text: verdict.String()})
		}
	}
}

// Run runs the test, and says when it begins and whether it reaches its end.
func Run(test func()) {
	send(Report{Event: Testing})
	test()
	checkMemory()
	send(Report{Event: Finished})
}

func send(report Report) {
	sending.Lock()
	defer sending.Unlock()
	report.Signature = order.Sign(sent, report)
	sent++
	fmt.Fprintf(reports, "\n%s\n", must.Get(json.Marshal(report)))
}
