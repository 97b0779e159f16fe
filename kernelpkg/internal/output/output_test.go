package output

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

type badge struct{}

func (badge) Look() any { return Markup{"text/html", "<i>mine</i>"} }

// namesakes has two columns of one name, as a ranking by two evaluators of one name has.
type namesakes struct{}

func (namesakes) Fields() []display.Field {
	return []display.Field{{Name: "depth", Value: 1}, {Name: "depth", Value: 2}}
}

func TestAnythingShows(t *testing.T) {
	type Base struct{ ID uint8 }
	type row struct {
		Base
		Wait   time.Duration
		Score  float64
		hidden int
	}
	scatter := charts.NewScatter().AddSeries("s", []opts.ScatterData{{Value: []float64{1, math.Inf(1)}}, {Value: float32(math.NaN())}})
	scatter.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: "Nodes", Subtitle: "partial"}))
	for _, c := range []struct {
		value      any
		mime, want string
	}{
		{nil, "text/plain", "nil"},
		{(*row)(nil), "text/plain", "nil"},
		{"<b>text", "text/plain", "<b>text"},
		{errors.New("no"), "text/plain", "no"},
		{[]int{1, 2}, "text/plain", "[1 2]"},
		{badge{}, "text/html", "<i>mine</i>"},
		{[]badge{{}, {}}, MIME, `"gallery":[{"html":`},
		{[]any{1, badge{}}, MIME, `"gallery":[{"text":"1"},{"html":`},
		{func() int { return 1 }, "text/plain", "func() int. Call it"},
		{image.NewGray(image.Rect(0, 0, 1, 1)), PNG, "iVBOR"},
		{[]*image.Gray{image.NewGray(image.Rect(0, 0, 1, 1))}, MIME, "data:image/png"},
		{[]image.Image{image.NewGray(image.Rect(0, 0, 1, 1))}, MIME, "data:image/png"},
		{display.Table{Caption: "nodes", Rows: make([][]any, 5000)}, MIME, "nodes. The first 1000 of 5000 rows."},
		{[]*row{{Base: Base{7}, Wait: time.Second, Score: math.NaN(), hidden: 1}, nil}, MIME, `"columns":["ID","Wait","Score"],"rows":[[7,"1s",null],[null,null,null]]`},
		{make([]row, 5000), MIME, "The first 1000 of 5000 rows"},
		{make([]row, 5000), "text/plain", "The first 1000 of 5000 rows"},
		{[]namesakes{{}, {}}, MIME, `"columns":["depth","depth #2"],"rows":[[1,2],[1,2]]`},
		{scatter, "text/plain", "Chart: Nodes\npartial"},
		{scatter, MIME, `"data":[{"value":[1,"-"]},{"value":"-"}]`},
		{components.NewPage().AddCharts(charts.NewPie(), charts.NewBar()), MIME, `"gallery":[{"chart":`},
	} {
		if got := testenv.Must(Of(c.value))(t)[c.mime]; !strings.Contains(got, c.want) {
			t.Errorf("%T shows as %.300q, want %q", c.value, got, c.want)
		}
	}
}
