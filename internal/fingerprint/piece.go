// Package fingerprint names a value, with all the code that it may run, by a
// hash that is the same in every process and changes when either does.
//
// A program cannot read its own functions, so in a notebook the kernel compiles
// in a description of each. Anywhere else they are Unseen.
package fingerprint

import (
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Module is the path of the library.
const Module = "github.com/puzzlelab/puzzlelab"

// TaskTool is a program on the kernel's PATH. Given a variable's name and a path,
// it builds there a program of that variable's pieces alone, which calls its Run.
const TaskTool = "puzzlelab-task"

// A Piece is part of a cell's source: a declaration, a field of a variable's literal, or a function literal.
type Piece struct {
	Name        string   // as "depth" or "study.Solve"; empty for a function literal
	First, Last int      // the lines of a function literal
	Captures    bool     // it is a function literal that uses local variables from outside itself
	Pointer     any      // to it, if it is a variable
	Code        string   // a hash of it and of all that it names, directly or not
	Variables   []string // those among them
	Imports     []string // the packages that they use
	Reads       string   // what reads the world by itself when it runs, if anything
	AssignedBy  string   // what assigns to it, if anything
}

var cell struct {
	sync.Mutex
	pieces []*Piece
}

// Describe adds a piece. It returns a value so that it can run as the variables are set.
func Describe(p Piece) bool {
	cell.Lock()
	defer cell.Unlock()
	cell.pieces = append(cell.pieces, &p)
	return true
}

func find(matches func(*Piece) bool) []*Piece {
	cell.Lock()
	defer cell.Unlock()
	return slices.DeleteFunc(slices.Clone(cell.pieces), func(p *Piece) bool { return !matches(p) })
}

func only(pieces []*Piece) *Piece {
	if len(pieces) != 1 {
		return nil
	}
	return pieces[0]
}

func named(name string) *Piece {
	return only(find(func(p *Piece) bool { return p.Name == name && name != "" }))
}

// InCell reports whether the kernel has described this program.
func InCell() bool { return len(find(func(*Piece) bool { return true })) > 0 }

// Variable returns the name of the cell's package-level variable that a pointer leads to or is held in, or "".
func Variable(pointer any) string {
	for _, p := range find(func(p *Piece) bool { return p.Pointer != nil }) {
		if held := reflect.ValueOf(p.Pointer).Elem(); p.Pointer == pointer || held.Kind() == reflect.Pointer && held.Interface() == pointer {
			return p.Name
		}
	}
	return ""
}

var literalName = regexp.MustCompile(`\.func\d+(\.\d+)*$`)

// pieceOf returns the piece that says all about a function, or nil if none does, as for one that holds values of its own.
func pieceOf(f *runtime.Func) *Piece {
	name, isOwn := strings.CutPrefix(f.Name(), "main.")
	file, line := f.FileLine(f.Entry())
	switch {
	case !isOwn || !strings.HasSuffix(file, "/main.go"):
		return nil
	case !literalName.MatchString(name):
		return named(name)
	}
	literal := only(find(func(p *Piece) bool { return p.First <= line && line <= p.Last }))
	if literal == nil || literal.Captures {
		return nil
	}
	return literal
}
