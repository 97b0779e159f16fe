package reader

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/bitmap"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/quadtree"
)

// The limits on a macrocell file.
const (
	mostSquares  = 1 << 22
	highestLevel = 255 // a file may have a wide empty border around a pattern that fits the plane
)

// A square is a line of a macrocell file. Lines are numbered from 1, and number 0 is empty.
type square struct {
	level    int
	block    uint64      // at the lowest level, of 8x8 cells or for many states of 2x2, a byte for each row
	quarters [4]int32    // at any other, their numbers
	id       quadtree.ID // from the level of a leaf up
}

// readMacrocell reads Golly's format for quadtrees. Its last line is the whole pattern, which is never expanded.
// A file with many states is read once for each bit of them.
func readMacrocell(text string) (Sheet, error) {
	sheet, highest, err := readPlane(text, 0)
	if err != nil || highest < 2 {
		return sheet, err
	}
	trees, area := []*quadtree.Tree{sheet.Tree}, sheet.Tree.Bounds
	for bit := 1; highest>>bit != 0; bit++ {
		plane, _, err := readPlane(text, bit)
		if err != nil {
			return plane, err
		}
		trees, area = append(trees, plane.Tree), area.Union(plane.Tree.Bounds)
	}
	if max(area.Dx(), area.Dy()) > bitmap.MaxSide {
		return sheet, errors.New(tooLargeForStates)
	}
	for _, tree := range trees {
		sheet.Cells = append(sheet.Cells, tree.Bitmap(area))
	}
	sheet.Tree, sheet.Position = nil, &area.Min
	return sheet, nil
}

// readPlane reads the cells whose states have some bit, and finds the highest state.
func readPlane(text string, bit int) (sheet Sheet, highest int, err error) {
	const bytesForASquare = 200
	store, err := quadtree.NewStore(bytesForASquare * (min(len(text), mostSquares) + highestLevel))
	if err != nil {
		return sheet, 0, err
	}
	defer store.Close()
	file := macrocell{store: store, bit: bit, squares: make([]square, 1)}
	for l := range lines(text) {
		switch {
		case l.text == "" || len(file.squares) == 1 && isMacrocell(l.text):
		case strings.HasPrefix(strings.ToUpper(l.text[:min(len(l.text), 3)])+" ", "#R "):
			sheet.Rule, sheet.RuleLine = strings.TrimSpace(l.text[2:]), l.number
		case l.text[0] == '#':
			sheet.noteStandIn(l)
		default:
			if err := file.add(l); err != nil {
				return sheet, 0, err
			}
		}
	}
	sheet.Tree, err = file.tree()
	return sheet, file.highest, err
}

func isMacrocell(text string) bool { return strings.EqualFold(text[:min(len(text), 4)], "[M2]") }

// A macrocell is the squares that have been read.
type macrocell struct {
	store   *quadtree.Store
	squares []square
	last    int // line
	bit     int // of the states
	highest int // state
}

func (m *macrocell) add(l line) (err error) {
	if len(m.squares) > mostSquares {
		return l.errorAt(0, "the file passes the limit of 4,194,304 squares")
	}
	var s square
	if strings.Contains(".*$", l.text[:1]) {
		s, err = blockOf(l)
	} else {
		s, err = m.squareOf(l)
	}
	m.squares, m.last = append(m.squares, s), l.number
	return err
}

// blockOf reads a picture of 8x8 cells.
func blockOf(l line) (square, error) {
	const side = 1 << quadtree.BlockLevel
	s := square{level: quadtree.BlockLevel}
	var x, y int
	for i, c := range l.text {
		switch {
		case c == '$':
			x, y = 0, y+1
			continue
		case c != '.' && c != '*':
			return s, l.errorAt(i, "%q is not . (dead), * (alive) or $ (end of row)", c)
		case x >= side || y >= side:
			return s, l.errorAt(i, "this cell is outside its block of 8x8")
		case c == '*':
			s.block |= 1 << (y*side + x)
		}
		x++
	}
	return s, nil
}

