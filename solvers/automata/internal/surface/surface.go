// Package surface says how the sides of a rectangle are joined, and reads and writes Golly's notation for that.
package surface

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
)

// A Kind is what becomes of two opposite sides.
type Kind int

// The kinds of join.
const (
	Walls    Kind = iota // nothing lives beyond them
	Endless              // there are none
	Straight             // they meet
	Twisted              // they meet after one is turned end to end
	Adjacent             // each meets a side next to it: the top meets the left, and the bottom the right
)

// A Join is what lies beyond two opposite sides.
type Join struct {
	Kind  Kind
	Shift int // by how many cells they are moved along each other
}

// A Surface is a rectangle's two joins. The zero value has walls all round.
type Surface struct {
	X Join // of the left and the right
	Y Join // of the top and the bottom
}

// Both returns the surface with one kind of join all round.
func Both(kind Kind) Surface { return Surface{Join{Kind: kind}, Join{Kind: kind}} }

// IsJoined reports whether any sides meet.
func (s Surface) IsJoined() bool { return s.X.Kind > Endless || s.Y.Kind > Endless }

// Source returns the cell that is seen at a place which may be just outside the rectangle, or false if there is none.
func (s Surface) Source(at, size image.Point) (image.Point, bool) {
	if s.X.Kind == Adjacent {
		nearest := image.Pt(min(max(at.X, 0), size.X-1), min(max(at.Y, 0), size.Y-1))
		if isBesideASide := (nearest.X == at.X) != (nearest.Y == at.Y); isBesideASide {
			return image.Pt(nearest.Y, nearest.X), true
		}
		return nearest, true
	}
	at.Y, at.X = s.Y.cross(at.Y, at.X, size.Y, size.X)
	at.X, at.Y = s.X.cross(at.X, at.Y, size.X, size.Y)
	if s.Y.Kind > Endless {
		at.Y = modulo(at.Y, size.Y)
	}
	return at, at.In(image.Rectangle{Max: size})
}

// cross takes a place through the join, if it lies beyond it. It is given by how far across the sides it is, and how far along them.
func (j Join) cross(across, along, distance, length int) (int, int) {
	switch {
	case j.Kind <= Endless || across >= 0 && across < distance:
		return across, along
	case j.Kind == Twisted: // Golly shifts this way, though its manual draws the other
		along = length - 1 - along - j.Shift
	case across < 0:
		along -= j.Shift
	default:
		along += j.Shift
	}
	return modulo(across, distance), along
}

func modulo(a, b int) int { return (a%b + b) % b }

var form = inputs.Pattern(`^([ptkcs])(\d+)(\*?)([+-]\d{1,9})?(?:,(\d+)(\*?)([+-]\d{1,9})?)?$`)

// Parse reads what follows the colon of a rule in Golly, such as T30,20 or K40*,20. An endless side has the size 0.
func Parse(text string) (s Surface, size image.Point, err error) {
	refusal := fmt.Errorf("the bounds %.60q are not supported: they are of the form :P30,20 (walls), :T30,20 or :T30+5,20 (a torus), "+
		":T0,20 (a tube), :K30*,20 (a Klein bottle), :C30,20 (a cross-surface) or :S30 (a sphere)", ":"+text)
	match := form().FindStringSubmatch(strings.Join(strings.Fields(text), ""))
	if match == nil {
		return s, size, refusal
	}
	size.X, _ = strconv.Atoi(match[2]) // too many digits give the largest int
	size.Y, _ = strconv.Atoi(cmp.Or(match[5], match[2]))
	letter, stars := strings.ToUpper(match[1]), len(match[3]+match[6])
	s = Both(map[string]Kind{"P": Walls, "T": Straight, "K": Straight, "C": Twisted, "S": Adjacent}[letter])
	s.Y.Shift, _ = strconv.Atoi(match[4])
	s.X.Shift, _ = strconv.Atoi(match[7])
	isShifted, isEndless := s.X.Shift != 0 || s.Y.Shift != 0, size.X == 0 || size.Y == 0
	switch {
	case s.X.Shift != 0 && s.Y.Shift != 0, isShifted && (isEndless || letter != "T" && letter != "K"),
		isEndless && letter != "T" && letter != "P", stars > 1, stars == 1 && letter != "K", letter == "S" && size.X != size.Y:
		return s, size, refusal
	case letter == "K" && match[3] != "":
		s = Surface{Join{Kind: Straight}, twisted(s.Y.Shift, size.X)}
	case letter == "K":
		s = Surface{twisted(s.X.Shift, size.Y), Join{Kind: Straight}}
	}
	if size.X == 0 {
		s.X.Kind = Endless
	}
	if size.Y == 0 {
		s.Y.Kind = Endless
	}
	return s, size, nil
}

// twisted follows Golly, where any shift of a twisted side is one of 1, and a side of odd length has none.
func twisted(shift, length int) Join {
	if shift != 0 && length%2 == 0 {
		return Join{Twisted, 1}
	}
	return Join{Kind: Twisted}
}

// Notation returns the surface as Parse reads it.
func (s Surface) Notation(size image.Point) string {
	letter := "P"
	switch {
	case s.X.Kind == Adjacent:
		return fmt.Sprint("S", size.X)
	case s == Both(Twisted):
		return fmt.Sprintf("C%d,%d", size.X, size.Y)
	case s.X.Kind == Twisted || s.Y.Kind == Twisted:
		letter = "K"
	case s.IsJoined():
		letter = "T"
	}
	return letter + side(size.X, s.X, s.Y) + "," + side(size.Y, s.Y, s.X)
}

// side writes the length of two sides, given the join at their ends and their own.
func side(length int, ends, own Join) string {
	if ends.Kind == Endless {
		return "0"
	}
	text := strconv.Itoa(length)
	if own.Kind == Twisted {
		text += "*"
	}
	if own.Shift != 0 {
		text += fmt.Sprintf("%+d", own.Shift)
	}
	return text
}
