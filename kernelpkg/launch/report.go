package launch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/puzzlelab/puzzlelab/internal/progress"
)

var reportFormats = map[string][]string{
	".html":  {"--to", "html", "--template", "puzzlelab"},
	".ipynb": {"--to", "notebook"},
}

// CheckReport says what would keep Report from starting, so that nobody waits for set-up to hear it.
func CheckReport(notebook, out string) error {
	if reportFormats[strings.ToLower(filepath.Ext(out))] == nil {
		return fmt.Errorf("the output %s must end in .html or .ipynb", out)
	}
	_, errNotebook := os.Stat(notebook)
	_, errFolder := os.Stat(filepath.Dir(out))
	return errors.Join(errNotebook, errFolder)
}

// Report runs a notebook in a fresh kernel, and writes it as one page or as a notebook.
// If a cell fails it writes nothing, and the error names the cell.
func (s *Site) Report(ctx context.Context, notebook, out string) error {
	scratch, err := os.MkdirTemp("", "puzzlelab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	note := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(scratch, name)) // report.py may not have written it
		return string(text)
	}
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Running " + notebook, Detail: note("position"), Fraction: progress.Unknown}
	})()

	// nbconvert takes its input's name as a pattern, so it gets the notebook on its standard input.
	input, err := os.Open(notebook)
	if err != nil {
		return err
	}
	defer input.Close()
	format := strings.ToLower(filepath.Ext(out))
	command := exec.CommandContext(ctx, s.tool("jupyter"), append([]string{"nbconvert", "--config", s.release.path("report.py"), "--stdin", "--stdout"}, reportFormats[format]...)...)
	var page, log bytes.Buffer
	command.Dir, command.Stdin, command.Stdout, command.Stderr = filepath.Dir(notebook), input, &page, &log
	command.Env = append(append(os.Environ(), s.jupyterEnv()...), headlessVariable+"=1", "PUZZLELAB_NOTES="+scratch, "PUZZLELAB_NAME="+filepath.Base(notebook))
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 10*time.Second
	switch err := command.Run(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case note("failure") != "":
		return fmt.Errorf("%s: %s", notebook, note("failure"))
	case err != nil:
		text := strings.TrimSpace(log.String())
		return fmt.Errorf("%s: %s", notebook, text[strings.LastIndex(text, "\n")+1:])
	}
	if err := renameio.WriteFile(out, page.Bytes(), 0o644); err != nil || format != ".ipynb" {
		return err
	}
	trust := exec.CommandContext(ctx, s.tool("jupyter"), "trust")
	trust.Env, trust.Stdin = command.Env, &page // every output is from the run that the user just asked for
	return trust.Run()
}
