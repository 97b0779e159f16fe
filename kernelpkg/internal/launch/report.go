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
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/mirror"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/internal/save"
)

// A Report says which notebook to run, and how.
type Report struct {
	Notebook   string
	Output     string            // an .html or .ipynb file; "-" sends the page to standard output
	Parameters map[string]string // for nb.Param
	Code       string            // show, fold or hide
	Fresh      bool              // experiments use a scratch folder

	inMirror bool // no file of the user's may change
}

var reportFormats = map[string][]string{
	".html":  {"--to", "html", "--template", "puzzlelab"},
	".ipynb": {"--to", "notebook"},
}

func (r Report) format() string {
	ending := strings.ToLower(filepath.Ext(r.Output))
	if ending == "" && save.IsStream(r.Output) {
		return ".html"
	}
	return ending
}

// Validate says what would keep the report from being made, so that nobody waits for set-up or a long run to hear it.
func (r Report) Validate() error {
	if r.Output != "" && reportFormats[r.format()] == nil {
		return fmt.Errorf("the output %s must end in .html or .ipynb", r.Output)
	}
	if _, err := os.Stat(r.Notebook); err != nil {
		return err
	}
	if nearest := nearestExisting(r.Output); r.Output != "" && !save.IsStream(r.Output) && !isWritable(nearest) {
		return fmt.Errorf("cannot save %s: %s is read-only", r.Output, nearest)
	}
	return nil
}

// Report runs a notebook in a fresh kernel, and writes it as one page or as a notebook.
// If a cell fails it writes nothing, and the error names the cell. If the page cannot
// show something it is written all the same, and the error names each such cell.
func (s *Site) Report(ctx context.Context, r Report) error {
	made, err := s.execute(ctx, r)
	if errors.As(err, new(incompleteError)) {
		return cmp.Or(save.File(r.Output, made), err)
	}
	if err != nil {
		return err
	}
	return save.File(r.Output, made)
}

// execute runs the notebook, and returns what nbconvert makes of it.
func (s *Site) execute(ctx context.Context, r Report) ([]byte, error) {
	// nbconvert takes its input's name as a pattern, so it gets the notebook on its standard input.
	input, err := inputs.ReadText(r.Notebook)
	if err != nil {
		return nil, err
	}
	scratch, err := makeScratch()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	note := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(scratch, name)) // report.py may not have written it
		return string(text)
	}
	var warnings string
	defer func() { fmt.Fprint(os.Stderr, note(inputs.AsideFile), warnings) }() // after the progress has gone
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Running " + r.Notebook, Detail: note("position"), Fraction: progress.Unknown}
	})()

	args := append([]string{"nbconvert", "--config", s.release.path("report.py"), "--stdin", "--stdout"}, reportFormats[r.format()]...)
	command := exec.CommandContext(ctx, s.tool("jupyter"), args...)
	var page, log bytes.Buffer
	command.Dir, command.Stdin, command.Stdout, command.Stderr = filepath.Dir(r.Notebook), strings.NewReader(input), &page, &log
	if command.Env, err = s.brief(ctx, r, scratch); err != nil {
		return nil, err
	}
	root := filepath.Join(scratch, "mirror")
	if r.inMirror {
		command.Env = append(command.Env, mirror.Variable+"="+root)
		if command.Dir, err = mirror.Make(root, command.Dir); err != nil {
			return nil, fmt.Errorf("copying the folder of %s: %w", r.Notebook, err)
		}
	}
	switch err := runOnLifeline(command); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case note("failure") != "":
		return nil, fmt.Errorf("%s: %s", r.Notebook, strings.ReplaceAll(note("failure"), root, ""))
	case err != nil:
		text := cmp.Or(strings.TrimSpace(log.String()), "nbconvert: "+err.Error())
		return nil, fmt.Errorf("%s: %s", r.Notebook, text[strings.LastIndex(text, "\n")+1:])
	}
	made := bytes.ReplaceAll(page.Bytes(), []byte(root), nil) // a path in the mirror stands for the real one
	if r.format() != ".html" {
		return made, nil
	}
	made, warnings, missing, err := s.finishPage(ctx, made, note("remarks.json"))
	if err == nil && missing != "" {
		err = incompleteError{r.Notebook, missing}
	}
	return made, err
}

// makeScratch returns a new folder, by the path that a process which works in it would give.
func makeScratch() (string, error) {
	dir, err := os.MkdirTemp("", "puzzlelab-")
	if err != nil {
		return "", err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// runOnLifeline runs nbconvert with a pipe that closes when this process ends, even if it is killed, or when
// the command is cancelled. report.py then ends the kernel and itself. It is in a process group of its own,
// so that a signal to ours leaves it alive to do so.
func runOnLifeline(command *exec.Cmd) error {
	theirEnd, ourEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirEnd.Close()
	defer ourEnd.Close()
	command.ExtraFiles = []*os.File{theirEnd}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = ourEnd.Close
	command.WaitDelay = 10 * time.Second
	return command.Run()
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
	order := asJSON(map[string]any{
		"name": filepath.Base(r.Notebook), "code": cmp.Or(r.Code, "show"), "parameters": parameters,
		"trust": r.format() == ".ipynb" && !r.inMirror, // every output is from the run that the user just asked for
	})

	env = slices.Concat(os.Environ(), s.jupyterEnv(), s.stillEnv(),
		[]string{headlessVariable + "=1", inputs.NotesVariable + "=" + scratch, inputs.ParametersVariable + "=" + string(asJSON(parameters))})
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
