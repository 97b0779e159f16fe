package cli

import (
	"fmt"

	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/launch"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/launch/reference"
)

type referenceCommand struct {
	Name   string `arg:"" optional:"" help:"A package or a name in one, such as tiles.Solve, to describe in the terminal."`
	Output string `short:"o" placeholder:"OUT.html" help:"Write the whole reference to this file, and do not open it."`
}

func (r referenceCommand) Run(c call) error {
	switch {
	case r.Name != "" && r.Output != "":
		return fmt.Errorf("give a name or --output, but not both")
	case r.Name != "":
		all, err := reference.Read(c.source)
		if err != nil {
			return err
		}
		text, err := all.Text(r.Name)
		fmt.Print(text)
		return err
	case r.Output != "":
		page, err := launch.ReferencePage(c.source)
		if err != nil {
			return err
		}
		return save.File(r.Output, page)
	}
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	path, err := site.OpenReference()
	if err != nil {
		return err
	}
	fmt.Println("The reference is in", path)
	return nil
}
