package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
)

func TestAutomataCellsAndTheirSizes(t *testing.T) {
	t.Parallel()
	const show = "%%%%\nnb.Show(nb.Must(automata.Run(nb.Context(), nb.Must(automata.%s), automata.Options{Rule: automata.%s})))"
	cells := runSteps(t,
		says("var room = automata.MustParse(\"LLL.L\\nL.LLL\\nLLLL.\")\nvar next = room.Step(automata.Sight)"),
		says("%%\nrun := nb.Must(automata.Run(nb.Context(), next, automata.Options{Rule: automata.Sight}))\nnb.Show(next, run, plot.Convergence(run))", "###.#", "Settled", "Convergence"),
		says(fmt.Sprintf(show, "Hall(95, 95, 7)", "Adjacent"), "Settled"),
		says(fmt.Sprintf(show, "Hall(1000, 1000, 7)", "Sight"), "Settled"),
		says(fmt.Sprintf(show, "Soup(1000, 1000, 0.5, 7)", "Life")),
	)
	for i, want := range map[int]struct {
		bytes   int
		thinned bool
	}{2: {300_000, false}, 3: {2_000_000, true}, 4: {2_000_000, true}} {
		var all string
		for _, data := range cells[i].Outputs[len(cells[i].Outputs)-1].Data {
			all += string(data)
		}
		if t.Log(len(all)); len(all) > want.bytes || strings.Contains(all, "The player has every round up to") != want.thinned || !strings.Contains(all, "<img") {
			t.Errorf("%s\ntakes %d bytes, has no still, or is wrong about what it left out", cells[i].Source, len(all))
		}
	}
}

func TestAutomataPicturesRespond(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	out := filepath.Join(dir, "report.html")
	report(t, writeNotebook(t, filepath.Join(dir, "automata.ipynb"), `var room = nb.Must(automata.Room(21, 15, 0.1, 1))
func spin() { for i := 0; i < 1e5; i++ { total += i % 7 } }
var total int
%%
run := nb.Must(automata.Run(nb.Context(), room, automata.Options{}))
nb.Show(run, view.Neighbors(automata.MustParse("L.#.#\n#.#..\nL.L.L")), nb.Must(run.Settling(nb.Context())))
nb.Profile(spin)`), out)
	p := openPage(t, "file://"+out)
	stage := func(n int) string { return fmt.Sprintf("$$('.pl-stage')[%d]", n) }
	p.await("the pictures", "$$('.pl').forEach(e => e.scrollIntoView()), $$('.pl-stage').length == 4")

	// The seats that the player draws as taken are counted, whichever way it is wound.
	drawn := "[2, 4, 5].reduce((n, i) => n + (" + stage(0) + ".querySelector(`[data-ink='${i}']`)?.getAttribute('d').match(/M/g).length ?? 0), 0)"
	room := testenv.Must(automata.Room(21, 15, 0.1, 1))(t)
	for _, round := range []int{5, 2, 9, 0} {
		p.exec(fmt.Sprintf("$('.pl-picture input').value = %d, $('.pl-picture input').oninput()", round))
		p.await(fmt.Sprint("round ", round), fmt.Sprintf("%s == %d", drawn, room.Advance(automata.Adjacent, round).Alive()))
	}
	p.await("the middle seat", stage(1)+".textContent.includes('sees 2, with 1 taken, so it stays taken')")
	p.hover(stage(2) + ".querySelector('[data-port] > path')")
	p.await("a seat's round", "/row 7, column 10: (last changed|flickers|never)/.test("+stage(2)+".textContent)")
	p.hover("[..." + stage(3) + ".querySelectorAll('rect')].find(r => r.textContent == 'main.spin')")
	p.await("the hot function", "/main.spin: (9|10)\\d\\.\\d%/.test("+stage(3)+".textContent)")
	p.hover(stage(1) + ".querySelectorAll('circle')[0]")
	p.await("another seat", stage(1)+".textContent.includes('Adjacentsees 1, with 1 taken, so it stays takenSightsees 5, with 2 taken')")
}

func TestStepCommand(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "end.rle")
	for want, args := range map[string][]string{
		`{"alive":12,"rounds":1,"period":2,`:              {".LL.\nLLLL\nLLLL\n.LL.", "--json"},
		`{"alive":8,"rounds":2,"period":1,`:               {".LL.\nLLLL\nLLLL\n.LL.", "--json", "--rule", "sight", "--engine", "naive"},
		`{"alive":5,"rounds":31,"period":32,`:             {"bo$2bo$3o!", "--json", "--rule", "B3/S23:T8,8"},
		"A spaceship: it moves 1 row down":                {"bo$2bo$3o!", "--rounds", "400", "-o", out},
		`"spaceship":{"columns":1,"period":4,"rows":1}`:   {"bo$2bo$3o!", "--json"},
		`"status":"spaceship"`:                            {"bo$2bo$3o!", "--json"},
		`{"alive":633,"rounds":50000,`:                    {"bo$3bo$2o2b3o!", "--rounds", "50000", "--memory", "50MB", "--json"},
		"Round 100 has 8 alive":                           {"2o$2o$2b2o$2b2o!", "--to", "100"},
		"Round 0 has 8 alive":                             {"2o$2o$2b2o$2b2o!", "--to", "0"},
		"Round 1,000,000 has 633 alive":                   {"bo$3bo$2o2b3o!", "--to", "1e6"},
		"Round 2,000,001 has 633 alive":                   {"bo$3bo$2o2b3o!", "--to", "2,000,001", "--memory", "1MB"},
		"round 1,000,000 was not reached":                 {"bo$3bo$2o2b3o!", "--to", "1e6", "--memory", "2KB"},
		"from 0 to 2^60":                                  {"o!", "--to", "2^61"},
		"Round 2,500,000 has":                             {"o!", "--to", "2.5e+06", "--engine", "HashLife"},
		"Round 10 has":                                    {"o!", "--to", "010"},
		`not "1.25e1"`:                                    {"o!", "--to", "1.25e1"},
		`not ""`:                                          {"o!", "--to", ""},
		"but not both":                                    {"o!", "--to", "5", "--rounds", "5"},
		`{"alive":5316911983139663496226914259548766209,`: {"o!", "--to", "2^60", "--rule", "B12345678/S012345678", "--json"},
		"line 2, column 2":                                {"LL\nLX"},
	} {
		stdout, stderr, err := run(nil, args[0], append([]string{"step", "-"}, args[1:]...)...)
		if !strings.Contains(stdout+stderr, want) || (err == nil) != (stderr == "") {
			t.Errorf("%q: got %s%s, %v", args, stdout, stderr, err)
		}
	}
	if at := testenv.Must(automata.Load(out))(t).Origin(); at != (automata.Cell{Row: 100, Column: 100}) {
		t.Errorf("the saved glider is at %v", at)
	}
}
