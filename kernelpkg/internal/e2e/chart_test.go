package e2e

import "testing"

func TestAChartDrawsZeroOnALogAxisAndAllOfItsSubtitle(t *testing.T) {
	t.Parallel()
	runSteps(t, says(`%%
chart := plot.Curves(plot.Axes{LogY: true}, plot.Curve{X: []float64{5, 6}, Y: []float64{0, 5000}})
chart.Subtitle = strings.Repeat("a long note, ", 20) + "whole"
nb.Save("zero.svg", chart)
svg := string(nb.Must(os.ReadFile("zero.svg")))
fmt.Println("tick", strings.Contains(svg, ">0</text>"), "subtitle", strings.Contains(svg, "whole</text>"))`, "tick true subtitle true"))
}

func TestCommentsInAChartsJavaScriptDoNoHarm(t *testing.T) {
	t.Parallel()
	runSteps(t, says("const label = `function (value) {\n\t// as in http://example.com\n\treturn 'no.' + value; // done\n}`"+`
%%
chart := plot.Curves(plot.Axes{}, plot.Curve{X: []float64{5, 6}, Y: []float64{1, 2}})
chart.XAxisList[0].AxisLabel = &opts.AxisLabel{Formatter: opts.FuncOpts(label)}
chart.AddJSFuncStrs("// one\nlet two")
nb.Save("comments.svg", chart)
fmt.Println("label", strings.Contains(string(nb.Must(os.ReadFile("comments.svg"))), ">no.5</text>"), chart.Fns)`, "label true [ let two]"))
}