// squareOf reads a level and the numbers of four quarters.
func (m *macrocell) squareOf(l line) (s square, err error) {
	const form = "a square is five whole numbers: its level and its four quarters"
	fields := strings.Fields(l.text[:min(len(l.text), maxHeader)])
	if len(fields) != 1+len(s.quarters) {
		return s, l.errorAt(0, form)
	}
	switch s.level, err = strconv.Atoi(fields[0]); {
	case err != nil:
		return s, l.errorAt(0, form)
	case s.level == 1:
		return m.statesOf(l, fields[1:])
	case s.level < 1 || s.level > highestLevel:
		return s, l.errorAt(0, "a square's level is from 1 to %d, not %d", highestLevel, s.level)
	}
	var ids quadtree.Quarters
	for place, field := range fields[1:] {
		switch number, err := strconv.Atoi(field); {
		case err != nil || number < 0 || number >= len(m.squares):
			return s, l.errorAt(0, "the quarter %.20s is not one of the %d squares above", field, len(m.squares)-1)
		case number > 0 && m.squares[number].level != s.level-1:
			return s, l.errorAt(0, "the quarter %d is of level %d, and this square needs %d", number, m.squares[number].level, s.level-1)
		default:
			s.quarters[place], ids[place] = int32(number), m.squares[number].id
		}
	}
	if s.level > quadtree.LeafLevel {
		s.id = m.store.Join(ids[quadtree.NW], ids[quadtree.NE], ids[quadtree.SW], ids[quadtree.SE])
	} else if s.level == quadtree.LeafLevel {
		var leaf quadtree.Leaf
		m.paint(&leaf, s, 0, 0)
		s.id = m.store.AddLeaf(&leaf)
	}
	return s, nil
}

// statesOf reads the states of 2x2 cells.
func (m *macrocell) statesOf(l line, fields []string) (square, error) {
	s := square{level: 1}
	for place, field := range fields {
		state, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return s, l.errorAt(0, "a state is a whole number from 0 to 255, not %.20q", field)
		}
		s.block |= state >> m.bit & 1 << (place/2*8 + place%2)
		m.highest = max(m.highest, int(state))
	}
	return s, nil
}

// paint copies a square into a leaf, from a column and a row.
func (m *macrocell) paint(leaf *quadtree.Leaf, s square, x, y int) {
	for block := s.block; block != 0; block >>= 8 {
		leaf[y] |= uint32(block&0xFF) << x
		y++
	}
	for place, number := range s.quarters {
		if number != 0 {
			half := 1 << (s.level - 1)
			m.paint(leaf, m.squares[number], x+place%2*half, y+place/2*half)
		}
	}
}

// tree returns the last square, which lies in the middle of the plane.
func (m *macrocell) tree() (*quadtree.Tree, error) {
	if err := m.checkAllAreUsed(); err != nil {
		return nil, err
	}
	root := m.squares[len(m.squares)-1]
	if root.level > quadtree.LeafLevel {
		trimmed := m.store.Trim(quadtree.Root{ID: root.id, Level: root.level})
		if m.store.Full {
			return nil, quadtree.ErrTooLarge
		}
		return m.store.Tree(trimmed)
	}
	var leaf quadtree.Leaf
	var cells quadtree.Builder
	m.paint(&leaf, root, 0, 0)
	for y, row := range leaf {
		for x := range quadtree.LeafSide {
			if row>>x&1 != 0 {
				cells.SetRun(quadtree.Square(root.level).Min.Add(image.Pt(x, y)), 1)
			}
		}
	}
	return cells.Tree()
}

var errCutShort = errors.New("some squares are no part of the last one, so the file may be cut short")

// checkAllAreUsed refuses a file that has lost its end, whose last square would pass for the whole pattern.
func (m *macrocell) checkAllAreUsed() error {
	isUsed := make([]bool, len(m.squares))
	for _, s := range m.squares {
		for _, number := range s.quarters {
			isUsed[number] = true
		}
	}
	for _, used := range isUsed[:len(isUsed)-1] {
		if !used {
			return fmt.Errorf("line %d: %w", m.last, errCutShort)
		}
	}
	return nil
}
