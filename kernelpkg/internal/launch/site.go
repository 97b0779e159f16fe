// Package launch sets up the notebook stack in a private folder, and starts
// JupyterLab, reports and kernels from it.
package launch

import (
	"context"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/must"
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

	gonb, goimports, gopls   step
	compiler, conda, browser step
	figures                  step
	library, release         step
}

// NewSite names the parts for a copy of the project's source. It installs nothing.
func NewSite(source fs.FS) (s *Site, err error) {
	s = &Site{source: source}
	if s.home, err = home.Dir(); err != nil {
		return nil, err
	}
	s.findGo()
	s.goimports, s.gopls = s.goToolStep("goimports"), s.goToolStep("gopls", "version")
	if s.gonb, err = s.gonbStep(); err != nil {
		return nil, err
	}
	s.conda, s.browser = s.condaStep(), s.browserStep()
	s.figures = s.figuresStep()
	if s.library, err = s.libraryStep(); err != nil {
		return nil, err
	}
	s.release, err = s.releaseStep()
	return s, err
}

// parts returns the steps that this machine needs.
func (s *Site) parts() []step {
	parts := append(s.downloads(), s.library, s.gonb, s.goimports, s.gopls, s.release)
	if s.goTool == s.ownGo() {
		return append(parts, s.compiler)
	}
	return parts
}

func (s *Site) downloads() []step {
	if !s.conda.isDone() && condaTool() == "" { // the Jupyter on PATH serves
		return []step{s.browser, s.figures}
	}
	return []step{s.conda, s.browser, s.figures}
}

// SetUp installs whatever is missing, but for gopls. It also refreshes what another
// build installed into a Jupyter, and removes parts that have long been unused.
func (s *Site) SetUp(ctx context.Context) error {
	if err := s.checkMeans(); err != nil {
		return err
	}
	builds := []step{s.library, s.gonb, s.goimports}
	if s.goTool == s.ownGo() {
		builds = append([]step{s.compiler}, builds...)
	}
	if err := os.MkdirAll(s.home, 0o755); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, steps := range [][]step{s.downloads(), builds} {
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
	if err := s.release.ensure(ctx); err != nil {
		return err
	}
	s.hold()
	s.prune()
	s.refreshEditors(ctx)
	return s.refresh()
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
	return []string{s.pathWith(), "PYTHONNOUSERSITE=1"}
}

// pathWith returns a setting of PATH that has some folders first, and then the programs that conda installed.
func (s *Site) pathWith(dirs ...string) string {
	if s.conda.isDone() {
		dirs = append(dirs, s.conda.path("env", "bin"))
	}
	return prependPath("PATH", strings.Join(dirs, string(os.PathListSeparator)))
}

// jupyterEnv keeps Jupyter to the private folder, away from the user's own settings.
func (s *Site) jupyterEnv() []string {
	own := s.writable(settingsFolder)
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

// The folders that change as the parts run.
const (
	settingsFolder  = "jupyter"
	nodeCacheFolder = "node-cache"
	buildsFolder    = "builds"
)

// writable returns a folder in the private one, or in the user's own if that is shared and read-only.
func (s *Site) writable(name string) string {
	if usual, err := home.Usual(); err == nil && !isWritable(s.home) {
		return filepath.Join(usual, name)
	}
	return filepath.Join(s.home, name)
}

func prependPath(variable, dir string) string {
	if old := os.Getenv(variable); old != "" {
		dir += string(os.PathListSeparator) + old
	}
	return variable + "=" + dir
}
