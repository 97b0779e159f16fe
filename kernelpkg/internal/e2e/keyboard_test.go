package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/view"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// checkKeys reaches each kind of picture that can be worked by the Tab key alone, and works it.
func checkKeys(t *testing.T, e *easel) {
	board := tiles.MustParse("1 2 3\n4 5 6\n0 7 8")
	game := hex.MustParse("....\n....\n#.##\n\n@\nlength 3").Start(0)
	romania := testenv.Must(search.Watch(t.Context(), route.Romania().Between("Arad", "Bucharest"), search.Options[string]{}))(t)
	for _, c := range []struct {
		name       string
		value      any
		keys, want string
	}{
		{"a board", view.Play(board), kb.ArrowDown + kb.ArrowUp + kb.Backspace + kb.ArrowRight + kb.ArrowRight, "Moves2Manhattan distance0Solved!"},
		{"a solution", testenv.Must(view.Walking(tiles.Korf(12), "L"))(t), kb.End, "move 1 of 1"},
		{"a flame graph", flameGraph, kb.ArrowUp + kb.ArrowRight + kb.Enter + kb.ArrowUp, "main.leaf: 10.0%"},
		{"a hex game", testenv.Must(game.Type("Ei!Lp"))(t), kb.Home + kb.ArrowRight, "command 1 of 5"},
		{"a hex game by hand", game.ByHand(), "Ei!" + kb.ArrowRight + kb.ArrowDown + kb.Backspace + "lp", `var typed = "ei!lp"`},
		{"a search", romania, kb.Home + kb.ArrowRight + kb.ArrowDown, "Chosen in the tableSibiu"},
		{"a map to draw on", testenv.Must(route.Blank(3, 2))(t).Editor(), kb.ArrowRight + " ", ".#."},
		{"a table", display.Table{Columns: []string{"n"}, Rows: [][]any{{2}, {3}, {1}}}, kb.Enter + " ", "n321"},
	} {
		e.put(t, []shown{showing(t, "only", c.value)})
		e.evaluate(t, "frames[0].focus()")
		e.typeKeys(t, kb.Tab)
		const ring = "(style => style.outlineStyle + ' ' + style.outlineWidth)(frames[0].getComputedStyle(frames[0].document.activeElement))"
		if got := e.evaluate(t, ring); got != `"solid 2px"` {
			t.Errorf("%s has the outline %s after the Tab key", c.name, got)
		}
		e.typeKeys(t, c.keys)
		const words = "(page => page.textContent + (page.querySelector('textarea')?.value ?? ''))(frames[0].document.querySelector('.pl'))"
		if got := strings.ReplaceAll(e.evaluate(t, words), `\"`, `"`); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %q after its keys: %s", c.name, c.want, got)
		}
		if flaws := e.flaws(t, onAPhone); len(flaws) > 0 {
			t.Errorf("%s, after its keys: %v", c.name, flaws)
		}
	}
}
