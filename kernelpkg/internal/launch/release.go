package launch

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/web"
)

const (
	releaseProgram = "bin/puzzlelab"
	commandDir     = "command/" // it has the program without the stand-ins, for a user's PATH
	extensionDir   = "share/labextensions/puzzlelab/"
	templateDir    = "share/nbconvert/templates/puzzlelab/"
	stillScript    = templateDir + "still.cjs" // it makes pages of the template's files too
)

// releaseStep installs this very program, with the kernelspec, the renderer and the report's template.
func (s *Site) releaseStep() (step, error) {
	self, err := os.Executable()
	if err != nil {
		return step{}, err
	}
	program, err := os.ReadFile(self)
	return step{
		name: "release", title: "Installing the kernel",
		install: func(j *job) error {
			files, err := s.releaseFiles()
			if err != nil {
				return err
			}
			files[releaseProgram] = program
			if err := j.write(files); err != nil {
				return err
			}
			err = errors.Join(os.Chmod(j.path(releaseProgram), 0o755), os.Mkdir(j.path("completion"), 0o755), os.Mkdir(j.path(commandDir), 0o755))
			err = errors.Join(err, os.Symlink(s.mathJaxLink(), j.path("mathjax")))
			for _, link := range standIns {
				err = errors.Join(err, os.Symlink("../"+releaseProgram, j.path(link)))
			}
			if err != nil {
				return err
			}
			return s.trustCourse(j)
		},
		check: func(j *job) error {
			files, err := s.releaseFiles()
			if err != nil {
				return nil //nolint:nilerr // then the fault is the browser's part's
			}
			for _, name := range append([]string{releaseProgram}, standIns...) {
				files[name] = program
			}
			return holds(j.dir, files)
		},
	}.in(s.home, sha256.Sum256(program), s.home), err
}

// mathJaxLink leads from the release's folder to MathJax, which formulas.cjs loads from beside itself.
func (s *Site) mathJaxLink() string {
	return path.Join("..", path.Base(s.browser.dir), "node_modules", "mathjax")
}

// standIns are links to the program, which acts as the tool that it is called by the name of.
var standIns = []string{"bin/go", "bin/goimports", "bin/" + fingerprint.TaskTool, "completion/gopls", commandDir + "puzzlelab"}

// kernelSpec tells Jupyter how to start this release, with more settings for its environment.
func (s *Site) kernelSpec(env map[string]string) []byte {
	env[home.Variable] = s.home
	return asJSON(map[string]any{
		"argv":         []string{s.release.path(releaseProgram), "kernel", "{connection_file}"},
		"display_name": "Go (puzzlelab)", "language": "go", "interrupt_mode": "message", "env": env,
	})
}

func (s *Site) releaseFiles() (map[string][]byte, error) {
	script, errScript := os.ReadFile(s.browser.path("node_modules", "echarts", "dist", "echarts.min.js"))
	module, errModule := os.ReadFile(s.browser.path("node_modules", "echarts", "dist", "echarts.esm.min.js"))
	dagre, errDagre := s.dagreFiles()
	python, errPython := readAll(must.Get(fs.Sub(assets, "jupyter")), "", func(name string) bool { return path.Ext(name) == ".py" })
	reference, errReference := ReferencePage(s.source)
	course, errCourse := courseOf(s.source)
	entry := web.Script(web.Lab)
	entryName := fmt.Sprintf("static/remoteEntry.%x.js", sha256.Sum256(append([]byte(entry), reference...))) // browsers cache it, and what it loads, for good
	files := map[string][]byte{
		"share/kernels/puzzlelab/kernel.json": s.kernelSpec(map[string]string{}),
		extensionDir + "package.json": asJSON(map[string]any{
			"name": "puzzlelab", "version": "1.0.0",
			"jupyterlab": map[string]any{"extension": true, "mimeExtension": true, "_build": map[string]string{"load": entryName, "extension": "./extension", "mimeExtension": "./mimeExtension"}},
		}),
		extensionDir + entryName:            []byte(entry),
		extensionDir + "static/echarts.js":  module,
		templateDir + "conf.json":           asset("jupyter/template/conf.json"),
		templateDir + "index.html.j2":       asset("jupyter/template/index.html.j2"),
		templateDir + "page.css":            asset("jupyter/template/page.css"),
		templateDir + "echarts.js":          []byte(web.Inlined(string(script))),
		templateDir + "report.js":           []byte(web.Inlined(web.Script(web.Report))),
		"config/jupyter_server_config.py":   asset("jupyter/lab.py"),
		"config/labconfig/page_config.json": asJSON(map[string]any{"disabledExtensions": map[string]bool{"@jupyterlab/apputils-extension:announcements": true}}),
		"config/labconfig/default_setting_overrides.json": asJSON(map[string]any{ // GoNB's errors give line numbers
			"@jupyterlab/notebook-extension:tracker": map[string]any{"codeCellConfig": map[string]bool{"lineWrap": true, "lineNumbers": true}},
		}),
		stillScript:                              []byte(web.Script(web.Still)),
		templateDir + "echarts.cjs":              script,
		"formulas.cjs":                           []byte(web.Script(web.Formulas)),
		extensionDir + "static/" + referenceFile: reference,
	}
	maps.Copy(files, python)
	maps.Copy(files, course)
	maps.Copy(files, dagre)
	return files, errors.Join(errScript, errModule, errDagre, errPython, errReference, errCourse)
}

var sourceMapComment = regexp.MustCompile(`(?m)^//# sourceMappingURL=.*`)

// dagreFiles returns the library that lays out graphs, for JupyterLab, for pages and for Node.
func (s *Site) dagreFiles() (files map[string][]byte, err error) {
	read := func(name string) []byte {
		script, errRead := os.ReadFile(s.browser.path("node_modules", "@dagrejs", "dagre", "dist", name))
		err = errors.Join(err, errRead)
		return sourceMapComment.ReplaceAll(script, nil)
	}
	script := string(read("dagre.min.js"))
	files = map[string][]byte{
		extensionDir + "static/dagre.js": read("dagre.esm.js"),
		templateDir + "dagre.js":         []byte(web.Inlined(script)),
		templateDir + "dagre.cjs":        []byte(script + "\nmodule.exports = dagre;\n"),
	}
	return files, err
}

func asJSON(value any) []byte { return must.Get(json.MarshalIndent(value, "", "  ")) }
