package output

import (
	"encoding/csv"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestATableInEachFormat(t *testing.T) {
	table := display.Timed{Value: display.Table{Caption: `50% of "a_b"`, Columns: []string{"name", "nodes", "95% interval"}, Rows: [][]any{
		{"[x] $1 | *b*", 1234567.8, display.Interval{Low: -0.5, High: math.Inf(1)}},
		{"=1+2\nε", display.Timed{Value: "≥ 7"}},
	}}}
	for ending, want := range map[string]string{
		".tex": `% This table needs \usepackage{booktabs,graphicx}. \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%
			\begin{tabular}{@{}lr@{}} \toprule name & nodes \\ \midrule
			{[}x] \$1 \textbar{} *b* & 1,234,568 \\ & {\scriptsize $-$0.5 to unsolved} \\ \addlinespace[2pt]
			=1+2 / $\varepsilon$ & $\geq$ 7 \\ \bottomrule \end{tabular}}
			\par\smallskip{\footnotesize\noindent 50\% of ` + "``" + `a\_b'' Below each figure is its 95\% interval.\par}`,
		".md": `| name | nodes | 95% interval | | :-- | --: | --: |
			| \[x\] \$1 \| \*b\* | 1,234,568 | -0.5 to unsolved |
			| =1+2 / ε | ≥ 7 | | *50% of "a\_b"*`,
		".csv": `name,nodes,nodes low,nodes high
			[x] $1 | *b*,1234567.8,-0.5,unsolved
			"'=1+2 ε",≥ 7,,`,
	} {
		got := string(testenv.Must(File(ending, table, Figure{}))(t))
		if strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(want), " ") {
			t.Errorf("the %s file is\n%s", ending, got)
		}
	}
}

func TestHugeAndTinyNumbersGetAnExponent(t *testing.T) {
	rows := []struct{ X float64 }{{-1e300}, {1.25e-12}, {0}, {1e15}}
	if got := string(testenv.Must(File(".csv", rows, Figure{}))(t)); got != "X\n-1e+300\n1.25e-12\n0\n1000000000000000\n" {
		t.Errorf("the CSV is\n%s", got)
	}
	if got := testenv.Must(Of(rows))(t)["text/plain"]; !strings.Contains(got, "-1e+300") {
		t.Errorf("the text is\n%s", got)
	}
}

func TestASavedTableIsWhole(t *testing.T) {
	long := strings.Repeat("move ", 500) + "end"
	rows := append(make([]struct{ Text string }, 2*maxRows), struct{ Text string }{long})
	for ending := range tableWriters {
		if got := string(testenv.Must(File(ending, rows, Figure{}))(t)); !strings.Contains(got, long) || strings.Count(got, "\n") <= len(rows) {
			t.Errorf("the %s file lacks a row, or a part of one", ending)
		}
	}
}

func TestAnyTextStaysInItsCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("\\{}&|%$=+-@\"',\n\t a1"))).Draw(t, "text")
		table := display.Table{Columns: []string{"a", "b"}, Rows: [][]any{{text, "last"}}}
		records, err := csv.NewReader(strings.NewReader(csvTable(table))).ReadAll()
		if err != nil || records[1][1] != "last" || strings.TrimPrefix(records[1][0], "'") != strings.TrimPrefix(text, "'") || strings.HasPrefix(strings.TrimSpace(records[1][0]), "=") {
			t.Fatalf("the CSV has %q, %v", records, err)
		}
		if bare := strings.NewReplacer(`\\`, "", `\|`, "").Replace(markdownText(text)); strings.ContainsAny(bare, "|\n") {
			t.Fatalf("the Markdown is %q", markdownText(text))
		}
		commands := strings.NewReplacer(`\textbackslash{}`, "", `\textbar{}`, "", `\{`, "", `\}`, "", `\&`, "", `\%`, "", `\$`, "", "$-$", "", "{}", "")
		if strings.ContainsAny(commands.Replace(latexText(text)), "\\{}&|%$\n") {
			t.Fatalf("the LaTeX is %q", latexText(text))
		}
	})
}

func TestWhatCannotBeSavedIsRefusedByName(t *testing.T) {
	rows := []struct{ N int }{{1}}
	for _, c := range []struct {
		ending string
		value  any
		figure Figure
		want   string
	}{
		{".jpg", rows, Figure{}, "must end in .pdf"},
		{".tex", 7, Figure{}, "this int has 0"},
		{".md", display.Column{rows, rows}, Figure{}, "has 2"},
		{".csv", rows, Figure{Width: 300}, "means nothing"},
		{".pdf", rows, Figure{Width: 3.3}, "3*nb.Inch"},
		{".pdf", rows, Figure{Height: math.NaN()}, "Height"},
		{".png", rows, Figure{Speed: 2}, "only a .gif"},
	} {
		if _, err := File(c.ending, c.value, c.figure); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("a %T as %s: got %v, want %q", c.value, c.ending, err, c.want)
		}
	}
}
