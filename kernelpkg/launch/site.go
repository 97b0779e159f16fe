// Package launch sets up the notebook stack in a private folder, and starts
// JupyterLab, reports and kernels from it.
package launch

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/standin"
)

//go:embed pins jupyter
var assets embed.FS

func asset(path string) []byte { return must.Get(assets.ReadFile(path)) }

// A Site is the parts that this build of puzzlelab needs in the private folder.
type Site struct {
	home   string
	source fs.FS
	goTool string

	librarySum []byte // a hash of the source that cells are compiled against

	gonb, goimports, gopls step
	conda, browser         step
	library, release       step
}

// NewSite names the parts for a copy of the project's source. It installs nothing.
func NewSite(source fs.FS) (s *Site, err error) {
	s = &Site{source: source}
	if s.home, err = home.Dir(); err != nil {
		return nil, err
	}
	// Under a kernel, as when a cell runs a report, the go on PATH is the stand-in.
	if s.goTool, err = exec.LookPath(cmp.Or(os.Getenv(standin.GoVariable), "go")); err != nil {
		return nil, errors.New("cells are compiled by Go, which is not on PATH: install Go 1.26 or later from https://go.dev/dl")
	}
	s.gonb, s.goimports, s.gopls = s.goToolStep("gonb"), s.goToolStep("goimports"), s.goToolStep("gopls")
	s.conda, s.browser = s.condaStep(), s.browserStep()
	if s.library, err = s.libraryStep(); err != nil {
		return nil, err
	}
	s.release, err = s.releaseStep()
	return s, err
}

// SetUp installs whatever is missing, but for gopls.
func (s *Site) SetUp(ctx context.Context) error {
	downloads := []step{s.conda, s.browser}
	if !s.conda.isDone() && condaTool() == "" {
		if err := checkJupyterOnPath(); err != nil {
			return err
		}
		downloads = downloads[1:]
	}
	if err := os.MkdirAll(s.home, 0o755); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, steps := range [][]step{downloads, {s.library, s.gonb, s.goimports}} {
		group.Go(func() error {
			for _, step := range steps {
				if err := step.ensure(groupCtx); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return s.release.ensure(ctx)
}

// BuildGopls builds the tool behind completion and hover. Lab leaves it to a process in the background.
func (s *Site) BuildGopls(ctx context.Context) error { return s.gopls.ensure(ctx) }

// tool returns the path of a program that conda installed, or else its name.
func (s *Site) tool(name string) string {
	if s.conda.isDone() {
		return s.conda.path("env", "bin", name)
	}
	return name
}

// toolEnv returns what the programs that conda installed need in their environment.
func (s *Site) toolEnv() []string {
	if !s.conda.isDone() {
		return nil
	}
	return []string{prependPath("PATH", s.conda.path("env", "bin")), "PYTHONNOUSERSITE=1"}
}

// jupyterEnv keeps Jupyter to the private folder, away from the user's own settings.
func (s *Site) jupyterEnv() []string {
	own := filepath.Join(s.home, "jupyter")
	return append(s.toolEnv(),
		prependPath("JUPYTER_PATH", s.release.path("share")),
		"JUPYTER_CONFIG_PATH="+s.release.path("config"),
		"JUPYTER_CONFIG_DIR="+filepath.Join(own, "config"),
		"JUPYTER_DATA_DIR="+filepath.Join(own, "data"),
		"JUPYTER_RUNTIME_DIR="+filepath.Join(own, "runtime"),
		"JUPYTERLAB_SETTINGS_DIR="+filepath.Join(own, "settings"),
		"JUPYTERLAB_WORKSPACES_DIR="+filepath.Join(own, "workspaces"),
		"IPYTHONDIR="+filepath.Join(own, "ipython"),
	)
}

func prependPath(variable, dir string) string {
	if old := os.Getenv(variable); old != "" {
		dir += string(os.PathListSeparator) + old
	}
	return variable + "=" + dir
}
