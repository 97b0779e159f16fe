package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
	"github.com/puzzlelab/puzzlelab/tables/cache"
)

// Conditions are what each test of an answer runs under.
type Conditions struct {
	Time   time.Duration
	Memory uint64   // in bytes
	Data   []string // files and folders that the homework reads
}

// A Mark is how one student did on one question.
type Mark struct {
	Passed  bool
	Unknown bool   // it could not be marked, through no clear fault of the student's
	Reason  string // for the student
	Printed string // what the answer and its test printed
	Cells   []int  // the student's cells that were marked, counted from 0

	TimedOut bool // a busy machine may be to blame
}

// A marker marks submissions against one master.
type marker struct {
	Tools
	Conditions
	master         *Master
	toolchain      compose.Toolchain
	archiveFolders []string
	scratch        string
	tables         string // the folder of the table cache
	data           map[string]string
	references     []reference // by question
}

// A reference is a question with the master's own answer.
type reference struct {
	program
	passed map[string]int // its checks, with the name that the master gives
}

// newMarker compiles the packages that some submissions need. The caller must close it.
func newMarker(ctx context.Context, tools Tools, conditions Conditions, master *Master, data map[string]string, submissions []submission) (m *marker, err error) {
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Compiling the homework's packages", Fraction: progress.Unknown}
	})()
	if conditions.Time <= 0 || conditions.Memory < 64<<20 {
		return nil, errors.New("the time limit must be above zero, and the memory limit 64 MiB or more")
	}
	m = &marker{Tools: tools, Conditions: conditions, master: master, data: data}
	if m.toolchain, err = tools.toolchain(ctx, master, submissions); err != nil {
		return nil, err
	}
	for _, file := range m.toolchain.Archives {
		if dir := filepath.Dir(filepath.Dir(file)); !slices.Contains(m.archiveFolders, dir) {
			m.archiveFolders = append(m.archiveFolders, dir)
		}
	}
	if m.tables, err = cache.Dir(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(m.tables, 0o755); err != nil {
		return nil, err
	}
	m.scratch, err = os.MkdirTemp("", "puzzlelab-")
	m.scratch = realPath(m.scratch)
	return m, err
}

func (m *marker) close() { _ = os.RemoveAll(m.scratch) } // it is among the temporary files

func (m *marker) job(q Question, cells []cell) compose.Job {
	job := compose.Job{Master: codeOf(m.master.cells), Submission: codeOf(cells), Test: q.cell}
	visible := compose.WithoutHiddenTests(job.Master[q.cell].Source)
	job.TestWasSent = slices.ContainsFunc(cells, func(c cell) bool { return c.wasSentAs(visible) })
	return job
}

// checkMaster runs the master's own answers, to learn which checks each question has. It fails if one does not pass.
func (m *marker) checkMaster(ctx context.Context, cores int) error {
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Checking the master's answers", Fraction: progress.Unknown}
	})()
	m.references = make([]reference, len(m.master.Questions))
	faults := make([]error, len(m.references))
	parallel.Each(parallel.Cores(cores), len(faults), func(_, i int) {
		if q := m.master.Questions[i]; !q.ByHand {
			if m.references[i], faults[i] = m.newReference(ctx, q); faults[i] != nil {
				faults[i] = fmt.Errorf("%s, question %s: %w", m.master.Path, q.Name, faults[i])
			}
		}
	})
	return cmp.Or(ctx.Err(), errors.Join(faults...))
}

func (m *marker) newReference(ctx context.Context, q Question) (r reference, err error) {
	if r.program, err = m.build(ctx, m.job(q, m.master.cells)); err != nil {
		return r, err
	}
	fault := r.Fault
	// The second run is under the students' limits, with the tables that the first has built.
	for _, kind := range []runKind{preparing, limited} {
		if fault != "" {
			break
		}
		t, err := m.run(ctx, r.program, "", kind)
		if err != nil {
			return r, err
		}
		fault, r.passed = t.fault(nil), t.passed
	}
	switch {
	case fault != "":
		return r, fmt.Errorf("the master's own answer does not pass. %s", fault)
	case len(r.passed) == 0:
		return r, errors.New("its test never calls nb.Exercise, so it checks nothing")
	}
	return r, nil
}

