package automata

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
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
			"L.#\nLL.\nThe end", "```text\nL.#\nLL.\n```", "L.# ! the front\nLL.",
		},
		"OO\nOO": {"#C B36/S23\n#C B38/S23\nx = 2, y = 2, rule = B3/S23\n2o$2o!", "  OO\n  OO", "O O\nO O", "O, O\nO, O", "!Rule of thumb: it stays\nOO\nOO", "#C Rule 110 has none\n#R 1 1\n2o$2o!"},
		"OO.O\n....\n....\n.O..": {
			"!Name: x\n!\noo.o\n\n\n.o", "\n..**.*\n.\n.\n...*\n.", "x = 4, y = 4, rule = B3/S23\n2obo3$bo!", "2obo3$bo!", "x = 4, y = 4, rule = B3/S23,\n2obo3$bo\n",
			"#N name\r\n#C x = 9\r\nX=4,Y=4,RULE=23/3\r\n2O\r\nBO3\r\n$BO2B! anything", "A title\n\n  x = 0, y = 0\n  2o b o $$$\n#C late\n bo!",
			"2obo3$bo", "2obo3$bo! by hand\nand more", "Box!\n2obo3$bo # no end", "x = 0, y = 0\n2xby3$bx", "x = 9, y = 9\n2obo3$bo!", "x = 99999, y = 99999999999999999999\n2obo3$bo!",
			"x = 4, y = 4 # two rows\n2A.A3$.A!", "x = 4, y = 4, rule = B3/23 (Conway's)\n2obo$ # top\n2$bo!", "XX.X\n\n\n.X", "** A tiny shape **\n#C not a row: ...\nOO.O\n\n\n.O",
			"#Life 1.05\n#D two blocks\n#N\n#P -2 -1\n**.*\n\n#P -1 2\n*", "#Life 1.05\r\n#R 23/3\r\n#P\r\n**.*\r\n.\r\n.\r\n.*", "#P 0 0\n**.*\n.\n.\n.*",
			"#Life 1.06\n-1 0\n0 0\n0\t3\n2 0\n", "#C XLife\n#r S23/B3\n#P 5 5\noo.o\n#P 6 8\no\n\x1a", "x = 4, y = 4, skip = 1, fps = 8\n2obo3$bo!", "x = 4, y = 4, fps = 8, rule = 23/3, skip = 2\n2obo3$bo!",
			"[M2] (golly 3.3)\n#R B3/S23\n#G 7\n**.*$$$.*$\n4 0 0 0 1", "\n[m2]\r\n#C a title\r\n\r\n......**$$$.......*$\r\n.*$\r\n4  1\t2 0 0 \r\n",
			"!Rule: Life\n##.#\n....\n....\n.#..",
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

func TestARuleOnALineOfItsOwn(t *testing.T) {
	for _, rule := range []string{"Rule: B2/S", "rule = B2/S", "# Rule: B2/S", "! rule = B2/S", "!Rule B2/S", "#r B2/S", "#R /2", "Rule Seeds", "B2/S", "#C rule B2/S"} {
		for _, cells := range []string{".O\nO.", "bo$o!", "x = 2, y = 2\nbo$o!", "#P 0 0\n.*\n*."} {
			if g, err := Parse(rule + "\n" + cells); err != nil || g.Rule() != MustParseRule("B2/S") || g.Alive() != 2 {
				t.Errorf("%q above %q: got %v, %v", rule, cells, g.Rule(), err)
			}
		}
	}
}

func TestBadTextIsExplained(t *testing.T) {
	const header = "x = 3, y = 3, rule = "
	for text, want := range map[string]string{
		" \n":                                 "empty",
		"  LLL\n  LL\n  LLL":                  "line 2, column 5: this row has 2 cells, and the first has 3",
		"LL\nL L L":                           "line 2, column 5: this row has 3 cells",
		"\nLLL\n\tLéL":                        "line 3, column 3: 'é' is not",
		"LXXL\nLLLL":                          "line 1, column 2: 'X'",
		".QQ\nOO":                             "line 1, column 2: 'Q'",
		"LL\nLO":                              "line 2, column 2: 'O'",
		"LL\nLL\n\nLL\nLL":                    "line 3: a blank line splits",
		".O\nL.":                              "line 2, column 1: 'L' is not . (dead)",
		"x = 3, y = 3\nbo$2bz!":               "line 2, column 6: 'z'",
		"x = 3, y = 3\nbo$2bo":                "cut short",
		"x = 36, y = 9\n24bo$22bobo$":         "line 2: the pattern stops early",
		"x = 36, y = 9\n24bo$22bo":            "line 2: the pattern stops early",
		" O\n  O\nOOO":                        "line 2, column 3: the cells are unevenly spaced",
		"OO  OO\nOO  OO":                      "line 1, column 5: the cells are unevenly",
		"###\n# #\n###":                       "line 2, column 3: the cells are unevenly",
		"O,,O\nO,,O":                          "line 1, column 4: the cells are unevenly",
		"room: LLLL\nL.LL\nL.L.":              "line 1, column 1: 'r' is not . (floor)",
		"0 -1\n1 0\n-1 1\n0 1\n1 1":           `begin the text with "#Life 1.06"`,
		"Rule: B2/S\n!Rule: Life\nOO":         "line 2, column 1: line 1 has already given a rule",
		"Rule: mine\nOO":                      `line 1: the rule "mine" is not supported`,
		"x = three\no!":                       "line 1, column 1: the header",
		"#Life 1.06\n0 0\n1":                  "line 3, column 1: a position is two whole numbers",
		"#Life 1.05\n.*\n*z":                  "line 3, column 2: 'z'",
		"[M2]\n1 0 1 1 256":                   "line 2, column 1: a state is a whole number from 0 to 255",
		"[M2]\n#R WireWorld\n1 0 1 1 4":       "line 2: the grid has cells in state 4, and the rule Wireworld has only",
		"[M2]\n*$\n4 1 2 0 0":                 "line 3, column 1: the quarter 2 is not one of the 1 squares above",
		"[M2]\n*$\n5 1 0 0 0":                 "is of level 3, and this square needs 4",
		"[M2]\n*$\n4 1 0 0":                   "five whole numbers",
		"[M2]\n........*$":                    "line 2, column 9: this cell is outside",
		"[M2]\n*$\n4 1 0 0 0\n**$":            "cut short",
		"#MCell 4":                            "MCell",
		"99999999999999999999o!":              "end of the plane",
		"4000000000000000000bo!":              "end of the plane",
		"x = 3, y = 3\nbo$2Bo$3o!":            "line 2, column 5: 'B' is a cell in a third state",
		"x = 3, y = 1\nA.B!":                  "'B' is a cell in a third state",
		"x = 3, y = 1\nxA!":                   `"xA" is a cell in a third state`,
		header + "B3/S23 bo$2bo$\n3o!":        "is not supported",
		header + "23\no!":                     "is not supported",
		"bo$2bo$3":                            "cut short",
		"x = 3, y = 3":                        "cut short",
		"glider: .O.\n..O\nOOO":               "line 1, column 1: this line has both words and cells",
		".O. the glider\n..O\nOOO":            "both words and cells",
		".QZ\nOO":                             "line 1, column 2: 'Q'",
		"first O\nOO":                         "both words and cells",
		"gun_17: . O .\n. . O":                "both words and cells",
		"the front row LL.\nLLL":              "both words and cells",
		"OO\nOO\n.O is the tail":              "line 3, column 1: this line has both",
		".O.\nx = 1, y = 1\no!":               "line 1, column 1: this line has cells",
		header + "B2/S/C300\no!":              `line 1: the rule "B2/S/C300" is not supported: a Generations rule has from 2 to 256`,
		header + "B2-z/S12\no!":               `2 neighbours have no arrangement "z"`,
		header + "B2o/S2m34H\no!":             "a hexagonal non-totalistic rule",
		header + "B2/S37H\no!":                "a hexagon has 6 neighbours",
		header + "B2a/S3V\no!":                "letters stand for arrangements of the eight",
		header + "W256\no!":                   "from 0 to 255",
		header + "/2/3\nApZ!":                 "line 2, column 3: a capital letter from A to X must follow 'p'",
		header + "/2/3\nA$A":                  "cut short",
		"123\n12":                             "line 2, column 1: this row has 2 cells, and the first has 3",
		"1 2 300":                             "line 1, column 5: a state is a whole number from 0 to 255",
		"Rule: Life\n.12":                     "line 1: the grid has cells in state 2",
		"#MCell 4\n#GAME Weighted Life\n#L A": `line 2: the rule is not supported: it is of MCell's family "Weighted Life"`,
		"#MCell 4\n#BOARD 2x2\n#L 3A":         "outside the 2x2 grid",
		"#MCell 4\n#L 3A\n2A":                 "line 3, column 1: each line of an MCell file begins with a keyword",
		header + "R5,C0,M1,S34..58\no!":       "Larger than Life",
		header + "WireWorld\nA.D!":            "line 2, column 3: this cell is in state 4, and the rule has only the states from 0 to 3",
		header + "Banks-I\no!":                `"Banks-I" is not supported: it is a rule of Banks's family`,
		header + "Evoloop\nACD!":              "a self-replicating loop",
		header + "B9/S23\no!":                 "counts from 0 to 8",
		header + "B3/S23:K9*,9*\no!":          `":K9*,9*" are not supported`,
		header + "B3/S23:T0,9+1\no!":          `":T0,9+1" are not supported`,
		header + "B3/S23:T2,2\n3o!":           "outside the 2x2 grid",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOversizedGridsAreRefusedBeforeTheyAreMade(t *testing.T) {
	for _, text := range []string{
		"x = 1, y = 1\n99999999999o!", "x = 1, y = 1\n99999999o!", strings.Repeat("9999999o$", 100), "x = 1, y = 1, rule = B3/S23:T9,9\no16384$o!",
		"x = 1, y = 1, rule = B3/S23:T16384,16385\no!", strings.Repeat("L", 16385), strings.Repeat("L ", 1<<20), strings.Repeat("L\n", 16385), strings.Repeat("O\n", 40000),
		"x = 1, y = 1, rule = /2/3\n99999999999B!", "x = 1, y = 1, rule = /2/3\n16384A$16000$16384B384$A!", "#MCell 4\n#L 99999A", strings.Repeat("12", 9000),
		"#MCell 4\n#BOARD 99999x99999\n#L A", "[M2]\n#R WireWorld\n1 3 3 3 3\n" + fullSquares(60), "[M2]\n#R /2/3\n1 1 1 1 1\n" + fullSquares(60),
	} {
		var err error
		bytes := testenv.Allocated(func() { _, err = Parse(text) })
		if err == nil || !strings.Contains(err.Error(), "16,384") || bytes > 8<<20 {
			t.Errorf("%.40q: got %v after %d bytes", text, err, bytes)
		}
	}
	if _, err := Soup(16385, 1, 0.5, 1); err == nil {
		t.Error("a soup was too wide")
	}
}

// fullSquares returns the lines of a macrocell file from level 2 on, each made of four of the line before.
func fullSquares(levels int) (text string) {
	for line := 1; line < levels; line++ {
		text += fmt.Sprintln(line+1, line, line, line, line)
	}
	return text
}

func TestWhatIsSavedLoadsTheSame(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(rt *rapid.T) {
		side, seed := rapid.IntRange(1, 140), rapid.Int().Draw(rt, "seed")
		g := testenv.Must(Soup(side.Draw(rt, "width"), side.Draw(rt, "height"), rapid.Float64Range(0, 1).Draw(rt, "density"), seed))(t)
		g = testenv.Must(g.On(rapid.SampledFrom([]Edge{Bounded, Torus, Plane}).Draw(rt, "edge"), 0, 0))(t).Step(MustParseRule("B34/S023V"))
		shares := rapid.SampledFrom([]float64{0, 0.5, 1})
		room := testenv.Must(testenv.Must(Room(side.Draw(rt, "width"), 3, shares.Draw(rt, "floor"), seed))(t).Fill(shares.Draw(rt, "taken"), seed))(t)
		room = testenv.Must(room.WithRule(rapid.SampledFrom([]string{"adjacent", "sight", "life", "B0/S012 in sight"}).Draw(rt, "rule")))(t)
		for name, want := range map[string]Grid{"a.rle": g, "a.cells": g, "a.mc": g, "new/a.txt": room} {
			testenv.OK(t, want.Save(filepath.Join(dir, name)))
			got := testenv.Must(Load(filepath.Join(dir, name)))(t)
			if !got.Equal(want) || got.Rule() != want.Rule() {
				rt.Fatalf("%s: got\n%v\nwant\n%v", name, got, want)
			}
		}
	})
}

func TestLifeFilesReadBack(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		side, place := rapid.IntRange(1, 90), rapid.IntRange(-1e6, 1e6)
		want := testenv.Must(Soup(side.Draw(rt, "width"), side.Draw(rt, "height"), 0.3, rapid.Int().Draw(rt, "seed")))(t)
		want.edge, want.origin = Plane, image.Pt(place.Draw(rt, "x"), place.Draw(rt, "y"))
		blocks := fmt.Sprintf("#Life 1.05\n#P %d %d\n%s", want.origin.X, want.origin.Y, strings.ReplaceAll(want.picture(), "O", "*"))
		list := []byte("#Life 1.06\n")
		for x, y := range want.alive.All() {
			list = fmt.Appendln(list, want.origin.X+x, want.origin.Y+y)
		}
		for _, text := range []string{blocks, string(list)} {
			if got, err := Parse(text); !got.Equal(want.cropped()) {
				rt.Fatalf("%s\nreads as\n%v, %v", text, got, err)
			}
		}
	})
}

