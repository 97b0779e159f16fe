package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestHexCommands(t *testing.T) {
	bridge, well := filepath.Join(testenv.Root(), "notebooks", "data", "hex-bridge.json"), filepath.Join(testenv.Root(), "notebooks", "data", "hex-well.txt")
	played, stderr, err := run(nil, "", "hex", "play", "-p", "Ia! Ia!", "-f", bridge, "-t", "1.5", "-m", "100", "-c", "1", "-f", well, "-p", "hello")
	if err != nil || strings.Count(played, `"problemId"`) != 5 || !strings.Contains(played, "ia! ia!") || !strings.Contains(played, "hello") || strings.Contains(played, "r'lyeh") {
		t.Fatalf("%v\n%s%s", err, played, stderr)
	}
	solutions := func(entries ...string) string {
		return `[{"problemId":102,` + strings.Join(entries, `},{"problemId":102,`) + "}]"
	}
	for _, c := range []struct {
		args, stdin, want string
		fails             bool
	}{
		{"score " + well + " - --json", played, `{"seed":3,"score":`, false},
		{"score " + bridge + " -", solutions(`"seed":0,"solution":"l"`, `"seed":0,"solution":"Ei!"`), "seed 0: 306 (0 for moves, 306 for phrases)\nproblem 102: 153,", false},
		{"score " + bridge + " - --json -p i", solutions(`"seed":0,"solution":"Ei!"`), `{"seed":0,"score":302,"error":""`, false},
		{"score " + bridge + " - --json", solutions(`"seed":0,"solution":"Ei!Ei!"`), `{"seed":0,"score":0,"error":"'E' (east) at index 3 takes`, false},
		{"score " + bridge + " -", solutions(`"seed":9,"solution":""`), "seed 9: 0, as problem 102 has no seed 9", false},
		{"score " + well + " -", solutions(`"seed":0,"solution":""`), "has no solution for problem 101", true},
		{"score " + well + " -", solutions(`"seed":0`), "-: entry 1: solution is missing", true},
		{"play -f - -t 0.2", "..\n\n@\nlength 1", `[{"problemId":0,"seed":0,"solution":"`, false},
		{"play -f -", `{"width":0}`, "-: height is missing", true},
		{"play -f " + well + " -p why?", "", "'?' is no command", true},
		{"play -f " + well + " -t 0", "", "-t is 0", true},
		{"play -f " + well + " -m 10", "", "at least 64", true},
	} {
		stdout, stderr, err := run(nil, c.stdin, strings.Fields("hex "+c.args)...)
		if (err != nil) != c.fails || !strings.Contains(map[bool]string{false: stdout, true: stderr}[c.fails], c.want) {
			t.Errorf("%s: %v, want %q in\n%s%s", c.args, err, c.want, stdout, stderr)
		}
	}
}

// hexGames shows a tiny game, and a long one with what Go says of it two thirds of the way through.
const hexGames = `%%
nb.Show(nb.Must(hex.MustParse("....\n....\n#.##\n\n@\nlength 3").Start(0).Type("Ei!Lp\nallp")))

start := nb.Must(hex.Generate(hex.Recipe{Width: 70, Height: 40, Size: 3, Length: 4000})).Start(0)
long := nb.Must(hex.Play(nb.Context(), start, hex.Options{Player: hex.Beam(1), Work: 1}))
nb.Show(long)
for _, n := range []int{200_000, len(long.Letters())} {
	for n < len(long.Letters()) && nb.Must(start.Type(long.Letters()[:n])).Locked() != nb.Must(start.Type(long.Letters()[:n-1])).Locked() {
		n++ // at a lock the player lingers on the full rows
	}
	then := nb.Must(start.Type(long.Letters()[:n]))
	nb.Show(nb.HTML(fmt.Sprintf("<i data-frame=%d data-full=%d data-score=%d data-rows=%d></i>", n, len(then.Board().Cells()), then.Score().Total(), then.Lines())))
}`

