package automata

import (
	"errors"
	"fmt"
	"image"
	"iter"
	"reflect"
)

// This file reads the plain Go values in which a student keeps a grid, for Watch.

// roundsOf returns the grids of a slice or an iterator with their rounds, and how many there are if that is known.
func roundsOf(sequence any) (rounds iter.Seq2[int, reflect.Value], length int, err error) {
	value := reflect.ValueOf(sequence)
	isIterator := value.Kind() == reflect.Func && !value.IsNil()
	switch {
	case isList(value):
		length = value.Len()
		fallthrough
	case isIterator && value.Type().CanSeq2() && value.Type().In(0).In(0).Kind() == reflect.Int:
		return func(yield func(int, reflect.Value) bool) {
			for round, cells := range value.Seq2() {
				if !yield(int(round.Int()), concrete(cells)) {
					return
				}
			}
		}, length, nil
	case isIterator && value.Type().CanSeq():
		return func(yield func(int, reflect.Value) bool) {
			round := 0
			for cells := range value.Seq() {
				if !yield(round, concrete(cells)) {
					return
				}
				round++
			}
		}, 0, nil
	}
	return nil, 0, fmt.Errorf("cannot watch a %T: give a slice of grids, or an iterator such as Steps(start, step, 100)", sequence)
}

// concrete returns what an interface holds or a pointer points at.
func concrete(value reflect.Value) reflect.Value {
	for value.Kind() == reflect.Interface || value.Kind() == reflect.Pointer {
		value = value.Elem()
	}
	return value
}

func isList(value reflect.Value) bool {
	return value.Kind() == reflect.Slice || value.Kind() == reflect.Array
}

// isRow reports whether a value is a list of cells.
func isRow(value reflect.Value) bool { return isList(value) && isCell(value.Type().Elem()) }

func isCell(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t.Kind() == reflect.Bool || zero.CanInt() || zero.CanUint()
}

// stateOf returns the state of a bool or a whole number.
func stateOf(cell reflect.Value) (int, error) {
	switch {
	case cell.Kind() == reflect.Bool && cell.Bool():
		return 1, nil
	case cell.Kind() == reflect.Bool:
		return 0, nil
	case cell.CanInt() && uint64(cell.Int()) < MaxStates:
		return int(cell.Int()), nil
	case cell.CanUint() && cell.Uint() < MaxStates:
		return int(cell.Uint()), nil
	}
	return 0, fmt.Errorf("the state is %v, and not from 0 to 255", cell)
}

func statesOf(row reflect.Value) ([]int, error) {
	states := make([]int, row.Len())
	for column := range states {
		var err error
		if states[column], err = stateOf(row.Index(column)); err != nil {
			return nil, fmt.Errorf("column %d: %w", column, err)
		}
	}
	return states, nil
}

func asGrid(cells reflect.Value) (g Grid, isGrid bool) {
	if !cells.IsValid() {
		return g, false
	}
	return reflect.TypeAssert[Grid](cells)
}

// gridOf copies a Grid, rows of cells or a map of them.
func gridOf(cells reflect.Value) (Grid, error) {
	switch g, isGrid := asGrid(cells); {
	case !cells.IsValid():
		return Grid{}, errors.New("the grid is nil")
	case isGrid && g.edge == "":
		return g, errEmpty
	case isGrid:
		return g, nil
	case isList(cells) && isRow(reflect.Zero(cells.Type().Elem())):
		return gridOfRows(cells)
	case cells.Kind() == reflect.Map && isPlace(cells.Type().Key()) && (isCell(cells.Type().Elem()) || cells.Type().Elem().Size() == 0):
		return gridOfMap(cells)
	}
	return Grid{}, fmt.Errorf("a %v is not a Grid, rows of bools or whole numbers, or a map from a Cell to one of those", cells.Type())
}

func gridOfRows(cells reflect.Value) (Grid, error) {
	rows := make([][]int, cells.Len())
	for row := range rows {
		var err error
		if rows[row], err = statesOf(cells.Index(row)); err != nil {
			return Grid{}, fmt.Errorf("row %d, %w", row, err)
		}
	}
	return FromRows(rows)
}

// isPlace reports whether a type is an array or a struct of two whole numbers.
func isPlace(t reflect.Type) bool {
	zero := reflect.Zero(t)
	if t.Kind() == reflect.Array {
		return t.Len() == 2 && zero.Index(0).CanInt()
	}
	return t.Kind() == reflect.Struct && t.NumField() == 2 && zero.Field(0).CanInt() && zero.Field(1).CanInt()
}

// placeOf takes a pair as a row and a column, unless its first field has a column's name.
func placeOf(pair reflect.Value) image.Point {
	if pair.Kind() == reflect.Array {
		return image.Pt(int(pair.Index(1).Int()), int(pair.Index(0).Int()))
	}
	first, second := int(pair.Field(0).Int()), int(pair.Field(1).Int())
	switch pair.Type().Field(0).Name {
	case "X", "x", "Col", "col", "Column", "column", "C", "c":
		return image.Pt(first, second)
	}
	return image.Pt(second, first)
}

// gridOfMap returns a pattern on the plane. In a set, whose values are empty structs, each place is alive.
func gridOfMap(cells reflect.Value) (Grid, error) {
	states := map[image.Point]int{}
	var area image.Rectangle
	for key, cell := range cells.Seq2() {
		at, state := placeOf(key), 1
		if isCell(cell.Type()) {
			var err error
			if state, err = stateOf(cell); err != nil {
				return Grid{}, fmt.Errorf("row %d, column %d: %w", at.Y, at.X, err)
			}
		}
		if state != 0 {
			states[at] = state
			area = area.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		}
	}
	if area.Empty() {
		return Blank(Life), nil
	}
	g, err := FromFunc(area.Dx(), area.Dy(), func(row, column int) int { return states[area.Min.Add(image.Pt(column, row))] })
	g.edge, g.origin = Plane, area.Min
	return g, err
}
