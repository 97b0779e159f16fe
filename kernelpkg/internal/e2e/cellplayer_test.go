package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
)

const cellPlayersCell = `var gun = automata.MustParse("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!")
%%
nb.Show(automata.RunTo(nb.Context(), gun, 1<<50, automata.Options{}))
nb.Show(automata.Blank(automata.Life).Editor())
nb.Show(automata.Watch([][][]int{{{0, 1, 2}}, {{1, 2, 0}}}, automata.WatchOptions{Names: []string{"bare", "<b>tree", "fire"}, Hexagons: true}))
nb.Show(view.Neighbors(automata.MustParse("Rule: Wireworld\n213\n.3.\n..3")))`

// touch takes a finger to each offset from the middle of an element, step by step, and then lifts them.
func (p *page) touch(element string, steps ...[]float64) {
	p.Helper()
	testenv.Must(chromedp.Call(p.ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true}))(p)
	x, y := p.middle(element)
	var fingers int
	for _, offsets := range append(steps, nil) {
		kind := input.DispatchTouchEventTypeTouchMove
		if len(offsets) > fingers {
			kind = input.DispatchTouchEventTypeTouchStart
		} else if offsets == nil {
			kind = input.DispatchTouchEventTypeTouchEnd
		}
		fingers = len(offsets)
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
		for _, offset := range offsets {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: x + offset, Y: y})
		}
		testenv.Must(chromedp.Call(p.ctx, input.DispatchTouchEvent, event))(p)
	}
}

// pinch spreads two fingers over the middle of an element. One comes down before the other.
func (p *page) pinch(element string) {
	p.Helper()
	p.touch(element, []float64{-30}, []float64{-30, 30}, []float64{-60, 60}, []float64{-120, 120})
}

func TestTheAutomataPlayerZoomsAndDraws(t *testing.T) {
	t.Parallel()
	const farGun, sheet, forest = 0, 1, 2
	dir := t.TempDir()
	out := filepath.Join(dir, "report.html")
	report(t, writeNotebook(t, filepath.Join(dir, "players.ipynb"), cellPlayersCell), out)
	p := openPage(t, "file://"+out)
	p.await("the pictures", "$$('.pl').forEach(e => e.scrollIntoView()), $$('[data-port]').length == 3")

	cells := partOf(farGun, "[data-ink]") + ".getAttribute('d')"
	pitch := "Number(" + partOf(farGun, "[data-ink]") + ".getAttribute('transform').match(/scale.([\\d.]+)/)[1])"
	says := func(text string) string { return player(farGun) + ".textContent.includes(" + quote(text) + ")" }
	p.await("the gun, and a map of all", pitch+" >= 3 && !"+says("a dot is")+" && "+partOf(farGun, "[data-overview]"))
	p.press(farGun, "0")
	p.await("the whole stream", says("a dot is 2^")+" && !"+partOf(farGun, "[data-overview]"))
	p.press(farGun, strings.Repeat("+", 62))
	p.await("cells again", "!"+says("a dot is")+" && "+partOf(farGun, "[data-ink]"))
	p.press(farGun, "f")
	followed, followedPitch := eval[string](p, cells), eval[float64](p, pitch)
	p.dragAcross(partOf(farGun, "[data-port] > path"))
	p.await("a pan", fmt.Sprintf("%s != %q && Math.abs(%s - %v) < 0.01", cells, followed, pitch, followedPitch))
	p.press(farGun, kb.Home+"f")
	p.await("round 0", says("round 0 · 36 alive"))

	p.click(partOf(sheet, "[data-cursor]"))
	p.press(sheet, kb.ArrowRight+" "+kb.ArrowDown+" "+kb.ArrowDown+" u")
	drawn := testenv.Must(automata.Parse(strings.Split(eval[string](p, partOf(sheet, "textarea")+".value"), "`")[1]))(t)
	if drawn.String() != "OO\n.O" {
		t.Errorf("the drawing is\n%v", drawn)
	}
	p.await("the user's names, as text", player(forest)+".textContent.includes('1 <b>tree')")

	p.await("the states that a cell sees", "document.body.textContent.includes('state 3 becomes 1, as it sees 2 1 3 0 0 0 0 3')")

	p.press(farGun, kb.End+"f")
	p.pinch(partOf(farGun, "[data-port] > path"))
	p.await("a pinch", fmt.Sprintf("%s > 3 * %v", pitch, followedPitch))
	drawnCells := "(" + partOf(sheet, "textarea") + ".value.match(/O/g) ?? []).length"
	p.pinch(partOf(sheet, "[data-port]"))
	if n := eval[int](p, drawnCells); n != 3 {
		t.Errorf("after a pinch the drawing has %d cells", n)
	}
	p.press(sheet, "0")
	p.touch(partOf(sheet, "[data-port]"), []float64{-100})
	p.await("a tap to paint a cell", drawnCells+" == 4")
	p.touch(partOf(sheet, "[data-port]"), []float64{-300}, []float64{-200})
	p.await("a finger to paint a line", drawnCells+" > 7")
	p.do(chromedp.EmulateViewport(390, 800))
	p.await("a phone's width", "$$('.pl-stage > svg').every(svg => svg.getBoundingClientRect().width <= 390 && svg.getScreenCTM().a == 1)")
	if _, errors := p.heard(); len(errors) > 0 {
		t.Error(errors)
	}
}