func TestHexPlayer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	out := filepath.Join(dir, "report.html")
	report(t, writeNotebook(t, filepath.Join(dir, "hex.ipynb"), hexGames), out)
	p := openPage(t, "file://"+out)
	const tiny, long = "$$('.pl-picture')[0]", "$$('.pl-picture')[1]"
	says := func(picture, text string) string { return picture + ".textContent.includes('" + text + "')" }
	full := func(picture, cells string) string {
		return picture + ".querySelector('svg').ariaLabel.endsWith(', ' + " + cells + " + ' of them full')"
	}

	p.await("the end of the game", says(tiny, "command 10 of 10 · 2 locked")+" && "+says(tiny, "408 points")+" && "+full(tiny, "1"))
	p.click(tiny + ".querySelector('[data-action=first]')")
	p.do(keystrokes(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	p.await("a phrase lit", says(tiny, "+306")+" && "+tiny+`.querySelectorAll('[data-letters] rect[opacity="0.55"]:not([fill=none])').length == 3`)
	p.exec(tiny + ".querySelector('[aria-label=Step]').selectedIndex = 1")
	p.do(keystrokes(kb.ArrowRight))
	p.await("a step by unit, to a full row", says(tiny, "command 5 of 10 · 1 locked")+" && "+full(tiny, "4")+" && "+tiny+`.querySelector('path[fill="#E69F00"]').getAttribute('d')`)
	p.do(keystrokes(kb.ArrowLeft))
	p.await("a step back by unit", says(tiny, "command 0 of 10"))

	p.await("a long game in a small output", "(spec => spec.length < 2e6 && JSON.parse(spec).card.picture.frames > 3e5)($$('div[data-spec]')[1].dataset.spec)")
	for _, fact := range []string{"$$('[data-frame]')[1].dataset", "$$('[data-frame]')[0].dataset"} {
		p.exec("(slider => (slider.value = " + fact + ".frame, slider.oninput()))(" + long + ".querySelector('input'))")
		p.await("the board and score that Go has", fact+".rows > 10 && "+full(long, fact+".full")+" && "+says(long, "' + Number("+fact+".score).toLocaleString('en-US') + ' points"))
	}
	t.Logf("a frame of the long game takes %.1f ms", eval[float64](p, `await (async () => {
		`+long+`.scrollIntoView()
		const start = performance.now()
		for (let i = 0; i < 60; i++) `+long+`.querySelector('[data-action=forward]').click(), await new Promise(requestAnimationFrame)
		return (performance.now() - start) / 60
	})()`))
	if _, errors := p.heard(); len(errors) > 0 {
		t.Error(errors)
	}
}

// To JupyterLab, these letters would add, cut and delete cells.
func TestAHexGameByHandKeepsItsKeysFromTheLab(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeNotebook(t, filepath.Join(dir, "hand.ipynb"), "var unused = 1")
	base, token := startLab(t, dir)
	p := openInLab(t, base, token, "hand.ipynb")
	p.start("nb.Show(nb.Must(hex.Generate(hex.Recipe{})).Start(0).ByHand())")
	p.await("the game", "$('.pl-picture textarea')?.value")
	p.exec("window.cells = $$('.jp-Cell').length")
	p.click("$('.pl-stage')")
	p.do(keystrokes("a aBxl" + kb.ArrowDown + kb.Backspace + kb.Enter))
	p.await("the commands", `$('.pl-picture textarea').value.startsWith('var typed = "a abxl') && $('.pl [data-status]').textContent == 'Unit 2 of 100' && $$('.jp-Cell').length == cells`)
}

func TestEvolutionIsDrawnLive(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeNotebook(t, filepath.Join(dir, "evolve.ipynb"), "var unused = 1")
	base, token := startLab(t, dir)
	p := openInLab(t, base, token, "evolve.ipynb")
	p.start(`%%
slow := func(w []float64) float64 { time.Sleep(5 * time.Millisecond); return -w[0] * w[0] }
nb.Show(nb.Must(evolve.Run(nb.Context(), slow, evolve.Options{Names: []string{"x"}, Generations: 10000})))`)
	const generations = "Number(/(\\d+) of 10000 generations/.exec($('.pl-chart').textContent)[1])"
	p.await("a chart", "(window.first = "+generations+") && $('.pl-chart').textContent.includes('median')")
	p.await("it to grow", generations+" > first")
	p.exec(kernel + ".interrupt()")
	p.await("a result in its place", "!$('.pl-chart') && $('.pl-headline').textContent.startsWith('Interrupted: Best fitness')")
}

// BenchmarkEvolutionCell times a cell that evolves 50 sets of weights for 30 generations, and a plain chart cell. Run it with -benchtime 1x.
func BenchmarkEvolutionCell(b *testing.B) {
	dir := b.TempDir()
	writeNotebook(b, filepath.Join(dir, "cells.ipynb"), "")
	base, token := startLab(b, dir)
	p := openInLab(b, base, token, "cells.ipynb")
	_, plain := timeCell(p, "%%%%\nc := plot.Curve{X: []float64{1, 2}, Y: []float64{1, %d}}\nnb.Show(plot.Curves(plot.Axes{}, c))", ".pl-chart[data-drawn]")
	_, evolving := timeCell(p, `%%%%
weights, game := hex.DefaultWeights(), nb.Must(hex.Generate(hex.Recipe{})).Start(0)
run := nb.Must(evolve.Run(nb.Context(), weights.Fitness(game), evolve.Options{Names: weights.Names(), Seed: %d}))
nb.Show(plot.Evolution(run))`, ".pl-chart[data-drawn]")
	b.ReportMetric(plain, "ms/plain")
	b.ReportMetric(evolving, "ms/evolving")
	b.ReportMetric(evolving/plain, "ratio")
	b.ReportMetric(0, "ns/op")
}
