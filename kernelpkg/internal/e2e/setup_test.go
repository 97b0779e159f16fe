package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func testSetUpHealsAfterAKillAndWhenRunTwiceAtOnce(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	dir, user := t.TempDir(), t.TempDir()
	env := []string{home.Variable + "=" + filepath.Join(dir, "my lab é"), "JUPYTER_CONFIG_DIR=" + user, "JUPYTER_DATA_DIR=" + user}
	notebook := writeNotebook(t, filepath.Join(dir, "a.ipynb"), "%%\nnb.Show(tiles.Eight.Random(1))")

	killed := exec.Command(program, "report", notebook)
	killed.Env, killed.SysProcAttr = append(os.Environ(), env...), &syscall.SysProcAttr{Setpgid: true}
	testenv.OK(t, killed.Start())
	time.Sleep(3 * time.Second)
	testenv.OK(t, syscall.Kill(-killed.Process.Pid, syscall.SIGKILL))
	if killed.Wait() == nil {
		t.Fatal("set-up ended before it could be killed")
	}

	var both sync.WaitGroup
	for _, name := range []string{"one.html", "two.html"} {
		both.Go(func() {
			_, stderr, err := run(env, "", "report", notebook, "-o", filepath.Join(dir, name))
			if page, _ := os.ReadFile(filepath.Join(dir, name)); err != nil || !strings.Contains(string(page), "data:image/svg+xml") {
				t.Errorf("%v\n%s", err, stderr)
			}
		})
	}
	both.Wait()
	if touched := testenv.Must(os.ReadDir(user))(t); len(touched) > 0 {
		t.Errorf("the user's Jupyter folder now has %v", touched)
	}
}

func TestSetUpSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	onlyGo := t.TempDir()
	testenv.OK(t, os.Symlink(testenv.Must(exec.LookPath("go"))(t), filepath.Join(onlyGo, "go")))
	_, stderr, err := run([]string{"PATH=" + onlyGo, "MAMBA_EXE=", "CONDA_EXE=", home.Variable + "=" + t.TempDir()}, "", "lab", t.TempDir())
	if err == nil || !strings.Contains(stderr, "Install micromamba") || !strings.Contains(stderr, "node, npm") {
		t.Errorf("%v\n%s", err, stderr)
	}
}

func testTheUsersGoSettingsBreakNothing(t *testing.T) {
	t.Parallel()
	dir, jupyter := t.TempDir(), ownJupyter(t)
	shell(t, dir, nil, `printf 'go 1.26\nuse ./absent\n' > go.work
		{ cat "$(go env GOENV)" || true; printf '%s\n' GOFLAGS=-mod=vendor GO111MODULE=off GOARCH=mips; } > saved`)
	env := []string{
		"PATH=" + strings.Join([]string{jupyter, filepath.Dir(need(t, "go")), "/usr/bin", "/bin"}, ":"), "MAMBA_EXE=", "CONDA_EXE=",
		home.Variable + "=" + filepath.Join(dir, "home"), "GOENV=" + filepath.Join(dir, "saved"), "TMPDIR=" + dir,
		"GOWORK=" + filepath.Join(dir, "go.work"), "GOFLAGS=-modfile=absent.mod", "GO111MODULE=off", "GOOS=windows", "GOTOOLCHAIN=go1.21.0", "GOROOT=/absent",
	}
	holds(t, succeed(t, env, "doctor", "--fix"), "it ran in a new kernel", "homework", "sandbox")

	// Every part is whole, so only a real cell finds this fault.
	stdout, _, _ := run(append(env, "NODE_OPTIONS=--require=/absent"), "", "doctor")
	holds(t, stdout, "FAULT  a cell", "no still picture")
}

func testTheLabsTerminalHasTheProgram(t *testing.T) {
	t.Parallel()
	base, token := startLab(t, t.TempDir(), "SHELL=/bin/bash")
	p := openInLab(t, base, token, "notebooks/01-tour.ipynb")
	p.exec(`(async () => {
		window.heard = ''
		const terminal = await jupyterapp.serviceManager.terminals.startNew()
		terminal.messageReceived.connect((_, message) => heard += message.content)
		terminal.send({type: 'stdin', content: ['puzzlelab tables; go version; echo ended $?\r']})
	})()`)
	p.await("the program, and the real Go", "heard.includes('Tables are kept in') && heard.includes('ended 0')")
}
