package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

// BuildFlags leave out the debugging tables, which are a fifth of a cell's time. Stack traces need none.
var BuildFlags = []string{"-buildvcs=false", "-ldflags=-s -w"}

// TemplateModule is the name of the module that each notebook's is copied from.
const TemplateModule = "module notebook\n"

// providedFolder is in every kernel's folder.
const providedFolder = "provided"

func goTool(args []string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	if strings.HasPrefix(filepath.Base(here), "gonb_") {
		switch command := strings.Join(args, " "); {
		case strings.HasPrefix(command, "mod init gonb_"):
			return startModule(args[2])
		case command == "get" || command == "get -t":
			return getMissing(args)
		case strings.HasPrefix(command, "get "): // the user's own
			return errors.Join(stopBorrowing(), become(GoVariable, args...))
		case strings.HasPrefix(command, "build -o "):
			return buildCell(here, "main.go", args[1:])
		}
	}
	return become(GoVariable, args...)
}

// startModule gives a new kernel the library and its pinned dependencies. The template's
// program imports every provided package; as a package apart, it makes gopls know them
// even in a cell that is too unfinished to be given its imports.
func startModule(name string) error {
	if err := os.MkdirAll(providedFolder, 0o700); err != nil {
		return err
	}
	for file, target := range map[string]string{"go.mod": "go.mod", "go.sum": "go.sum", "main.go": providedFolder + "/main.go"} {
		data, err := os.ReadFile(filepath.Join(os.Getenv(ModuleVariable), file))
		if err != nil {
			return err
		}
		if err := os.WriteFile(target, bytes.Replace(data, []byte(TemplateModule), []byte("module "+name+"\n"), 1), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// getMissing downloads only what a cell lacks. The real go get asks the network
// about every import, and upgrades them.
func getMissing(args []string) error {
	if program, err := readProgram("main.go"); err == nil && !slices.ContainsFunc(slices.Collect(maps.Values(program.Imports())), isThirdParty) {
		return nil
	}
	if err := stopBorrowing(); err != nil {
		return err
	}
	if _, err := os.Stat("go.work"); err == nil {
		return become(GoVariable, args...)
	}
	return become(GoVariable, "list", "-mod=mod", "-deps", "-test", "-f", "{{/* only the errors */}}", ".")
}

func stopBorrowing() error { return os.WriteFile(ownModulesMark, nil, 0o600) }

func isThirdParty(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return strings.Contains(host, ".") && !slices.Contains(slices.Collect(maps.Values(cellcode.Provided)), path)
}

// buildCell compiles a source as the cell's main.go, with a file that describes it. They are an overlay, because GoNB reads all that it finds.
func buildCell(dir, source string, args []string) error {
	flags := append([]string{"build"}, BuildFlags...)
	if program, err := readProgram(source); err == nil {
		if description := program.Description(sync.OnceValue(func() string { return importedCode(program) }), builds(program)); description != nil {
			// Its name sorts before main.go, so its variables are set first.
			files := map[string]string{filepath.Join(dir, "0cell.go"): filepath.Join(dir, ".cell"), filepath.Join(dir, "main.go"): filepath.Join(dir, source)}
			overlay, _ := json.Marshal(map[string]any{"Replace": files})
			if err := errors.Join(os.WriteFile(".cell", description, 0o600), os.WriteFile(".overlay", overlay, 0o600)); err != nil {
				return err
			}
			flags = append(flags, "-overlay=.overlay")
		}
	}
	return become(GoVariable, append(flags, args...)...)
}

// importedCode returns text that changes when code outside the notebook's cells
// does. A downloaded module never changes, but a local one can be edited.
func importedCode(program *cellcode.Program) string {
	text := otherFiles("go.mod", "go.work")
	if slices.ContainsFunc(slices.Collect(maps.Values(program.Imports())), isForeign) {
		const localBuilds = `{{with .Module}}{{if and (not (or .Sum (and .Replace .Replace.Sum))) (ne $.Name "main") (ne .Path "` + cellcode.Module + `")}}{{$.BuildID}}{{end}}{{end}}`
		ids, err := exec.Command(os.Getenv(GoVariable), "list", "-deps", "-export", "-f", localBuilds, ".").Output()
		text += fmt.Sprint(string(ids), err)
	}
	return text
}

func isForeign(path string) bool { return isThirdParty(path) || strings.HasPrefix(path, "gonb_") }

// otherFiles returns the text of some files, and of the Go files that stand beside the cell's.
func otherFiles(more ...string) string {
	others, _ := filepath.Glob("*.go") // the pattern is sound
	var text strings.Builder
	for _, file := range append(others, more...) {
		if data, err := os.ReadFile(file); err == nil && file != "main.go" {
			text.Write(data)
		}
	}
	return text.String()
}

// builds is importedCode for some imports alone, and is the same in every kernel.
func builds(program *cellcode.Program) cellcode.Builds {
	beside := sync.OnceValue(func() string { return otherFiles() })
	ids := sync.OnceValue(func() map[string]string {
		foreign := slices.DeleteFunc(slices.Collect(maps.Values(program.Imports())), func(path string) bool { return !isForeign(path) })
		listed, _ := exec.Command(os.Getenv(GoVariable), append([]string{"list", "-e", "-export", "-f", "{{.ImportPath}} {{.BuildID}}"}, foreign...)...).Output() // the build will fail too
		ids := map[string]string{}
		for line := range strings.Lines(string(listed)) {
			path, id, _ := strings.Cut(line, " ")
			ids[path] = id
		}
		return ids
	})
	return func(imports []string) string {
		text := beside()
		for _, path := range imports {
			if path == "" { // its name is not the end of its path, so it may be any of them
				text += fmt.Sprint(ids())
			} else if isForeign(path) {
				text += ids()[path]
			}
		}
		return text
	}
}
