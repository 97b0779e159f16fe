package cli

import (
	"fmt"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/kernelpkg/launch"
)

func (c call) readySite() (*launch.Site, error) {
	site, err := launch.NewSite(c.source)
	if err != nil {
		return nil, err
	}
	return site, site.SetUp(c.ctx)
}

type labCommand struct {
	Dir string `arg:"" default:"." help:"The folder to work in."`
}

func (l labCommand) Run(c call) error {
	site, err := c.readySite()
	if err != nil {
		return err
	}
	return site.Lab(l.Dir, c.extra)
}

type reportCommand struct {
	Notebook string            `arg:"" help:"The notebook to run."`
	Output   string            `short:"o" xor:"check" placeholder:"OUT" help:"An .html or .ipynb file (default: the notebook's name with .html)."`
	Set      map[string]string `short:"p" mapsep:"none" placeholder:"NAME=VALUE" help:"Set a parameter that the notebook reads with nb.Param. Give it once for each."`
	Code     string            `enum:"show,fold,hide" default:"show" help:"Show the page's code, fold it, or leave it out: show, fold or hide."`
	Fresh    bool              `help:"Run every experiment anew on this machine, without reading or changing its stored runs."`
	Check    bool              `xor:"check" help:"Write nothing, but name each cell whose saved output differs from a new run's."`
}

func (r reportCommand) Run(c call) error {
	report := launch.Report{Notebook: r.Notebook, Output: r.Output, Parameters: r.Set, Code: r.Code, Fresh: r.Fresh}
	if r.Output == "" {
		report.Output = strings.TrimSuffix(r.Notebook, ".ipynb") + ".html"
	}
	if err := report.Validate(); err != nil {
		return err
	}
	site, err := c.readySite()
	if err != nil {
		return err
	}
	if !r.Check {
		return site.Report(c.ctx, report)
	}
	differences, err := site.Check(c.ctx, report)
	for _, difference := range differences {
		fmt.Println(difference)
	}
	if len(differences) > 0 {
		return fmt.Errorf("%s differs from a new run in %s", r.Notebook, words.Count(len(differences), "cell"))
	}
	if err == nil {
		fmt.Println(r.Notebook, "gives its saved outputs")
	}
	return err
}

type kernelCommand struct {
	ConnectionFile string `arg:""`
}

func (k kernelCommand) Run(c call) error {
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	return site.Kernel(c.ctx, k.ConnectionFile)
}

type buildGoplsCommand struct{}

func (buildGoplsCommand) Run(c call) error {
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	return site.BuildGopls(c.ctx)
}
