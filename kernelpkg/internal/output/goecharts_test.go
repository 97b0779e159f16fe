package output

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func barWith(settings opts.Initialization) *charts.Bar {
	bar := charts.NewBar()
	bar.SetGlobalOptions(charts.WithInitializationOpts(settings), charts.WithTitleOpts(opts.Title{Title: "Mine"}))
	return bar
}

func TestAChartThatCannotBeDrawnIsRefusedByName(t *testing.T) {
	cloud := charts.NewWordCloud().AddSeries("s", nil)
	for _, c := range []struct {
		chart any
		want  string
	}{
		{charts.NewBar3D().AddSeries("s", nil), "a bar3D chart needs the extension echarts-gl"},
		{charts.NewLine3D().AddSeries("s", nil), "a line3D chart needs the extension echarts-gl"},
		{charts.NewScatter3D().AddSeries("s", nil), "a scatter3D chart needs the extension echarts-gl"},
		{charts.NewSurface3D().AddSeries("s", nil), "needs the extension echarts-gl"},
		{charts.NewLiquid().AddSeries("s", nil), "a liquidFill chart needs the extension echarts-liquidfill"},
		{cloud, "a wordCloud chart needs the extension echarts-wordcloud"},
		{components.NewPage().AddCharts(charts.NewBar(), cloud), "a wordCloud chart"},
		{charts.NewMap().AddSeries("s", nil), "a map chart needs the outlines of a map"},
		{charts.NewGeo().AddSeries("s", "scatter", nil), "a geo chart needs the outlines of a map"},
		{barWith(opts.Initialization{Theme: "plaid"}), `cannot show the chart "Mine": there is no theme "plaid"`},
	} {
		if _, err := Of(c.chart); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("a %T gave the error %v, want %q", c.chart, err, c.want)
		}
	}
}

func TestTheRendererHasEachTheme(t *testing.T) {
	source := string(testenv.Must(os.ReadFile("../web/src/charttheme.js"))(t))
	for _, theme := range themes {
		chart := testenv.Must(chartSpec(barWith(opts.Initialization{Theme: theme})))(t).Chart
		if chart.Theme != theme || !strings.Contains(source, `"`+theme+`": {`) {
			t.Errorf("%s is lost", theme)
		}
	}
}

func TestAChartHasAWidthOnlyIfItChoseOne(t *testing.T) {
	for given, want := range map[string]int{"": 0, "330px": 330, "100%": 0} {
		if got := testenv.Must(chartSpec(barWith(opts.Initialization{Width: given})))(t).Chart.Width; got != want {
			t.Errorf("the width %q became %d, want %d", given, got, want)
		}
	}
}

func TestScriptsDoNotNameTheChartsRandomID(t *testing.T) {
	bar := charts.NewBar()
	bar.SetGlobalOptions(charts.WithEventListeners(event.Listener{EventName: "click", Handler: opts.FuncOpts("() => 1")}))
	bar.AddJSFuncs("goecharts_"+bar.ChartID+".setOption(option_"+bar.ChartID+")", "%MY_ECHARTS%.resize()")
	want := []string{"goecharts_chart.on(\"click\", null, () => 1\n)", "goecharts_chart.setOption(option_chart)", "goecharts_chart.resize()"}
	if got := testenv.Must(chartSpec(bar))(t).Chart.Scripts; !slices.Equal(got, want) {
		t.Errorf("the scripts are %q", got)
	}
}
