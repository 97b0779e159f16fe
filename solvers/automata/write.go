package automata

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/internal/save"
)

// String returns the grid as the picture that Parse reads. That of a pattern has
// no edge and no rule; RLE and Plaintext do. A grid of over a million cells is only described.
func (g Grid) String() string {
	if g.sparse != nil || g.Width()*g.Height() > 1<<20 {
		return fmt.Sprintf("%s with %s", g.describe(), g.describeAlive())
	}
	return strings.TrimSuffix(g.picture(), "\n")
}

func (g Grid) picture() string {
	if g.States() > 2 {
		return g.numbers()
	}
	live := byte('O')
	if g.IsRoom() {
		live = '#'
	}
	line := g.Width() + 1
	text := []byte(strings.Repeat(strings.Repeat(".", g.Width())+"\n", g.Height()))
	for x, y := range g.seats.All() {
		text[y*line+x] = 'L'
	}
	for x, y := range g.alive.All() {
		text[y*line+x] = live
	}
	return string(text)
}

// Plaintext returns a pattern as a .cells file, or a room as its picture. Comments give what the
// cells do not: a pattern's rule, edge and place, and a room's rule unless that is Adjacent.
// A pattern that passes MaxSide ends the cell or panics.
func (g Grid) Plaintext() string {
	if g.sparse != nil {
		must.Fail(errNoPlaintext)
	}
	var comments string
	switch {
	case !g.IsRoom():
		comments = "!Rule: " + g.fileRule() + "\n"
	case g.rule != Adjacent && g.alive.Equal(g.seats): // with no L, it could pass for a pattern
		comments = "!Room\n!Rule: " + g.rule.String() + "\n"
	case g.rule != Adjacent:
		comments = "!Rule: " + g.rule.String() + "\n"
	}
	if corner, matters := g.position(); matters {
		comments += fmt.Sprintf("!Position: %d,%d\n", corner.X, corner.Y)
	}
	return comments + g.picture()
}

// position returns where the top left cell lies, and whether a file must say so.
func (g Grid) position() (corner image.Point, matters bool) {
	return g.corner(), g.grows() && (g.edge != Plane || g.origin != image.Point{})
}

// RLE returns a pattern in Golly's format, with its rule, its edge and its place. RLE has no floor, so a room is an error.
// So is a pattern with far too many cells to list; Macrocell takes any.
func (g Grid) RLE() (string, error) {
	const lineLength = 70
	if err := g.CheckFileName(".rle"); err != nil {
		return "", err
	}
	runs := g.alive.Runs()
	if g.sparse != nil {
		var fits bool
		if runs, fits = g.sparse.Runs(); !fits {
			return "", errNoRLE
		}
	}
	var text strings.Builder
	if corner, matters := g.position(); matters {
		fmt.Fprintf(&text, "#CXRLE Pos=%d,%d\n", corner.X, corner.Y)
	}
	rule, comment := g.gollyRule(false)
	fmt.Fprintf(&text, "%sx = %d, y = %d, rule = %s\n", comment, g.Width(), g.Height(), rule)
	lineStart := text.Len()
	write := func(count int, tag string) {
		if count > 1 {
			tag = strconv.Itoa(count) + tag
		}
		if count > 0 && text.Len()+len(tag) > lineStart+lineLength {
			text.WriteByte('\n')
			lineStart = text.Len()
		}
		if count > 0 {
			text.WriteString(tag)
		}
	}
	var at image.Point
	for run, tag := range g.tagged(runs) {
		write(run.Min.Y-at.Y, "$")
		if run.Min.Y > at.Y {
			at.X = 0
		}
		write(run.Min.X-at.X, g.tagOf(0))
		write(run.Dx(), tag)
		at = image.Pt(run.Max.X, run.Min.Y)
	}
	write(1, "!")
	return text.String() + "\n", nil
}

// Macrocell returns a pattern in Golly's format for quadtrees, which writes equal squares once and so holds
// any size. It has the rule, the edge and the place. A room is an error.
func (g Grid) Macrocell() (string, error) {
	if err := g.CheckFileName(".mc"); err != nil {
		return "", err
	}
	rule, comment := g.gollyRule(true)
	header := "[M2] (puzzlelab)\n#R " + rule + "\n" + comment
	if g.States() > 2 {
		squares, err := g.stateSquares()
		return header + squares, err
	}
	tree, err := g.tree()
	if err != nil {
		return "", err
	}
	return header + tree.Macrocell(), nil
}

// Save writes the grid to a file, and makes the folders that it needs. A name that ends in .rle
// gets RLE, .mc gets Macrocell, .png a picture, and any other Plaintext, unless it names another
// kind of picture or an archive. The path "-" is standard output, which gets Plaintext,
// or Macrocell for a pattern that passes MaxSide.
func (g Grid) Save(path string) error {
	if err := g.CheckFileName(path); err != nil {
		return err
	}
	var text string
	var err error
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case ending == ".png":
		return g.savePNG(path)
	case ending == ".rle":
		text, err = g.RLE()
	case ending == ".mc" || g.sparse != nil:
		text, err = g.Macrocell()
	default:
		text = g.Plaintext()
	}
	if err != nil {
		return err
	}
	return save.File(path, []byte(text))
}

// otherEndings name kinds of file that text must not pass for.
var otherEndings = []string{
	".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif", ".heic", ".ico", ".apng", ".pbm", ".pgm", ".ppm", ".pnm",
	".svg", ".pdf", ".eps", ".ps", ".mp4", ".webm", ".html", ".htm", ".json", ".xlsx", ".mcl", ".gz", ".bz2", ".xz", ".zip",
}

// CheckFileName returns an error if Save cannot write this grid under a name, so that one can know before a long run.
func (g Grid) CheckFileName(path string) error {
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case g.edge == "":
		return errEmpty
	case ending == ".rle" && g.IsRoom():
		return errors.New("RLE cannot hold a room's floor: save the room as text")
	case ending == ".mc" && g.IsRoom():
		return errors.New("a macrocell file cannot hold a room's floor: save the room as text")
	case slices.Contains(otherEndings, ending):
		return fmt.Errorf("a grid cannot be saved as %s: use .png for a picture, or .rle, .mc, .cells or .txt for text", ending)
	case g.sparse != nil && path != save.Stdout && !slices.Contains([]string{".rle", ".mc", ".png"}, ending):
		return errNoPlaintext
	}
	return nil
}
