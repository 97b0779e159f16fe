package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func homeworkMasters(t testing.TB) []string {
	return testenv.Must(filepath.Glob(filepath.Join(testenv.Root(), "notebooks", "homework", "homework-*.ipynb")))(t)
}

func mustRun(t testing.TB, args ...string) string {
	t.Helper()
	stdout, stderr, err := run(nil, "", args...)
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, stderr)
	}
	return stdout + stderr
}

// handIn writes a students' copy with the master's answers in it, after some pairs of replacements in them.
func handIn(t testing.TB, master, copied, path string, replacements ...string) {
	var notebook map[string]any
	testenv.OK(t, json.Unmarshal([]byte(readFile(t, copied)), &notebook))
	unused := len(replacements) / 2
	for i, c := range readCells(t, master) {
		if source := string(c.Source); strings.Contains(source, "BEGIN SOLUTION") {
			for pair := 0; pair < len(replacements); pair += 2 {
				if strings.Contains(source, replacements[pair]) {
					source, unused = strings.Replace(source, replacements[pair], replacements[pair+1], 1), unused-1
				}
			}
			notebook["cells"].([]any)[i].(map[string]any)["source"] = strings.ReplaceAll(source, " SOLUTION", "")
		}
	}
	if unused != 0 {
		t.Fatalf("each of %q must be in one answer", replacements)
	}
	testenv.OK(t, os.MkdirAll(filepath.Dir(path), 0o700))
	testenv.OK(t, os.WriteFile(path, testenv.Must(json.Marshal(notebook))(t), 0o600))
}

// slips has a likely mistake for each question of each homework, as the master's text and what takes its place.
var slips = [][4][2]string{
	{{"slices.Clone(stack)", "stack"}, {" && s[0] > 0", ""}, {"return taken", "return taken[:6] + taken[7:] + taken[6:7]"}, {"visit{node.State, node.Depth}", "visit{node.State, 0}"}},
	{{"tile := 1", "tile := 0"}, {"!slices.Equal(cells, goal)", "slices.Index(cells, 0) != slices.Index(goal, 0)"}, {"state == goal", "state[0] == goal[0]"}, {">= leastError", "< leastError"}},
	{{"width-1-c", "c"}, {"cells[column] = '.'", ""}, {"first, round - first", "round, round - first"}, {"start + (round-start)%period", "round % period"}},
}

func TestLongHomework(t *testing.T) {
	if os.Getenv("PUZZLELAB_LONG") == "" {
		t.Skip("set PUZZLELAB_LONG=1 to install nbgrader, and to hand out and mark the homeworks")
	}
	need(t, "micromamba", "mamba", "conda")
	// A student has a slip for each n. So each question is both lost and won, and won after the one before it was lost.
	outcomes := []string{"nyny", "ynyn"}
	if testenv.Thorough() {
		outcomes = []string{"yyyy", "nyyy", "ynyy", "yyny", "yyyn"}
	}
	for h, master := range homeworkMasters(t) {
		t.Run(filepath.Base(master), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			in, copied := filepath.Join(dir, "in"), filepath.Join(dir, filepath.Base(master))
			if said := mustRun(t, "assign", master, "-o", dir); strings.Contains(said, "no answer at all") {
				t.Error(said)
			}
			if text := readFile(t, copied); strings.Contains(text, "SOLUTION") || strings.Contains(text, "HIDDEN") || strings.Count(text, "not answered yet") != 4 {
				t.Errorf("the students' copy:\n%s", text)
			}
			if h == nbgraderHomework { // assign has installed nbgrader by now
				t.Run("nbgrader itself", testNbgraderMarksWithOurKernel)
			}
			var want []string
			for i, outcome := range outcomes {
				var replacements []string
				for q, slip := range slips[h] {
					if outcome[q] == 'n' {
						replacements = append(replacements, slip[:]...)
					}
				}
				handIn(t, master, copied, filepath.Join(in, fmt.Sprint("student", i, ".ipynb")), replacements...)
				want = append(want, fmt.Sprint("student", i, ",", outcome))
			}
			mustRun(t, "grade", master, in, "-o", filepath.Join(dir, "marks.csv"))
			rows := strings.Fields(readFile(t, filepath.Join(dir, "marks.csv")))[1:]
			if len(rows) != len(want) {
				t.Fatalf("the marks are %q, want %q", rows, want)
			}
			for i, row := range rows {
				fields := strings.Split(row, ",")
				got := fields[0] + ","
				for _, points := range fields[1:5] {
					got += map[bool]string{false: "y", true: "n"}[points == "0"]
				}
				if got != want[i] {
					t.Errorf("the marks are %s, want %s\n%s", row, want[i], readFile(t, filepath.Join(dir, "marks-feedback", fields[0]+".html")))
				}
			}
		})
	}
}

// nbgraderHomework is the one that nbgrader marks too.
const nbgraderHomework = 2

