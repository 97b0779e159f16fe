package homework

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
)

// A Class is a folder of submissions, and says where their marks go.
type Class struct {
	Conditions
	master      *Master
	submissions []submission
	notes       []string
	data        map[string]string

	marksFile, feedbackDir string
}

// OpenClass reads the submissions. It needs no tools, so that nobody waits for them to hear of a wrong path.
// If feedbackDir is empty, the pages go beside the marks.
func OpenClass(master *Master, dir, marksFile, feedbackDir string, conditions Conditions) (c *Class, err error) {
	if save.IsStream(marksFile) {
		feedbackDir = cmp.Or(feedbackDir, "feedback")
	} else if isNotebook(marksFile) {
		return nil, fmt.Errorf("the marks are a CSV file, and cannot go into %s", marksFile)
	}
	c = &Class{Conditions: conditions, master: master, marksFile: marksFile}
	c.feedbackDir = cmp.Or(feedbackDir, strings.TrimSuffix(marksFile, filepath.Ext(marksFile))+"-feedback")
	if c.data, err = dataByName(conditions.Data, master.Path, dir, marksFile, c.feedbackDir); err != nil {
		return nil, err
	}
	c.submissions, c.notes, err = findSubmissions(dir, master, marksFile, c.feedbackDir)
	return c, err
}

// A Summary says what Grade did.
type Summary struct {
	Students    int
	Reused      int // how many of them kept the marks of an earlier run
	Unknown     int // how many marks could not be given
	Mean        float64
	FeedbackDir string
	Notes       []string // what a teacher should look at
}

// Grade marks the class on some cores, or on all if that is 0, and writes the CSV and the feedback pages.
// It keeps each student's marks as it goes. Unless fresh is set, it reuses those for which nothing has changed.
func (c *Class) Grade(ctx context.Context, tools Tools, cores int, fresh bool) (Summary, error) {
	m, err := newMarker(ctx, tools, c.Conditions, c.master, c.data, c.submissions)
	if err != nil {
		return Summary{}, err
	}
	defer m.close()
	kept, err := openRecords(c.feedbackDir, m)
	if err != nil {
		return Summary{}, err
	}
	if err := kept.removeStale(c.submissions, fresh); err != nil {
		return Summary{}, err
	}
	marks := make([][]Mark, len(c.submissions))
	var waiting []int
	for i, s := range c.submissions {
		if marks[i] = kept.load(s); marks[i] == nil {
			waiting = append(waiting, i)
		}
	}
	if len(waiting) > 0 {
		if err := m.checkMaster(ctx, cores); err != nil {
			return Summary{}, err
		}
	}
	if err := c.markWaiting(ctx, m, kept, cores, waiting, marks); err != nil {
		return Summary{}, err
	}
	for i, s := range c.submissions {
		if err := save.File(kept.pageOf(s.student), c.master.feedback(s, marks[i])); err != nil {
			return Summary{}, err
		}
	}
	summary := c.summarize(marks)
	summary.Reused = len(marks) - len(waiting)
	movedTo, err := kept.saveTable(c.marksFile, c.csv(marks))
	if movedTo != "" {
		summary.Notes = append(summary.Notes, fmt.Sprintf("%s was not as grade had left it, so it is kept as %s. Copy from there any marks that you gave by hand.", c.marksFile, movedTo))
	}
	return summary, err
}

// markWaiting fills in the marks of some submissions.
func (c *Class) markWaiting(ctx context.Context, m *marker, kept records, cores int, waiting []int, marks [][]Mark) error {
	var students, questions atomic.Int64
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{
			Title: "Marking", Detail: fmt.Sprintf("%d of %s", len(marks)-len(waiting)+int(students.Load()), words.Count(len(marks), "submission")),
			Fraction: float64(questions.Load()) / float64(max(len(waiting)*len(c.master.Questions), 1)),
		}
	})()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	parallel.Each(parallel.Cores(cores), len(waiting), func(_, job int) {
		i, err := waiting[job], ctx.Err()
		if err == nil {
			marks[i], err = m.markAll(ctx, c.submissions[i], func() { questions.Add(1) })
		}
		if err == nil {
			err = kept.store(c.submissions[i], marks[i])
		}
		if err != nil {
			fail(err)
		}
		students.Add(1)
	})
	if stopped := context.Cause(ctx); stopped != nil {
		return fmt.Errorf("%w; the CSV was not written, but the marks so far are kept for the next run", stopped)
	}
	return nil
}

func (c *Class) summarize(marks [][]Mark) Summary {
	summary := Summary{Students: len(marks), FeedbackDir: c.feedbackDir, Notes: slices.Clone(c.notes)}
	var timedOut []string
	for i, s := range c.submissions {
		summary.Mean += c.master.total(marks[i]) / float64(len(marks))
		if warning := c.master.warningFor(s, marks[i]); warning != "" {
			summary.Notes = append(summary.Notes, fmt.Sprintf("%q: %s", s.student, warning))
		}
		if typed := s.otherName(); typed != "" {
			if at := slices.IndexFunc(c.submissions, func(other submission) bool { return other.hasInstancesOf(typed) }); at >= 0 {
				summary.Notes = append(summary.Notes, fmt.Sprintf("%q: The name in the notebook is that of another submission, %q.", s.student, c.submissions[at].student))
			}
		}
		for j, mark := range marks[i] {
			if reason, _, _ := strings.Cut(mark.Reason, "\n"); mark.Unknown || reason == compose.TestEdited {
				summary.Notes = append(summary.Notes, fmt.Sprintf("%q, question %s: %s", s.student, c.master.Questions[j].Name, reason))
			}
			if mark.TimedOut {
				timedOut = append(timedOut, fmt.Sprintf("%q (%s)", s.student, c.master.Questions[j].Name))
			}
			if mark.Unknown {
				summary.Unknown++
			}
		}
	}
	if timedOut != nil {
		summary.Notes = append(summary.Notes, fmt.Sprintf("Over the limit of %v: %s. If the machine was busy, mark again with --fresh.", c.Time, strings.Join(timedOut, ", ")))
	}
	for _, q := range c.master.Questions {
		if q.ByHand {
			summary.Notes = append(summary.Notes, fmt.Sprintf("Question %s has no test. Its column is empty, for you to mark, and the totals leave it out.", q.Name))
		}
	}
	return summary
}

// warningFor returns what may have cost a student points apart from the answers, or "".
func (m *Master) warningFor(s submission, marks []Mark) string {
	switch total := m.total(marks); {
	case s.fault != "" || total == m.Points():
		return s.fault
	case total == 0 && !m.hasCellOf(s.cells):
		return "The notebook has none of this homework's cells, and so may be the wrong one."
	case m.differsByStudent():
		return s.nameWarning()
	}
	return ""
}

func (m *Master) total(marks []Mark) (total float64) {
	for i, mark := range marks {
		if mark.Passed {
			total += m.Questions[i].Points
		}
	}
	return total
}
