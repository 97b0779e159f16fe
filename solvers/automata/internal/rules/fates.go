package rules

import (
	"encoding/base64"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/engine"
)

// Fates are the arrangements of live neighbours, as Shapes, with which a dead cell is born and with which a live one survives.
type Fates [2]Set

// FatesOf asks a function about each arrangement of live neighbours within a shape.
func FatesOf(shape Shape, lives func(cell int, live Shape) bool) (f Fates) {
	for cell := range f {
		for _, live := range shape.subsets() {
			if lives(cell, live) {
				f[cell].Add(int(live))
			}
		}
	}
	return f
}

// Lives reports whether a cell in state 0 or 1 is next in state 1.
func (f Fates) Lives(cell int, around Neighbors) bool { return f[cell].Has(int(around.Which(1))) }

// Bytes returns neighbours that are in state 1 at the places of the shape.
func (s Shape) Bytes() (states uint64) {
	for _, place := range s.Places() {
		states |= 1 << (8 * place)
	}
	return states
}

func (s Shape) subsets() (subsets []Shape) {
	for subset := range int(s) + 1 {
		if Shape(subset)&^s == 0 {
			subsets = append(subsets, Shape(subset))
		}
	}
	return subsets
}

// Table returns the fates by the count of live neighbours, or false if more than the count matters.
func (f Fates) Table(shape Shape) (table engine.Table, onlyCounts bool) {
	for cell := range f {
		for _, live := range f[cell].members() {
			table[cell][Shape(live).Size()] = true
		}
	}
	return table, f == FatesOf(shape, func(cell int, live Shape) bool { return table[cell][live.Size()] })
}

// henselShapes has an example of each arrangement of one to four neighbours, under its letter in Alan Hensel's notation,
// as Golly's manual draws them. The others are these turned or mirrored, and with five to seven, dead and alive are swapped.
// The bits are the top row, the middle and the bottom, read from the right.
var henselShapes = [5]map[byte]Shape{
	1: {'c': 0b000_00_001, 'e': 0b000_00_010},
	2: {'c': 0b000_00_101, 'e': 0b000_01_010, 'a': 0b000_00_011, 'i': 0b000_11_000, 'k': 0b000_10_001, 'n': 0b001_00_100},
	3: {
		'c': 0b001_00_101, 'e': 0b000_11_010, 'a': 0b000_01_011, 'i': 0b000_00_111, 'k': 0b001_10_010,
		'n': 0b000_01_101, 'j': 0b000_01_110, 'q': 0b001_00_110, 'r': 0b000_11_001, 'y': 0b001_10_001,
	},
	4: {
		'c': 0b101_00_101, 'e': 0b010_11_010, 'a': 0b000_01_111, 'i': 0b000_11_101, 'k': 0b001_10_011,
		'n': 0b001_00_111, 'j': 0b001_11_010, 'q': 0b001_10_110, 'r': 0b000_11_011, 'y': 0b001_10_101,
		't': 0b001_11_001, 'w': 0b001_01_110, 'z': 0b001_11_100,
	},
}

