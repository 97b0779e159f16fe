package automata

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestFormsOfOneGridReadTheSame(t *testing.T) {
	for clean, forms := range map[string][]string{
		"L.#\nLL.": {
			"\n\n\t  L.#\n\t  LL.\n\n", "l.#\nll.", "\uFEFFL.#\r\nLL.\r\n", "L.#\rLL.", "L.#\n\nLL.\n\n", "L . #\nL L .", "L,.,#\nL,L,.\n,,\n",
			"\"L\";\".\";\"#\"\n\"L\";\"L\";\".\"", "My room:\n\nL.#\nLL.", "# day 11 input\nL.#\nLL.", "\u00a0L.#\n\u00a0LL.",
		},
		"OO.O\n....\n....\n.O..": {
			"!Name: x\n!\noo.o\n\n\n.o", "\n..**.*\n.\n.\n...*\n.", "x = 4, y = 4, rule = B3/S23\n2obo3$bo!", "2obo3$bo!", "x = 4, y = 4, rule = B3/S23,\n2obo3$bo\n",
			"#N name\r\n#C x = 9\r\nX=4,Y=4,RULE=23/3\r\n2O\r\nBO3\r\n$BO2B! anything", "A title\n\n  x = 0, y = 0\n  2o b o $$$\n#C late\n bo!",
		},
	} {
		want := MustParse(clean)
		for _, form := range forms {
			got, err := Parse(form)
			if got.origin = want.origin; err != nil || !got.Equal(want) || got.Rule() != want.Rule() {
				t.Errorf("%q: got\n%v, %v", form, got, err)
			}
		}
	}
}

func TestBadTextIsExplained(t *testing.T) {
	const header = "x = 3, y = 3, rule = "
	for text, want := range map[string]string{
		" \n":                           "empty",
		"  LLL\n  LL\n  LLL":            "line 2, column 5: this row has 2 cells, and the first has 3",
		"LL\nL L L":                     "line 2, column 5: this row has 3 cells",
		"\nLLL\n\tLéL":                  "line 3, column 3: 'é' is not",
		"LXXL\nLLLL":                    "line 1, column 2: 'X'",
		".XX\nOO":                       "line 1, column 2: 'X'",
		"LL\nLO":                        "line 2, column 2: 'O'",
		"LL\nLL\n\nLL\nLL":              "line 3: a blank line splits",
		".O\nL.":                        "line 2, column 1: 'L' is not . (dead)",
		"x = 3, y = 3\nbo$2bz!":         "line 2, column 6: 'z'",
		"x = 3, y = 3\nbo$2bo":          "cut short",
		"x = three\no!":                 "line 1, column 1: the header",
		"#Life 1.06\n0 0":               "Life 1.05 and 1.06",
		header + "B2/S/C3\no!":          `line 1: the rule "B2/S/C3" is not supported: it is a Generations rule`,
		header + "B2-a/S12\no!":         "non-totalistic",
		header + "B2/S34H\no!":          "hexagonal",
		header + "R5,C0,M1,S34..58\no!": "Larger than Life",
		header + "WireWorld\nA.B!":      `"WireWorld" is not supported`,
		header + "Banks-I\no!":          `"Banks-I" is not supported: use`,
		header + "LifeHistory\nACD!":    `"LifeHistory" is not supported`,
		header + "B9/S23\no!":           "counts from 0 to 8",
		header + "B3/S23:K9*,9\no!":     `":K9*,9" are not supported`,
		header + "B3/S23:T0,9\no!":      `":T0,9" are not supported`,
		header + "B3/S23:T2,2\n3o!":     "outside the 2x2 grid",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOversizedGridsAreRefusedBeforeTheyAreMade(t *testing.T) {
	for _, text := range []string{
		"x = 16385, y = 1\no!", "x = 1, y = 99999999999999999999\no!", "x = 1, y = 1\n16384o16000$16384oo!", "x = 1, y = 1\n99999999999999999999o!",
		"x = 1, y = 1\n16384o16384$o!", "x = 1, y = 1, rule = B3/S23:T16384,16385\no!", strings.Repeat("L", 16385), strings.Repeat("L ", 1<<20), strings.Repeat("L\n", 16385), strings.Repeat("O\n", 40000),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse(text)
		if runtime.ReadMemStats(&after); err == nil || !strings.Contains(err.Error(), "16,384") || after.TotalAlloc-before.TotalAlloc > 8<<20 {
			t.Errorf("%.40q: got %v after %d bytes", text, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
	if _, err := Soup(16385, 1, 0.5, 1); err == nil {
		t.Error("a soup was too wide")
	}
}

func TestWhatIsSavedLoadsTheSame(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(rt *rapid.T) {
		side, seed := rapid.IntRange(1, 140), rapid.Int().Draw(rt, "seed")
		g := testenv.Must(Soup(side.Draw(rt, "width"), side.Draw(rt, "height"), rapid.Float64Range(0, 1).Draw(rt, "density"), seed))(t)
		g = testenv.Must(g.On(rapid.SampledFrom([]Edge{Bounded, Torus, Plane}).Draw(rt, "edge"), 0, 0))(t).Step(MustParseRule("B34/S023V"))
		room := testenv.Must(testenv.Must(Room(side.Draw(rt, "width"), 3, 0.3, seed))(t).Fill(0.5, seed))(t)
		for name, want := range map[string]Grid{"a.rle": g, "a.cells": g, "a.txt": room} {
			testenv.OK(t, want.Save(filepath.Join(dir, name)))
			got := testenv.Must(Load(filepath.Join(dir, name)))(t)
			if name == "a.cells" {
				got.origin = want.origin
			}
			if !got.Equal(want) || got.Rule() != want.Rule() {
				rt.Fatalf("%s: got\n%v\nwant\n%v", name, got, want)
			}
		}
	})
}

func TestASavedRuleHasOnlyCountsThatCanOccur(t *testing.T) {
	if text, _ := MustParse("O").Step(MustParseRule("B15/S048V")).RLE(); !strings.Contains(text, "rule = B1/S04V\n") {
		t.Error(text)
	}
}

func TestRuleNotations(t *testing.T) {
	for text, want := range map[string]string{
		"b3/s23": "Life", "23/3": "Life", "S23/B3": "Life", "B3S23": "Life", " SIGHT ": "Sight", "B0/S0123": "Adjacent",
		"B2/S": "B2/S", "/2": "B2/S", "B63/S32": "B36/S23", "b1/s1v": "B1/S1V", "B0/S012 in sight": "B0/S012 in sight",
	} {
		if got := MustParseRule(text).String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"L.#\nLL.", "!Rule: 23/3:P5\n.O\n\nO", "#CXRLE Pos=-3,2\nx = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!", "title\nL, L\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := Parse(text)
		if err != nil || g.Width()*g.Height() > 1<<16 {
			return
		}
		written, err := g.RLE()
		if err != nil {
			written = g.Plaintext()
		}
		if again, err := Parse(written); err != nil || !again.Equal(g) {
			t.Errorf("%q was written as %q, which reads as %v, %v", text, written, again, err)
		}
		if r, err := Run(t.Context(), g, Options{Rounds: 3}); err == nil && (r.Alive != r.End.Alive() || r.Look() == nil) {
			t.Errorf("%q: %v", text, r)
		}
	})
}

func FuzzParseRule(f *testing.F) {
	f.Add("B36/S23V")
	f.Fuzz(func(t *testing.T, text string) {
		if rule, err := ParseRule(text); err == nil && MustParseRule(rule.String()) != rule {
			t.Errorf("%q does not read back from %q", text, rule)
		}
	})
}
