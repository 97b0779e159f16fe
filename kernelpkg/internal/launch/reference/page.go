package reference

import (
	"bytes"
	_ "embed" // for the page
	"go/doc/comment"
	"go/token"
	"html/template"
	"path"
	"regexp"
	"strings"
)

//go:embed page.html
var pageTemplate string

// Page returns the whole reference as HTML. The id of each entry is its name.
func (r Reference) Page() ([]byte, error) {
	known := names{}
	for _, entry := range r.All() {
		for _, name := range entry.Names {
			known[name] = true
		}
	}
	layout, err := template.New("page").Funcs(template.FuncMap{"code": known.codeHTML, "doc": known.docHTML, "join": strings.Join}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, r)
	return page.Bytes(), err
}

// names are those that the page has entries for.
type names map[string]bool

// docHTML returns a doc comment of an entry, in which [Name] is a link.
func (known names) docHTML(e Entry, text string) template.HTML {
	printer := e.home.Printer()
	printer.HeadingLevel, printer.HeadingID = 4, func(*comment.Heading) string { return "" }
	printer.DocLinkURL = func(link *comment.DocLink) string {
		pkg := e.home.Name
		if link.ImportPath != "" {
			pkg = path.Base(link.ImportPath)
		}
		name := strings.Trim(strings.ReplaceAll(pkg+"."+link.Recv+"."+link.Name, "..", "."), ".")
		for _, target := range []string{name, pkg + "." + link.Recv} { // a field has no entry, but its type has
			if known[target] {
				return "#" + target
			}
		}
		return ""
	}
	return template.HTML(printer.HTML(e.home.Parser().Parse(text)))
}

// codeWord matches a comment, a string, or a name with what qualifies it.
var codeWord = regexp.MustCompile("//.*|`[^`]*`" + `|"(?:[^"\\\n]|\\.)*"|\.?\pL[\pL\d_]*(?:\.\pL[\pL\d_]*)?`)

// codeHTML colours code of an entry, and links the names of the library in it.
func (known names) codeHTML(e Entry, code string) template.HTML {
	var html strings.Builder
	done := 0
	for _, at := range codeWord.FindAllStringIndex(code, -1) {
		word := code[at[0]:at[1]]
		opening, closing := "", ""
		local := e.home.Name + "." + word
		isDeclared := strings.HasSuffix(strings.TrimRight(code[:at[0]], " "), "\t") || strings.IndexAny(code[at[1]:], "(:") == 0 // as a field or a method
		switch {
		case strings.HasPrefix(word, "//"):
			opening, closing = "<i>", "</i>"
		case token.IsKeyword(word):
			opening, closing = "<b>", "</b>"
		case known[word] && strings.Contains(word, "."):
			opening, closing = `<a href="#`+word+`">`, "</a>"
		case known[local] && local != e.Names[0] && (!isDeclared || strings.HasPrefix(code[at[1]:], "\n")):
			opening, closing = `<a href="#`+local+`">`, "</a>"
		}
		html.WriteString(template.HTMLEscapeString(code[done:at[0]]) + opening + template.HTMLEscapeString(word) + closing)
		done = at[1]
	}
	return template.HTML(html.String() + template.HTMLEscapeString(code[done:]))
}
