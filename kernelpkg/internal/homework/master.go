package homework

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
)

// A Master is a homework with its answers and all of its tests.
type Master struct {
	Path      string
	Questions []Question
	text      string
	cells     []cell
}

// A Question is a cell that is worth points.
type Question struct {
	Name   string
	Points float64
	ByHand bool // it has no test, as with an answer in words
	cell   int
}

// The CSV's columns that are not questions.
const (
	studentColumn = "student"
	totalColumn   = "total"
)

// nbgrader's markers of an answer.
const (
	beginSolution = "BEGIN SOLUTION"
	endSolution   = "END SOLUTION"
)

// LoadMaster reads a master, and refuses one that could not be marked as its author meant.
func LoadMaster(path string) (*Master, error) {
	text, err := inputs.ReadText(path)
	if err != nil {
		return nil, err
	}
	m, err := parseMaster(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.Path = path
	return m, nil
}

func parseMaster(text string) (*Master, error) {
	cells, err := parseCells(text)
	if err != nil {
		return nil, fmt.Errorf("it is not a notebook: %w", err)
	}
	m := &Master{text: text, cells: cells}
	seen := map[string]bool{}
	for i := range cells {
		c := &cells[i]
		if r := &c.Metadata.Nbgrader; seen[r.ID] && r.Solution && !r.Grade { // a copy of an answer's cell has its metadata too
			r.ID += "-" + strconv.Itoa(i+1)
		}
		if err := cmp.Or(c.inferRole(i), c.checkMarkers(), c.validate(seen)); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		if r := c.Metadata.Nbgrader; r.Grade || r.Task {
			m.Questions = append(m.Questions, Question{Name: r.ID, Points: r.Points, ByHand: r.Solution || r.Task || c.Type != "code", cell: i})
		}
	}
	if len(m.Questions) == 0 {
		return nil, errors.New(`it has no questions. Start each test's cell with a line such as "// QUESTION flip: 2 points", or give it nbgrader's metadata`)
	}
	if err := compose.CheckGenerators(codeOf(cells)); err != nil {
		return nil, err
	}
	return m, nil
}

var (
	questionLine = regexp.MustCompile(`(?m)^\s*//\s*QUESTION\b(.*)$`)
	// In Markdown the line may be an HTML comment, or stand bare.
	writtenQuestionLine = regexp.MustCompile(`(?m)^\s*(?://|<!--)?\s*QUESTION\b(.*?)(?:-->)?\s*$`)
	questionForm        = regexp.MustCompile(`(?i)^\s*([\w-]+)\s*:\s*(\d+(?:\.\d+)?)\s*points?\s*$`)
	gradeID             = regexp.MustCompile(`^[\w-]+$`)

	// These match lines that were surely meant as markers, however they are spelled.
	likeMarker   = regexp.MustCompile(`(?i)^\W*(begin|start|end)[\s_-]*(solutions?|hidden([\s_-]*tests?)?)\W*$`)
	likeQuestion = regexp.MustCompile(`(?im)^\s*//\s*question\b.*\d\s*points?\W*$`)
)

// checkMarkers refuses a marker that nbgrader would pass over, as students would then get what it was meant to hide.
func (c *cell) checkMarkers() error {
	source := string(c.Source)
	markers := []string{beginSolution, endSolution, compose.BeginHidden, compose.EndHidden}
	for line := range strings.Lines(source) {
		isExact := slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(line, marker) })
		if !isExact && likeMarker.MatchString(line) {
			return fmt.Errorf("%q would hide nothing. Write it just as one of these: %s", strings.TrimSpace(line), strings.Join(markers, ", "))
		}
	}
	for pair := range slices.Chunk(markers, 2) {
		if strings.Count(source, pair[0]) != strings.Count(source, pair[1]) {
			return fmt.Errorf("each %s needs one %s", pair[0], pair[1])
		}
	}
	switch questions := len(likeQuestion.FindAllString(source, -1)); {
	case c.Type != "code" || !strings.Contains(source, "nb.Exercise"):
	case questions > 1:
		return errors.New("it has more than one question's line, and each question needs a cell of its own")
	case questions == 1 && !c.Metadata.Nbgrader.Grade:
		return errQuestionForm
	}
	return nil
}

var errQuestionForm = errors.New(`a question's line must be like "// QUESTION flip: 2 points"`)

// inferRole gives nbgrader's metadata to a cell that has only markers, as plain JupyterLab has no form for it.
func (c *cell) inferRole(index int) error {
	r, source := &c.Metadata.Nbgrader, string(c.Source)
	hasSolution := strings.Contains(source, beginSolution)
	var line []string
	if c.Type == "code" {
		line = questionLine.FindStringSubmatch(source)
	} else if hasSolution {
		line = writtenQuestionLine.FindStringSubmatch(source)
	}
	switch {
	case line != nil:
		form := questionForm.FindStringSubmatch(line[1])
		if form == nil {
			return errQuestionForm
		}
		points, err := strconv.ParseFloat(form[2], 64)
		isWritten := c.Type != "code"
		*r = role{ID: form[1], Grade: true, Solution: isWritten, Locked: !isWritten, Points: points} // the line wins, as it is what the author sees
		return err
	case *r == role{} && hasSolution:
		*r = role{ID: "answer-" + cmp.Or(c.ID, strconv.Itoa(index+1)), Solution: true}
	}
	return nil
}

func (c *cell) validate(seen map[string]bool) error {
	r, source := c.Metadata.Nbgrader, string(c.Source)
	switch {
	case strings.Contains(source, beginSolution) && !r.Solution:
		return errors.New("it has " + beginSolution + ", but is not an answer's cell. An answer and its test need a cell each")
	case strings.Contains(source, compose.BeginHidden) && !r.Grade:
		return errors.New("it has hidden tests, but is not a question's cell")
	case !c.hasRole():
		return nil
	case c.Type != "code" && !r.Task && r.Solution != r.Grade:
		return errors.New(`an answer in words needs both the markers of a solution and a line such as "<!-- QUESTION why: 2 points -->"`)
	case !gradeID.MatchString(r.ID):
		return fmt.Errorf("its grade_id %q must be made of letters, digits, - and _", r.ID)
	case seen[r.ID]:
		return fmt.Errorf("an earlier cell is also named %s", r.ID)
	case r.Points < 0:
		return errors.New("its points are below zero")
	case (r.Grade || r.Task) && slices.Contains([]string{studentColumn, totalColumn}, r.ID):
		return fmt.Errorf("a question cannot be named %s, as another column of the marks is", r.ID)
	}
	seen[r.ID] = true
	return nil
}

// Points returns what the questions that have tests are worth together.
func (m *Master) Points() (points float64) {
	for _, q := range m.Questions {
		if !q.ByHand {
			points += q.Points
		}
	}
	return points
}

var seedCall = regexp.MustCompile(`nb\.Seed\b(?:\(\s*"([^"\n]*)"\s*\))?`)

// differsByStudent reports whether each student has instances of their own.
func (m *Master) differsByStudent() bool {
	return slices.ContainsFunc(codeOf(m.cells), func(c compose.Cell) bool { return seedCall.MatchString(c.Source) })
}
