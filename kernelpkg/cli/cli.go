// Package cli is the command line: thin calls of the packages that notebooks use.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/standin"
)

type commands struct {
	Lab        labCommand        `cmd:"" help:"Set up what is missing and open JupyterLab. Flags after -- go to it."`
	Report     reportCommand     `cmd:"" help:"Run a notebook and write it as one page, or as a notebook with its outputs."`
	Solve      solveCommand      `cmd:"" help:"Solve the sliding puzzles in a file."`
	Permute    permuteCommand    `cmd:"" help:"Solve cubes, pancakes and other permutation puzzles optimally."`
	Route      routeCommand      `cmd:"" help:"Find routes on a graph or a map."`
	Step       stepCommand       `cmd:"" help:"Run a seating room or a Life pattern."`
	Hex        hexCommand        `cmd:"" help:"Play and score the hex game."`
	Experiment experimentCommand `cmd:"" help:"Run, resume and inspect experiments."`
	Tables     tablesCommand     `cmd:"" help:"List, build and remove cached tables."`

	Assign assignCommand `cmd:"" help:"Make the students' copy of a homework, without its answers and hidden tests."`
	Grade  gradeCommand  `cmd:"" help:"Mark a folder of homework in a sandbox, and write the marks and feedback pages."`

	Course    courseCommand    `cmd:"" help:"Copy the course's notebooks into a folder."`
	Reference referenceCommand `cmd:"" help:"Open the library's API reference, or describe one name."`
	Install   installCommand   `cmd:"" help:"Add the kernel and its renderer to your own Jupyter, or to VS Code."`
	Uninstall uninstallCommand `cmd:"" help:"Remove them, and all that puzzlelab has installed or cached."`
	Doctor    doctorCommand    `cmd:"" help:"Name each part that is missing or broken, and its cure."`

	Kernel     kernelCommand     `cmd:"" hidden:""`
	BuildGopls buildGoplsCommand `cmd:"" hidden:""`

	BuildAnswer buildAnswerCommand `cmd:"" hidden:""`
}

const description = `Puzzles, search and charts in Go notebooks.

Start with "puzzlelab lab", which opens the course. If a notebook does not work, run "puzzlelab doctor".`

// A call is what every command is given.
type call struct {
	ctx    context.Context
	source fs.FS
	extra  []string // the arguments after --
}

// Main runs the command in args and returns the exit status. Source is the project's own files.
func Main(source fs.FS, args []string) int {
	run := standin.Tools[filepath.Base(args[0])]
	if run == nil {
		run = func(args []string) error { return runCommand(source, args) }
	}
	switch err := run(args[1:]); {
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "puzzlelab: interrupted")
		return 130
	case err != nil:
		fmt.Fprintln(os.Stderr, "puzzlelab:", err)
		return 1
	}
	return 0
}

func runCommand(source fs.FS, args []string) error {
	if len(args) == 0 || args[0] == "help" {
		args = slices.Concat(args[min(len(args), 1):], []string{"--help"})
	}
	var extra []string
	if i := slices.Index(args, "--"); i >= 0 && args[0] == "lab" {
		args, extra = args[:i], args[i+1:]
	}
	parser := kong.Must(&commands{}, kong.Name("puzzlelab"), kong.Description(description))
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see puzzlelab help)", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the program
	return command.Run(call{progress.WithSink(ctx, newTerminal(os.Stderr).open), source, extra})
}

// stopSignals leaves out the end of the terminal if nohup has asked for that to be ignored.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}
