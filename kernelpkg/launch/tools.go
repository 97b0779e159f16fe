package launch

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// goEnv keeps the user's workspace and cross-compiling out of our builds.
var goEnv = []string{"GOWORK=off", "GOOS=", "GOARCH="}

// goToolStep builds a pinned tool in a module of its own, as their dependencies clash.
func (s *Site) goToolStep(name string) step {
	files := map[string][]byte{"go.mod": asset("pins/" + name + ".mod"), "go.sum": asset("pins/" + name + ".sum")}
	return newStep(s.home, name, "Building "+name, func(j *job) error {
		if err := j.write(files); err != nil {
			return err
		}
		// The tool appears whole, by a rename, because the stand-in for gopls watches for it.
		if err := j.run(goEnv, s.goTool, "build", "-mod=readonly", "-buildvcs=false", "-o", "built/", "tool"); err != nil {
			return err
		}
		return os.Rename(j.path("built", name), j.path(name))
	}, files)
}

var condaPackages = []string{"jupyterlab>=4.4,<5", "nbconvert-core>=7.16,<8", "nodejs>=20"}

func condaTool() string {
	for _, name := range []string{"micromamba", "mamba", "conda", os.Getenv("MAMBA_EXE"), os.Getenv("CONDA_EXE")} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func (s *Site) condaStep() step {
	return newStep(s.home, "conda", "Installing JupyterLab and Node from conda-forge", func(j *job) error {
		env := []string{"MAMBA_ROOT_PREFIX=" + j.path("downloads"), "CONDA_PKGS_DIRS=" + j.path("downloads", "pkgs"), "CONDA_REGISTER_ENVS=false", "MAMBA_REGISTER_ENVS=false"}
		args := append([]string{"create", "--yes", "--quiet", "--prefix", j.path("env"), "--override-channels", "--channel", "conda-forge"}, condaPackages...)
		if err := j.run(env, condaTool(), args...); err != nil {
			return err
		}
		return os.RemoveAll(j.path("downloads"))
	}, condaPackages, s.home) // an environment cannot be moved
}

func checkJupyterOnPath() error {
	var missing []string
	for _, name := range []string{"jupyter", "jupyter-lab", "jupyter-nbconvert", "node", "npm"} {
		if _, err := exec.LookPath(name); err != nil {
			missing = append(missing, name)
		}
	}
	if missing == nil {
		return nil
	}
	return fmt.Errorf("notebooks need JupyterLab and Node. Install micromamba (https://mamba.readthedocs.io), mamba or conda, and puzzlelab fetches the rest. "+
		"Or install JupyterLab 4, nbconvert and Node.js with npm yourself. Not on PATH: %s", strings.Join(missing, ", "))
}

func (s *Site) browserStep() step {
	files := map[string][]byte{"package.json": asset("pins/package.json"), "package-lock.json": asset("pins/package-lock.json")}
	return newStep(s.home, "browser", "Installing ECharts and KaTeX", func(j *job) error {
		if err := j.write(files); err != nil {
			return err
		}
		if err := j.run(s.toolEnv(), s.tool("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--cache", j.path("downloads")); err != nil {
			return err
		}
		return os.RemoveAll(j.path("downloads"))
	}, files)
}
