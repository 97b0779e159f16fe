package cellcode

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/celltext"
)

// The edits call these packages under names that no cell has a use for.
var (
	cellImport = addedImport{"_front", Module + "/kernelpkg/cell"}
	nbImport   = addedImport{"_nb", Provided["nb"]}
)

// MayNeedEdits reports whether it is worth checking the program's types. It goes by the text alone.
func (p *Program) MayNeedEdits() bool {
	main, isBare := p.statements()
	return p.UsesLibrary() || isBare || lastExpression(main) != nil
}

// WithResultsSeen returns the source with edits that show the cell's last expression, and end
// the cell on an error that the library returns to nobody. They also keep comments from breaking
// a chart's JavaScript. It returns nil if none are needed.
func (c *Checked) WithResultsSeen() []byte {
	e := &editor{Checked: c}
	main, isBare := c.statements()
	last := lastExpression(main)
	if last != nil && !e.show(last, isBare) {
		last = nil
	}
	for node := range ast.Preorder(c.file) {
		switch statement := node.(type) {
		case *ast.ExprStmt:
			if statement != last && c.dropsLibraryError(statement.X) {
				e.wrap(statement, e.use(cellImport)+".Check(", ")")
			}
		case *ast.GoStmt:
			e.checkLater(statement.Call)
		case *ast.DeferStmt:
			e.checkLater(statement.Call)
		}
	}
	e.checkUnreadErrors()
	e.keepScriptsWhole()
	if isBare {
		e.allowUnused(main)
	}
	return e.result()
}

// statements returns the body of the main function if the front end wrote it, and whether the cell had no %% line.
func (p *Program) statements() (main *ast.BlockStmt, isBare bool) {
	for _, declaration := range p.file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Name.Name == "main" && function.Recv == nil && function.Body != nil {
			afterBrace := p.source[p.offset(function.Body.Lbrace)+1:]
			isBare = bytes.HasPrefix(afterBrace, []byte(" "+celltext.BareMark))
			if isBare || bytes.HasPrefix(afterBrace, []byte(" "+celltext.BelowMark)) {
				return function.Body, isBare
			}
		}
	}
	return nil, false
}

// lastExpression returns the last statement that was typed if it is an expression, or nil.
func lastExpression(main *ast.BlockStmt) *ast.ExprStmt {
	if main == nil || len(main.List) < 2 { // the first is the front end's
		return nil
	}
	last, _ := main.List[len(main.List)-1].(*ast.ExprStmt)
	return last
}

// show makes the last expression show its values and fail on its error. It returns false if it leaves it alone.
func (e *editor) show(last *ast.ExprStmt, isBare bool) bool {
	results := e.resultsOf(last.X)
	callee := e.callee(last.X)
	switch {
	case len(results) == 0 || inPackage(callee, "fmt") && len(results) > 1:
		return false
	case !isBare && e.isStatement(last.X) && !inLibrary(callee): // below %%, what Go accepts means what it does in Go
		return false
	}
	_, isCall := ast.Unparen(last.X).(*ast.CallExpr)
	hasError := isCall && isError(results[len(results)-1])
	isQuiet := e.source[e.offset(last.End())] == ';' || countsItems(callee, results) || hasError && len(results) == 1
	switch {
	case isQuiet && hasError:
		e.wrap(last, e.use(cellImport)+".Check(", ")")
	case isQuiet:
		return false
	case hasError:
		e.wrap(last, e.use(nbImport)+".Show("+e.use(cellImport)+".Check(", ")...)")
	default:
		e.wrap(last, e.use(nbImport)+".Show(", ")")
	}
	return true
}

// resultsOf returns the types of an expression's values. It has none if it is a type or is wrong.
func (c *Checked) resultsOf(expression ast.Expr) (results []types.Type) {
	known := c.Info.Types[expression]
	if tuple, ok := known.Type.(*types.Tuple); ok {
		for result := range tuple.Variables() {
			results = append(results, result.Type())
		}
		return results
	}
	if !known.IsValue() || known.Type == types.Typ[types.Invalid] {
		return nil
	}
	return []types.Type{known.Type}
}

