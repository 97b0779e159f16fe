// Package output turns any Go value into the MIME bundle of a notebook's output.
package output

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/inputs"
)

// MIME is the type that the browser's renderer draws. Its value is a Spec as a
// JSON string, which a notebook file stores in a quarter of the room of an object.
const MIME = "application/vnd.puzzlelab.v1+json"

// A Bundle has the same output in several MIME types.
type Bundle map[string]string

// MarkPlace tells a report where a display belongs in the printed text, as the two travel apart.
func MarkPlace(id string) {
	if inputs.Reporting() {
		fmt.Print("\x1e" + id + "\x1e")
	}
}

// Markup is text that the user vouches for as HTML, Markdown or the like.
type Markup struct{ MIME, Text string }

// A Spec has one of its fields set. web/src/spec.d.ts is the browser's side of it.
type Spec struct {
	Chart   *Chart         `json:"chart,omitempty"`
	Card    *display.Card  `json:"card,omitempty"`
	Table   *display.Table `json:"table,omitempty"`
	Gallery []Spec         `json:"gallery,omitempty"`
	Column  bool           `json:"column,omitempty"` // the gallery runs downwards
	Text    string         `json:"text,omitempty"`
	HTML    string         `json:"html,omitempty"`
	Timed   bool           `json:"timed,omitempty"` // it differs from run to run

	markup *Markup
	plain  string
	png    []byte // of an image
	// unsavable says why a figure of it would mislead, if one would.
	unsavable error
}

// Of returns the bundle of a value, without the still picture that the renderer adds.
func Of(value any) (Bundle, error) {
	spec, err := specOf(value, 0)
	if err != nil {
		return nil, err
	}
	bundle := Bundle{"text/plain": spec.plain}
	switch {
	case spec.png != nil && !spec.Timed:
		bundle[PNG] = base64.StdEncoding.EncodeToString(spec.png)
	case spec.markup != nil:
		bundle[spec.markup.MIME] = spec.markup.Text
		if spec.Timed {
			bundle[timedMIME] = "true"
		}
	case spec.Timed || spec.Chart != nil || spec.Card != nil || spec.Table != nil || spec.Gallery != nil:
		data, err := json.Marshal(spec)
		if err != nil {
			return nil, fmt.Errorf("cannot show a %T: %w", value, err)
		}
		bundle[MIME] = string(data)
	}
	return bundle, nil
}

// SpecOf returns any value, even text, as the JSON that the renderer draws.
func SpecOf(value any) (string, error) {
	spec, err := specOf(value, 0)
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(spec)
	return string(data), err
}

const (
	maxDepth   = 16 // how deep values may be nested
	maxGallery = 60 // how many items of a gallery are shown
)

func specOf(value any, depth int) (Spec, error) {
	if depth > maxDepth {
		return Spec{}, fmt.Errorf("cannot show a %T: its Look method leads back to itself", value)
	}
	if v := reflect.ValueOf(value); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return text("nil"), nil
	}
	switch v := value.(type) {
	case interface{ Look() any }:
		spec, err := specOf(v.Look(), depth+1)
		if stringer, ok := v.(fmt.Stringer); ok {
			spec.plain = stringer.String()
		}
		return spec, err
	case display.Card:
		return Spec{Card: &v, plain: v.String()}, nil
	case display.Table:
		return tableSpec(v), nil
	case display.Gallery:
		return gallerySpec(v, depth)
	case display.Column:
		spec, err := gallerySpec(display.Gallery(v), depth)
		spec.Column = true
		return spec, err
	case display.Timed:
		spec, err := specOf(v.Value, depth+1)
		spec.Timed = true
		return spec, err
	case display.Drawing:
		return markupSpec(drawing(v)), nil
	case Markup:
		return markupSpec(v), nil
	case echart:
		return chartSpec(v)
	case image.Image:
		data, err := encodePNG(v)
		spec := markupSpec(Image(PNG, data))
		spec.png, spec.plain = data, fmt.Sprintf("An image of %d by %d pixels", v.Bounds().Dx(), v.Bounds().Dy())
		return spec, err
	case error, fmt.Stringer:
		return text(hideTimes(fmt.Sprint(v), v)), nil
	}
	return collectionSpec(value, depth)
}

func encodePNG(picture image.Image) ([]byte, error) {
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	return data.Bytes(), err
}

func text(s string) Spec { return Spec{Text: s, plain: s} }

// drawing returns an img element, in which no script runs. Such an image must name the namespace of SVG.
func drawing(svg display.Drawing) Markup {
	whole := `<svg xmlns="http://www.w3.org/2000/svg" width="220" height="130">` + svg + `</svg>`
	return Image("image/svg+xml", []byte(whole))
}

const imageStart = `<img style="max-width:100%" src="data:`

// Image returns a picture as an img element, which shows even in an untrusted notebook.
func Image(mime string, data []byte) Markup {
	return Markup{MIME: "text/html", Text: imageStart + mime + ";base64," + base64.StdEncoding.EncodeToString(data) + `">`}
}

func markupSpec(m Markup) Spec {
	if m.MIME == "text/html" {
		return Spec{HTML: m.Text, markup: &m, plain: "(HTML)"}
	}
	spec := text(m.Text)
	spec.markup = &m
	return spec
}

func gallerySpec(items display.Gallery, depth int) (Spec, error) {
	var gallery Spec
	if len(items) > maxGallery {
		gallery.unsavable = fmt.Errorf("a figure has at most %d pictures", maxGallery)
		items = append(items[:maxGallery:maxGallery], fmt.Sprintf("and %d more", len(items)-maxGallery))
	}
	var plain []string
	for _, item := range items {
		spec, err := specOf(item, depth+1)
		if err != nil {
			return Spec{}, err
		}
		gallery.Gallery = append(gallery.Gallery, spec)
		gallery.unsavable = cmp.Or(gallery.unsavable, spec.unsavable)
		plain = append(plain, spec.plain)
	}
	gallery.plain = strings.Join(plain, "\n\n")
	return gallery, nil
}

// collectionSpec shows a page of charts or a slice of pictures side by side, and a slice of structs as a table.
func collectionSpec(value any, depth int) (Spec, error) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if v.Kind() == reflect.Struct && strings.HasSuffix(v.Type().PkgPath(), "go-echarts/v2/components") && v.FieldByName("Charts").IsValid() {
		v = v.FieldByName("Charts")
	}
	if v.Kind() == reflect.Func { // such as a kept value
		return text(fmt.Sprintf("This is a %T. Call it to see its value.", value)), nil
	}
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Array || v.Len() == 0 {
		return textOf(value), nil
	}
	if holdsPictures(v) {
		items := make(display.Gallery, v.Len())
		for i := range items {
			items[i] = v.Index(i).Interface()
		}
		return gallerySpec(items, depth)
	}
	if table, ok := tableOf(v, maxRows); ok {
		return tableSpec(table), nil
	}
	return textOf(value), nil
}

// holdsPictures looks past the first item, as those of a []any may differ.
func holdsPictures(slice reflect.Value) bool {
	for i := range min(slice.Len(), maxGallery) {
		switch slice.Index(i).Interface().(type) {
		case hasFields:
		case interface{ Look() any }, echart, image.Image:
			return true
		}
	}
	return false
}
