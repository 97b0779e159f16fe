package fingerprint

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/must"
)

// TaskTool is a program on the kernel's PATH. Given a variable's name and a path, it builds
// there a program of the declarations that the variable reaches, which calls its Run.
const TaskTool = "puzzlelab-task"

// A Description is what the kernel knows of a cell's code.
type Description struct {
	// Pieces are by names such as "func cost", "type Maze" and "var depth".
	Pieces map[string]Piece
	// Literals are the function literals that can be asked what they captured, by their numbers.
	Literals []Piece
	// Trouble says why the cell could not be described, if so.
	Trouble string `json:",omitempty"`
}

// A Piece is a declaration, a function literal, or a package from outside the library.
type Piece struct {
	// Sum is a hash of its own code, without comments and layout.
	Sum string
	// Names are the pieces and the solvers that it uses.
	Names []string `json:",omitempty"`
	// Counters are variables that it sets and never reads, so they cannot change what it returns.
	Counters []string `json:",omitempty"`
	// Within names the declaration that a function literal is in, for messages.
	Within string `json:",omitempty"`
	// Unknown is something that it uses which is not known to be safe, such as "os.ReadFile".
	Unknown string `json:",omitempty"`
	// Loads is set if it calls one of the library's loaders.
	Loads bool `json:",omitempty"`
	// ReadsStore is set if it reads an experiment's runs.
	ReadsStore bool `json:",omitempty"`
	// ReadsClock is set if it asks the time.
	ReadsClock bool `json:",omitempty"`
	// Chance is a function by which it draws random numbers, such as "rand.Float64".
	Chance string `json:",omitempty"`
}

// The names of pieces and of other parts start with their kind.
const (
	FuncKind    = "func "
	TypeKind    = "type "
	VarKind     = "var "
	PackageKind = "package "
	SolverKind  = "solver "
)

// Links lead from a description to the running program.
//
// The cell offers them through an interface, because Go sets a variable only after those that it
// mentions, and does not look through interfaces. So the cell is described before any of its variables is set.
type Links interface {
	// Variables returns a pointer to each variable, by the name of its piece.
	Variables() map[string]any
	// Types returns each of the cell's own types that has no type parameters, by its name.
	Types() map[string]reflect.Type
}

type program struct {
	Description
	variables map[string]any
	types     map[string]reflect.Type
}

var (
	cell   = func() *program { return &program{} }
	inCell bool
)

// Describe takes a Description as JSON. A cell that takes no fingerprint never reads it.
func Describe(description string, links Links) {
	inCell = true
	cell = sync.OnceValue(func() *program {
		p := &program{variables: links.Variables(), types: links.Types()}
		if err := json.Unmarshal([]byte(description), &p.Description); err != nil {
			must.Fail(err)
		}
		return p
	})
}

// InCell reports whether the kernel has described this program.
func InCell() bool { return inCell }

// Trouble says why the kernel could not describe this program's code, or is empty.
func Trouble() string { return cell().Trouble }

// Variable returns the name of the cell's package-level variable that a pointer leads to or is held in, or "".
func Variable(pointer any) (found string) {
	for name, address := range cell().variables {
		held := reflect.ValueOf(address).Elem()
		if address == pointer {
			return strings.TrimPrefix(name, VarKind)
		}
		if held.Kind() == reflect.Pointer && held.Interface() == pointer {
			found = max(found, strings.TrimPrefix(name, VarKind)) // the same one every time
		}
	}
	return found
}
