package homework

import (
	"bufio"
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/celltext"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/probe"
	"github.com/puzzlelab/puzzlelab/tables/cache"
)

// The limits of a build, which only code that is made to wear out a compiler comes near.
const (
	buildTime   = 2 * time.Minute
	buildMemory = 3 << 30
)

type buildOrder struct {
	Toolchain compose.Toolchain
	Job       compose.Job
}

// ServeBuild builds one program in the working folder. It has a process of its own, so that no notebook can hang or crash the marker.
func ServeBuild(in io.Reader, out io.Writer) error {
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: buildMemory, Max: buildMemory}) // there may be a lower one
	var order buildOrder
	if err := json.NewDecoder(in).Decode(&order); err != nil {
		return err
	}
	result, err := order.Toolchain.Build(order.Job, ".")
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(result)
}

// A program tests one question. Its folder goes when it is closed.
type program struct {
	compose.Result
	dir string
}

func (p program) close() { _ = os.RemoveAll(p.dir) } // the marker's whole folder goes later

// build returns a program, or one with a Fault. The error is for a builder that gave no answer.
func (m *marker) build(ctx context.Context, job compose.Job) (p program, err error) {
	if p.dir, err = os.MkdirTemp(m.scratch, ""); err != nil {
		return p, err
	}
	order, err := json.Marshal(buildOrder{m.toolchain, job})
	if err != nil {
		return p, err
	}
	ctx, cancel := context.WithTimeout(ctx, buildTime)
	defer cancel()
	readable := slices.Concat(systemFolders, m.archiveFolders, []string{m.toolchain.Dir, m.Builder[0]})
	// Go's tools keep most of what they allocate, so collecting less often saves much of their work.
	env := []string{"GOGC=800", "GOMEMLIMIT=1GiB", "GOMAXPROCS=1"}
	command, err := m.command(ctx, view{readable: readable, writable: []string{p.dir}, work: p.dir, env: env}, m.Builder...)
	if err != nil {
		return p, err
	}
	var complaints excerpt
	command.Stdin, command.Stderr = bytes.NewReader(order), &complaints
	answer, err := command.Output()
	if err != nil {
		return p, fmt.Errorf("the build failed: %w\n%s", errors.Join(ctx.Err(), err), complaints.String())
	}
	return p, json.Unmarshal(answer, &p.Result)
}

// A trial is what a run of a program did.
type trial struct {
	passed   map[string]int // how often each check passed
	failures []string       // the first few that did not
	ending   string         // why it did not reach the end of the test, or ""
	printed  string
	hasBegun bool // it got as far as the test
	timedOut bool
}

// A runKind says whose code runs, and so what it is allowed.
type runKind int

const (
	limited   runKind = iota
	preparing         // the master's first run, which may take long to build tables for the whole class
)

