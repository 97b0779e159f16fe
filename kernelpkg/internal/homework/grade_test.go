package homework

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestGradingResumesAndIsNeverStale(t *testing.T) {
	t.Parallel()
	tools, dir := testTools(t), t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	text := func(name string) string { return string(testenv.Must(os.ReadFile(path(name)))(t)) }
	grade := func(ctx context.Context) (Summary, error) {
		master := testenv.Must(LoadMaster(path("master.ipynb")))(t)
		return testenv.Must(OpenClass(master, path("in"), path("marks.csv"), "", testConditions))(t).Grade(ctx, tools, 0, false)
	}
	expect := func(reused int, rows string) {
		t.Helper()
		summary := testenv.Must(grade(t.Context()))(t)
		if got := text("marks.csv"); got != "student,double,total\n"+rows || summary.Reused != reused {
			t.Fatalf("reused %d, want %d:\n%s", summary.Reused, reused, got)
		}
	}
	testMaster[:3].write(t, path("master.ipynb"))
	double(`fmt.Print("<script>"); return 2 * n`).write(t, path("in/=1+1, <b>.ipynb"))
	rightAnswers.with("a1:", "new:func double(n int) int { return n * n }").write(t, path("in/bob.ipynb"))
	testenv.OK(t, os.WriteFile(path("in/cut.ipynb"), []byte(`{"cells": [`), 0o600))
	expect(0, "\"'=1+1, <b>\",2,2\nbob,0,0\ncut,0,0\n")
	if page := text("marks-feedback/=1+1, <b>.html"); strings.Contains(page, "<script>") || strings.Contains(page, ", <b>") || !strings.Contains(page, "&lt;script&gt;") {
		t.Errorf("text became markup:\n%s", page)
	}
	if page := text("marks-feedback/bob.html"); !strings.Contains(page, "Smallest failing input: 1") || !strings.Contains(page, "n * n") || strings.Contains(page, "2 * n") {
		t.Errorf("the page lacks the cause or the code that was marked, or has the master's answer:\n%s", page)
	}
	const byHand = "student,double,total\nbob,1,1\n"
	testenv.OK(t, os.WriteFile(path("marks.csv"), []byte(byHand), 0o600))
	expect(3, "\"'=1+1, <b>\",2,2\nbob,0,0\ncut,0,0\n")

	testenv.OK(t, os.Remove(path("in/=1+1, <b>.ipynb")))
	double("return n + n").write(t, path("in/bob.ipynb"))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := grade(stopped); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped run gives %v", err)
	}
	expect(1, "bob,2,2\ncut,0,0\n")
	if _, err := os.Stat(path("marks-feedback/=1+1, <b>.html")); err == nil {
		t.Error("a withdrawn submission still has its page")
	}

	testMaster[:3].with(strings.Replace(testMaster[2], "2 points", "5 points", 1)).write(t, path("master.ipynb"))
	expect(0, "bob,5,5\ncut,0,0\n")
	if kept := testenv.Must(filepath.Glob(path("marks-edited-*")))(t); len(kept) != 1 || text("marks-edited-1.csv") != byHand {
		t.Errorf("only the marks that were given by hand must be kept, but there are %q", kept)
	}
}

