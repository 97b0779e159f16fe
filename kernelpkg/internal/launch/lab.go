package launch

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/standin"
)

const firstNotebook = "notebooks/01-tour.ipynb"

// Lab replaces this process by JupyterLab, serving dir.
func (s *Site) Lab(dir string, jupyterFlags []string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if !isInCheckout(dir) {
		if err := CopyCourse(s.source, dir); err != nil {
			return err
		}
	}
	if err := errors.Join(os.Chdir(dir), s.startGoplsBuild()); err != nil {
		return err
	}
	// The lab's terminal has this very program on its PATH, with this private folder.
	env := append(s.jupyterEnv(), s.pathWith(s.release.path(commandDir)), home.Variable+"="+s.home)
	if _, err := os.Stat(firstNotebook); err == nil {
		env = append(env, "PUZZLELAB_OPEN="+firstNotebook)
	}
	return become(env, s.tool("jupyter"), append([]string{"lab"}, jupyterFlags...)...)
}

// startGoplsBuild leaves a process behind, in a session of its own so that stopping the lab does not stop it.
func (s *Site) startGoplsBuild() error {
	if s.gopls.isDone() {
		return nil
	}
	command := exec.Command("nice", s.release.path(releaseProgram), "build-gopls")
	command.Env = append(os.Environ(), home.Variable+"="+s.home)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return command.Start()
}

// headlessVariable is set for a kernel that nobody types into.
const headlessVariable = "PUZZLELAB_HEADLESS"

// Kernel replaces this process by GoNB and its front end, with the stand-ins first on its PATH.
func (s *Site) Kernel(ctx context.Context, connectionFile string) error {
	if err := endWithJupyter(); err != nil {
		return err
	}
	s.hold()
	borrowed, err := s.borrowedEnv(ctx)
	if err != nil {
		return err
	}
	env := slices.Concat(s.stillEnv(), s.compilerEnv(), borrowed)
	tools := s.release.path("bin")
	if os.Getenv(headlessVariable) == "" {
		tools += string(os.PathListSeparator) + s.release.path("completion")
	}
	return become(append(env,
		prependPath("PATH", tools),
		standin.GoVariable+"="+s.goTool,
		standin.GoimportsVariable+"="+s.goimports.path("goimports"),
		standin.GoplsVariable+"="+s.gopls.path("gopls"),
		standin.ModuleVariable+"="+s.library.dir,
	), s.gonb.path("gonb"), "--kernel", connectionFile)
}

// endWithJupyter leaves a shell to end this process and its cell if Jupyter dies without doing so, as it does when a
// hub stops. Python's kernel watches for that by itself; GoNB would run on, with gopls and its memory.
func endWithJupyter() error {
	jupyter := os.Getenv("JPY_PARENT_PID")
	if jupyter == "" {
		return nil
	}
	// Jupyter gives a kernel a process group of its own, and the cell and this shell are in it.
	const watch = `trap '' TERM; while kill -0 "$1"; do sleep 2; kill -0 "$2" || exit; done; kill "$2"; sleep 2; kill -s KILL -- "-$2"`
	return exec.Command("sh", "-c", watch, "watch", jupyter, strconv.Itoa(os.Getpid())).Start()
}

// stillEnv says how to draw without a browser.
func (s *Site) stillEnv() []string {
	return []string{
		output.NodeVariable + "=" + s.tool("node"),
		output.ScriptVariable + "=" + s.release.path(stillScript),
		output.RasterVariable + "=" + s.figures.dir,
		"NODE_COMPILE_CACHE=" + s.writable(nodeCacheFolder),
	}
}

func become(env []string, program string, args ...string) error {
	for _, setting := range env {
		name, value, _ := strings.Cut(setting, "=")
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return err
	}
	return syscall.Exec(path, append([]string{path}, args...), os.Environ())
}
