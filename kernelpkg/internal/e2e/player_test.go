package e2e

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/route"
)

// The pictures of playersCell, in order.
const (
	romania = iota
	romaniaTree
	reopening
	race
	hexagons
	jumps
	editor
	largeMap
	players
)

// playersCell ends by printing the frontier of A* in Romania after each expansion.
const playersCell = `%%
ctx := nb.Context()
trip := route.Romania().Between("Arad", "Bucharest")
found := nb.Must(search.Watch(ctx, trip, search.Options[string]{}))
nb.Show(found, found.Tree())

erratic := search.Heuristic[string]{Estimate: func(s string) int { return map[string]int{"A": 5}[s] }}
roads := route.MustParse("S A 1\nS B 4\nA B 1\nB <b>G 5")
nb.Show(search.Watch(ctx, roads.Between("S", "<b>G"), search.Options[string]{Heuristic: erratic}))
nb.Show(search.Race(trip, search.UniformCost, search.Greedy, search.AStar))

field := route.MustParseMap("S..3..\n.#.3#.\n.#...G")
nb.Show(search.Watch(ctx, field.WithNeighborhood(route.Hexagons).Problem(), search.Options[route.Cell]{}))
nb.Show(search.Watch(ctx, nb.Must(route.Rooms(30, 20, 6, 1)).Problem(), search.Options[route.Cell]{Algorithm: route.JPS}))
nb.Show(field.Editor())
nb.Show(search.Watch(ctx, nb.Must(route.Maze(512, 512, 8, 1)).Problem(), search.Options[route.Cell]{}))

run := nb.Must(search.Begin(trip, search.Options[string]{}))
for range found.Expanded + 1 {
	var rows []string
	for _, e := range run.Frontier {
		rows = append(rows, fmt.Sprint(e.State, " ", e.G, e.H, e.F))
	}
	fmt.Println("frontier", strings.Join(rows, ", "))
	run = nb.Must(run.Advance(ctx, 1))
}`

func player(n int) string { return fmt.Sprintf("$$('.pl-picture')[%d]", n) }

func partOf(n int, selector string) string {
	return player(n) + ".querySelector(" + quote(selector) + ")"
}

func partsOf(n int, selector string) string {
	return "[..." + player(n) + ".querySelectorAll(" + quote(selector) + ")]"
}

// press gives a picture the focus, and types.
func (p *page) press(n int, keys string, options ...chromedp.KeyOption) {
	p.Helper()
	p.exec(player(n) + ".focus()")
	p.do(keystrokes(keys, options...))
}

// unreadable lists the texts of pictures that are under 10 px, cut off by their picture, or on top of another.
// What a zoomed panel has scrolled out of sight does not count.
const unreadable = `$$('.pl-stage > svg').flatMap(svg => {
	const texts = [...svg.querySelectorAll('text')].filter(e => e.textContent.trim() && !e.closest('[data-port=cropped]')), whole = svg.getBoundingClientRect()
	const boxes = texts.map(e => e.getBoundingClientRect())
	const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3
	return texts.filter((e, i) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a < 9.99
		|| boxes[i].left < whole.left - 1 || boxes[i].right > whole.right + 1 || boxes[i].bottom > whole.bottom + 1
		|| boxes.some((other, j) => j < i && overlap(other, boxes[i]))).map(e => e.textContent)
})`

func TestTheSearchPlayer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	out := filepath.Join(dir, "report.html")
	report(t, writeNotebook(t, filepath.Join(dir, "players.ipynb"), playersCell), out)
	p := openPage(t, "file://"+out)
	p.await("the pictures", fmt.Sprintf("$$('.pl-stage > svg[width]').length == %d", players))

	checkFrontierTable(p)
	checkCamera(p)
	checkRace(p)
	checkEditor(p)
	checkLargeMap(p)
	checkSaving(p)
	p.await("the textbook's labels", partOf(romaniaTree, "svg")+".textContent.includes('Sibiu393=140+253') && "+partOf(romaniaTree, "[data-node] [text-decoration]")+".textContent == 'Bucharest'")
	p.await("jumps", partOf(jumps, "[data-jumps]")+".getAttribute('d').split('M').length > 5")
	p.press(hexagons, "s")
	p.await("shading by g", player(hexagons)+".textContent.includes('expanded, g = 0')")
	p.press(reopening, kb.Home+strings.Repeat(kb.ArrowRight, 3))
	p.await("a reopened node, and a name as text", partOf(reopening, "[data-row=next]")+".textContent == 'B202reopened' && "+player(reopening)+".textContent.includes('<b>G') && !$('.pl-stage b')")

	for _, width := range []int64{390, 700, 1300} {
		p.do(chromedp.EmulateViewport(width, 1000))
		p.await("the pictures to follow the width", "await new Promise(done => setTimeout(done, 300)), $$('.pl-stage > svg').every(svg => svg.getAttribute('width') == Math.round(svg.getBoundingClientRect().width))")
		if texts := eval[[]string](p, unreadable); len(texts) > 0 || eval[bool](p, "document.documentElement.scrollWidth > innerWidth") {
			t.Errorf("at %d px the page is too wide, or these cannot be read: %q", width, texts)
		}
	}
	testenv.Must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	}))(t)
	p.await("the dark theme", "$$('.pl-stage > svg > rect').every(paper => paper.getAttribute('fill') == '#111111')")
	if requests, errors := p.heard(); len(requests) != 1 || len(errors) > 0 || !eval[bool](p, "Boolean(window.dagre)") {
		t.Errorf("requests %q, errors %q, or no layout library", requests, errors)
	}

	whole := readFile(t, out)
	stills, _, _ := strings.Cut(whole, "</main>")
	if len(stills) > 1e6 {
		t.Errorf("the outputs take %d bytes", len(stills))
	}
	testenv.OK(t, os.WriteFile(out, []byte(stills), 0o600))
	p.do(chromedp.Reload())
	p.await("stills", fmt.Sprintf("$$('img[src^=\"data:image/svg\"]').filter(img => img.naturalWidth > 100).length == %d", players))
	checkReleasedPictures(p, out, whole[len(stills):])
}

