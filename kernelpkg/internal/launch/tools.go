package launch

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
)

// goToolStep builds a pinned tool in a module of its own, as their dependencies clash. Trial is arguments that it must accept.
func (s *Site) goToolStep(name string, trial ...string) step {
	return s.programStep(name, "tool", map[string][]byte{}, trial)
}

// kernelFolders have the kernel's source. It is built in GoNB's pinned module, and not in the project's.
var kernelFolders = []string{"kernelpkg/kernel", "kernelpkg/internal/celltext"}

// gonbStep builds GoNB with our front end.
func (s *Site) gonbStep() (step, error) {
	files, err := readAll(s.source, "", func(file string) bool {
		return slices.Contains(kernelFolders, path.Dir(file)) && !strings.HasSuffix(file, "_test.go")
	})
	return s.programStep("gonb", "./"+kernelFolders[0], files, []string{"--help"}), err
}

// programStep builds the target in a module of some files and the pins that have its name.
func (s *Site) programStep(name, target string, files map[string][]byte, trial []string) step {
	files["go.mod"], files["go.sum"] = asset("pins/"+name+".mod"), asset("pins/"+name+".sum")
	return step{
		name: name, title: "Building " + name,
		install: func(j *job) error {
			if err := j.write(files); err != nil {
				return err
			}
			// The tool appears whole, by a rename, because the stand-in for gopls watches for it.
			if err := j.run(s.goEnv(), s.goTool, "build", "-mod=readonly", "-buildvcs=false", "-ldflags=-s -w", "-o", "built/"+name, target); err != nil {
				return err
			}
			return os.Rename(j.path("built", name), j.path(name))
		},
		check: func(j *job) error { return j.run(s.goEnv(), j.path(name), trial...) },
	}.in(s.home, files)
}

func condaTool() string {
	for _, name := range []string{"micromamba", "mamba", "conda", os.Getenv("MAMBA_EXE"), os.Getenv("CONDA_EXE")} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// condaEnvStep makes an environment of packages from conda-forge.
func (s *Site) condaEnvStep(name, title string, check func(*job) error, packages ...string) step {
	return step{
		name: name, title: "Installing " + title + " from conda-forge", check: check,
		install: func(j *job) error {
			// CONDA_PKGS_DIRS is a list, so a comma in an absolute path would send the downloads elsewhere.
			env := []string{"MAMBA_ROOT_PREFIX=" + j.path("downloads"), "CONDA_PKGS_DIRS=downloads/pkgs", "CONDA_REGISTER_ENVS=false", "MAMBA_REGISTER_ENVS=false"}
			args := append([]string{"create", "--yes", "--quiet", "--prefix", j.path("env"), "--override-channels", "--channel", "conda-forge"}, packages...)
			if err := j.run(env, condaTool(), args...); err != nil {
				return err
			}
			return os.RemoveAll(j.path("downloads"))
		},
	}.in(s.home, packages, s.home) // an environment cannot be moved
}

// condaStep installs Jupyter and Node. Without rfc3987, each of Jupyter's programs spends most of a second on building another parser of addresses.
func (s *Site) condaStep() step {
	check := func(j *job) error {
		try := func(tool string) error { return j.run(s.toolEnv(), s.tool(tool), "--version") }
		return cmp.Or(try("jupyter-lab"), try("jupyter-nbconvert"), try("node"))
	}
	return s.condaEnvStep("conda", "JupyterLab and Node", check, "jupyterlab>=4.4,<5", "nbconvert-core>=7.16,<8", "nodejs>=20", "rfc3987")
}

// checkMeans says what set-up lacks on a machine where it cannot install from conda-forge.
func (s *Site) checkMeans() error {
	if condaTool() != "" {
		return nil
	}
	var missing []string
	if s.goTool == s.ownGo() && !s.compiler.isDone() {
		missing = append(missing, "Go "+newestGo)
	}
	for _, name := range []string{"jupyter", "jupyter-lab", "jupyter-nbconvert", "node", "npm"} {
		if _, err := exec.LookPath(name); err != nil && !s.conda.isDone() {
			missing = append(missing, name)
		}
	}
	if missing == nil {
		return nil
	}
	return fmt.Errorf("notebooks need Go, JupyterLab 4 and Node. Install micromamba (https://mamba.readthedocs.io), mamba or conda, and puzzlelab fetches the rest. "+
		"Or install what is not on PATH yourself: %s", strings.Join(missing, ", "))
}

func (s *Site) browserStep() step {
	browser := s.npmStep("browser", "ECharts, MathJax and dagre", "pins", s.home)
	browser.check = func(j *job) error {
		_, errMathJax := os.Stat(j.path("node_modules", "mathjax", "es5", "node-main.js"))
		_, err := s.releaseFiles() // which are made of its own
		return cmp.Or(errMathJax, err)
	}
	return browser
}

// npmStep installs, under a private folder, the packages that a folder of assets pins.
func (s *Site) npmStep(name, title, pins, home string) step {
	files := map[string][]byte{"package.json": asset(pins + "/package.json"), "package-lock.json": asset(pins + "/package-lock.json")}
	return step{
		name: name, title: "Installing " + title,
		install: func(j *job) error {
			if err := j.write(files); err != nil {
				return err
			}
			if err := j.run(s.toolEnv(), s.tool("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--cache", j.path("downloads")); err != nil {
				return err
			}
			return os.RemoveAll(j.path("downloads"))
		},
	}.in(home, files)
}
