package e2e

import (
	"path/filepath"
	"testing"
)

func TestTeachingPictures(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	out := filepath.Join(dir, "report.html")
	report(t, writeNotebook(t, filepath.Join(dir, "teaching.ipynb"), `
type word string
func (w word) Start() word { return w }
func (word) IsGoal(s word) bool { return len(s) > 40 }
func (word) Successors(s word, add search.Add[word]) { add("<i>", s+"!", 1) }
%%
ctx := nb.Context()
nb.Show(view.Play(tiles.MustParse("1 2 3 / _ 4 5")), nb.Must(view.Walking(tiles.Korf(12), "l, u")))
nb.Show(nb.Must(nb.Must(tiles.Begin(ctx, tiles.Korf(1), tiles.Options{})).Advance(ctx, 5000)))
nb.Show(nb.Must(search.Begin(word("<img src=x onerror=window.hacked=1>"), search.Options[word]{})))`), out)
	p := openPage(t, "file://"+out)
	within := func(picture, selector string) string {
		return "$$('.pl')[" + picture + "].querySelector('" + selector + "')"
	}

	figures := "[...$$('.pl')[0].querySelectorAll('[data-figure]')].map(e => e.textContent).join()"
	p.await("a board to play", figures+" == '0,2'")
	p.click(within("0", `[data-tile="2"]`))
	p.click(within("0", `[data-tile="5"]`))
	p.await("two tiles to slide and no other", figures+" == '2,0' && $$('.pl')[0].textContent.includes('Solved!')")
	p.click(within("0", "[data-click=Undo]"))
	p.await("an undo", figures+" == '1,1'")

	p.click(within("1", "[data-action=last]"))
	p.await("two changed entries and the moved tile", `$$('.pl')[1].querySelectorAll('[stroke="#E69F00"]').length == 3`)

	p.await("a small output", "$$('div[data-spec]')[2].dataset.spec.length < 6e5")
	p.click(within("2", "[data-action=first]"))
	p.exec("window.root = " + within("2", "circle") + ".cloneNode()")
	p.click(within("2", "[data-action=last]"))
	p.exec(within("2", "svg") + ".append(root)")
	p.hover("root")
	p.await("the state under the pointer", "$$('.pl')[2].textContent.includes('Under the pointer') && "+within("2", "[data-state]")+".dataset.state.startsWith('14 13 15 7')")
	t.Logf("a frame of 5,000 expansions takes %.1f ms", eval[float64](p, `await (async () => {
		const start = performance.now()
		for (let i = 0; i < 60; i++) `+within("2", "[data-action=back]")+`.click(), await new Promise(requestAnimationFrame)
		return (performance.now() - start) / 60
	})()`))

	p.await("a user's state as text", "$$('.pl')[3].textContent.includes('<img src=x') && !window.hacked && !$('.pl img')")
	if _, errors := p.heard(); len(errors) > 0 {
		t.Errorf("errors %q", errors)
	}
}
