package output

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// An echart is any go-echarts chart. Naming no type of theirs keeps them out of cells that draw none.
type echart interface {
	Validate()
	JSON() map[string]any
}

// TimedOption is true among the options of a chart that shows times.
const TimedOption = "timed"

// NothingToDraw starts the subtitle of a chart of the library's that has no points. Such a chart is shown, but not saved as a figure.
const NothingToDraw = "There is nothing to draw"

// A Chart is ECharts' options, and what go-echarts keeps beside them.
type Chart struct {
	Option  json.RawMessage `json:"option"`
	Height  int             `json:"height"`            // in pixels
	Width   int             `json:"width,omitempty"`   // that of a saved file, if the chart chose one; a page gives its own
	Theme   string          `json:"theme,omitempty"`   // one of themes
	Scripts []string        `json:"scripts,omitempty"` // JavaScript to run on the live chart
}

const (
	defaultHeight  = 400 // of a chart that gives none in pixels
	goEChartsWidth = 900 // what go-echarts gives a chart that chooses no width
)

func chartSpec(chart echart) (Spec, error) {
	chart, err := wholeChart(chart)
	if err != nil {
		return Spec{}, err
	}
	chart.Validate()
	options := chart.JSON()
	title := cmp.Or(textField(chart, "Title", "Title"), "untitled")
	if err := checkDrawable(chart, options); err != nil {
		return Spec{}, fmt.Errorf("cannot show the chart %q: %w", title, err)
	}
	option, err := json.Marshal(options)
	if _, notFinite := errors.AsType[*json.UnsupportedValueError](err); notFinite {
		option, err = json.Marshal(withGaps(reflect.ValueOf(options)).Interface())
	}
	if err != nil {
		return Spec{}, fmt.Errorf("cannot show the chart: %w", err)
	}
	width := pixelsOf(chart, "Width")
	if width == goEChartsWidth {
		width = 0
	}
	subtitle := textField(chart, "Title", "Subtitle")
	var unsavable error
	if strings.HasPrefix(subtitle, NothingToDraw) {
		unsavable = fmt.Errorf("the chart %q is empty. %s", title, subtitle)
	}
	return Spec{
		unsavable: unsavable,
		Chart: &Chart{
			Option: option, Width: width, Height: cmp.Or(pixelsOf(chart, "Height"), defaultHeight),
			Theme: themeOf(chart), Scripts: scriptsOf(chart),
		},
		Timed: options[TimedOption] == true,
		plain: strings.TrimSpace("Chart: " + title + "\n" + subtitle),
	}, nil
}

// pixelsOf returns a chart's width or height, or 0 if that is not a number of pixels.
func pixelsOf(chart echart, side string) int {
	pixels, _ := strconv.Atoi(strings.TrimSuffix(textField(chart, "Initialization", side), "px"))
	return max(pixels, 0)
}

// wholeChart returns the Line, Bar or other chart that a RectChart is part of, and any other chart as it is.
//
// In go-echarts, SetGlobalOptions returns only that part. Its Validate panics on most axes, and does
// not know what kind of chart it is in. But its Renderer still points to the whole, in the field c.
func wholeChart(chart echart) (echart, error) {
	part := reflect.Indirect(reflect.ValueOf(chart))
	if part.Type().Name() != "RectChart" || !strings.HasSuffix(part.Type().PkgPath(), "go-echarts/v2/charts") {
		return chart, nil
	}
	if owner := fieldAt(chart, "Renderer", "c"); owner.CanAddr() && owner.Addr().Pointer() == part.Addr().Pointer() {
		// A value reached through an unexported field has no Interface, so this makes a new pointer to it.
		if whole, ok := reflect.NewAt(owner.Type(), owner.Addr().UnsafePointer()).Interface().(echart); ok {
			return whole, nil
		}
	}
	return nil, errors.New("cannot show a RectChart by itself: show the chart that it is part of, such as the one from charts.NewLine")
}

// fieldAt follows a path of field names, through any pointers and interfaces. It returns the zero Value if there is no such field.
func fieldAt(value any, path ...string) reflect.Value {
	v := pointee(reflect.ValueOf(value))
	for _, name := range path {
		if v.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		v = pointee(v.FieldByName(name))
	}
	return v
}

func pointee(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// textField returns the string at a path of field names, or "" if there is none.
func textField(value any, path ...string) string {
	v := fieldAt(value, path...)
	if v.Kind() != reflect.String {
		return ""
	}
	return v.String()
}

// withGaps copies a value with every NaN and infinity, which JSON lacks, as the
// mark that ECharts draws as a gap. The copy of a float or a slice may have another type.
func withGaps(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return reflect.ValueOf("-")
		}
	case reflect.Interface, reflect.Pointer:
		if !v.IsNil() {
			return withGaps(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = withGaps(v.Index(i)).Interface()
		}
		return reflect.ValueOf(items)
	case reflect.Map:
		items := map[string]any{}
		for key, item := range v.Seq2() {
			items[fmt.Sprint(key)] = withGaps(item).Interface()
		}
		return reflect.ValueOf(items)
	case reflect.Struct:
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		for _, field := range copied.Fields() {
			if !field.CanSet() || field.IsZero() {
				continue
			}
			if mended := withGaps(field); mended.Type().AssignableTo(field.Type()) {
				field.Set(mended)
			} else if field.CanFloat() {
				field.SetZero()
			}
		}
		return copied
	}
	return v
}