// fault says why a trial earns nothing, given how often each check must pass, or returns "".
func (t trial) fault(wanted map[string]int) string {
	if reasons := slices.DeleteFunc(append(slices.Clone(t.failures), t.ending), func(text string) bool { return text == "" }); len(reasons) > 0 {
		return strings.Join(reasons, "\n\n")
	}
	ran, all := 0, 0
	for site, times := range wanted {
		ran, all = ran+min(t.passed[site], times), all+times
	}
	if ran < all {
		return fmt.Sprintf("Only %d of the test's %d checks ran.", ran, all)
	}
	return ""
}

// markAll returns a mark for each question.
func (m *marker) markAll(ctx context.Context, s submission, onQuestion func()) ([]Mark, error) {
	marks := make([]Mark, len(m.master.Questions))
	var failedAnswers []string
	for i, q := range m.master.Questions {
		switch {
		case q.ByHand:
		case s.fault != "":
			marks[i].Reason = s.fault
		default:
			var err error
			if marks[i], err = m.mark(ctx, s, i, failedAnswers); err != nil {
				return nil, err
			}
			if !marks[i].Passed {
				failedAnswers = append(failedAnswers, m.references[i].Tested...)
			}
		}
		onQuestion()
	}
	return marks, nil
}

// mark marks one question. If the answer is meant to build on an earlier one that failed,
// it gets a second try with the master's in that one's place, so that a mistake costs only once.
func (m *marker) mark(ctx context.Context, s submission, question int, failedAnswers []string) (Mark, error) {
	r, job := m.references[question], m.job(m.master.Questions[question], s.cells)
	mark, used, err := m.try(ctx, job, s, r)
	for _, name := range used {
		if slices.Contains(failedAnswers, name) && slices.Contains(r.Used, name) && !slices.Contains(r.Tested, name) {
			job.Borrowed = append(job.Borrowed, name)
		}
	}
	if err != nil || mark.Passed || job.Borrowed == nil {
		return mark, err
	}
	second, _, err := m.try(ctx, job, s, r)
	if !second.Passed {
		return mark, err
	}
	second.Reason = fmt.Sprintf("It passes with the master's %s in the place of yours.", strings.Join(job.Borrowed, ", "))
	return second, err
}

// try builds and runs one program. It also returns the answers that are in it.
func (m *marker) try(ctx context.Context, job compose.Job, s submission, r reference) (mark Mark, used []string, err error) {
	p, err := m.build(ctx, job)
	defer p.close()
	switch {
	case ctx.Err() != nil:
		return mark, nil, ctx.Err()
	case err != nil:
		return Mark{Unknown: true, Reason: "It could not be marked, because " + err.Error()}, nil, nil // the rest of the class can be
	case p.Fault != "":
		return Mark{Reason: p.Fault, Cells: p.Cells}, p.Used, nil
	}
	t, err := m.run(ctx, p, s.name, limited)
	if err != nil {
		return mark, nil, err
	}
	// A type brings all of its methods, and they bring their variables. One that fails may belong to another question.
	if !t.hasBegun && p.HasUnnamedMethods && !job.OnlyNamedMethods {
		job.OnlyNamedMethods = true
		if second, used, err := m.try(ctx, job, s, r); second.Passed || err != nil {
			return second, used, err
		}
	}
	wanted, mastersFault := r.passed, ""
	if m.master.differsByStudent() {
		masters, err := m.run(ctx, r.program, s.name, limited)
		if err != nil {
			return mark, nil, err
		}
		if mastersFault = masters.fault(nil); mastersFault == "" {
			wanted = masters.passed
		}
	}
	mark = Mark{Reason: t.fault(wanted), Printed: t.printed, Cells: p.Cells, TimedOut: t.timedOut}
	mark.Passed = mark.Reason == ""
	if !mark.Passed && mastersFault != "" {
		mark.Unknown, mark.Reason = true, "It could not be marked, because the master's own answer fails on this student's instance.\n"+mastersFault
	}
	return mark, p.Used, nil
}