// callee returns the function, method or built-in that an expression calls by name, or nil.
func (c *Checked) callee(expression ast.Expr) types.Object {
	call, ok := ast.Unparen(expression).(*ast.CallExpr)
	if !ok {
		return nil
	}
	object := c.Info.Uses[nameOf(call.Fun)]
	switch object.(type) {
	case *types.Func, *types.Builtin:
		return object
	}
	return nil
}

// nameOf returns the F of F, x.F or F[T], or nil.
func nameOf(expression ast.Expr) *ast.Ident {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return nameOf(e.X)
	case *ast.IndexListExpr:
		return nameOf(e.X)
	}
	return nil
}

// isStatement reports whether Go lets an expression that has a value stand alone.
func (c *Checked) isStatement(expression ast.Expr) bool {
	switch e := ast.Unparen(expression).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.ARROW
	case *ast.CallExpr:
		if builtin, ok := c.callee(e).(*types.Builtin); ok {
			return builtin.Name() == "copy" || builtin.Name() == "recover"
		}
		return !c.Info.Types[e.Fun].IsType()
	}
	return false
}

var counting = regexp.MustCompile(`^(Write|Copy|Print|Fprint)`)

// countsItems reports whether a call is made for its effect, and returns only how much it wrote.
func countsItems(callee types.Object, results []types.Type) bool {
	if _, isBuiltin := callee.(*types.Builtin); isBuiltin {
		return callee.Name() == "copy"
	}
	count, isBasic := results[0].(*types.Basic)
	return callee != nil && counting.MatchString(callee.Name()) && len(results) == 2 && isBasic && count.Info()&types.IsInteger != 0
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func inPackage(object types.Object, path string) bool {
	return object != nil && object.Pkg() != nil && object.Pkg().Path() == path
}

func inLibrary(object types.Object) bool {
	return object != nil && object.Pkg() != nil && strings.HasPrefix(object.Pkg().Path(), Module+"/")
}

func (c *Checked) dropsLibraryError(expression ast.Expr) bool {
	results := c.resultsOf(expression)
	return inLibrary(c.callee(expression)) && len(results) > 0 && isError(results[len(results)-1])
}

// checkLater checks the call of a go or defer statement, whose arguments must still be evaluated at once.
func (e *editor) checkLater(call *ast.CallExpr) {
	if !e.dropsLibraryError(call) {
		return
	}
	if generic := e.callee(call).(*types.Func).Signature().TypeParams().Len() > 0; !generic { // that is no value until it is called
		e.wrap(call.Fun, e.use(cellImport)+".Checked(", ")")
	}
}

// allowUnused lets a cell with no %% line make a variable and not use it, as one of Python may. An error that nothing reads ends the cell.
func (e *editor) allowUnused(main *ast.BlockStmt) {
	for _, fault := range e.Errors {
		fault, ok := fault.(types.Error) //nolint:errorlint // they are never wrapped
		name, isUnused := strings.CutPrefix(fault.Msg, "declared and not used: ")
		in := slices.IndexFunc(main.List, func(statement ast.Stmt) bool { return statement.Pos() <= fault.Pos && fault.Pos < statement.End() })
		if !ok || !isUnused || in < 0 {
			continue
		}
		variable := e.Package.Scope().Innermost(main.Lbrace + 1).Lookup(name)
		switch {
		case variable == nil || variable.Pos() != fault.Pos: // it belongs to an inner block
		case isError(variable.Type()):
			e.checkAssignments(main, variable)
		default:
			e.add(main.List[in].End(), "; _ = "+name)
		}
	}
}

// checkAssignments checks an error variable after each statement of a block that sets it.
func (e *editor) checkAssignments(block *ast.BlockStmt, variable types.Object) {
	for _, statement := range block.List {
		for node := range ast.Preorder(statement) {
			if name, ok := node.(*ast.Ident); ok && e.Info.ObjectOf(name) == variable {
				e.add(statement.End(), "; "+e.use(cellImport)+".Check("+variable.Name()+")")
				break
			}
		}
	}
}
