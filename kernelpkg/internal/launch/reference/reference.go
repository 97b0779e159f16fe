// Package reference makes the library's API reference from its source: one page that needs no network, or text for a terminal.
package reference

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

// A Reference describes each public package.
type Reference struct{ Packages []Entry }

// An Entry describes a package, or one declaration in it.
type Entry struct {
	Names    []string // such as tiles.Board.Move; a group of constants or variables has several
	Code     string   // the declaration
	Doc      string
	Examples []Example
	Members  []Entry // a package's declarations, or a type's values, constructors and methods

	home *doc.Package // in which Doc's links are looked up
}

// An Example is code that the tests compile, and what it prints.
type Example struct{ Title, Doc, Code, Output string }

// notForUsers are the folders whose packages are public only because the program needs them so.
var notForUsers = []string{"kernelpkg/cell", "kernelpkg/cli", "kernelpkg/kernel"}

// Read describes the packages in a copy of the project's source.
func Read(source fs.FS) (Reference, error) {
	r := reader{source: source, files: token.NewFileSet()}
	var reference Reference
	err := fs.WalkDir(source, ".", func(dir string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir() || dir == ".":
			return err
		case entry.Name() == "internal" || entry.Name() == "testdata" || slices.Contains(notForUsers, dir):
			return fs.SkipDir
		}
		pkg, err := r.parse(dir)
		if pkg != nil && pkg.Name != "main" {
			reference.Packages = append(reference.Packages, r.packageEntry(pkg))
		}
		return err
	})
	return reference, err
}

type reader struct {
	source fs.FS
	files  *token.FileSet
}

// parse returns nil if a folder holds no package.
func (r reader) parse(dir string) (*doc.Package, error) {
	names, err := fs.Glob(r.source, dir+"/*.go")
	if err != nil || len(names) == 0 {
		return nil, err
	}
	var files []*ast.File
	for _, name := range names {
		text, err := fs.ReadFile(r.source, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(r.files, name, text, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return doc.NewFromFiles(r.files, files, cellcode.Module+"/"+dir)
}

func (r reader) packageEntry(pkg *doc.Package) Entry {
	entry := Entry{Names: []string{pkg.Name}, Code: fmt.Sprintf("import %q", pkg.ImportPath), Doc: pkg.Doc, Examples: r.examples(pkg.Examples), home: pkg}
	if cellcode.Provided[pkg.Name] == pkg.ImportPath {
		entry.Code = "// A cell needs no import. A program needs:\n" + entry.Code
	}
	entry.Members = slices.Concat(r.values(pkg, pkg.Consts, pkg.Vars), r.functions(pkg, pkg.Name, pkg.Funcs))
	for _, t := range pkg.Types {
		entry.Members = append(entry.Members, r.typeEntry(pkg, t))
	}
	return entry
}

func (r reader) typeEntry(pkg *doc.Package, t *doc.Type) Entry {
	name := pkg.Name + "." + t.Name
	entry := Entry{Names: []string{name}, Code: r.print(t.Decl), Doc: t.Doc, Examples: r.examples(t.Examples), home: pkg}
	entry.Members = slices.Concat(r.values(pkg, t.Consts, t.Vars), r.functions(pkg, pkg.Name, t.Funcs), r.functions(pkg, name, t.Methods))
	if origin, original := r.aliased(pkg, t); original != nil { // users can look up its fields and methods nowhere else
		entry.Code += "\n\n// In the internal package " + origin.Name + ":\n" + r.print(original.Decl)
		entry.Doc = cmp.Or(entry.Doc, original.Doc)
		entry.Members = append(entry.Members, r.functions(origin, name, original.Methods)...)
	}
	return entry
}

// aliased returns the type of an internal package that a type is another name for, if there is one.
func (r reader) aliased(pkg *doc.Package, t *doc.Type) (*doc.Package, *doc.Type) {
	spec := t.Decl.Specs[0].(*ast.TypeSpec)
	target := spec.Type
	if generic, ok := target.(*ast.IndexExpr); ok {
		target = generic.X
	}
	selector, ok := target.(*ast.SelectorExpr)
	if !ok || !spec.Assign.IsValid() {
		return nil, nil
	}
	for _, imported := range pkg.Imports {
		if path.Base(imported) != r.print(selector.X) || !strings.Contains(imported, "/internal/") {
			continue
		}
		origin, _ := r.parse(strings.TrimPrefix(imported, cellcode.Module+"/")) // without it, the alias stands alone
		if origin == nil {
			break
		}
		if at := slices.IndexFunc(origin.Types, func(t *doc.Type) bool { return t.Name == selector.Sel.Name }); at >= 0 {
			return origin, origin.Types[at]
		}
	}
	return nil, nil
}

func (r reader) values(pkg *doc.Package, constants, variables []*doc.Value) (entries []Entry) {
	for _, group := range slices.Concat(constants, variables) {
		hideValues(group.Decl)
		entry := Entry{Code: r.print(group.Decl), Doc: group.Doc, home: pkg}
		for _, name := range group.Names {
			if token.IsExported(name) {
				entry.Names = append(entry.Names, pkg.Name+"."+name)
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// hideValues leaves only the type of a variable whose value is a literal, as the fields are the library's own business.
func hideValues(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		if value := spec.(*ast.ValueSpec); len(value.Values) == 1 {
			if literal, ok := value.Values[0].(*ast.CompositeLit); ok {
				value.Type, value.Values = literal.Type, nil
			}
		}
	}
}

func (r reader) functions(pkg *doc.Package, owner string, functions []*doc.Func) (entries []Entry) {
	for _, f := range functions {
		entries = append(entries, Entry{Names: []string{owner + "." + f.Name}, Code: r.print(f.Decl), Doc: f.Doc, Examples: r.examples(f.Examples), home: pkg})
	}
	return entries
}

// All returns every entry, each before its members.
func (r Reference) All() []Entry { return flatten(r.Packages) }

func flatten(entries []Entry) (all []Entry) {
	for _, entry := range entries {
		all = append(append(all, entry), flatten(entry.Members)...)
	}
	return all
}
