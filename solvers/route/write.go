package route

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/solvers/route/internal/reader"
)

func numberText(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// String returns the graph as Parse reads it.
func (g Graph) String() string {
	d := g.content()
	var text strings.Builder
	typed := func(node int32) string { return reader.Typed(g.name(node)) }
	named := int32(0) // a node that no edge names in its turn gets a line of its own, so that the nodes keep their order
	nameBefore := func(end int32) {
		for ; named < end; named++ {
			fmt.Fprintln(&text, strconv.Quote(g.name(named)))
		}
	}
	for _, e := range d.Edges {
		if last := max(e.From, e.To); e.From == last-1 && e.To == last {
			nameBefore(e.From)
		} else {
			nameBefore(last)
		}
		named = max(named, e.From+1, e.To+1)
		sign := "--"
		if e.OneWay {
			sign = "->"
		}
		fmt.Fprintln(&text, typed(e.From), sign, typed(e.To), numberText(e.Cost))
	}
	nameBefore(int32(d.Nodes))
	for node := range int32(max(len(d.X), len(d.H))) {
		text.WriteString(typed(node))
		if d.X != nil {
			text.WriteString(" x=" + numberText(d.X[node]) + " y=" + numberText(d.Y[node]))
		}
		if d.H != nil {
			text.WriteString(" h=" + numberText(d.H[node]))
		}
		text.WriteString("\n")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// Save writes the graph to a file. A name that ends in .csv gets a table of the edges alone. One that ends in .gr gets
// them in the DIMACS form, which numbers the nodes from 1. Any other gets the whole graph as it is typed.
func (g Graph) Save(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		table, err := g.csv()
		if err != nil {
			return err
		}
		return save.File(path, table)
	case ".gr":
		return save.File(path, g.dimacs())
	}
	return save.File(path, []byte(g.String()+"\n"))
}

func (g Graph) csv() ([]byte, error) {
	for _, name := range g.content().Names {
		if strings.ContainsAny(name[:1], "=+-@#%/ \t") || strings.ContainsAny(name, "\r\n") {
			return nil, fmt.Errorf("a table would not keep the name %q as text: save the graph under a name that ends in .txt", name)
		}
	}
	var table bytes.Buffer
	rows := csv.NewWriter(&table)
	write := func(row ...string) { _ = rows.Write(row) } // into a buffer, it cannot fail
	write("from", "to", "cost", "directed")
	isJoined := make([]bool, g.content().Nodes)
	for _, e := range g.content().Edges {
		write(g.name(e.From), g.name(e.To), numberText(e.Cost), strconv.FormatBool(e.OneWay))
		isJoined[e.From], isJoined[e.To] = true, true
	}
	for node, joined := range isJoined {
		if !joined {
			write(g.name(int32(node)), "", "", "")
		}
	}
	rows.Flush()
	return table.Bytes(), nil
}

func (g Graph) dimacs() []byte {
	arcs := 0
	for range g.arcs(false) {
		arcs++
	}
	text := fmt.Appendf(nil, "p sp %d %d\n", g.content().Nodes, arcs)
	for from, arc := range g.arcs(false) {
		text = fmt.Appendf(text, "a %d %d %s\n", from+1, arc.To+1, numberText(arc.Cost))
	}
	return text
}

// String returns the map as ParseMap reads it.
func (m Map) String() string {
	d, usual := m.content(), reader.NewMap()
	var text []byte
	if d.Neighbors != usual.Neighbors {
		text = fmt.Appendln(text, "neighbors", m.Neighborhood())
	}
	for symbol, cost := range d.Costs {
		if cost != usual.Costs[symbol] {
			text = fmt.Appendf(text, "cost %c %s\n", symbol, numberText(cost))
		}
	}
	cells := slices.Clone(d.Cells)
	if d.Start != reader.NoCell {
		cells[d.Start] = 'S'
	}
	if d.Goal != reader.NoCell {
		cells[d.Goal] = 'G'
	}
	return strings.TrimSuffix(string(appendRows(text, cells, d.Width)), "\n")
}

func appendRows(text, cells []byte, width int) []byte {
	for row := range slices.Chunk(cells, max(width, 1)) {
		text = append(append(text, row...), '\n')
	}
	return text
}

// Save writes the map to a file. A name that ends in .map gets Moving AI's form, which marks
// no start or goal. Any other gets the map as it is typed.
func (m Map) Save(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".map") {
		return save.File(path, []byte(m.String()+"\n"))
	}
	d := m.content()
	if m.Neighborhood() != Eight || d.Cheapest != d.Dearest || d.Dearest > 0 && d.Dearest != 1 {
		return errors.New("a .map file has eight neighbors and no costs: save this map under a name that ends in .txt")
	}
	cells := make([]byte, len(d.Cells))
	for i, symbol := range d.Cells {
		switch cells[i] = reader.Open; symbol {
		case reader.Wall:
			cells[i] = '@'
		case reader.Swamp:
			cells[i] = 'S'
		case reader.Water:
			cells[i] = reader.Water
		}
	}
	header := fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap\n", d.Height, d.Width)
	return save.File(path, appendRows(header, cells, d.Width))
}