func checkFrontierTable(p *page) {
	p.Helper()
	frontiers := eval[[]string](p, "document.body.innerText.match(/(?<=^frontier ).*/gm)")
	if len(frontiers) != 6 {
		p.Fatalf("the frontiers are %q", frontiers)
	}
	p.press(romania, kb.Home)
	for frame, want := range frontiers {
		rows := partsOf(romania, "[data-row]:not([data-row=replaced])") + ".map(row => [...row.querySelectorAll('text')].slice(0, 4).map(e => e.textContent).join(' ')).join(', ')"
		waiting := eval[int](p, partsOf(romania, "[data-vertex] circle[fill='#f0a81c']")+".length")
		if got := eval[string](p, rows); got != want || waiting != strings.Count(want, ",")+1 {
			p.Errorf("after %d expansions the graph has %d waiting, and the table\n%s\nwant\n%s", frame, waiting, got, want)
		}
		p.press(romania, kb.ArrowRight)
	}
	p.await("the replaced node", partOf(romania, "[data-row=replaced]")+".textContent == 'Bucharest4500450replaced'")
	p.press(romania, kb.ArrowDown+kb.ArrowDown)
	p.await("a row that the keys chose", partOf(romania, "[data-values]")+".textContent == 'g = 118, h = 329, f = 447'")
	p.hover(partsOf(romania, "[data-vertex]") + ".find(g => g.textContent.includes('Fagaras')).firstChild")
	p.await("the node under the pointer", partOf(romania, "[data-values]")+".textContent == 'g = 239, h = 176, f = 415'")
}

func checkCamera(p *page) {
	p.Helper()
	sibiu := "Number(" + partsOf(romania, "[data-vertex]") + ".find(g => g.textContent.includes('Sibiu')).firstChild.getAttribute('cx'))"
	cropped := partOf(romania, "[data-port=cropped]")
	moves := func(what, comparison string, do func()) {
		p.Helper()
		before := eval[float64](p, sibiu)
		do()
		p.await(what, fmt.Sprint(cropped, " && ", sibiu, comparison, before))
	}
	moves("a zoom by key", "<", func() { p.press(romania, "+") })
	moves("a pan by key", ">", func() { p.press(romania, kb.ArrowLeft, chromedp.KeyModifiers(chromedp.ModifierShift)) })
	moves("a pan by dragging", ">", func() { p.dragAcross(partOf(romania, "svg")) })
	p.click(partOf(romania, "[aria-label='Show it all']"))
	p.await("the whole graph", "!"+cropped)
	p.exec("(r => " + partOf(romania, "svg") + ".dispatchEvent(new WheelEvent('wheel', {deltaY: -50, ctrlKey: true, bubbles: true, clientX: r.x + 200, clientY: r.y + 200})))(" + partOf(romania, "svg") + ".getBoundingClientRect())")
	p.await("a zoom by the wheel", cropped)
	p.press(romania, "0t")
	p.await("the tree", partOf(romania, "[data-node]"))
	p.press(romania, "t")
}

func checkRace(p *page) {
	p.Helper()
	p.press(race, kb.Home+strings.Repeat(kb.ArrowRight, 4))
	p.await("three lanes under one control", partsOf(race, "[data-status]")+".map(e => e.textContent).join() == '4 expanded,3 expanded · cost 450,4 expanded'")
}

