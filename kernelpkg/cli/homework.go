package cli

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/launch"
)

// masterFlags are what assign and grade share.
type masterFlags struct {
	Master string        `arg:"" help:"The homework with its answers and hidden tests."`
	Data   []string      `sep:"none" placeholder:"PATH" help:"A file or folder that the homework reads. Give it once for each."`
	Time   time.Duration `name:"time-limit" aliases:"timeout" default:"30s" help:"How long the test of one question may run."`
	Memory string        `name:"memory-limit" default:"1GiB" help:"How much memory it may take."`
}

func (f masterFlags) load() (*homework.Master, homework.Conditions, error) {
	memory, err := humanize.ParseBytes(f.Memory)
	if err != nil {
		return nil, homework.Conditions{}, fmt.Errorf("--memory-limit must be a size such as 500MB or 2GiB, not %q", f.Memory)
	}
	master, err := homework.LoadMaster(f.Master)
	return master, homework.Conditions{Time: f.Time, Memory: memory, Data: f.Data}, err
}

type assignCommand struct {
	masterFlags `embed:""`
	Output      string `short:"o" required:"" placeholder:"DIR" help:"The folder for the students' copy, which has the master's name."`
}

func (a assignCommand) Run(c call) error {
	master, conditions, err := a.load()
	if err != nil {
		return err
	}
	assignment, err := homework.NewAssignment(master, a.Output, conditions)
	if err != nil {
		return err
	}
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	nbgrader, err := site.Nbgrader(c.ctx)
	if err != nil {
		return err
	}
	tools, err := site.MarkingTools(c.ctx)
	if err != nil {
		return err
	}
	tools.Bubblewrap, _ = site.Sandbox(c.ctx, false) // only the teacher's own code runs, so it can do without
	notes, err := assignment.Write(c.ctx, tools, nbgrader)
	if err != nil {
		return err
	}
	printNotes(notes)
	fmt.Printf("Wrote %s, with %s. The master's answers earn all %s points of the tests.\n",
		assignment.Path, words.Count(len(master.Questions), "question"), homework.PointsText(master.Points()))
	return nil
}

type gradeCommand struct {
	masterFlags `embed:""`
	Dir         string `arg:"" help:"The folder of the students' notebooks, each named after its student."`
	Output      string `short:"o" default:"marks.csv" placeholder:"MARKS.csv" help:"The file for the marks, or - for standard output (default: marks.csv)."`
	Feedback    string `placeholder:"DIR" help:"The folder for the feedback pages (default: MARKS-feedback)."`
	Cores       int    `placeholder:"N" help:"How many submissions to mark at once (default: one on each core)."`
	Fresh       bool   `help:"Mark again even those whose marks are kept from an earlier run."`
	InContainer bool   `help:"Go on without a sandbox if there is none, because this is a container made for marking. Students' code can then read and change all that you can."`
}

func (g gradeCommand) Run(c call) error {
	master, conditions, err := g.load()
	if err != nil {
		return err
	}
	class, err := homework.OpenClass(master, g.Dir, g.Output, g.Feedback, conditions)
	if err != nil {
		return err
	}
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	sandbox, err := site.Sandbox(c.ctx, !g.InContainer)
	if err != nil && !g.InContainer {
		return cmp.Or(c.ctx.Err(), fmt.Errorf("there is no sandbox for the students' code, so nothing was run: %w\n"+
			"Mark on a Linux machine where bubblewrap works, or in a container of its own with --in-container", err))
	}
	tools, err := site.MarkingTools(c.ctx)
	if err != nil {
		return err
	}
	if tools.Bubblewrap = sandbox; sandbox == "" {
		printNotes([]string{"There is no sandbox, so the students' code can see all that is in this container."})
	}
	summary, err := class.Grade(c.ctx, tools, g.Cores, g.Fresh)
	if err != nil {
		return err
	}
	return g.announce(summary, master)
}

func (g gradeCommand) announce(summary homework.Summary, master *homework.Master) error {
	printNotes(summary.Notes)
	reused, out := "", os.Stdout
	if summary.Reused > 0 {
		reused = fmt.Sprintf(" (%d unchanged since the last run)", summary.Reused)
	}
	if g.Output == "-" {
		g.Output, out = "standard output", os.Stderr
	}
	fmt.Fprintf(out, "Marked %s%s. The mean is %.1f of %s points.\nThe marks are in %s, and the feedback pages in %s.\n",
		words.Count(summary.Students, "submission"), reused, summary.Mean, homework.PointsText(master.Points()), g.Output, summary.FeedbackDir)
	if summary.Unknown > 0 {
		return fmt.Errorf("left %s empty, as named above", words.Count(summary.Unknown, "mark"))
	}
	return nil
}

func printNotes(notes []string) {
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, note)
	}
}

type buildAnswerCommand struct{}

func (buildAnswerCommand) Run(call) error { return homework.ServeBuild(os.Stdin, os.Stdout) }
