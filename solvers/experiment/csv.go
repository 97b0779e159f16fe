package experiment

import (
	"bytes"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/solvers/experiment/internal/store"
)

// WriteCSV writes a row for each run. Text that a spreadsheet would take for a formula gets an apostrophe before it.
func (rs Results) WriteCSV(w io.Writer) error {
	measures := append([]string{Seconds}, rs.measures()...)
	out := csv.NewWriter(w)
	header := slices.Concat([]string{"instance", "configuration", "seed", "status"}, measures, []string{"answer", "detail"})
	for i := range header {
		header[i] = display.SpreadsheetText(header[i])
	}
	_ = out.Write(header) // Error has it
	for _, r := range rs {
		row := []string{display.SpreadsheetText(r.Instance), display.SpreadsheetText(r.Configuration), strconv.Itoa(r.Seed), display.SpreadsheetText(string(r.Status))}
		for _, measure := range measures {
			if value := r.Get(measure); math.IsNaN(value) {
				row = append(row, "")
			} else {
				row = append(row, string(store.AppendNumber(nil, value)))
			}
		}
		_ = out.Write(append(row, display.SpreadsheetText(r.Answer), display.SpreadsheetText(r.Detail)))
	}
	out.Flush()
	return out.Error()
}

// SaveCSV is WriteCSV into a file.
func (rs Results) SaveCSV(path string) error {
	var text bytes.Buffer
	if err := rs.WriteCSV(&text); err != nil {
		return err
	}
	return save.File(path, text.Bytes())
}
