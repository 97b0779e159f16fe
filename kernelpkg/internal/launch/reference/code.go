package reference

import (
	"go/ast"
	"go/doc"
	"go/printer"
	"go/token"
	"regexp"
	"strings"
)

// print returns the source of a node, as gofmt would write it.
func (r reader) print(node any) string {
	var text strings.Builder
	style := printer.Config{Mode: printer.UseSpaces | printer.TabIndent, Tabwidth: 8}
	_ = style.Fprint(&text, r.files, node) // it fails only on a node that the parser does not make
	return text.String()
}

var outputComment = regexp.MustCompile(`(?is)\n\s*// (unordered )?output:.*`)

// examples gives each example the form of a cell: the declarations that it needs, and then its statements.
func (r reader) examples(found []*doc.Example) (examples []Example) {
	for _, example := range found {
		var needed []ast.Decl
		if example.Play != nil { // the example as a program of its own
			needed = example.Play.Decls
		}
		body, _ := example.Code.(*ast.BlockStmt)
		if file, ok := example.Code.(*ast.File); ok { // the example is alone in its file
			needed = file.Decls
		}
		var code string
		for _, declaration := range needed {
			function, _ := declaration.(*ast.FuncDecl)
			group, _ := declaration.(*ast.GenDecl)
			switch {
			case function != nil && function.Name.Name == "Example"+example.Name:
				body = function.Body
			case function != nil && function.Name.Name != "main" || group != nil && group.Tok != token.IMPORT:
				code += r.print(&printer.CommentedNode{Node: declaration, Comments: example.Comments}) + "\n\n"
			}
		}
		code += statementsOf(r.print(&printer.CommentedNode{Node: body, Comments: example.Comments}))
		examples = append(examples, Example{Title: example.Suffix, Doc: example.Doc, Code: code, Output: example.Output})
	}
	return examples
}

// statementsOf takes the braces, one level of indentation and the expected output from a function's body.
func statementsOf(block string) string {
	block = outputComment.ReplaceAllString(block[1:len(block)-1], "")
	return strings.TrimSpace(strings.ReplaceAll(block, "\n\t", "\n"))
}