func TestTheTeacherHearsOfBorrowedNamesAndOfTimeouts(t *testing.T) {
	dir := t.TempDir()
	named := func(name string) book { return testMaster[:3].with(fmt.Sprintf("name:var seed = nb.Seed(%q)", name)) }
	master := testenv.Must(parseMaster(named("your name").text()))(t)
	for _, file := range []string{"ada-byron.ipynb", "ada-byron/hw.ipynb", "copier.ipynb"} {
		named("Ada Byron").write(t, filepath.Join(dir, file))
	}
	class := testenv.Must(OpenClass(master, dir, "marks.csv", "", testConditions))(t)
	got := class.summarize([][]Mark{{{Passed: true}}, {{TimedOut: true}}, {{Passed: true}}}).Notes
	want := []string{ // Ada's second submission has her instances too, and so needs no warning
		`"ada-byron.ipynb" has the name of another submission, and is marked as "ada-byron (2)".`,
		`"copier": The name in the notebook is that of another submission, "ada-byron".`,
		`Over the limit of 1m0s: "ada-byron (2)" (double). If the machine was busy, mark again with --fresh.`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSubmissionsAsTheyAreHandedIn(t *testing.T) {
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	master := testenv.Must(LoadMaster(testMaster.write(t, path("hw.ipynb"))))(t)
	for _, name := range []string{
		"a.b (1).IPYNB", "Ada.ipynb", "ada/ps1/hw.ipynb", "ada/ps1/scratch.ipynb", "two/a.ipynb", "two/b.ipynb", "notes.txt", "._Ada.ipynb", ".ipynb_checkpoints/Ada.ipynb", "empty/x.txt",
	} {
		rightAnswers.write(t, path(name))
	}
	odd := strings.NewReplacer(`"metadata":{}`, `"metadata":{"nbgrader":{"points":"2"}}`, `"id":"a1"`, `"id":7`, `"cell_type":"code",`, "").Replace(rightAnswers.text())
	another := `{"cells": [{"source": "", "metadata": {"nbgrader": {"grade": true, "grade_id": "another"}}}]}`
	testenv.OK(t, os.WriteFile(path("ada/another-homework.ipynb"), []byte(another), 0o600))
	testenv.OK(t, errors.Join(os.Symlink("hw.ipynb", path("link.ipynb")), os.WriteFile(path("odd.ipynb"), []byte("\ufeff"+odd+"\r\n"), 0o600), os.WriteFile(path("zero.ipynb"), nil, 0o600)))
	found, notes, err := findSubmissions(dir, master)
	testenv.OK(t, err)
	var got []string
	for _, s := range found {
		got = append(got, fmt.Sprintf("%s: %d %v", s.student, len(slices.DeleteFunc(s.cells, func(c cell) bool { return c.Type != "code" })), s.fault != ""))
	}
	want := "Ada: 7 false; a.b (1): 7 false; ada (2): 7 false; link: 0 true; odd: 7 false; two: 0 true; zero: 0 true"
	if strings.Join(got, "; ") != want || len(notes) != 5 || !strings.Contains(notes[1], `scratch.ipynb" was not marked`) {
		t.Errorf("got %q, with the notes %q", got, notes)
	}
}

func TestAWrongNotebookIsNamed(t *testing.T) {
	master := testenv.Must(parseMaster(testMaster.text()))(t)
	noPoints := make([]Mark, len(master.Questions))
	if warning := master.warningFor(book{"x:var x = 1"}.asSubmission(t, master), noPoints); !strings.Contains(warning, "may be the wrong one") {
		t.Errorf("another notebook gets %q", warning)
	}
	if warning := master.warningFor(rightAnswers.asSubmission(t, master), noPoints); warning != "" {
		t.Errorf("the homework itself gets %q", warning)
	}
}

func TestAQuestionInWordsNeedsOnlyItsMarkers(t *testing.T) {
	inMarkdown := func(line string) string {
		return strings.ReplaceAll(book{"w:" + line + "\nWhy?\nBEGIN SOLUTION\nBecause.\nEND SOLUTION"}.text(), `"code"`, `"markdown"`)
	}
	for _, line := range []string{"<!-- QUESTION why: 2 points -->", "QUESTION why: 2 points", "// QUESTION why: 2 points"} {
		if got := testenv.Must(parseMaster(inMarkdown(line)))(t).Questions; !slices.Equal(got, []Question{{Name: "why", Points: 2, ByHand: true}}) {
			t.Errorf("%s gives %+v", line, got)
		}
	}
	if _, err := parseMaster(inMarkdown("")); !strings.Contains(fmt.Sprint(err), "cell 1: an answer in words needs") {
		t.Errorf("with no line, it gives %v", err)
	}
}

func TestAMasterThatWouldLeakOrMismarkIsRefused(t *testing.T) {
	for want, b := range map[string]book{
		"no questions":                     {"a:var x = 1"},
		"needs one END SOLUTION":           testMaster.with("x:// BEGIN SOLUTION"),
		"not a question's cell":            testMaster.with("x:// BEGIN HIDDEN TESTS\n// END HIDDEN TESTS"),
		"need a cell each":                 testMaster.with("x:// QUESTION x: 1 point\n// BEGIN SOLUTION\n// END SOLUTION"),
		"is also named sum":                testMaster.with("x:// QUESTION sum: 1 point"),
		"cannot be named total":            testMaster.with("x:// QUESTION total: 1 point"),
		"a question's line must ":          testMaster.with("x:// QUESTION 4"),
		"line must be like":                testMaster.with("x:// Question x: 1 point\nnb.Exercise(true, ``)"),
		"more than one question":           testMaster.with("x:// QUESTION x: 1 point\nnb.Exercise(true, ``)\n// QUESTION y: 1 point"),
		`"// begin solution" would hide`:   testMaster.with("x:// begin solution\n// end solution"),
		`"//BEGIN HIDDEN TEST" would hide`: testMaster.with(sumTest + "\n\t//BEGIN HIDDEN TEST\n//END HIDDEN TEST"),
		`"// BEGIN_SOLUTION" would hide`:   testMaster.with("x:// BEGIN_SOLUTION\n// END_SOLUTION"),
	} {
		if _, err := parseMaster(b.text()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	const generator = "x:var random = rand.New(rand.NewPCG(1, 2))\nfunc draw() []int { return random.Perm(3) }\nvar a = draw()\n"
	if _, err := parseMaster(testMaster.with(generator + "var b = random.IntN(9)").text()); !strings.Contains(fmt.Sprint(err), "a and b both draw from random") {
		t.Errorf("two instances from one generator give %v", err)
	}
	_, err := parseMaster(testMaster.with(generator + "var c = rand.New(rand.NewPCG(1, 2)).Perm(len(a))\nvar d, e = a[0], c[0]\nvar f = c[1]").text())
	testenv.OK(t, err)

	dir := t.TempDir()
	master := testenv.Must(LoadMaster(testMaster.write(t, filepath.Join(dir, "source", "hw.ipynb"))))(t)
	if _, err := NewAssignment(master, filepath.Join(dir, "source"), Conditions{}); err == nil {
		t.Error("the students' copy may replace the master")
	}
	if _, err := NewAssignment(master, filepath.Join(dir, "out"), Conditions{Data: []string{filepath.Join(dir, "source")}}); err == nil {
		t.Error("the master may be handed out as data")
	}
}

func FuzzParseMaster(f *testing.F) {
	f.Add(testMaster.text())
	f.Add(`{"cells": [null, {"source": ["a"], "metadata": {"nbgrader": {"grade": true, "grade_id": "q", "points": 1}}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parseMaster(text)
		if err != nil {
			return
		}
		if page := m.feedback(submission{cells: m.cells}, make([]Mark, len(m.Questions))); len(page) == 0 || m.Points() < 0 {
			t.Errorf("the page is %q, for %v points", page, m.Points())
		}
		_, _ = m.forNbgrader() // it may refuse, but not panic
	})
}

// The sums are those that nbgrader 0.9.5 gives.
func TestChecksumsAreNbgraders(t *testing.T) {
	for _, r := range []role{
		{ID: "q", Grade: true, Points: 2, Checksum: "b3c1faeab26e747fd3866c3086d9ffba"},
		{ID: "q", Grade: true, Points: 1.5, Checksum: "cda9028e96e1866d6821501d9d3d4da8"},
		{ID: "q", Solution: true, Checksum: "aaed209e90782c4459802179d4e262d5"},
	} {
		c := cell{Type: "code", Source: "x"}
		c.Metadata.Nbgrader = r
		if !c.wasSentAs("x") || c.wasSentAs("y") {
			t.Errorf("%+v", r)
		}
	}
}
