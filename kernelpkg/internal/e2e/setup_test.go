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

func TestSetUpHealsAfterAKillAndWhenRunTwiceAtOnce(t *testing.T) {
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