func TestTheRuleSaysWhatDotsAndHashesAre(t *testing.T) {
	hashes, glider := MustParse(".#.\n..#\n###"), MustParse(".O.\n..O\nOOO")
	run := testenv.Must(Run(t.Context(), hashes, Options{Rule: Life, Rounds: 40}))(t)
	if want := glider.Advance(Life, 40); !run.End.Equal(want) || !hashes.Advance(Life, 40).Equal(want) || !run.Start.Equal(glider) {
		t.Errorf("under Life: %v", run)
	}
	if got := testenv.Must(hashes.WithRule("B36/S23:T8,8"))(t); got.Plaintext() != testenv.Must(glider.WithRule("B36/S23:T8,8"))(t).Plaintext() {
		t.Errorf("on a torus: %s", got.Plaintext())
	}
	if run := testenv.Must(Run(t.Context(), hashes, Options{}))(t); !strings.Contains(run.String(), "was read as a room") {
		t.Errorf("with no rule: %v", run)
	}
}

func TestAPictureIsSavedAsOne(t *testing.T) {
	dir, room := t.TempDir(), MustParse("L.#\nLL.")
	testenv.OK(t, room.Save(filepath.Join(dir, "room.PNG")))
	picture := testenv.Must(png.Decode(bytes.NewReader(testenv.Must(os.ReadFile(filepath.Join(dir, "room.PNG")))(t))))(t)
	pitch := picture.Bounds().Dx() / 3
	for x, want := range []color.Color{rgbOf(emptySeatColor), rgbOf(deadColor), rgbOf(aliveColor)} {
		if got := color.RGBAModel.Convert(picture.At(x*pitch+pitch/2, pitch/2)); got != want {
			t.Errorf("column %d is %v, want %v", x, got, want)
		}
	}
	testenv.OK(t, MustParse("O").Step(Life).Save(filepath.Join(dir, "nothing.png")))
	for _, name := range []string{"room.jpg", "room.svg", "room.txt.gz", "room.rle", "room.mc"} {
		err := room.Save(filepath.Join(dir, name))
		if _, missing := os.Stat(filepath.Join(dir, name)); err == nil || missing == nil {
			t.Errorf("%s was written", name)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	soup := testenv.Must(Soup(2000, 2000, 0.4, 1))(b)
	room := testenv.Must(Room(2000, 2000, 0.2, 1))(b)
	for name, text := range map[string]string{"room": room.Plaintext(), "cells": soup.Plaintext(), "RLE": testenv.Must(soup.RLE())(b)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				MustParse(text)
			}
		})
	}
}