// This is a teacher who runs nbgrader, and has installed the kernel and copied the settings of the manual.
func testNbgraderMarksWithOurKernel(t *testing.T) {
	t.Parallel()
	course, master := t.TempDir(), homeworkMasters(t)[nbgraderHomework]
	report(t, writeNotebook(t, filepath.Join(course, "warm.ipynb"), "# Set up"), filepath.Join(course, "warm.html"))
	theirs := append(testenv.Must(filepath.Glob(filepath.Join(os.Getenv(home.Variable), "nbgrader-*", "env", "bin", "nbgrader")))(t), "nbgrader")[0]
	kernel := testenv.Must(json.Marshal(map[string]any{"argv": []string{program, "kernel", "{connection_file}"}, "display_name": "Go", "language": "go", "interrupt_mode": "message"}))(t)
	for name, text := range map[string]string{
		"nbgrader_config.py":            readFile(t, filepath.Join(testenv.Root(), "kernelpkg", "internal", "homework", "nbgrader_config.py")) + "c.Execute.timeout = 300\n",
		"source/hw/hw.ipynb":            readFile(t, master),
		"kernels/puzzlelab/kernel.json": string(kernel),
	} {
		testenv.OK(t, os.MkdirAll(filepath.Dir(filepath.Join(course, name)), 0o700))
		testenv.OK(t, os.WriteFile(filepath.Join(course, name), []byte(text), 0o600))
	}
	nbgrader := func(args ...string) {
		command := exec.Command(theirs, args...)
		command.Dir, command.Env = course, append(os.Environ(), "JUPYTER_DATA_DIR="+course, "JUPYTER_CONFIG_DIR="+course, "PUZZLELAB_HEADLESS=1",
			"PATH="+os.Getenv("PATH")+":"+filepath.Dir(theirs)) // it calls alembic, which is beside it
		if said, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, said)
		}
	}
	nbgrader("generate_assignment", "hw")
	handIn(t, master, filepath.Join(course, "release/hw/hw.ipynb"), filepath.Join(course, "submitted/ada/hw/hw.ipynb"), slips[nbgraderHomework][3][:]...)
	nbgrader("autograde", "hw")
	nbgrader("export")
	if grades := readFile(t, filepath.Join(course, "grades.csv")); !strings.HasSuffix(strings.TrimSpace(grades), ",8.0,10.0") {
		t.Errorf("nbgrader's grades:\n%s\n%s", grades, readFile(t, filepath.Join(course, "autograded/ada/hw/hw.ipynb")))
	}
	if said := mustRun(t, "grade", master, filepath.Join(course, "submitted"), "-o", "-", "--feedback", t.TempDir()); !strings.Contains(said, "ada,2,3,3,0,8\n") {
		t.Errorf("our marks of the same folder:\n%s", said)
	}
}

func TestGradeRefusesWithoutASandbox(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	in := filepath.Join(dir, "in")
	testenv.OK(t, os.Mkdir(in, 0o700))
	sources := []string{"// QUESTION q: 1 point\nnb.Exercise(true, \"\")"}
	master := writeNotebook(t, filepath.Join(dir, "master.ipynb"), sources...)
	writeNotebook(t, filepath.Join(in, "ada.ipynb"), sources...)
	env := []string{"PATH=" + dir, "MAMBA_EXE=", "CONDA_EXE=", home.Variable + "=" + filepath.Join(dir, "home")}
	marks := filepath.Join(dir, "marks.csv")
	if _, stderr, err := run(env, "", "grade", master, in, "-o", marks); err == nil || !strings.Contains(stderr, "no sandbox") || !strings.Contains(stderr, "--in-container") {
		t.Errorf("%v: %s", err, stderr)
	}
	if _, err := os.Stat(marks); err == nil {
		t.Error("it wrote marks")
	}
}

func TestLongAProgramForStudentsHoldsNoSolutions(t *testing.T) {
	if os.Getenv("PUZZLELAB_LONG") == "" {
		t.Skip("set PUZZLELAB_LONG=1 to build the program again")
	}
	t.Parallel()
	dir := t.TempDir()
	students := filepath.Join(dir, "puzzlelab")
	for _, command := range []*exec.Cmd{exec.Command("go", "build", "-tags", "nosolutions", "-o", students, testenv.Root()), exec.Command(students, "course", dir)} {
		if said, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, said)
		}
	}
	whole, without := []byte(readFile(t, program)), []byte(readFile(t, students))
	for _, path := range append(homeworkMasters(t), filepath.Join(testenv.Root(), "notebooks", "99-solutions.ipynb")) {
		if text := []byte(readFile(t, path)); !bytes.Contains(whole, text) || bytes.Contains(without, text) {
			t.Errorf("%s must be in the teacher's program alone", path)
		}
	}
	if index := readFile(t, filepath.Join(dir, "notebooks", "README.md")); strings.Contains(index, "(99-") || !strings.Contains(index, "(01-") {
		t.Errorf("the index:\n%s", index)
	}
}

// BenchmarkGrading marks 80 submissions of the first homework, of which half have a mistake. The target is under 300 s on two cores.
// The sub-benchmark of 8 is a quick look.
func BenchmarkGrading(b *testing.B) {
	master, dir := homeworkMasters(b)[0], b.TempDir()
	mustRun(b, "assign", master, "-o", dir)
	for _, students := range []int{8, 80} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			in := b.TempDir()
			for i := range students {
				var slip []string
				if i%2 == 1 {
					slip = slips[0][i/2%4][:]
				}
				handIn(b, master, filepath.Join(dir, filepath.Base(master)), filepath.Join(in, fmt.Sprint("student-", i, ".ipynb")), slip...)
			}
			for b.Loop() {
				mustRun(b, "grade", master, in, "--fresh", "-o", filepath.Join(dir, "marks.csv"))
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s")
		})
	}
}
