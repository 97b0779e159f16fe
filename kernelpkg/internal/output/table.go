package output

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/puzzlelab/puzzlelab/internal/display"
)

const (
	maxRows      = 1000
	maxPlainRows = 20
	maxCell      = 200 // characters
)

// hasFields is a value that chooses its own columns.
type hasFields interface{ Fields() []display.Field }

// tableOf returns a slice of structs as a table of their exported fields.
func tableOf(slice reflect.Value, mostRows int) (table display.Table, ok bool) {
	for i := range min(slice.Len(), mostRows) {
		var row []any
		names := display.Names{}
		for _, field := range fieldsOf(slice.Index(i).Interface()) {
			name := names.Distinct(field.Name)
			column := slices.Index(table.Columns, name)
			if column < 0 {
				column = len(table.Columns)
				table.Columns = append(table.Columns, name)
			}
			row = append(row, make([]any, max(column+1-len(row), 0))...)
			row[column] = field.Value
		}
		table.Rows = append(table.Rows, row)
	}
	if slice.Len() > mostRows {
		table.Caption = firstRowsOf(slice.Len())
	}
	return table, len(table.Columns) > 0
}

func firstRowsOf(rows int) string { return fmt.Sprintf("The first %d of %d rows", maxRows, rows) }

// fieldsOf returns a struct as a row, or nothing for any other value.
func fieldsOf(value any) (fields []display.Field) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if v.Kind() != reflect.Struct {
		return nil
	}
	if own, ok := value.(hasFields); ok {
		return own.Fields()
	}
	for _, field := range reflect.VisibleFields(v.Type()) {
		cell, err := v.FieldByIndexErr(field.Index)
		isEmbedded := field.Anonymous && reflect.Indirect(cell).Kind() == reflect.Struct // its own fields are listed too
		if err == nil && field.IsExported() && !isEmbedded {
			fields = append(fields, display.Field{Name: field.Name, Value: cell.Interface()})
		}
	}
	return fields
}

// cellOf is exactCell, with a long text cut short.
func cellOf(value any) any {
	cell := exactCell(value)
	if text, ok := cell.(string); ok && utf8.RuneCountInString(text) > maxCell {
		return string([]rune(text)[:maxCell]) + "…"
	}
	return cell
}

// exactCell leaves numbers as they are, so that they sort as numbers, and makes text of the rest.
func exactCell(value any) any {
	const exactInJSON = 1 << 53
	v := reflect.ValueOf(value)
	_, isStringer := value.(fmt.Stringer)
	switch {
	case !v.IsValid():
		return nil
	case isStringer:
	case v.CanInt() && -exactInJSON < v.Int() && v.Int() < exactInJSON:
		return v.Int()
	case v.CanUint() && v.Uint() < exactInJSON:
		return v.Uint()
	case v.CanFloat() && math.IsNaN(v.Float()):
		return nil
	case v.CanFloat() && !math.IsInf(v.Float(), 0):
		return v.Float()
	}
	return fmt.Sprint(value)
}

func tableSpec(table display.Table) Spec {
	if len(table.Rows) > maxRows {
		table.Caption = strings.TrimPrefix(strings.TrimSuffix(table.Caption, ".")+". "+firstRowsOf(len(table.Rows))+".", ". ")
		table.Rows = table.Rows[:maxRows]
	}
	table.Rows = mapCells(table, cellOfField)
	return Spec{Table: &table, plain: table.Text(maxPlainRows)}
}

// mapCells returns a table's rows with each cell converted. Short rows are filled with nil.
func mapCells(table display.Table, convert func(column string, cell any) any) [][]any {
	rows := make([][]any, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = make([]any, len(table.Columns))
		for column, value := range row {
			rows[i][column] = convert(table.Columns[column], value)
		}
	}
	return rows
}
