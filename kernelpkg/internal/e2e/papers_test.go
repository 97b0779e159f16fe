package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
)

const paperValues = `var board = tiles.MustParse("1 _ 2 / 4 5 3 / 7 8 6")

func solved() tiles.Result { return nb.Must(tiles.Solve(nb.Context(), board, tiles.Options{})) }

func doubling(title string) *charts.Line {
	return plot.Curves(plot.Axes{Title: title, X: "depth", Y: "nodes", LogY: true}, plot.Curve{Name: "twice", X: []float64{1, 2, 3}, Y: []float64{2, 40, 800}})
}

func square() image.Image { return image.NewGray(image.Rect(0, 0, 40, 30)) }

func results() experiment.Results {
	ways := []tiles.Options{{Heuristic: tiles.Manhattan}, {Heuristic: tiles.LinearConflict}}
	study := experiment.Tiles{Name: "paper", Instances: tiles.Eight.Sample(20, 1), Configurations: ways}
	return nb.Must(study.Run(nb.Context()))
}`

func TestFiguresHaveTheSizeThatIsAskedFor(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cells := runSteps(t,
		says(paperValues+fmt.Sprintf("\n\nconst dir = %q", dir+"/")),
		says(`%%
small := nb.Figure{Width: 330, Height: 220}
for _, name := range []string{"chart.svg", "chart.png", "chart.pdf", "again.pdf"} {
	nb.Save(dir+name, doubling("Growth ≥ 2 ★"), small)
}
nb.Save(dir+"board.svg", board, small)
nb.Save(dir+"moves.gif", solved(), nb.Figure{Speed: 5})
nb.Save(dir+"last.svg", solved(), nb.Figure{Frames: []int{-1}})
nb.Save(dir+"strip.svg", solved(), nb.Figure{Width: nb.OneColumn, Frames: []int{0, 1, 2}})
nb.Show(doubling("Growth"), solved(), []image.Image{square(), square()}, square(), nb.SVG("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='4'/></svg>"))`),
		says(`%%
waiting := nb.Must(net.Dial("unix", os.Getenv("GONB_TMP_DIR")+"/stills.socket"))
fmt.Print("the last cell's Node says ", nb.Must(bufio.NewReader(waiting).ReadString('\n')))`, "Node says {}"),
		says("// fails\n%%\nnb.Save(dir+\"no.png\", solved(), nb.Figure{Frames: []int{99}})", "it has no frame 99: its frames are 0 to"),
		says("// fails\n%%\nnb.Save(dir+\"no.pdf\", board, nb.Figure{Width: 30})", "too small to read"),
		says(`// fails
nb.Save(dir+"no.csv", results().Summary("nodes", "node"))`, `no run has the measure "node"`),
		says(`// fails
nb.Save(dir+"no.md", results().Table("node"))`, `no run has the measure "node"`),
		says(`// fails
nb.Save(dir+"no.tex", results().Summary(experiment.Speedup("nodes", "manhattan")))`, `no configuration is named "manhattan"`),
		says(`// fails
nb.Save(dir+"no.svg", view.Row(board, plot.Solved(results(), "Nodes")))`, `is empty`, `no run has the measure "Nodes"`),
		says(`glider := automata.MustParse("bo$2bo$3o!")
nb.Save(dir+"far.svg", nb.Must(automata.RunTo(nb.Context(), glider, 4096, automata.Options{})), nb.Figure{Frames: []int{-1}})`),
	)
	if refused := testenv.Must(filepath.Glob(filepath.Join(dir, "no.*")))(t); refused != nil {
		t.Errorf("these were refused, and written: %q", refused)
	}
	read := func(name string) string { return readFile(t, filepath.Join(dir, name)) }
	holds(t, read("chart.svg"), `width="330" height="220"`)
	holds(t, read("board.svg"), `width="330" height="220"`)
	holds(t, read("last.svg"), "A sliding puzzle: 1 2 3 4 5 6 7 8 0")
	holds(t, read("far.svg"), "round 4,096")
	holds(t, read("strip.svg"), `width="316.8"`, "move 0 of 3", "move 2 of 3")
	holds(t, read("chart.pdf"), "/MediaBox [0 0 247.5 165]", "/FontFile2", "/ToUnicode", "!/Subtype /Image")
	if read("chart.pdf") != read("again.pdf") {
		t.Error("one figure gave two different files")
	}
	if size := testenv.Must(png.DecodeConfig(strings.NewReader(read("chart.png"))))(t); size.Width != 1031 || size.Height != 688 {
		t.Errorf("at 300 dots an inch, it is %d by %d", size.Width, size.Height)
	}
	film := testenv.Must(gif.DecodeAll(strings.NewReader(read("moves.gif"))))(t)
	if len(film.Image) != 4 || film.Delay[0] != 20 || bytes.Equal(film.Image[0].Pix, film.Image[1].Pix) {
		t.Errorf("the GIF has frames of %v hundredths of a second", film.Delay)
	}
	if len(cells[1].Outputs) != 5 {
		t.Fatalf("the cell shows %s", cells[1].text())
	}
	for i, shown := range cells[1].Outputs {
		still, _, err := image.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(string(shown.Data[output.PNG]))))
		if err != nil || !hasInk(still) {
			t.Errorf("output %d has no picture in its PNG: %v", i+1, err)
		}
	}
}

