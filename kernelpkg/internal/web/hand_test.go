package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
)

// pressing returns a game's picture with some keys for the probe to press.
func pressing(t *testing.T, g hex.Game, keys []string) display.Card {
	card := g.ByHand().(display.Card)
	data := map[string]any{"keys": keys}
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(card.Picture.Data))(t), &data))
	card.Picture.Data = data
	return card
}

type afterPress struct{ Text, SVG string }

func (a afterPress) letters() string { return strings.Split(a.Text, `"`)[1] }

// handGames returns games at their start and under way, with keys for each. Half of them are random,
// and half are those of a good player, who clears rows and spells phrases.
func handGames(t *testing.T) (starts []hex.Game, keys [][]string) {
	someKeys := append(strings.Split("pbaldkEi! '0", ""), "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Shift+ArrowUp", "Shift+ArrowLeft", "Enter", "Backspace")
	problems := []hex.Problem{hex.MustParse("...\n...\n...\n###\n###\n\n#@#\nlength 9")} // its full rows earn a bonus
	for size := 1; size <= 4; size++ {
		problems = append(problems, testenv.Must(hex.Generate(hex.Recipe{Width: 3 + size, Height: 9, Size: size, Length: 12}))(t))
	}
	games := 40
	if testing.Short() {
		games = 6
	}
	for seed := range games {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		start := problems[seed%len(problems)].Start(seed)
		letters := testenv.Must(hex.Play(t.Context(), start, hex.Options{Player: hex.Beam(4), Work: 1}))(t).Letters()
		begun := random.IntN(len(letters)+1) * (2 * seed / games)
		starts = append(starts, testenv.Must(start.Type(letters[:begun]))(t))
		pressed := strings.Split(letters[begun:], "")
		if seed%2 == 1 {
			pressed = nil
			for range 80 {
				pressed = append(pressed, someKeys[random.IntN(len(someKeys))])
			}
		}
		keys = append(keys, append(pressed, "p", "Enter"))
	}
	return starts, keys
}

func TestAGameByHandAgreesWithTheSimulator(t *testing.T) {
	starts, keys := handGames(t)
	var cards []any
	for i, start := range starts {
		cards = append(cards, pressing(t, start, keys[i]))
	}
	seen := map[string]int{}
	for i, presses := range probe[[]afterPress](t, "presses", cards) {
		before := starts[i]
		for n, press := range presses {
			game, err := starts[i].Type(press.letters())
			if err != nil {
				t.Fatalf("game %d, key %d: %v", i, n, err)
			}
			for _, want := range []string{
				fmt.Sprintf(">%s points<", humanize.Comma(int64(game.Score().Total()))),
				fmt.Sprintf(", %d of them full", len(game.Board().Cells())),
				map[bool]string{true: "The game is over", false: "data-unit"}[game.Over()],
			} {
				if !strings.Contains(press.SVG, want) {
					t.Fatalf("game %d after %q lacks %q:\n%s", i, press.letters(), want, press.SVG)
				}
			}
			if key := keys[i][n]; len(key) == 1 {
				want, err := before.Type(strings.ToLower(key)) // an illegal letter leaves the game as it was
				if game.Letters() != want.Letters() || strings.Contains(press.SVG, "Not allowed") != (err != nil && !before.Over()) {
					t.Fatalf("game %d: %q after %q gives %q, but Go says %q and %v", i, key, before.Letters(), game.Letters(), want.Letters(), err)
				}
			}
			for what, happened := range map[string]bool{
				"a refusal": strings.Contains(press.SVG, "Not allowed"),
				"a bonus":   game.Score().Bonus > before.Score().Bonus,
				"a phrase":  game.Score().Phrases() > before.Score().Phrases(),
				"a block":   strings.Contains(press.SVG, "no unit can enter"),
				"an undo":   len(game.Letters()) < len(before.Letters()),
				"the end":   strings.Contains(press.SVG, "all units have locked"),
			} {
				if happened {
					seen[what]++
				}
			}
			before = game
		}
	}
	if len(seen) < 6 {
		t.Errorf("the games tried only %v", seen)
	}
}

func TestTheKeysOfAGameByHand(t *testing.T) {
	start := hex.MustParse(".......\n.......\n.......\n.......\n.......\n.......\n\n@#\nlength 2").Start(0)
	keys := []string{"ArrowLeft", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowUp", "Shift+ArrowLeft", "Shift+ArrowUp", "ArrowRight", "Enter", "Backspace", "Shift+ArrowRight", "E"}
	var got []string
	for _, press := range probe[[]afterPress](t, "presses", []any{pressing(t, start, keys)})[0] {
		got = append(got, press.letters())
	}
	if got, want := strings.Join(got, " "), "p p pl pla plad plada pladak pladakb pladakbala pladakb pladakbl pladakble"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
