package output

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// This file reads what a go-echarts chart puts into its own page beside the options: its theme, extensions and scripts.

// themes are those that the renderer has, in web/src/charttheme.js.
var themes = []string{
	"chalk", "dark", "essos", "infographic", "macarons", "purple-passion", "roma",
	"romantic", "shine", "vintage", "walden", "westeros", "wonderland",
}

// extensions has what each kind of series needs that is no part of ECharts.
var extensions = map[string]string{
	"bar3D": "the extension echarts-gl", "line3D": "the extension echarts-gl",
	"scatter3D": "the extension echarts-gl", "surface": "the extension echarts-gl",
	"liquidFill": "the extension echarts-liquidfill",
	"wordCloud":  "the extension echarts-wordcloud",
	"map":        "the outlines of a map",
}

const drawElsewhere = "which puzzlelab does not have. The chart's method Render writes a page that fetches what it needs"

// checkDrawable names what a chart needs that the renderer lacks. Without it the chart would be empty, or look wrong.
func checkDrawable(chart echart, options map[string]any) error {
	if _, onMap := options["geo"]; onMap {
		return errors.New("a geo chart needs the outlines of a map, " + drawElsewhere)
	}
	for _, series := range itemsAt(chart, "MultiSeries") {
		kind := series.FieldByName("Type").String()
		if need, lacking := extensions[kind]; lacking {
			return fmt.Errorf("a %s chart needs %s, %s", kind, need, drawElsewhere)
		}
	}
	if theme := themeOf(chart); theme != "" && !slices.Contains(themes, theme) {
		return fmt.Errorf("there is no theme %q. The themes are %s", theme, strings.Join(themes, ", "))
	}
	return nil
}

// themeOf returns the name of a chart's theme, or "" if it chose none.
func themeOf(chart echart) string {
	if theme := textField(chart, "Initialization", "Theme"); theme != "white" {
		return theme
	}
	return ""
}

// scriptsOf returns a chart's event listeners and added scripts, as statements. In go-echarts' page they
// name the chart and its options by a random id. Here the id is "chart", so that the output is the same every time.
func scriptsOf(chart echart) (scripts []string) {
	for _, listener := range itemsAt(chart, "EventListeners") {
		text := func(field string) string { return listener.FieldByName(field).String() }
		query := cmp.Or(text("Query"), "null")
		scripts = append(scripts, fmt.Sprintf("%%MY_ECHARTS%%.on(%q, %s, %s\n)", text("EventName"), query, text("Handler")))
	}
	for _, script := range itemsAt(chart, "JSFunctions", "Fns") {
		scripts = append(scripts, script.String())
	}
	id := textField(chart, "Initialization", "ChartID")
	names := strings.NewReplacer("%MY_ECHARTS%", "goecharts_chart", "goecharts_"+id, "goecharts_chart", "option_"+id, "option_chart", "__f__", "")
	for i, script := range scripts {
		scripts[i] = names.Replace(script)
	}
	return scripts
}

// itemsAt returns the items of the slice at a path of field names, or none if there is no such slice.
func itemsAt(value any, path ...string) (items []reflect.Value) {
	if slice := fieldAt(value, path...); slice.Kind() == reflect.Slice {
		for _, item := range slice.Seq2() {
			items = append(items, item)
		}
	}
	return items
}
