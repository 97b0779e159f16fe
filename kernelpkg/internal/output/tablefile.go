package output

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

// tableWriters has a writer for each ending. A table's cells are nil, int64, uint64, float64, string or display.Interval.
var tableWriters = map[string]func(display.Table) string{".tex": latexTable, ".md": markdownTable, ".csv": csvTable}

// tableFile writes every row of the one table that a value shows as, with no cell cut short.
func tableFile(value any, ending string, write func(display.Table) string) ([]byte, error) {
	if own, ok := value.(interface{ WriteCSV(io.Writer) error }); ok && ending == ".csv" {
		var text bytes.Buffer
		err := own.WriteCSV(&text)
		return text.Bytes(), err
	}
	tables := tablesIn(value, 0)
	if len(tables) != 1 {
		return nil, fmt.Errorf("a %s file holds one table, such as a summary or a slice of structs, and this %T has %d", ending, value, len(tables))
	}
	table := tables[0]
	if table.Fault != "" {
		return nil, errors.New(table.Fault)
	}
	table.Rows = mapCells(table, func(_ string, cell any) any {
		if timed, ok := cell.(display.Timed); ok {
			cell = timed.Value
		}
		if interval, ok := cell.(display.Interval); ok {
			return interval
		}
		return exactCell(cell)
	})
	return []byte(write(table)), nil
}

func tablesIn(value any, depth int) (tables []display.Table) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() || depth > maxDepth {
		return nil
	}
	switch value := value.(type) {
	case interface{ Look() any }:
		return tablesIn(value.Look(), depth+1)
	case display.Table:
		return []display.Table{value}
	case display.Timed:
		return tablesIn(value.Value, depth+1)
	case display.Column:
		return tablesIn(display.Gallery(value), depth)
	case display.Gallery:
		for _, item := range value {
			tables = append(tables, tablesIn(item, depth+1)...)
		}
		return tables
	}
	if (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && !holdsPictures(v) {
		if table, ok := tableOf(v, v.Len()); ok {
			return []display.Table{table}
		}
	}
	return nil
}

// printed writes a cell as a notebook shows it.
func printed(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return ""
	case int64:
		return words.Number(float64(cell))
	case uint64:
		return words.Number(float64(cell))
	case float64:
		return display.Brief(cell)
	}
	return fmt.Sprint(cell)
}

// holdsNumbers reports whether a column is set flush right.
func holdsNumbers(table display.Table, column int) bool {
	return slices.ContainsFunc(table.Rows, func(row []any) bool {
		text, isText := row[column].(string)
		return row[column] != nil && !isText || strings.HasPrefix(text, "≥ ") || strings.HasPrefix(text, "≤ ")
	})
}

// holdsIntervals reports whether a column has the intervals of the figures in the one before it.
func holdsIntervals(table display.Table, column int) bool {
	return column > 0 && slices.ContainsFunc(table.Rows, func(row []any) bool {
		_, isInterval := row[column].(display.Interval)
		return isInterval
	})
}

// alignedLines returns the headings and then each row, with each text escaped and padded to its column's width.
func alignedLines(table display.Table, escape func(string) string, separator string) []string {
	const mostPadding = 40
	rows := [][]string{slices.Clone(table.Columns)}
	for _, row := range table.Rows {
		texts := make([]string, len(row))
		for i, cell := range row {
			texts[i] = printed(cell)
		}
		rows = append(rows, texts)
	}
	for column := range table.Columns {
		width := 0
		for _, row := range rows {
			row[column] = escape(row[column])
			width = min(max(width, len([]rune(row[column]))), mostPadding)
		}
		if !holdsNumbers(table, column) {
			width = -width
		}
		for _, row := range rows {
			row[column] = fmt.Sprintf("%*s", width, row[column])
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, separator)
	}
	return lines
}

// onOneLine joins the lines of a text, such as a board, as they are typed on one. Other control characters become spaces.
func onOneLine(text string) string {
	text = strings.NewReplacer("\r\n", " / ", "\n", " / ").Replace(strings.TrimSpace(text))
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return ' '
		}
		return r
	}, text)
}

func markdownTable(table display.Table) string {
	lines := alignedLines(table, markdownText, " | ")
	rules := make([]string, len(table.Columns))
	for i := range rules {
		rules[i] = ":--"
		if holdsNumbers(table, i) {
			rules[i] = "--:"
		}
	}
	text := "| " + strings.Join(slices.Insert(lines, 1, strings.Join(rules, " | ")), " |\n| ") + " |\n"
	if table.Caption != "" {
		text += "\n*" + markdownText(table.Caption) + "*\n"
	}
	return text
}

// markdownText escapes what means something within a line, to CommonMark, GitHub, Jupyter or Pandoc.
func markdownText(text string) string {
	var escaped strings.Builder
	var last rune
	for _, r := range onOneLine(text) {
		if strings.ContainsRune("\\`*_{}[]<>|&~^$@#", r) || r == last && (r == '-' || r == '.') {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
		last = r
	}
	return escaped.String()
}

// csvTable keeps every digit, and gives each end of an interval a column. It has no place for the caption.
func csvTable(table display.Table) string {
	records := make([][]string, 1+len(table.Rows))
	names := display.Names{}
	for column, name := range table.Columns {
		if !holdsIntervals(table, column) {
			records[0] = append(records[0], csvCell(names.Distinct(name)))
			for i, row := range table.Rows {
				records[1+i] = append(records[1+i], csvCell(row[column]))
			}
			continue
		}
		of := table.Columns[column-1]
		records[0] = append(records[0], csvCell(names.Distinct(of+" low")), csvCell(names.Distinct(of+" high")))
		for i, row := range table.Rows {
			ends := []string{"", ""}
			if interval, ok := row[column].(display.Interval); ok {
				ends = []string{csvCell(interval.Low), csvCell(interval.High)}
			}
			records[1+i] = append(records[1+i], ends...)
		}
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // into a string, it cannot fail
	return text.String()
}

func csvCell(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return ""
	case float64:
		if math.IsInf(cell, 0) {
			return "unsolved"
		}
		if size := math.Abs(cell); size >= 1e18 || size < 1e-6 {
			return strconv.FormatFloat(cell, 'g', -1, 64)
		}
		return strconv.FormatFloat(cell, 'f', -1, 64)
	}
	return display.SpreadsheetText(fmt.Sprint(cell))
}
