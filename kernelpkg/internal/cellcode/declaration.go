package cellcode

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A declaration is a function, a method, a type, a variable or a block of constants.
type declaration struct {
	node       ast.Node
	names      []string // a method goes by its type's name: who reaches the type reaches it
	title      string   // for messages
	isVariable bool

	uses    []string // package-level names
	assigns []string // package-level variables
	changes []string // what it assigns to or takes the address of: variables, or fields such as "study.Solve"
	imports []string // paths
	loads   bool     // it calls one of the library's loaders, or nb.Param
	// readsOutside is set if it reads a file, the environment or the network by itself.
	readsOutside bool
	// hidesState is set if a function literal in it changes a local variable from outside itself.
	hidesState bool
}

func (p *Program) declarations() (all []*declaration) {
	for _, decl := range p.file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			d := &declaration{node: decl, names: []string{decl.Name.Name}, title: "func " + decl.Name.Name}
			if decl.Recv != nil && len(decl.Recv.List) > 0 {
				d.names = names(root(decl.Recv.List[0].Type))
			} else if decl.Name.Name == "main" {
				d.title = "this cell"
			}
			all = append(all, d)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					all = append(all, &declaration{node: spec, names: names(spec.Name)})
				case *ast.ValueSpec:
					d := &declaration{node: spec, names: names(spec.Names...), title: "var " + spec.Names[0].Name, isVariable: decl.Tok == token.VAR}
					if !d.isVariable {
						d.node = decl // iota ties a constant to its block
					}
					all = append(all, d)
				}
			}
		}
	}
	for _, d := range all {
		p.inspect(d)
	}
	return all
}

func names(idents ...*ast.Ident) (all []string) {
	for _, id := range idents {
		if id != nil {
			all = append(all, id.Name)
		}
	}
	return all
}

// outsideReaders are the ways to read the world without the library's loaders. An empty list is a whole package.
var outsideReaders = map[string][]string{
	"os":            {"ReadFile", "ReadDir", "Open", "OpenFile", "OpenRoot", "DirFS", "Stat", "Lstat", "Getenv", "LookupEnv", "ExpandEnv", "Environ", "Args", "Stdin"},
	"io/ioutil":     {"ReadFile", "ReadDir"},
	"path/filepath": {"Glob", "Walk", "WalkDir"},
	"os/exec":       {},
	"net/http":      {},
	"database/sql":  {},
}

func (p *Program) inspect(d *declaration) {
	imports := p.Imports()
	ast.PreorderStack(d.node, nil, func(node ast.Node, enclosing []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && p.isGlobal(id) {
			d.uses = append(d.uses, id.Name)
		}
		if pkg, name, ok := packageOf(node); ok {
			d.imports = append(d.imports, imports[pkg])
			readers, listed := outsideReaders[imports[pkg]]
			d.readsOutside = d.readsOutside || listed && (len(readers) == 0 || slices.Contains(readers, name))
			d.loads = d.loads || strings.HasPrefix(imports[pkg], Module) && (strings.HasPrefix(name, "Load") || name == "Param")
		}
		if address, ok := node.(*ast.UnaryExpr); ok && address.Op == token.AND && root(address.X) != nil && p.isGlobal(root(address.X)) {
			d.changes = append(d.changes, pathOf(address.X))
		}
		for _, target := range targets(node) {
			switch id := root(target); {
			case id == nil || isImported(id):
			case p.isGlobal(id):
				d.assigns, d.changes = append(d.assigns, id.Name), append(d.changes, pathOf(target))
			default:
				d.hidesState = d.hidesState || slices.ContainsFunc(enclosing, func(n ast.Node) bool {
					_, isLiteral := n.(*ast.FuncLit)
					return isLiteral && declaredAt(id) < n.Pos()
				})
			}
		}
		return true
	})
}

// targets returns what a statement assigns to.
func targets(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{node.X}
	case *ast.RangeStmt:
		return []ast.Expr{node.Key, node.Value}
	default:
		return nil
	}
}

// pathOf returns the x.field of x.field[i].more, or just x.
func pathOf(e ast.Expr) string {
	for node := range ast.Preorder(e) {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.X == root(e) {
			return root(e).Name + "." + selector.Sel.Name
		}
	}
	return root(e).Name
}

// root returns the x of x, *x, x.field or x[i].
func root(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.StarExpr:
		return root(e.X)
	case *ast.SelectorExpr:
		return root(e.X)
	case *ast.IndexExpr:
		return root(e.X)
	case *ast.IndexListExpr:
		return root(e.X)
	default:
		return nil
	}
}
