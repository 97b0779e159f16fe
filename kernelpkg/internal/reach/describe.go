package reach

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

const (
	cellPackage       = cellcode.Module + "/kernelpkg/cell"
	nbPackage         = cellcode.Module + "/kernelpkg/nb"
	experimentPackage = cellcode.Module + "/solvers/experiment"
)

// A describer gathers a description, and the edits that go with it.
type describer struct {
	*analysis
	fingerprint.Description
	editions map[string]string
	linked   map[string]types.Object // the variables whose values count, by the names of their pieces
	edits    []cellcode.Edit
}

// Describe returns the source to compile in place of a program's, and a Go file to compile
// with it. That is nil if nothing in the program would read it. Editions has text that
// changes with the code of each package from outside the library and Go's own.
func Describe(program *cellcode.Checked, editions map[string]string) (source, description []byte) {
	if !needsDescription(program) {
		return program.Edited(nil), nil
	}
	d := &describer{editions: editions, linked: map[string]types.Object{}}
	if len(program.Errors) > 0 { // the compiler will most likely agree, and then this is never read
		d.Trouble = fmt.Sprint("the types of this cell could not be checked: ", program.Errors[0])
		return program.Edited(nil), d.file(nil)
	}
	d.analysis = analyse(program)
	d.describeDeclarations()
	d.nameKeeps()
	d.openLiterals()
	if len(d.edits) > 0 {
		d.edit(d.Files[0].Name.End(), fmt.Sprintf("; import _reuse %q", cellPackage))
	}
	return program.Edited(d.edits), d.file(d.globals)
}

// needsDescription reports whether a program may have a Keep, a database, an experiment, or an automaton's
// rule that uses chance. It goes by the text, which is there even when the types are not.
func needsDescription(program *cellcode.Checked) bool {
	var reuses, hasRule, hasChance bool
	for _, file := range program.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.Ident:
				reuses = reuses || strings.HasPrefix(node.Name, "Keep") || strings.HasPrefix(node.Name, "Abstract")
				hasRule = hasRule || node.Name == "NewRule"
			case *ast.ImportSpec:
				path, _ := strconv.Unquote(node.Path.Value) // it has been parsed
				reuses = reuses || path == experimentPackage
				hasChance = hasChance || isRandomPackage(path)
			}
		}
	}
	return reuses || hasRule && hasChance
}

func (d *describer) edit(at token.Pos, text string) {
	d.edits = append(d.edits, cellcode.Edit{At: at, Text: text})
}

func (d *describer) describeDeclarations() {
	d.Pieces = map[string]fingerprint.Piece{}
	for path, edition := range d.editions {
		d.Pieces[fingerprint.PackageKind+path] = fingerprint.Piece{Sum: edition}
	}
	for _, object := range d.globals {
		switch object := object.(type) {
		case *types.Const: // its value is part of each piece that uses it
		case *types.Var:
			if d.isComputedOnce(object) {
				d.Pieces[pieceName(object)] = d.pieceOf(d.declarations[object]...)
			} else {
				d.link(object)
			}
		default:
			d.Pieces[pieceName(object)] = d.pieceOf(d.declarations[object]...)
		}
	}
}

// link makes a variable's value known to the running program, and returns the name of its piece.
func (d *describer) link(variable *types.Var) string {
	name := pieceName(variable)
	if variable.Pkg() != d.Package {
		name = fingerprint.VarKind + strings.TrimPrefix(variable.Pkg().Path(), cellcode.Module+"/solvers/") + "." + variable.Name()
	}
	d.linked[name] = variable
	return name
}

// nameKeeps tells each Keep that is the whole value of a package-level variable which one that is.
func (d *describer) nameKeeps() {
	for node := range ast.Preorder(d.Files[0]) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || !d.calls(call, nbPackage+".Keep", nbPackage+".KeepVersion") {
			continue
		}
		spec, isDeclared := d.parent[call].(*ast.ValueSpec)
		if isDeclared && d.parent[d.parent[spec]] == d.Files[0] {
			d.edit(call.Pos(), fmt.Sprintf("_reuse.Named(%q, ", d.targetOf(call)))
			d.edit(call.End(), ")")
		}
	}
}

const fileTemplate = `package main

import (
	_cell %q
	_reflect "reflect"
%s)

var _ = _cell.Describe(%q, _links{})

type _links struct{}

func (_links) Variables() _cell.Variables {
	return _cell.Variables{
%s	}
}

func (_links) Types() _cell.Types {
	return _cell.Types{
%s	}
}

var _ _reflect.Type
`

func (d *describer) file(globals []types.Object) []byte {
	var imports, variables, ownTypes strings.Builder
	for i, name := range slices.Sorted(maps.Keys(d.linked)) {
		variable := d.linked[name]
		reference := variable.Name()
		if variable.Pkg() != d.Package {
			fmt.Fprintf(&imports, "\t_import%d %q\n", i, variable.Pkg().Path())
			reference = fmt.Sprintf("_import%d.%s", i, variable.Name())
		}
		fmt.Fprintf(&variables, "\t\t%q: &%s,\n", name, reference)
	}
	for _, object := range globals {
		if hasValues(object) {
			fmt.Fprintf(&ownTypes, "\t\t%q: _reflect.TypeFor[%[1]s](),\n", object.Name())
		}
	}
	text, _ := json.Marshal(d.Description) // it is plain data
	return fmt.Appendf(nil, fileTemplate, cellPackage, &imports, text, &variables, &ownTypes)
}

// hasValues reports whether an object is a type that a variable can have: not generic, and no constraint.
func hasValues(object types.Object) bool {
	named, isNamed := object.Type().(*types.Named)
	if !isNamed || named.Obj() != object || named.TypeParams().Len() > 0 {
		return false
	}
	constraint, isInterface := named.Underlying().(*types.Interface)
	return !isInterface || constraint.IsMethodSet()
}
