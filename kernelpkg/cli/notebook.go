package cli

import (
	"strings"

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
	Notebook string `arg:"" help:"The notebook to run."`
	Output   string `short:"o" placeholder:"OUT" help:"An .html or .ipynb file (default: the notebook's name with .html)."`
}

func (r reportCommand) Run(c call) error {
	if r.Output == "" {
		r.Output = strings.TrimSuffix(r.Notebook, ".ipynb") + ".html"
	}
	if err := launch.CheckReport(r.Notebook, r.Output); err != nil {
		return err
	}
	site, err := c.readySite()
	if err != nil {
		return err
	}
	return site.Report(c.ctx, r.Notebook, r.Output)
}

type kernelCommand struct {
	ConnectionFile string `arg:""`
}

func (k kernelCommand) Run(c call) error {
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	return site.Kernel(k.ConnectionFile)
}

type buildGoplsCommand struct{}

func (buildGoplsCommand) Run(c call) error {
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	return site.BuildGopls(c.ctx)
}
