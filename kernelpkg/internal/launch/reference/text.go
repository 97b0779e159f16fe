package reference

import (
	"fmt"
	"slices"
	"strings"
)

// Text describes for a terminal what has a name, such as tiles, tiles.Solve or tiles.Board.Move.
// Letter case does not matter, and a name without its package gives all that end so.
func (r Reference) Text(name string) (string, error) {
	wanted := strings.ToLower(name)
	tests := []func(string) bool{
		func(known string) bool { return known == name },
		func(known string) bool { return strings.HasSuffix("."+strings.ToLower(known), "."+wanted) },
	}
	for _, matches := range tests {
		var texts []string
		for _, entry := range r.All() {
			if slices.ContainsFunc(entry.Names, matches) {
				texts = append(texts, entry.text())
			}
		}
		if texts != nil {
			return strings.Join(texts, "\n"), nil
		}
	}
	var packages []string
	for _, pkg := range r.Packages {
		packages = append(packages, pkg.Names[0])
	}
	return "", fmt.Errorf("the library has nothing called %q; its packages are %s", name, strings.Join(packages, ", "))
}

func (e Entry) text() string {
	text := fmt.Sprintf("%s\n\n%s\n%s", strings.Join(e.Names, ", "), indented(e.Code), e.home.Text(e.Doc))
	for _, example := range e.Examples {
		text += fmt.Sprintf("\n%s:\n\n%s", strings.TrimSpace("Example "+example.Title), indented(example.Code))
		if example.Output != "" {
			text += "\nIt prints:\n\n" + indented(example.Output)
		}
	}
	if len(e.Members) > 0 {
		text += "\nSee also:\n\n"
	}
	for _, member := range e.Members {
		text += indented(strings.Join(member.Names, ", "))
		for _, inner := range member.Members {
			if strings.Count(inner.Names[0], ".") == 1 { // a value or a constructor, and not a method
				text += indented(indented(strings.Join(inner.Names, ", ")))
			}
		}
	}
	return text
}

func indented(text string) string {
	return "    " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n    ") + "\n"
}
