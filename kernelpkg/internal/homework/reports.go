package homework

import (
	"bytes"
	_ "embed" // for the page
	"encoding/csv"
	"html/template"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/must"
)

// csv returns a row for each student. A mark that a teacher has yet to give is empty.
func (c *Class) csv(marks [][]Mark) []byte {
	rows := [][]string{{studentColumn}}
	for _, q := range c.master.Questions {
		rows[0] = append(rows[0], display.SpreadsheetText(q.Name))
	}
	rows[0] = append(rows[0], totalColumn)
	for i, s := range c.submissions {
		row := []string{display.SpreadsheetText(s.student)}
		for j, q := range c.master.Questions {
			row = append(row, q.earned(marks[i][j]))
		}
		rows = append(rows, append(row, PointsText(c.master.total(marks[i]))))
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(rows) // into memory, it cannot fail
	return text.Bytes()
}

func (q Question) earned(mark Mark) string {
	switch {
	case q.ByHand || mark.Unknown:
		return ""
	case mark.Passed:
		return PointsText(q.Points)
	}
	return "0"
}

// PointsText writes a number of points without the error that adding tenths leaves.
func PointsText(points float64) string {
	return strconv.FormatFloat(math.Round(points*1e6)/1e6, 'f', -1, 64)
}

//go:embed feedback.html
var pageText string

var page = sync.OnceValue(func() *template.Template { return must.Get(template.New("").Parse(pageText)) })

// feedback returns a student's page. It has none of the master's answers, and of the hidden tests only what they showed.
func (m *Master) feedback(s submission, marks []Mark) []byte {
	type source struct {
		Cell  int
		Lines []string
	}
	type section struct {
		Question
		Mark
		Earned, Worth string
		Answers       []source
	}
	sections := make([]section, len(marks))
	for i, q := range m.Questions {
		sections[i] = section{Question: q, Mark: marks[i], Earned: q.earned(marks[i]), Worth: PointsText(q.Points)}
		cells := marks[i].Cells
		if len(cells) == 0 {
			cells = m.answerCells(i, s)
		}
		for _, at := range cells {
			sections[i].Answers = append(sections[i].Answers, source{at + 1, strings.Split(string(s.cells[at].Source), "\n")})
		}
	}
	var text bytes.Buffer
	if err := page().Execute(&text, map[string]any{
		"Student": s.student, "Homework": strings.TrimSuffix(filepath.Base(m.Path), filepath.Ext(m.Path)), "Warning": m.warningFor(s, marks),
		"Total": PointsText(m.total(marks)), "Worth": PointsText(m.Points()), "Sections": sections,
	}); err != nil {
		panic(err) // the template is wrong
	}
	return text.Bytes()
}

// answerCells returns where a submission has the answer cells that the master has between a question and the one before it.
func (m *Master) answerCells(question int, s submission) (cells []int) {
	first := 0
	if question > 0 {
		first = m.Questions[question-1].cell + 1
	}
	for _, masters := range m.cells[first : m.Questions[question].cell+1] {
		for at, c := range s.cells {
			if r := masters.Metadata.Nbgrader; r.Solution && r.ID == c.Metadata.Nbgrader.ID {
				cells = append(cells, at)
			}
		}
	}
	return cells
}