// run runs a program for a student. The error is for one that could not be started.
func (m *marker) run(ctx context.Context, p program, student string, kind runKind) (t trial, err error) {
	work, err := os.MkdirTemp(m.scratch, "")
	if err != nil {
		return t, err
	}
	defer os.RemoveAll(work)
	path, limit := filepath.Join(p.dir, compose.ProgramFile), m.Time
	v := view{readable: []string{path}, work: work, data: m.data}
	if kind == preparing {
		limit = max(limit, 10*time.Minute)
		v.writable, v.env = []string{m.tables}, []string{home.Variable + "=" + filepath.Dir(m.tables)}
	} else {
		// One core each keeps the answers that run side by side from slowing each other.
		v.readable, v.env = append(v.readable, m.tables), []string{home.Variable + "=" + filepath.Join(work, ".puzzlelab"), cache.SharedVariable + "=" + m.tables, "GOMAXPROCS=1"}
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	command, err := m.command(timed, v, path)
	if err != nil {
		return t, err
	}
	order := probe.Order{Secret: rand.Text(), Student: student, Memory: m.Memory}
	orderText, errOrder := json.Marshal(order)
	reports, theirEnd, err := os.Pipe()
	if err := errors.Join(errOrder, err); err != nil {
		return t, err
	}
	defer reports.Close()
	var printed, complaints excerpt
	command.Stdin, command.Stdout, command.Stderr, command.ExtraFiles = bytes.NewReader(orderText), &printed, &complaints, []*os.File{theirEnd}
	err = command.Start()
	theirEnd.Close()
	if err != nil {
		return t, err
	}
	defer context.AfterFunc(timed, func() { reports.Close() })()
	events := t.read(reports, order)
	exit := command.Wait()

	errorText, crash := splitCrash(complaints.String())
	t.printed, t.hasBegun = printed.String()+errorText, events[probe.Testing]
	switch {
	case ctx.Err() != nil:
		return t, ctx.Err()
	case events[probe.Finished] && exit == nil:
	case timed.Err() != nil:
		t.ending, t.timedOut = fmt.Sprintf("It ran for longer than the limit of %v.", limit), true
	case !events[probe.Started]:
		return t, fmt.Errorf("a test could not be started: %w\n%s", exit, complaints.String())
	case events[probe.OutOfMemory] || strings.Contains(crash, "out of memory") || strings.Contains(crash, "cannot allocate memory"):
		t.ending = fmt.Sprintf("It took more than the limit of %s of memory.", humanize.IBytes(m.Memory))
	case crash != "":
		t.ending = "It crashed.\n" + crash
	default:
		t.ending = "It ended before the test did."
	}
	return t, nil
}

// read takes in the reports that have the right signature, until the program ends. It returns the events that it saw.
func (t *trial) read(reports io.Reader, order probe.Order) map[probe.Event]bool {
	const mostFailures = 3
	events := map[probe.Event]bool{}
	t.passed = map[string]int{}
	lines := bufio.NewScanner(reports)
	lines.Buffer(nil, 1<<20)
	for number := 0; lines.Scan(); {
		var report probe.Report
		if json.Unmarshal(lines.Bytes(), &report) != nil || !hmac.Equal(report.Signature, order.Sign(number, report)) {
			continue
		}
		number++
		events[report.Event] = true
		if report.Event == probe.Passed {
			t.passed[report.Site]++
		} else if report.Event == probe.Failed && len(t.failures) < mostFailures {
			t.failures = append(t.failures, compose.Readable(report.Text))
		}
	}
	_, _ = io.Copy(io.Discard, reports) // after a line that is too long, nothing counts
	return events
}

// splitCrash parts what a program wrote to standard error from the report of its crash. Of that it keeps the cause and the student's lines.
func splitCrash(text string) (before, crash string) {
	start := celltext.CrashStart(text)
	if start < 0 {
		return text, ""
	}
	start += celltext.LastCrash(text[start:])
	cause, stack, _ := strings.Cut(text[start:], "\n\n")
	cause = strings.ReplaceAll(cause, " [recovered, repanicked]", "")
	lines := slices.DeleteFunc(strings.Split(cause, "\n"), func(line string) bool { return strings.HasPrefix(line, "[signal ") })
	const mostCalls = 8
	var calls []string
	for line := range strings.Lines(stack) {
		if strings.HasPrefix(line, "\t/cell-") && len(calls) < mostCalls {
			calls = slices.Compact(append(calls, "    at "+strings.Fields(line)[0]))
		}
	}
	return text[:start], compose.Readable(strings.Join(append(lines, calls...), "\n"))
}

// An excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	start, end []byte
	leftOut    int
}

func (e *excerpt) Write(text []byte) (int, error) {
	const keep = 16 << 10
	fits := min(len(text), keep-len(e.start))
	e.start, e.end = append(e.start, text[:fits]...), append(e.end, text[fits:]...)
	if extra := len(e.end) - keep; extra > 0 {
		e.end, e.leftOut = e.end[extra:], e.leftOut+extra
	}
	return len(text), nil
}

func (e *excerpt) String() string {
	gap := ""
	if e.leftOut > 0 {
		gap = fmt.Sprintf("\n… %s left out …\n", humanize.Bytes(uint64(e.leftOut)))
	}
	return strings.ToValidUTF8(string(e.start)+gap+string(e.end), "?")
}