func TestASavedRuleHasOnlyCountsThatCanOccur(t *testing.T) {
	if text, _ := MustParse("O").Step(MustParseRule("B15/S048V")).RLE(); !strings.Contains(text, "rule = B1/S04V\n") {
		t.Error(text)
	}
}

func TestRuleNotations(t *testing.T) {
	for text, want := range map[string]string{
		"b3/s23": "Life", "23/3": "Life", "S23/B3": "Life", "B3S23": "Life", " SIGHT ": "Sight", "B0/S0123": "Adjacent",
		"B2": "B2/S", "B3/23": "Life", "S23/3": "Life", "3/S23": "Life", "23/B3": "Life", "S23": "B/S23",
		"HighLife": "B36/S23", "seeds": "B2/S", "Day & Night": "B3678/S34678", "Conway's Life": "Life",
		"B2/S": "B2/S", "/2": "B2/S", "B63/S32": "B36/S23", "b1/s1v": "B1/S1V", "B0/S012 in sight": "B0/S012 in sight",
	} {
		if got := MustParseRule(text).String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"L.#\nLL.", "!Rule: 23/3:P5\n.O\n\nO", "#CXRLE Pos=-3,2\nx = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!", "title\nL, L\r\n", "#Life 1.05\n#R 23/3\n#P -1 2\n.*\n4 5", "!Position: 1,2\n.O", "!Room\n!Rule: life\n#.", "[M2]\n#R 23/3\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n6 3 0 3 3", "o99999$3o!",
		"x = 3, y = 2, rule = 23/3/40:K6*+1,5\n.pAB$3A!", "Rule: Wireworld\n.123\n33..", "1, 20, 3", "[M2]\n#R LifeHistory:T0,9\n1 0 1 5 2\n2 1 0 0 1",
		"#MCell 4\n#GAME Generations\n#RULE /2/30\n#BOARD 9x9\n#WRAP 1\n#L 2A$.aB", "x = 1, y = 1, rule = W31:T9,1\no!"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := Parse(text)
		if err != nil || g.sparse == nil && g.Width()*g.Height() > 1<<16 {
			return
		}
		written, err := g.RLE()
		if g.IsRoom() {
			written = g.Plaintext()
		} else if err != nil || len(text)%2 == 0 {
			written = testenv.Must(g.Macrocell())(t)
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
	for _, seed := range []string{"B36/S23V", "B2-a/S12", "345/25/4V", "g4b2s345", "W110", "B2/S34H", "MAPARYXfw/3", "/2ak/7"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if rule, err := ParseRule(text); err == nil && MustParseRule(rule.String()) != rule {
			t.Errorf("%q does not read back from %q", text, rule)
		}
	})
}