// letters has the letter of every arrangement, and 0 for none or all eight.
var letters = sync.OnceValue(func() (letters [256]byte) {
	mirror := func(p image.Point) image.Point { return image.Pt(-p.X, p.Y) }
	transpose := func(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
	for count, shapes := range henselShapes {
		for letter, shape := range shapes {
			for range 4 { // the two moves by turns reach all eight symmetries
				for _, move := range []func(image.Point) image.Point{mirror, transpose} {
					shape = shape.moved(move)
					letters[shape] = letter
					if count < 4 {
						letters[^shape] = letter
					}
				}
			}
		}
	}
	return letters
})

func (s Shape) moved(move func(image.Point) image.Point) (moved Shape) {
	for _, offset := range s.Offsets() {
		moved |= 1 << slices.Index(engine.Around, move(offset))
	}
	return moved
}

// lettersOf returns the letters that some arrangements of so many neighbours have, in order.
func lettersOf(count int, isWanted func(live int) bool) string {
	var found []byte
	for live, letter := range letters() {
		if letter != 0 && Shape(live).Size() == count && isWanted(live) {
			found = append(found, letter)
		}
	}
	slices.Sort(found)
	return string(slices.Compact(found))
}

// ParseHensel reads half of a rule, such as 2-a34q: digits, each with the letters that it takes, or after a minus leaves out.
func ParseHensel(text string) (arrangements Set, err error) {
	for text != "" {
		count, end := int(text[0]-'0'), 1+strings.IndexAny(text[1:]+"0", "012345678")
		listed, isNegated := strings.CutPrefix(text[1:end], "-")
		known := lettersOf(count, func(int) bool { return true })
		if strangers := strings.Trim(listed, known); strangers != "" {
			return arrangements, fmt.Errorf("%d neighbours have no arrangement %q", count, strangers[:1])
		}
		for live, letter := range letters() {
			if Shape(live).Size() == count && (listed == "" || strings.IndexByte(listed, letter) >= 0 != isNegated) {
				arrangements.Add(live)
			}
		}
		text = text[end:]
	}
	return arrangements, nil
}

// Hensel returns the shortest text for some arrangements of eight neighbours, or false if turning or mirroring them matters.
func (s Set) Hensel() (text string, isIsotropic bool) {
	for count := range Moore.Size() + 1 {
		in, out := lettersOf(count, s.Has), lettersOf(count, func(live int) bool { return !s.Has(live) })
		switch {
		case in == "" && !s.Has(1<<count-1):
		case out == "":
			text += strconv.Itoa(count)
		case len(out)+1 < len(in):
			text += strconv.Itoa(count) + "-" + out
		default:
			text += strconv.Itoa(count) + in
		}
	}
	again, _ := ParseHensel(text)
	return text, again == s
}

// caseNumber reads a cell and its neighbours as a binary number, from the top left. Wolfram's numbers and Golly's MAP both list cases in that order.
func caseNumber(shape Shape, cell int, live Shape) (number int) {
	for i, place := range shape.Places() {
		if i == shape.Size()/2 {
			number = number<<1 | cell
		}
		number = number<<1 | int(live>>place&1)
	}
	return number
}

// eachCase calls visit with the number of each case in which a cell lives.
func (f Fates) eachCase(shape Shape, visit func(number int)) {
	for cell := range f {
		for _, live := range f[cell].members() {
			visit(caseNumber(shape, cell, Shape(live)))
		}
	}
}

// FromWolfram returns the fates of a cell in a Row under one of Wolfram's numbers.
func FromWolfram(number int) Fates {
	return FatesOf(Row, func(cell int, live Shape) bool { return number>>caseNumber(Row, cell, live)&1 != 0 })
}

// Wolfram returns the number of the fates of a cell in a Row.
func (f Fates) Wolfram() (number int) {
	f.eachCase(Row, func(bit int) { number |= 1 << bit })
	return number
}

// ParseMap reads what follows MAP in Golly: a bit for each case, in base 64. Its length gives the shape.
func ParseMap(text string) (Fates, Shape, bool) {
	cases, err := base64.RawStdEncoding.DecodeString(strings.TrimSuffix(text, "=="))
	for _, shape := range []Shape{Moore, Hexagon, VonNeumann} {
		if err == nil && 8*len(cases) == 2<<shape.Size() {
			return FatesOf(shape, func(cell int, live Shape) bool {
				number := caseNumber(shape, cell, live)
				return cases[number/8]<<(number%8)&0x80 != 0
			}), shape, true
		}
	}
	return Fates{}, 0, false
}

// Map returns the fates as ParseMap reads them.
func (f Fates) Map(shape Shape) string {
	cases := make([]byte, 2<<shape.Size()/8)
	f.eachCase(shape, func(number int) { cases[number/8] |= 0x80 >> (number % 8) })
	return base64.RawStdEncoding.EncodeToString(cases)
}
