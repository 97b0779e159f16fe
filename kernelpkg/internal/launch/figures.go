package launch

// figuresStep installs what turns SVG into PNG, GIF and PDF, and their fonts. Every picture needs its PNG, so this is part of set-up.
func (s *Site) figuresStep() step {
	const loadAll = `for (const name of ["@resvg/resvg-js", "gifenc", "pdfkit", "svg-to-pdfkit"]) require(name);
		for (const fonts of ["@expo-google-fonts/arimo/400Regular", "dejavu-fonts-ttf/ttf"]) fs.accessSync("node_modules/" + fonts)`
	figures := s.npmStep("figures", "resvg, PDFKit and fonts", "pins/figures", s.home)
	figures.check = func(j *job) error { // without the user's options for Node, whose faults a new install would not mend
		return j.run(append(s.toolEnv(), "NODE_OPTIONS="), s.tool("node"), "--eval", loadAll)
	}
	return figures
}
