package reach

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/format"
	"go/scanner"
	"go/token"
	"go/types"
	"hash"
	"io"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
)

// A pieceWriter describes one piece of code.
type pieceWriter struct {
	*describer
	fingerprint.Piece
	code  hash.Hash
	nodes []ast.Node
}

// pieceOf describes a declaration or a function literal.
func (d *describer) pieceOf(nodes ...ast.Node) fingerprint.Piece {
	w := &pieceWriter{describer: d, code: sha256.New(), nodes: slices.Clone(nodes)}
	for i := 0; i < len(w.nodes); i++ { // a local type from outside the piece is added to it
		node := w.nodes[i]
		writeTokens(w.code, node)
		if function, ok := node.(*ast.FuncDecl); ok && function.Body == nil {
			w.Unknown = "a function that is not written in Go"
		}
		for _, object := range w.used(node) {
			w.use(object, node)
		}
	}
	w.Sum = fmt.Sprintf("%.12x", w.code.Sum(nil))
	return w.Piece
}

func (w *pieceWriter) name(names ...string) {
	for _, name := range names {
		if !slices.Contains(w.Names, name) {
			w.Names = append(w.Names, name)
		}
	}
}

// use notes what a name in some code means.
func (w *pieceWriter) use(object types.Object, in ast.Node) {
	switch object := object.(type) {
	case *types.PkgName:
		fmt.Fprintln(w.code, object.Imported().Path())
		return
	case *types.Const:
		w.useConstant(object, in)
		return
	case *types.Var:
		if w.useSpecialVariable(object, in) {
			return
		}
	}
	switch {
	case object.Pkg() == nil: // it is part of the language
	case object.Pkg() != w.Package:
		w.useForeign(object)
	case w.isGlobal(object):
		w.name(pieceName(object))
	default:
		for _, localType := range w.declarations[object] {
			if !contains(in, object) && !slices.Contains(w.nodes, localType) {
				w.nodes = append(w.nodes, localType)
			}
		}
	}
}

// useSpecialVariable reports whether a variable's present value cannot change what some code returns.
func (w *pieceWriter) useSpecialVariable(v *types.Var, in ast.Node) bool {
	switch {
	case v.IsField():
	case w.isMemoOf(v, in):
		if first, _ := w.firstValue(v); first != nil && !slices.Contains(w.nodes, ast.Node(first)) {
			w.nodes = append(w.nodes, first) // it may hold the base cases
		}
	case w.isGlobal(v) && w.isCounterOf(v, in):
		w.Counters = append(w.Counters, pieceName(v))
	default:
		return false
	}
	return true
}

// useConstant takes its value, so it does not matter how that was arrived at.
func (w *pieceWriter) useConstant(constant *types.Const, in ast.Node) {
	fmt.Fprintln(w.code, constant.Name(), constant.Type(), constant.Val().ExactString())
	if named, ok := types.Unalias(constant.Type()).(*types.Named); ok {
		w.use(named.Obj(), in)
	}
}

func (w *pieceWriter) useForeign(object types.Object) {
	path, name := object.Pkg().Path(), object.Name()
	if receiver := receiverOf(object); receiver != nil {
		name = receiver.Name() + "." + name
	}
	fmt.Fprintln(w.code, path, name) // the tokens do not show where a name comes from after a dot import
	switch fingerprint.SafetyOf(path, name) {
	case fingerprint.Unknown:
		w.Unknown = cmp.Or(w.Unknown, object.Pkg().Name()+"."+name)
	case fingerprint.Store:
		w.ReadsStore = true
	case fingerprint.Loader:
		w.Loads = true
	case fingerprint.Safe:
	}
	w.ReadsClock = w.ReadsClock || path == "time" && name == "Now"

	if _, isOutside := w.editions[path]; isOutside {
		w.name(fingerprint.PackageKind + path)
	}
	switch object := object.(type) {
	case *types.Func:
		w.name(fingerprint.SolversOf(path)...)
		if isRandomPackage(path) {
			w.Chance = cmp.Or(w.Chance, "rand."+name)
		}
	case *types.Var:
		if !w.isStandard(object.Pkg()) { // a program may set tiles.Manhattan, though nobody sets io.EOF
			w.name(w.link(object))
		}
	}
}

func isRandomPackage(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(path, "/v2"), "/rand")
}

func (d *describer) isStandard(pkg *types.Package) bool {
	_, isOutside := d.editions[pkg.Path()]
	return !isOutside && !strings.Contains(pkg.Path(), ".") && pkg != d.Package
}

func pieceName(object types.Object) string {
	switch object.(type) {
	case *types.Func:
		return fingerprint.FuncKind + object.Name()
	case *types.TypeName:
		return fingerprint.TypeKind + object.Name()
	default:
		return fingerprint.VarKind + object.Name()
	}
}

// writeTokens writes code without its comments and layout, so that tidying it costs no runs.
func writeTokens(w io.Writer, node ast.Node) {
	var tidy bytes.Buffer
	_ = format.Node(&tidy, token.NewFileSet(), node) // what has been parsed can be printed
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, tidy.Len()), tidy.Bytes(), nil, 0)
	separators := "" // they count only if something follows them in their brackets
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		switch kind {
		case token.SEMICOLON, token.COMMA:
			separators += kind.String()
			continue
		case token.RPAREN, token.RBRACE:
			separators = ""
		}
		fmt.Fprint(w, separators, kind, " ", text, "\n")
		separators = ""
	}
}
