package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/launch"
)

type installCommand struct {
	Prefix string   `xor:"vscode,editor,vsix" placeholder:"DIR" help:"Install for all users of the Jupyter in this environment (default: for you, in the Jupyter on PATH)."`
	VSCode bool     `name:"vscode" xor:"vscode" help:"Install for VS Code, and for each editor on PATH that is built from it."`
	Editor []string `xor:"editor,file" sep:"none" placeholder:"COMMAND" help:"Like --vscode, but only for this editor."`
	VSIX   string   `name:"vsix" xor:"vsix,file" placeholder:"OUT.vsix" help:"Install nothing, but write the VS Code extension to a file."`
}

func (i installCommand) Run(c call) error {
	switch {
	case i.VSIX != "":
		return i.writeExtension(c)
	case i.VSCode || len(i.Editor) > 0:
		return i.installInEditors(c)
	}
	dir, err := launch.JupyterFolder(c.ctx, i.Prefix)
	if err != nil {
		return err
	}
	site, err := c.readySite()
	if err != nil {
		return err
	}
	if err := site.Install(c.ctx, dir, i.Prefix != ""); err != nil {
		return err
	}
	fmt.Printf("The kernel \"Go (puzzlelab)\" and its renderer are in %s. Reload JupyterLab if it is open.\n", dir)
	return nil
}

func (i installCommand) writeExtension(c call) error {
	site, err := c.readySite()
	if err != nil {
		return err
	}
	extension, err := site.VSIX()
	if err != nil {
		return err
	}
	return save.File(i.VSIX, extension)
}

// installInEditors goes on past an editor that fails.
func (i installCommand) installInEditors(c call) error {
	editors, errEditors := launch.FindEditors(i.Editor)
	dir, errDir := launch.EditorsJupyterFolder()
	if err := errors.Join(errEditors, errDir); err != nil {
		return err
	}
	site, err := c.readySite()
	if err != nil {
		return err
	}
	var failures error
	for _, editor := range editors {
		if err := site.InstallInEditor(c.ctx, editor); err != nil {
			failures = errors.Join(failures, err)
		} else {
			fmt.Printf("The renderer is in %s. Reload its window if it is open.\n", editor)
		}
	}
	if err := site.Install(c.ctx, dir, false); err != nil {
		return errors.Join(failures, err)
	}
	fmt.Printf("The kernel \"Go (puzzlelab)\" is in %s. To run cells, the editor also needs its Jupyter extension.\n", dir)
	return failures
}

type uninstallCommand struct {
	Prefix string `placeholder:"DIR" help:"Look in this environment too, if the private folder that recorded it is gone."`
}

func (u uninstallCommand) Run(c call) error {
	removed, err := launch.Uninstall(c.ctx, u.Prefix)
	if err != nil {
		return err
	}
	for _, path := range removed {
		fmt.Println("Cleared", path)
	}
	if removed == nil {
		fmt.Println("Nothing is installed.")
	}
	return nil
}

type doctorCommand struct {
	Fix bool `help:"Install again what is broken or missing."`
}

func (d doctorCommand) Run(c call) error {
	site, err := launch.NewSite(c.source)
	if err != nil {
		return err
	}
	findings := site.Examine(c.ctx)
	if d.Fix && c.ctx.Err() == nil {
		if err := site.Mend(c.ctx, findings); err != nil {
			return err
		}
		findings = site.Examine(c.ctx)
	}
	if err := c.ctx.Err(); err != nil {
		return err
	}
	table, ailing := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0), 0
	for _, f := range findings {
		if state := strings.ReplaceAll(f.State, "\n", "\n\t\t"); f.Cure == "" {
			fmt.Fprintf(table, "ok\t%s\t%s\n", f.Part, state)
		} else {
			fmt.Fprintf(table, "FAULT\t%s\t%s\n\t\tCure: %s\n", f.Part, state, f.Cure)
			ailing++
		}
	}
	if err := table.Flush(); err != nil || ailing == 0 {
		return err
	}
	return fmt.Errorf("found %s", words.Count(ailing, "fault"))
}

type courseCommand struct {
	Dir string `arg:"" default:"." help:"The folder in which to make the folder notebooks."`

	NoSolutions bool `help:"Make a copy for students: leave out the solutions and the homeworks' masters, now and whenever the lab refreshes it."`
}

func (k courseCommand) Run(c call) error {
	if k.NoSolutions {
		if err := launch.WithholdSolutions(k.Dir); err != nil {
			return err
		}
	}
	return launch.CopyCourse(c.source, k.Dir)
}
