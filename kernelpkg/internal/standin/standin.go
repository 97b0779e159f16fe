// Package standin takes the place of go, goimports and gopls on the kernel's
// PATH. GoNB runs them for every cell; the stand-ins make that quick, offline
// and aware of the library, and pass everything else to the real tools.
package standin

import (
	"os"
	"syscall"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

// The kernel's environment has the real tools, and the folder of the module that each notebook starts from.
const (
	GoVariable        = "PUZZLELAB_GO"
	GoimportsVariable = "PUZZLELAB_GOIMPORTS"
	GoplsVariable     = "PUZZLELAB_GOPLS"
	ModuleVariable    = "PUZZLELAB_MODULE"
)

// BorrowedVariable may name somebody else's module cache. It is read-only, so it serves only until a cell imports another module.
const BorrowedVariable = "PUZZLELAB_BORROWED_MODULES"

// ownModulesMark is a file in a kernel's folder once that has happened.
const ownModulesMark = ".own-modules"

// Tools has the stand-in for each name. It takes the arguments after the name.
var Tools = map[string]func(args []string) error{"go": goTool, "goimports": goimports, "gopls": gopls, fingerprint.TaskTool: buildTask}

// become replaces this process by the real tool.
func become(variable string, args ...string) error {
	tool := os.Getenv(variable)
	return syscall.Exec(tool, append([]string{tool}, args...), goEnviron(variable))
}

// goEnviron returns the environment for a tool. Go alone borrows modules, as the others ask it.
func goEnviron(tool string) []string {
	borrowed := os.Getenv(BorrowedVariable)
	has := func(name string) bool {
		_, err := os.Stat(name)
		return err == nil
	}
	if borrowed != "" && tool == GoVariable && has(providedFolder) && !has(ownModulesMark) {
		return append([]string{"GOMODCACHE=" + borrowed}, os.Environ()...)
	}
	return os.Environ()
}

func readProgram(path string) (*cellcode.Program, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return cellcode.Parse(source)
}

// goimports adds the library's imports itself: the real one might pick another module's plot or search.
func goimports(args []string) error {
	if len(args) == 2 && args[0] == "-w" {
		if program, err := readProgram(args[1]); err == nil {
			source, settled := program.WithImports()
			if err := os.WriteFile(args[1], source, 0o600); err != nil || settled {
				return err
			}
		}
	}
	return become(GoimportsVariable, args...)
}
