package launch

import (
	"os"
	"path"
)

// npmStep installs the packages that a folder of pins names in its package.json and package-lock.json.
func (s *Site) npmStep(name, title, pins string, check func(*job) error) step {
	files := map[string][]byte{}
	for _, file := range []string{"package.json", "package-lock.json"} {
		files[file] = asset(path.Join(pins, file))
	}
	return step{
		name: name, title: "Installing " + title, check: check,
		install: func(j *job) error {
			if err := j.write(files); err != nil {
				return err
			}
			if err := j.run(s.toolEnv(), s.tool("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--cache", j.path("downloads")); err != nil {
				return err
			}
			return os.RemoveAll(j.path("downloads"))
		},
	}.in(s.home, files)
}

// figuresStep installs what turns SVG into PNG, GIF and PDF, and their fonts. Every picture needs its PNG, so this is part of set-up.
func (s *Site) figuresStep() step {
	const loadAll = `for (const name of ["@resvg/resvg-js", "gifenc", "pdfkit", "svg-to-pdfkit"]) require(name);
		for (const fonts of ["@expo-google-fonts/arimo/400Regular", "dejavu-fonts-ttf/ttf"]) fs.accessSync("node_modules/" + fonts)`
	return s.npmStep("figures", "resvg, PDFKit and fonts", "pins/figures", func(j *job) error {
		return j.run(s.toolEnv(), s.tool("node"), "--eval", loadAll)
	})
}
