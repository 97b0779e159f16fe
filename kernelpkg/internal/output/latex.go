package output

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

// mostTabularRows fit on a page. A longer table is a longtable, which breaks between pages.
const mostTabularRows = 40

// latexTable returns a table in the style of booktabs, with its caption as a note below it. The float and its \caption are the author's.
func latexTable(table display.Table) string {
	// A tabular that is wider than its line is scaled down to it, which a longtable cannot be.
	environment, packages, endOfHead := "tabular", "booktabs,graphicx", ""
	before, after := `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%`+"\n", "}"
	if len(table.Rows) > mostTabularRows {
		environment, packages, endOfHead = "longtable", "booktabs,longtable", "\\endhead\n"
		before, after = "", ""
	}
	table, intervals := withoutIntervals(table)
	alignment := ""
	for i := range table.Columns {
		if holdsNumbers(table, i) {
			alignment += "r"
		} else {
			alignment += "l"
		}
	}
	lines := alignedLines(table, latexText, " & ")

	var text strings.Builder
	fmt.Fprintf(&text, "%% This table needs \\usepackage{%s}.\n", packages)
	fmt.Fprintf(&text, "%s\\begin{%s}{@{}%s@{}}\n\\toprule\n", before, environment, alignment)
	fmt.Fprintf(&text, "%s \\\\\n\\midrule\n%s", lines[0], endOfHead)
	for row, line := range lines[1:] {
		fmt.Fprintf(&text, "%s \\\\\n%s", line, latexIntervals(intervals[row]))
	}
	fmt.Fprintf(&text, "\\bottomrule\n\\end{%s}%s\n", environment, after)
	if table.Caption != "" {
		fmt.Fprintf(&text, "\\par\\smallskip{\\footnotesize\\noindent %s\\par}\n", latexText(table.Caption))
	}
	return text.String()
}

// withoutIntervals takes the columns of intervals out of a table, as a page is too narrow for
// them. It returns each interval in the place of its figure, and says so in the caption.
func withoutIntervals(table display.Table) (figures display.Table, intervals [][]any) {
	figures = display.Table{Caption: table.Caption, Rows: make([][]any, len(table.Rows))}
	intervals = make([][]any, len(table.Rows))
	for column, name := range table.Columns {
		if holdsIntervals(table, column) {
			figures.Caption = strings.TrimSpace(table.Caption + " Below each figure is its " + name + ".")
			for i, row := range table.Rows {
				intervals[i][len(figures.Columns)-1] = row[column]
			}
			continue
		}
		figures.Columns = append(figures.Columns, name)
		for i, row := range table.Rows {
			figures.Rows[i], intervals[i] = append(figures.Rows[i], row[column]), append(intervals[i], nil)
		}
	}
	return figures, intervals
}

// latexIntervals returns a row of intervals in small type, or "" if there is none.
func latexIntervals(row []any) string {
	cells := make([]string, len(row))
	for i, interval := range row {
		if interval != nil {
			cells[i] = `{\scriptsize ` + latexText(printed(interval)) + "}"
		}
	}
	if cmp.Or(cells...) == "" {
		return ""
	}
	return strings.Join(cells, " & ") + ` \\ \addlinespace[2pt]` + "\n"
}

// latexText returns LaTeX that prints a text as it is.
func latexText(text string) string {
	letters := []rune(onOneLine(text))
	var escaped strings.Builder
	for i, r := range letters {
		switch {
		case strings.ContainsRune("#$%&_{}", r):
			escaped.WriteString(`\` + string(r))
		case strings.ContainsRune("[*(", r) && i == 0: // at the start of a row, the \\ or the rule before it would take it
			escaped.WriteString("{" + string(r) + "}")
		case r == '"' && (i == 0 || strings.ContainsRune(" ([", letters[i-1])):
			escaped.WriteString("``")
		case r == '"':
			escaped.WriteString("''")
		case r == '-' && isMinus(letters, i):
			escaped.WriteString("$-$")
		case strings.ContainsRune("-',", r) && i > 0 && letters[i-1] == r: // a pair would be one sign
			escaped.WriteString("{}" + string(r))
		case latexSigns()[r] != "":
			escaped.WriteString(latexSigns()[r])
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// isMinus reports whether a hyphen begins a number.
func isMinus(letters []rune, i int) bool {
	return (i == 0 || letters[i-1] == ' ') && i+1 < len(letters) && '0' <= letters[i+1] && letters[i+1] <= '9'
}

// latexSigns has the commands for signs that LaTeX would take for something else, and for those of mathematics, which pdfLaTeX does not know.
var latexSigns = sync.OnceValue(func() map[rune]string {
	return map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '`': `\textasciigrave{}`,
		'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
		'≥': `$\geq$`, '≤': `$\leq$`, '≠': `$\neq$`, '≈': `$\approx$`, '−': `$-$`, '∞': `$\infty$`, '√': `$\surd$`, '′': `$'$`,
		'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'ζ': `$\zeta$`, 'η': `$\eta$`,
		'θ': `$\theta$`, 'ι': `$\iota$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'ν': `$\nu$`, 'ξ': `$\xi$`,
		'π': `$\pi$`, 'ρ': `$\rho$`, 'σ': `$\sigma$`, 'τ': `$\tau$`, 'υ': `$\upsilon$`, 'φ': `$\phi$`, 'χ': `$\chi$`,
		'ψ': `$\psi$`, 'ω': `$\omega$`, 'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Θ': `$\Theta$`, 'Λ': `$\Lambda$`, 'Ξ': `$\Xi$`,
		'Π': `$\Pi$`, 'Σ': `$\Sigma$`, 'Φ': `$\Phi$`, 'Ψ': `$\Psi$`, 'Ω': `$\Omega$`,
	}
})
