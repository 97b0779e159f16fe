package cell

import "strings"

// OneLine returns JavaScript that still works when go-echarts has deleted its line breaks and tabs.
// It leaves out the // comments, and puts a space for each line break and tab.
func OneLine[Script ~string](script Script) Script {
	var line strings.Builder
	for rest := string(script); rest != ""; {
		token := firstToken(rest)
		if !strings.HasPrefix(token, "//") {
			line.WriteString(token)
		}
		rest = rest[len(token):]
	}
	return Script(strings.NewReplacer("\n", " ", "\t", " ").Replace(line.String()))
}

// firstToken returns the comment, string or escape that some JavaScript starts with, or else its first byte.
func firstToken(script string) string {
	line, _, _ := strings.Cut(script, "\n")
	switch first := script[0]; {
	case strings.HasPrefix(script, "//"):
		return line
	case strings.HasPrefix(script, "/*"):
		_, after, _ := strings.Cut(script[2:], "*/")
		return script[:len(script)-len(after)]
	case first == '\\': // as in the regular expression /\//
		return script[:min(2, len(script))]
	case first == '`':
		return quoted(script)
	case first == '"' || first == '\'':
		return quoted(line)
	}
	return script[:1]
}

// quoted returns the string that a text starts with. A quote that nothing closes, as in the regular expression /'/, stands alone.
func quoted(text string) string {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return text[:i+1]
		}
	}
	return text[:1]
}
