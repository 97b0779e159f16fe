package reader

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func filledWords(text string) []string { return withoutEmpty(splitFields(text)) }

func withoutEmpty(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" })
}

var withoutBrackets = strings.NewReplacer("[", " ", "(", " ", "{", " ", "]", " ", ")", " ", "}", " ")

// splitRows cuts a line that has a whole grid on it. A slash or a semicolon ends
// a row only if something else separates the tiles.
func splitRows(line string) []string {
	var bracketed []string
	for _, row := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("])}", r) }) {
		// What comes before the bracket is a name or a comma, unless it has digits.
		if open := strings.LastIndexAny(row, "[({"); !strings.ContainsFunc(row[:open+1], unicode.IsDigit) {
			row = row[open+1:]
		}
		if strings.TrimFunc(row, isSpacing) != "" {
			bracketed = append(bracketed, withoutBrackets.Replace(row))
		}
	}
	if len(bracketed) != 1 {
		return bracketed
	}
	line = bracketed[0]
	for _, separator := range []string{"/", ";", "|"} {
		rows := strings.Split(line, separator)
		if len(rows) > 1 && !slices.ContainsFunc(rows[:len(rows)-1], func(row string) bool { return len(spreadOut(splitFields(row))) < 2 }) {
			return rows
		}
	}
	return []string{line}
}

// splitFields returns the words of a row. It keeps empty fields, which may be the blank.
func splitFields(text string) (words []string) {
	text = strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(";/|│", r):
			return ','
		case r == '"' || r == '\'':
			return ' '
		}
		return r
	}, text)
	separator := ","
	if !strings.Contains(text, separator) {
		separator = "\t"
	}
	for field := range strings.SplitSeq(text, separator) {
		if inside := strings.Fields(field); len(inside) > 0 {
			words = append(words, inside...)
		} else {
			words = append(words, "")
		}
	}
	return words
}

// spreadOut reads a lone word such as "23415x768" or "78_" as one tile a character.
func spreadOut(words []string) []string {
	filled := withoutEmpty(words)
	if len(filled) != 1 || len(filled[0]) < 3 || len(filled[0]) > 10 {
		return words
	}
	characters := strings.Split(filled[0], "")
	if strings.Trim(filled[0], "_.*xX") == "" || strings.HasSuffix(filled[0], ".0") ||
		slices.ContainsFunc(characters, func(c string) bool { _, ok := parseField(c); return !ok }) {
		return words
	}
	return characters
}

func parseField(word string) (int, bool) {
	switch {
	case word == "":
		return empty, true
	case word[0] >= '0' && word[0] <= '9': // no blank, and the usual case
	case strings.Trim(word, "_") == "" || slices.Contains([]string{"x", "xx", ".", "..", "*", "**", "-", "null"}, strings.ToLower(word)):
		return blank, true
	}
	n, err := strconv.ParseFloat(word, 64) // spreadsheets write 7.0, and NumPy 7.0e+00
	return int(n), err == nil && n >= 0 && n < 1e9 && n == math.Trunc(n) && !strings.ContainsAny(word, "_xX")
}

// isNumber also matches a mistyped board in one word, such as "2341Sx768", but not a date or a time.
func isNumber(word string) bool {
	digits := len(word) - len(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, word))
	return 2*digits > len(word) && !strings.ContainsAny(word[1:], "-:") || word[:min(len(word), 1)] == "-" && digits > 0
}