func checkEditor(p *page) {
	p.Helper()
	check := func(what, want string) {
		p.Helper()
		text := eval[string](p, partOf(editor, "textarea")+".value")
		if m, err := route.ParseMap(strings.Split(text, "`")[1]); err != nil || m.String() != want {
			p.Errorf("after %s the text is\n%s\nwant\n%s\n(%v)", what, text, want, err)
		}
	}
	p.press(editor, kb.ArrowRight+kb.Enter+kb.ArrowDown+kb.Enter)
	check("the keys", "S#.3..\n...3#.\n.#...G")
	left, top := p.middle(partOf(editor, "[data-cursor]"))
	const pitch = 40
	drag := func(fromColumn, fromRow, toColumn, toRow float64) { // the cursor is at (1, 1)
		x, y := left+(toColumn-1)*pitch, top+(toRow-1)*pitch
		p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, left+(fromColumn-1)*pitch, top+(fromRow-1)*pitch, chromedp.ButtonLeft, chromedp.ClickCount(1)),
			chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y, chromedp.ButtonLeft),
			chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	drag(0, 1, 3, 1)
	check("drawing a wall", "S#.3..\n#####.\n.#...G")
	drag(0, 0, 5, 0)
	check("dragging the start", ".#.3.S\n#####.\n.#...G")
	p.press(editor, "uunn")
	check("undoing both, and choosing hexagons", "neighbors hex\nS#.3..\n...3#.\n.#...G")
}

func checkLargeMap(p *page) {
	p.Helper()
	p.await("all of a long search", partOf(largeMap, "input")+".max > 100000 && !document.body.innerText.includes('leaves out')")
	const colors = "new Set(new Uint32Array((c => c.getContext('2d').getImageData(0, 0, c.width, c.height))($('.pl-stage canvas')).data.buffer)).size"
	p.await("a shaded map", colors+" > 16")
	p.press(largeMap, kb.Home)
	p.await("a bare map", colors+" < 6")
	p.Logf("a frame of the 512x512 map takes %.1f ms", eval[float64](p, `await (async slider => {
		const start = performance.now()
		for (let i = 1; i <= 60; i++) slider.value = 100000 + 100 * i, slider.oninput(), await new Promise(requestAnimationFrame)
		return (performance.now() - start) / 60
	})(`+partOf(largeMap, "input")+`)`))
}

// checkSaving takes the file from the link that would download it.
func checkSaving(p *page) {
	p.Helper()
	p.exec("HTMLAnchorElement.prototype.click = function () { window.saved = Object.assign(new Image(), {src: this.href, alt: this.download}) }")
	p.press(largeMap, "p")
	p.await("a file of three dots to a pixel", "window.saved?.alt == 'step-106000.png' && saved.width == 3 * "+partOf(largeMap, "svg")+".getAttribute('width')")
	p.await("its shaded map", `(pen => (pen.drawImage(saved, 0, 0), new Set(new Uint32Array(pen.getImageData(0, 0, 1500, 1500).data.buffer)).size > 16))(new OffscreenCanvas(1500, 1500).getContext('2d'))`)
}

// checkReleasedPictures plays two outputs of notebook 2, as the first release saved them, with a page's scripts.
func checkReleasedPictures(p *page, path, scripts string) {
	p.Helper()
	text := "<!DOCTYPE html><meta charset=utf-8><main>"
	for _, name := range []string{"released_graph.json", "released_tree.json"} {
		text += `<div data-spec="` + html.EscapeString(readFile(p, filepath.Join("testdata", name))) + `"></div>`
	}
	testenv.OK(p, os.WriteFile(path, []byte(text+scripts), 0o600))
	p.do(chromedp.Reload())
	for n, last := range []string{"after 44 expansions", "after 67 expansions · iteration 4, bound 14"} {
		p.await("an old picture's goal", partOf(n, "output")+".textContent == '"+last+"' && "+partOf(n, "[data-state]")+".dataset.state == '1 2 3 4 5 0'")
		p.press(n, kb.Home+kb.ArrowRight)
		p.await("its start", partOf(n, "[data-state]")+".dataset.state == '3 5 1 0 4 2' && "+partOf(n, "[data-values]")+".textContent == 'g = 0, h = 8, f = 8'")
	}
}

// checkLayoutInLab shows that the lab fetches the layout library only for a graph without positions.
func checkLayoutInLab(p *page) {
	p.Helper()
	const fetched = "performance.getEntriesByType('resource').some(r => r.name.endsWith('/dagre.js') && r.responseStatus == 200)"
	p.exec("performance.clearResourceTimings()")
	p.runCell("nb.Show(route.Romania())")
	p.await("Romania, without the library", "$$('[data-vertex]').length == 20 && !"+fetched)
	p.runCell(`nb.Show(search.Race(route.MustParse("S A 1\nA G 2\nS G 4").Between("S", "G"), search.BreadthFirst, search.UniformCost))`)
	p.await("a graph that is laid out", "$$('.pl').forEach(e => e.scrollIntoView()), $$('[data-lane] [data-vertex]').length == 6 && "+fetched)
	p.click("$('[data-lane] [data-vertex] circle')")
	p.do(keystrokes(kb.Home + "t"))
	p.await("the player, and not the lab, to take the keys", "$$('[data-lane] [data-node]').length == 2")
}
