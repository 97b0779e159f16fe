package experiment

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/words"
)

// names returns the given names or else the usual ones. Results are grouped by name, so each is different.
func names(given []string, n int, noun string, usual func(int) string) ([]string, error) {
	if given != nil && len(given) != n {
		return nil, fmt.Errorf("it has %s but %s for them", words.Count(n, noun), words.Count(len(given), "name"))
	}
	all, taken := make([]string, n), map[string]bool{}
	for i := range all {
		if given != nil {
			all[i] = given[i]
		} else {
			all[i] = usual(i)
		}
		number := strconv.Itoa(i + 1)
		if all[i] = cmp.Or(strings.ToValidUTF8(all[i], "\uFFFD"), number); all[i] == number && len(taken) == 0 {
			continue // plain numbers cannot clash, and there may be millions
		}
		for j := len(taken); j < i; j++ {
			taken[all[j]] = true
		}
		for taken[all[i]] {
			all[i] += " #" + number
		}
		taken[all[i]] = true
	}
	return all, nil
}

// instanceName lets a number or a short text name itself. Any other instance goes by its place, from 1.
func instanceName(instance reflect.Value) string {
	if kind := instance.Kind(); kind > reflect.Float64 && kind != reflect.String {
		return ""
	}
	return nameOf(instance.Interface())
}

// nameOf returns a value as fmt writes it, or "" if that is long or differs from process to process.
func nameOf(value any) string {
	const longest = 60
	name := fmt.Sprintf("%+v", value)
	if reflect.ValueOf(value).Kind() == reflect.Struct && strings.HasPrefix(name, "{") {
		name = strings.TrimSuffix(name[1:], "}")
	}
	if len(name) > longest || strings.Contains(name, "0x") || strings.Contains(name, "\n") {
		return ""
	}
	return name
}