func hasInk(picture image.Image) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if red, _, _, _ := picture.At(x, y).RGBA(); red < 0x8000 {
				return true
			}
		}
	}
	return false
}

// runIn runs a program in a folder, and returns what it prints.
func runIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, printed)
	}
	return string(printed)
}

// TestLongPapers makes a paper in each of the three ways that the manual shows.
func TestLongPapers(t *testing.T) {
	if os.Getenv("PUZZLELAB_LONG") == "" {
		t.Skip("set PUZZLELAB_LONG=1 to run LaTeX, nbconvert and Quarto")
	}
	t.Parallel()
	const hostile = `[a] 50% & $x_1^2$ #1 \input{b} ~<c>|d --e`
	dir := t.TempDir()
	notebook := writeNotebook(t, filepath.Join(dir, "study.ipynb"), "# A study\n\nSee @fig-growth.", paperValues,
		"//| label: fig-growth\n//| fig-cap: How it grows.\n%%\nnb.Show(doubling(\"Growth\"))",
		fmt.Sprintf(`%%%%
nb.Show(solved())
nb.Save("chart.pdf", doubling("Growth"), nb.Figure{Width: nb.OneColumn, Height: 2.2 * nb.Inch})
type row struct { Name string; Nodes float64 }
nb.Save("table.tex", []row{{%q, 1234567}, {"*ε ≥ 0", -0.5}})
nb.Save("wide.tex", results().Summary("moves", "expanded", experiment.Total("nodes"), experiment.Speedup("nodes", "Manhattan")))
nb.Save("long.tex", append(make([]row, 120), row{"the last row", 1}))`, hostile))
	report(t, notebook, notebook)
	textOf := func(t *testing.T, pdf string) string { return runIn(t, dir, need(t, "pdftotext"), "-layout", pdf, "-") }
	checkImages := func(t *testing.T, pdf string) {
		if list := runIn(t, dir, need(t, "pdfimages"), "-list", pdf); len(regexp.MustCompile(`\d image `).FindAllString(list, -1)) != 2 {
			t.Errorf("want the chart and the board, got\n%s", list)
		}
	}

	t.Run("LaTeX", func(t *testing.T) {
		const paper = `\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,graphicx,booktabs,longtable}\begin{document}
			\includegraphics{chart}\begin{table}\caption{Mine}\input{table}\end{table}\begin{table}\input{wide}\end{table}\input{long}\end{document}`
		testenv.OK(t, os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper), 0o600))
		holds(t, runIn(t, dir, need(t, "pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "paper"), "!Overfull")
		holds(t, textOf(t, "paper.pdf"), "Growth", "depth", hostile, "1,234,567", "speed-up in nodes", "the last row")
	})
	t.Run("nbconvert", func(t *testing.T) {
		need(t, "xelatex")
		need(t, "pandoc")
		converters := testenv.Must(filepath.Glob(filepath.Join(os.Getenv("PUZZLELAB_HOME"), "conda-*", "env", "bin", "jupyter-nbconvert")))(t)
		runIn(t, dir, need(t, append(converters, "jupyter-nbconvert")...), "--to", "pdf", "--output", "converted", "study.ipynb")
		checkImages(t, "converted.pdf")
	})
	t.Run("Quarto", func(t *testing.T) {
		runIn(t, dir, need(t, "quarto"), "render", "study.ipynb", "--to", "typst", "--output", "quarto.pdf")
		checkImages(t, "quarto.pdf")
		holds(t, strings.ReplaceAll(textOf(t, "quarto.pdf"), "\u00a0", " "), "See Figure 1", "Figure 1: How it grows.")
	})
}
