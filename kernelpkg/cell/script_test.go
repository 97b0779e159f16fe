package cell

import (
	"strings"
	"testing"
)

func TestOneLineLeavesOutOnlyComments(t *testing.T) {
	for script, want := range map[string]string{
		"a; // it's one\nb;":            "a;  b;",
		"else\n\treturn":                "else  return",
		"a // last":                     "a ",
		`'http://a' + "//\"//" // b`:    `'http://a' + "//\"//" `,
		"`one\n// two` // three":        "`one // two` ",
		"/* http://a */ b // c":         "/* http://a */ b ",
		`/^\w+:\/\//.test(a) // b`:      `/^\w+:\/\//.test(a) `,
		"a.split(/'/) // b\nc.join('')": "a.split(/'/)  c.join('')",
		"1 / 2 /* open":                 "1 / 2 /* open",
	} {
		if got := OneLine(script); got != want {
			t.Errorf("%q became %q, want %q", script, got, want)
		}
	}
}

func FuzzOneLine(f *testing.F) {
	f.Add("a('//', \"\\\"\") // b\n/* c */ `d` \\")
	f.Fuzz(func(t *testing.T, script string) {
		got := OneLine(script)
		if strings.ContainsAny(got, "\n\t") || len(got) > len(script) || !strings.Contains(script, "//") && len(got) != len(script) {
			t.Errorf("%q became %q", script, got)
		}
	})
}
