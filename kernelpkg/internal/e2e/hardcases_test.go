package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/output"
	"github.com/puzzlelab/puzzlelab/kernelpkg/view"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func showing(t testing.TB, place string, value any) shown {
	return shown{place: place, spec: testenv.Must(output.SpecOf(value))(t)}
}

func drawnBy(drawer string, data ...object) display.Card {
	return display.Card{Picture: &display.Picture{Drawer: drawer, Data: data}}
}

var flameGraph = drawnBy("flame",
	object{"name": "all", "depth": 0, "from": 0, "to": 100},
	object{"name": "github.com/someone/something/internal/" + strings.Repeat("deep/", 12) + "thing.(*Type).Method", "family": 1, "depth": 1, "from": 0, "to": 70},
	object{"name": "main.other", "family": 2, "depth": 1, "from": 70, "to": 100},
	object{"name": "main.leaf", "family": 2, "depth": 2, "from": 70, "to": 80})

// hardCases returns outputs with larger boards, longer names and more columns than the course has.
func hardCases(t testing.TB) []shown {
	const long = "the number of holes that are covered by the unit "
	address := "https://example.org/" + strings.Repeat("aVeryLongPart", 12)
	game := testenv.Must(hex.Generate(hex.Recipe{Width: 60, Height: 12}))(t).Start(0)
	constant := func(value float64) func(hex.Placement) float64 { return func(hex.Placement) float64 { return value } }
	weights := hex.Weights{hex.Depth, hex.Custom(long+"on the left", constant(25021.4)), hex.Custom(long+"on the right", constant(-0.000123))}
	wide := display.Table{Caption: long, Rows: [][]any{nil}}
	for i := range 14 {
		wide.Columns, wide.Rows[0] = append(wide.Columns, fmt.Sprint("heading ", i)), append(wide.Rows[0], 1234567)
	}
	board := tiles.MustParse(strings.Trim(fmt.Sprint(numbersBelow(64)), "[]"))
	return []shown{
		showing(t, "flames", flameGraph),
		showing(t, "timings", drawnBy("timings",
			object{"name": long + "on the left", "label": "1.23 ns", "seconds": []float64{1e-9, 2e-9}}, object{"name": "slow", "label": "98.7 s", "seconds": []float64{90, 99}})),
		showing(t, "ranking", testenv.Must(game.Rank(weights))(t)),
		showing(t, "hex", display.Gallery{game.Problem(), testenv.Must(game.Type("ia! ia!"))(t), game.ByHand()}),
		showing(t, "boards", display.Gallery{board, view.Play(board)}),
		showing(t, "romania", testenv.Must(search.Watch(t.Context(), route.Romania().Between("Arad", "Bucharest"), search.Options[string]{}))(t)),
		showing(t, "words", display.Gallery{address, display.Card{Headline: address, Facts: []display.Fact{{Name: long, Value: address}}, Note: address}}),
		showing(t, "table", wide),
		{place: "prose", isProse: true, html: `<p><a href="#">` + address + "</a> <code>" + address + "</code></p><table><tr>" +
			strings.Repeat("<th>a heading", 12) + "<tr>" + strings.Repeat("<td>1,234,567", 12) + "</table>"},
	}
}

func numbersBelow(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}
