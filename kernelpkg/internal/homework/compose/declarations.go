package compose

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/celltext"
)

// A declaration is a function, a type, a line of variables or a group of constants, with where it was typed.
type declaration struct {
	kind     token.Token // FUNC, TYPE, VAR or CONST
	names    []string    // none for a method, an init function or a blank variable
	receiver string      // the type of a method
	method   string
	text     string
	mentions []mention
	cell     int // counted from 0
	line     int // in the cell, from 0

	isMasters bool // it is taken from the master, and its names mean what they do there
}

// A mention is a place where a declaration has a name that is not local to it.
type mention struct {
	name     string
	member   string // the Member of name.Member
	at, end  int    // offsets in the text; the end is that of the member, if there is one
	declares bool
	assigns  bool // the variable, or a part of it, is set here, or its address is taken
	isKey    bool // it may be the name of a field, as in Point{x: 1}
}

// isMain reports whether the declaration holds the statements of its cell.
func (d *declaration) isMain() bool { return d.kind == token.FUNC && slices.Contains(d.names, "main") }

// isNameless reports whether only its effect can make the declaration matter, as with an init function.
func (d *declaration) isNameless() bool { return len(d.names) == 0 && d.method == "" }

// A notebook is the Go of some cells, as the kernel would sort it.
type notebook struct {
	cells        []Cell
	declarations []*declaration
	imports      []importLine
	faults       map[int]string // the error of each cell that cannot be parsed
	salvaged     []*declaration // the declarations of such cells that are sound by themselves
}

type importLine struct {
	name, path string
	cell       int
}

func parseNotebook(cells []Cell, isMaster bool) *notebook {
	n := &notebook{cells: cells, faults: map[int]string{}}
	variables := map[string]bool{}
	for i, cell := range cells {
		if !cell.IsCode {
			continue
		}
		isVariable := func(name string) bool { return variables[name] }
		found, err := n.parseCell(i, cell.Source, isVariable)
		if err != nil {
			n.faults[i] = err.Error()
			n.salvage(i, isVariable)
		}
		for _, d := range found {
			d.isMasters = isMaster
			for _, name := range d.names {
				variables[name] = d.kind == token.VAR
			}
			n.declarations = append(n.declarations, d)
		}
	}
	return n
}

var declarationStart = regexp.MustCompile(`(?m)^(func|type|var|const|import)\b`)

// salvage parses each declaration of a faulty cell alone. The parser cannot be trusted to find the next one after an error.
func (n *notebook) salvage(index int, isVariable func(string) bool) {
	text := n.cells[index].Source
	for _, start := range slices.Backward(declarationStart.FindAllStringIndex(text, -1)) {
		above, part := text[:start[0]], text[start[0]:]
		blankLines := strings.Repeat("\n", strings.Count(above, "\n")) // they keep the numbers of the lines
		found, _ := n.parseCell(index, blankLines+part, isVariable)    // a faulty part has none
		n.salvaged, text = append(n.salvaged, found...), above
	}
}

// parseCell returns the declarations in the text of a cell, and notes its imports.
func (n *notebook) parseCell(index int, typedText string, isVariable func(string) bool) (found []*declaration, err error) {
	cell := celltext.Read(index+1, typedText, isVariable)
	source := "package main; " + strings.Join(cell.Go(), "\n")
	typedLines := map[int]int{}
	for typed, text := range strings.Split(strings.ReplaceAll(typedText, "\r\n", "\n"), "\n") {
		if goLine, _, ok := cell.Cursor(typed, len(text)); ok {
			typedLines[goLine+1] = typed
		}
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, 0)
	if faults := (scanner.ErrorList{}); errors.As(err, &faults) {
		line, isTyped := typedLines[faults[0].Pos.Line]
		if !isTyped {
			line = strings.Count(strings.TrimSpace(typedText), "\n")
		}
		return nil, fmt.Errorf("cell %d, line %d: %s", index+1, line+1, faults[0].Msg)
	}

	add := func(kind token.Token, node ast.Node, keyword string) *declaration {
		d := &declaration{kind: kind, cell: index, line: typedLines[positions.PositionFor(node.Pos(), false).Line]}
		d.text = keyword + source[node.Pos()-file.FileStart:node.End()-file.FileStart]
		d.mentions = mentionsIn(node, file, node.Pos()-token.Pos(len(keyword)))
		for _, m := range d.mentions {
			if m.declares && !isInit(kind, m.name) {
				d.names = append(d.names, m.name)
			}
		}
		found = append(found, d)
		return d
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if d := add(token.FUNC, decl, ""); decl.Recv != nil && len(d.mentions) > 0 {
				d.receiver, d.method = d.mentions[0].name, decl.Name.Name
			}
		case *ast.GenDecl:
			if decl.Tok == token.CONST { // those of a group depend on their order
				add(decl.Tok, decl, "")
				continue
			}
			for _, spec := range decl.Specs {
				if imported, ok := spec.(*ast.ImportSpec); ok {
					n.imports = append(n.imports, importOf(imported, index))
				} else {
					add(decl.Tok, spec, decl.Tok.String()+" ")
				}
			}
		}
	}
	return found, nil
}

