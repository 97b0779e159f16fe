package reader

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
)

var (
	boardForm      = inputs.Pattern(`^(\d{1,9})\s*x\s*(\d{1,9})$`)
	elementaryForm = inputs.Pattern(`^r1,w([\da-f]{1,2})$`)
)

// mcellSettings are the keywords that matter here, beside #L.
var mcellSettings = []string{"#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"}

// wireworldTable is Wireworld as a rule of MCell's game "Rules table".
const wireworldTable = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"

func isMCell(text string) bool { return strings.EqualFold(text[:min(len(text), 6)], "#MCell") }

// readMCell reads the format of Mirek's Cellebration. Each line is a keyword and its value, and those with #L have the cells.
// As in Golly, a pattern with a board lies in the middle of it.
func readMCell(text string, statesOf func(rule string) int) (sheet Sheet, err error) {
	values, last, hasCells := map[string]line{}, 1, false
	for l := range lines(text) {
		keyword, value := keywordOf(l)
		last = l.number
		switch earlier := values[keyword]; {
		case keyword == "#L":
			hasCells = true
		case slices.Contains(mcellSettings, keyword) && len(earlier.text) < maxHeader: // a long value goes on over several lines
			values[keyword] = line{number: cmp.Or(earlier.number, l.number), text: earlier.text + value}
		case keyword != "" && keyword[0] != '#':
			return sheet, l.errorAt(0, "each line of an MCell file begins with a keyword, such as #L for cells")
		}
	}
	if err := sheet.noteMCellRule(values); err != nil {
		return sheet, err
	}
	if !hasCells {
		return sheet, fmt.Errorf("line %d: no line begins with #L, so the MCell file has no cells and may be cut short", last)
	}
	runs := stateRuns{lines: cellLines(text), firstPrefix: 'a', states: statesOf(sheet.Rule)}
	if sheet.Cells, err = runs.planes(); err != nil {
		return sheet, err
	}
	if runs.dangling {
		return sheet, fmt.Errorf("line %d: the last count has no cells after it, so the file may be cut short", last)
	}
	if board := values["#BOARD"]; board.number > 0 {
		return sheet, sheet.putOnBoard(board, values["#WRAP"].text == "1")
	}
	return sheet, nil
}

// keywordOf returns a line's first word in capitals, and the rest of it.
func keywordOf(l line) (keyword, value string) {
	keyword, value, _ = strings.Cut(strings.ReplaceAll(l.text, "\t", " "), " ")
	return strings.ToUpper(keyword), strings.TrimSpace(value)
}

// cellLines yields the lines that begin with #L, without that keyword.
func cellLines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for l := range lines(text) {
			keyword, value := keywordOf(l)
			l.text = value
			if keyword == "#L" && !yield(l) {
				return
			}
		}
	}
}

func (s *Sheet) noteMCellRule(values map[string]line) error {
	game, rule := values["#GAME"], cmp.Or(values["#GOLLY"], values["#RULE"])
	s.Rule, s.RuleLine = cmp.Or(rule.text, "Life"), max(rule.number, 1)
	elementary := elementaryForm().FindStringSubmatch(rule.text)
	switch name := strings.ToLower(game.text); {
	case values["#GOLLY"].text != "", name == "", name == "life", name == "generations", name == "larger than life":
	case name == "rules table" && rule.text == wireworldTable:
		s.Rule = "Wireworld"
	case name == "1-d binary" && elementary != nil:
		number, _ := strconv.ParseUint(elementary[1], 16, 8)
		s.Rule = fmt.Sprint("W", number)
	default:
		s.Rule = ""
		return fmt.Errorf("line %d: the rule is not supported: it is of MCell's family %.40q", game.number, game.text)
	}
	return nil
}

func (s *Sheet) putOnBoard(board line, wraps bool) error {
	match := boardForm().FindStringSubmatch(board.text)
	if match == nil {
		return fmt.Errorf("line %d: a board's size is of the form 60x40, not %.40q", board.number, board.text)
	}
	edge := "P"
	if wraps {
		edge = "T"
	}
	s.Rule += fmt.Sprintf(":%s%s,%s", edge, match[1], match[2])
	live := s.Cells.Any().Bounds()
	corner := image.Point{}.Sub(live.Min).Sub(live.Size().Div(2))
	s.Position = &corner
	return nil
}
