package output

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/inputs"
)

// Times differ from run to run, so a check of a notebook must skip them, and nothing else. A whole
// picture of times is marked as Timed. A time among other figures is written as anyTime while a
// notebook is being checked, and that matches whatever time was saved in its place.
const anyTime = "⟨time⟩"

// timedMIME marks markup that shows times, as it has no Spec to say so.
const timedMIME = "application/vnd.puzzlelab.timed"

// timeText matches a Duration or a number of seconds, as fmt prints them.
const timeText = `-?[0-9](?:[0-9.hmsnµ]|e[-+])*`

var timeTexts = regexp.MustCompile(timeText)

// cellOfField is cellOf for a column that may hold times.
func cellOfField(name string, value any) any {
	timed, isTimed := value.(display.Timed)
	if isTimed {
		value = timed.Value
	}
	if !inputs.Checking() {
		return cellOf(value)
	}
	whole := fmt.Sprint(value)
	hidden := hideTimes(whole, value)
	mayBeCut := len(whole) > maxCell/2 // at a place that depends on the times
	switch {
	case isTimed || isTime(name, reflect.ValueOf(value)) || hidden != whole && mayBeCut:
		return anyTime
	case hidden != whole:
		return hidden
	}
	return cellOf(value)
}

// isTime reports whether a value, with the name of its field or column, is a time.
func isTime(name string, v reflect.Value) bool {
	return v.IsValid() && (v.Type() == reflect.TypeFor[time.Duration]() || v.CanFloat() && strings.EqualFold(name, "seconds"))
}

// textOf prints a value that has no better look.
func textOf(value any) Spec { return text(hideTimes(fmt.Sprintf("%+v", value), value)) }

// hideTimes replaces the times in the text of a value, if a notebook is being checked.
func hideTimes(text string, value any) string {
	if !inputs.Checking() {
		return text
	}
	times := map[string]bool{}
	collectTimes(times, "", reflect.Indirect(reflect.ValueOf(value)), 0)
	return timeTexts.ReplaceAllStringFunc(text, func(figure string) string {
		if times[figure] {
			return anyTime
		}
		return figure
	})
}

// collectTimes adds the text of each time that fmt would print. Zero is a time that was not taken.
func collectTimes(times map[string]bool, name string, v reflect.Value, depth int) {
	if !v.IsValid() || depth > maxDepth {
		return
	}
	if isTime(name, v) && !v.IsZero() {
		times[fmt.Sprint(v)] = true
	}
	switch v.Kind() {
	case reflect.Interface:
		collectTimes(times, name, v.Elem(), depth+1)
	case reflect.Struct:
		for field, value := range v.Fields() {
			collectTimes(times, field.Name, value, depth+1)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, item := range v.Seq2() {
			collectTimes(times, name, item, depth+1)
		}
	}
}

// Comparable returns what must be equal in a saved bundle and in that of a new run.
// The new one takes the saved one's times, and the still pictures are left out.
func Comparable(saved, fresh Bundle) (was, now Bundle) {
	if saved[timedMIME] != "" && fresh[timedMIME] != "" {
		return nil, nil
	}
	was, now = maps.Clone(saved), maps.Clone(fresh)
	if saved["text/html"] != "" { // then a PNG is only a still of it
		delete(was, PNG)
		delete(now, PNG)
	}
	var savedSpec, freshSpec any
	if json.Unmarshal([]byte(saved[MIME]), &savedSpec) != nil || json.Unmarshal([]byte(fresh[MIME]), &freshSpec) != nil {
		if matchesButForTimes(saved["text/plain"], fresh["text/plain"]) {
			now["text/plain"] = saved["text/plain"]
		}
		return was, now
	}
	delete(was, "text/html")
	delete(now, "text/html")
	if strings.Contains(fresh[MIME], anyTime) || strings.Contains(fresh[MIME], `"timed":true`) { // times shift the text's columns
		delete(was, "text/plain")
		delete(now, "text/plain")
	}
	freshSpec = withSavedTimes(savedSpec, freshSpec)
	was[MIME], now[MIME] = jsonText(savedSpec), jsonText(freshSpec)
	return was, now
}

// withSavedTimes returns fresh JSON with each of its times replaced by what was saved in that place.
func withSavedTimes(saved, fresh any) any {
	switch fresh := fresh.(type) {
	case map[string]any:
		old, _ := saved.(map[string]any)
		if fresh["timed"] == true && old["timed"] == true {
			return saved
		}
		delete(old, "timed") // it may mark a whole of which only a part is times
		for key := range fresh {
			fresh[key] = withSavedTimes(old[key], fresh[key])
		}
	case []any:
		old, _ := saved.([]any)
		for i := range min(len(old), len(fresh)) {
			fresh[i] = withSavedTimes(old[i], fresh[i])
		}
	case string:
		if old, _ := saved.(string); fresh == anyTime || matchesButForTimes(old, fresh) {
			return saved
		}
	}
	return fresh
}

func matchesButForTimes(saved, fresh string) bool {
	if !strings.Contains(fresh, anyTime) {
		return false
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(fresh), anyTime, timeText)
	matches, _ := regexp.MatchString("^"+pattern+"$", saved) // a pattern that is too large matches nothing
	return matches
}

func jsonText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return text.String()
}