// isInit follows GoNB, which runs a function such as init_tables as it does init.
func isInit(kind token.Token, name string) bool {
	return kind == token.FUNC && (name == "init" || strings.HasPrefix(name, "init_"))
}

func importOf(spec *ast.ImportSpec, cell int) importLine {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	if spec.Name != nil {
		return importLine{spec.Name.Name, importPath, cell}
	}
	return importLine{PackageName(importPath), importPath, cell}
}

// PackageName returns the name that goes with an import path, such as rand for math/rand/v2.
func PackageName(importPath string) string {
	if name := path.Base(importPath); strings.Trim(name, "0123456789") != "v" {
		return name
	}
	return path.Base(path.Dir(importPath))
}

// mentionsIn returns the mentions in a declaration of a file, in order. Their offsets count from start.
func mentionsIn(root ast.Node, file *ast.File, start token.Pos) (mentions []mention) {
	notes, isMember := map[*ast.Ident]mention{}, map[*ast.Ident]bool{}
	for _, name := range declaredBy(root) {
		notes[name] = mention{declares: true}
	}
	assign := func(targets ...ast.Expr) {
		for _, target := range targets {
			notes[rootOf(target)] = mention{assigns: true}
		}
	}
	// A node comes before its children, so what it notes of a name is there when the name comes.
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			isMember[node.Name] = node.Recv != nil
		case *ast.AssignStmt:
			assign(node.Lhs...)
		case *ast.IncDecStmt:
			assign(node.X)
		case *ast.RangeStmt:
			assign(node.Key, node.Value)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				assign(node.X)
			}
		case *ast.CompositeLit:
			for _, key := range possibleFields(node) {
				notes[key] = mention{isKey: true}
			}
		case *ast.SelectorExpr:
			isMember[node.Sel] = true
			if name, ok := node.X.(*ast.Ident); ok {
				notes[name] = mention{member: node.Sel.Name, end: int(node.End() - start), assigns: notes[name].assigns}
			}
		case *ast.Ident:
			m := notes[node]
			if isLocal := node.Obj != nil && file.Scope.Lookup(node.Name) != node.Obj; node.Name != "_" && !isMember[node] && (m.declares || !isLocal) {
				m.name, m.at, m.end = node.Name, int(node.Pos()-start), cmp.Or(m.end, int(node.End()-start))
				mentions = append(mentions, m)
			}
		}
	}
	return mentions
}

func declaredBy(node ast.Node) (names []*ast.Ident) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil {
			return []*ast.Ident{node.Name}
		}
	case *ast.TypeSpec:
		return []*ast.Ident{node.Name}
	case *ast.ValueSpec:
		return node.Names
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			names = append(names, declaredBy(spec)...)
		}
	}
	return names
}

// rootOf returns the x of an expression such as x.rows[1], or nil.
func rootOf(expression ast.Expr) *ast.Ident {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return rootOf(e.X)
	case *ast.IndexExpr:
		return rootOf(e.X)
	case *ast.StarExpr:
		return rootOf(e.X)
	}
	return nil
}

// possibleFields returns the keys of a literal that may be a struct's.
func possibleFields(literal *ast.CompositeLit) (keys []*ast.Ident) {
	switch literal.Type.(type) {
	case *ast.MapType, *ast.ArrayType:
		return nil
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// spelling returns some Go without its comments and its layout.
func spelling(text string) string {
	var goScanner scanner.Scanner
	goScanner.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	var words []string
	for {
		switch _, kind, literal := goScanner.Scan(); kind {
		case token.EOF:
			return strings.Join(words, " ")
		case token.SEMICOLON, token.COMMA:
		default:
			words = append(words, cmp.Or(literal, kind.String()))
		}
	}
}

// Imports returns the paths in the import lines of some cells.
func Imports(cells []Cell) (paths []string) {
	for _, line := range parseNotebook(cells, true).imports {
		paths = append(paths, line.path)
	}
	return paths
}
