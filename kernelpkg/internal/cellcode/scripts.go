package cellcode

import (
	"go/ast"
	"slices"
)

const goECharts = "github.com/go-echarts/go-echarts/v2"

var scriptTypesImport = addedImport{"_scripttypes", goECharts + "/types"}

// keepScriptsWhole passes the JavaScript that a cell hands to go-echarts through cell.OneLine.
// go-echarts deletes the line breaks in it, after which a // comment would hide all that follows.
func (e *editor) keepScriptsWhole() {
	takeScripts := []string{"FuncOpts", "AddJSFuncs", "AddJSFuncStrs"}
	for node := range ast.Preorder(e.file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || call.Ellipsis.IsValid() {
			continue
		}
		callee := e.callee(call)
		if !inPackage(callee, goECharts+"/opts") || !slices.Contains(takeScripts, callee.Name()) {
			continue
		}
		for _, script := range call.Args {
			opening := e.use(cellImport) + ".OneLine"
			if callee.Name() == "AddJSFuncStrs" {
				opening += "[" + e.use(scriptTypesImport) + ".FuncStr]"
			}
			e.wrap(script, opening+"(", ")")
		}
	}
}
