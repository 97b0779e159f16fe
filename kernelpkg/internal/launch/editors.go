package launch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// editorCommands are those of VS Code and of the editors that are built from it.
var editorCommands = []string{"code", "code-insiders", "code-oss", "codium", "code-server", "openvscode-server", "cursor", "windsurf", "positron"}

// macEditor is where macOS has VS Code's command, which is not on PATH until the user asks for that.
const macEditor = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code"

// editorsFile records the program of each editor that has the extension, and the release that it came from.
const editorsFile = "vscode-extensions.json"

// FindEditors returns the programs of the named editors. Without names, it returns all that it can find.
func FindEditors(names []string) (programs []string, err error) {
	wanted := names
	if len(names) == 0 {
		wanted = append(slices.Clone(editorCommands), macEditor)
	}
	seen := map[string]bool{}
	for _, name := range wanted {
		program, err := exec.LookPath(name)
		if err != nil && len(names) > 0 {
			return nil, fmt.Errorf("cannot find the editor: %w", err)
		}
		program, _ = filepath.Abs(program)
		if target, _ := filepath.EvalSymlinks(program); err == nil && !seen[target] {
			seen[target], programs = true, append(programs, program)
		}
	}
	if programs == nil {
		return nil, fmt.Errorf("none of %s is on PATH. Name your editor's command with --editor, or write the extension to a file with --vsix", strings.Join(editorCommands, ", "))
	}
	return programs, nil
}

// EditorsJupyterFolder returns where VS Code looks for a user's kernels. It needs no Jupyter.
func EditorsJupyterFolder() (string, error) {
	user, err := os.UserHomeDir()
	switch {
	case os.Getenv("JUPYTER_DATA_DIR") != "":
		return filepath.Abs(os.Getenv("JUPYTER_DATA_DIR"))
	case runtime.GOOS == "darwin":
		return filepath.Join(user, "Library", "Jupyter"), err
	case os.Getenv("XDG_DATA_HOME") != "":
		return filepath.Abs(filepath.Join(os.Getenv("XDG_DATA_HOME"), "jupyter"))
	}
	return filepath.Join(user, ".local", "share", "jupyter"), err
}

// readEditors returns what editorsFile records. A record that cannot be read is an empty one.
func readEditors(home string) map[string]string {
	var releases map[string]string
	data, _ := os.ReadFile(filepath.Join(home, editorsFile))
	if json.Unmarshal(data, &releases) != nil || releases == nil {
		return map[string]string{}
	}
	return releases
}

func writeEditors(home string, releases map[string]string) error {
	return renameio.WriteFile(filepath.Join(home, editorsFile), asJSON(releases), 0o644)
}

// InstallInEditor adds the renderer to an editor, by the editor's own command. The site must be set up.
func (s *Site) InstallInEditor(ctx context.Context, program string) error {
	extension, err := s.VSIX()
	if err != nil {
		return err
	}
	scratch, err := makeScratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file := filepath.Join(scratch, "puzzlelab.vsix")
	if err := os.WriteFile(file, extension, 0o644); err != nil {
		return err
	}
	said, err := askEditor(ctx, program, "--install-extension", file, "--force")
	if err != nil {
		return err
	}
	if !hasExtension(ctx, program) { // some editors exit with 0 whatever happens
		return fmt.Errorf("%s did not install the extension. It said:\n%s", program, tail(said))
	}
	releases := readEditors(s.writable(""))
	releases[program] = s.release.dir
	return errors.Join(os.MkdirAll(s.writable(""), 0o755), writeEditors(s.writable(""), releases))
}

func askEditor(ctx context.Context, program string, args ...string) (string, error) {
	return (&job{ctx: ctx}).ask(nil, program, args...)
}

func hasExtension(ctx context.Context, program string) bool {
	listed, _ := askEditor(ctx, program, "--list-extensions") // an editor that is gone has none
	return slices.Contains(strings.Fields(listed), extensionID)
}

// refreshEditors replaces the extension that another build of puzzlelab installed. What the user has removed stays so.
// An editor's failure must not keep the lab from starting, so it is only reported, and only once.
func (s *Site) refreshEditors(ctx context.Context) {
	releases := readEditors(s.writable(""))
	for program, release := range releases {
		if release == s.release.dir {
			continue
		}
		releases[program] = s.release.dir
		err := writeEditors(s.writable(""), releases)
		if hasExtension(ctx, program) {
			err = errors.Join(err, s.InstallInEditor(ctx, program))
		}
		if err != nil {
			fmt.Fprintf(os.Stderr, "The extension in %s is out of date; run puzzlelab install --vscode. %v\n", program, err)
		}
	}
}

// uninstallFromEditors removes the extension from each editor in the record, and then the record.
func uninstallFromEditors(ctx context.Context, home string) (cleared []string, err error) {
	releases := readEditors(home)
	for _, program := range slices.Sorted(maps.Keys(releases)) {
		if !hasExtension(ctx, program) {
			continue
		}
		if _, err := askEditor(ctx, program, "--uninstall-extension", extensionID); err != nil {
			return cleared, err
		}
		cleared = append(cleared, "the extension in "+program)
	}
	if len(releases) > 0 {
		err = os.Remove(filepath.Join(home, editorsFile))
	}
	return cleared, err
}
