package launch

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/progress"
)

// A Report says which notebook to run, and how.
type Report struct {
	Notebook   string
	Output     string            // an .html or .ipynb file
	Parameters map[string]string // for nb.Param
	Code       string            // show, fold or hide
	Fresh      bool              // experiments use a scratch folder
}

var reportFormats = map[string][]string{
	".html":  {"--to", "html", "--template", "puzzlelab"},
	".ipynb": {"--to", "notebook"},
}

func (r Report) format() string { return strings.ToLower(filepath.Ext(r.Output)) }

// Validate says what would keep the report from starting, so that nobody waits for set-up to hear it.
func (r Report) Validate() error {
	if reportFormats[r.format()] == nil {
		return fmt.Errorf("the output %s must end in .html or .ipynb", r.Output)
	}
	if _, err := os.Stat(r.Notebook); err != nil {
		return err
	}
	_, err := os.Stat(filepath.Dir(r.Output))
	return err
}

// Report runs a notebook in a fresh kernel, and writes it as one page or as a notebook.
// If a cell fails it writes nothing, and the error names the cell.
func (s *Site) Report(ctx context.Context, r Report) error {
	made, err := s.execute(ctx, r)
	if err != nil {
		return err
	}
	if err := renameio.WriteFile(r.Output, made, 0o644); err != nil || r.format() != ".ipynb" {
		return err
	}
	trust := exec.CommandContext(ctx, s.tool("jupyter"), "trust")
	trust.Env, trust.Stdin = append(os.Environ(), s.jupyterEnv()...), bytes.NewReader(made) // every output is from the run that the user just asked for
	return trust.Run()
}

func (s *Site) execute(ctx context.Context, r Report) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "puzzlelab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	env, err := s.brief(ctx, r, scratch)
	if err != nil {
		return nil, err
	}
	note := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(scratch, name)) // report.py may not have written it
		return string(text)
	}
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Running " + r.Notebook, Detail: note("position"), Fraction: progress.Unknown}
	})()

	// nbconvert takes its input's name as a pattern, so it gets the notebook on its standard input.
	input, err := inputs.ReadText(r.Notebook)
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, s.tool("jupyter"), append([]string{"nbconvert", "--config", s.release.path("report.py"), "--stdin", "--stdout"}, reportFormats[r.format()]...)...)
	var page, log bytes.Buffer
	command.Dir, command.Env, command.Stdin, command.Stdout, command.Stderr = filepath.Dir(r.Notebook), env, strings.NewReader(input), &page, &log
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, 10*time.Second
	switch err := command.Run(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case note("failure") != "":
		return nil, fmt.Errorf("%s: %s", r.Notebook, note("failure"))
	case err != nil:
		text := strings.TrimSpace(log.String())
		return nil, fmt.Errorf("%s: %s", r.Notebook, text[strings.LastIndex(text, "\n")+1:])
	}
	return page.Bytes(), nil
}

// brief leaves in a folder what report.py needs to know, and returns its environment.
func (s *Site) brief(ctx context.Context, r Report, scratch string) (env []string, err error) {
	versions, err := s.versions(ctx)
	if err != nil {
		return nil, err
	}
	var notes bytes.Buffer
	for name, version := range versions {
		err = errors.Join(err, json.NewEncoder(&notes).Encode(inputs.Note{Kind: inputs.Version, Name: name, Value: version}))
	}
	parameters := map[string]string{} // not nil, which would be null
	maps.Copy(parameters, r.Parameters)
	order := asJSON(map[string]any{"name": filepath.Base(r.Notebook), "code": cmp.Or(r.Code, "show"), "parameters": parameters})

	env = append(append(append(os.Environ(), s.jupyterEnv()...), s.stillEnv()...),
		headlessVariable+"=1", inputs.NotesVariable+"="+scratch, inputs.ParametersVariable+"="+string(asJSON(parameters)))
	if r.Fresh {
		env = append(env, inputs.FreshVariable+"="+filepath.Join(scratch, "experiments"))
	}
	return env, errors.Join(err, os.WriteFile(filepath.Join(scratch, inputs.NotesFile), notes.Bytes(), 0o600), os.WriteFile(filepath.Join(scratch, "order.json"), order, 0o600))
}

// versions returns those of the programs that a report's figures and pictures depend on.
func (s *Site) versions(ctx context.Context) (map[string]string, error) {
	compiler, errGo := (&job{step: s.library, ctx: ctx}).ask(s.goEnv(), s.goTool, "version")
	module, errModule := os.ReadFile(s.library.path("source", "go.mod"))
	var browser struct{ Dependencies map[string]string }
	errBrowser := json.Unmarshal(asset("pins/package.json"), &browser)

	versions := browser.Dependencies
	versions["puzzlelab"] = fmt.Sprintf("source %x", s.librarySum[:8])
	versions["go"] = strings.TrimPrefix(compiler, "go version ")
	for _, pin := range pinned.FindAllStringSubmatch(string(module), -1) {
		versions[strings.Split(pin[1], "/")[2]] = pin[2]
	}
	return versions, errors.Join(errGo, errModule, errBrowser)
}
