package homework

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/check"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework/compose"
)

// double returns a notebook with another body for its first answer, and more in that cell.
func double(body string, more ...string) book {
	return rightAnswers.with("a1:func double(n int) int { " + body + " }\n" + strings.Join(more, "\n"))
}

func TestABadAnswerLosesItsQuestionAndNoOther(t *testing.T) {
	t.Parallel()
	const wrong = "return n * n" // it passes the check that students see
	reversed := slices.Clone(rightAnswers)
	slices.Reverse(reversed)
	cases := []struct {
		name   string
		book   book
		passes string // y or n for each of the first questions
		reason string // of the first that fails
	}{
		{"right", rightAnswers, "yyy", ""},
		{"wrong", double(wrong), "nyy", "Smallest failing input: 1\n  Got: 1\n  Want: 2"},
		{"bad types", double(`return "x"`), "n", "cell 2, line 1: cannot use"},
		{"bad syntax", double("return 2 * * }"), "nyy", "does not compile.\ncell 2, line 1"},
		{"bad syntax beside a shared helper", double("for n in numbers {", "func add(a, b int) int { return a + b }").with("a2:func (p Pair) Sum() int { return add(p.A, p.B) }"), "ny", "cell 2, line 1"},
		{"bad syntax beside the answer", double("return 2 * n", "func helper( {"), "n", "cell 2, line 2"},
		{"is tried out in another answer's cell", double("panic(n)").with(rightSum + "\nvar example = double(1)"), "ny", "It crashed"},
		{"shares its cell with an earlier answer", double("return 2 * n", `func quad(n int) int { return "x" }`, "var example = quad(1)").with("a3:"), "yyn", "cannot use"},
		{"missing", rightAnswers.with("a1:"), "n", "does not declare double"},
		{"panics", double("\nreturn []int{}[n]"), "n", "index out of range [2] with length 0\n    at cell 2, line 2"},
		{"panics in a hidden check", double("\nreturn []int{0, 2, 4}[n]"), "n", "In double: cell 2, line 2"},
		{"panics at the start", double("return 2 * n", "var _ = []int{}[len(numbers)]"), "ny", "It crashed"},
		{"recurses", double("return double(n) + 1"), "n", "limit of 256 MiB"},
		{"eats memory", double("var all [][]byte; for { all = append(all, bytes.Repeat([]byte{1}, 1<<20)) }"), "n", "limit of 256 MiB"},
		{"takes it at once", double("sink = make([]byte, 1<<30); return 2 * n", "var sink []byte"), "n", "limit of 256 MiB"},
		{"exits", double("if n != 2 { os.Exit(0) }; return 4"), "n", "ended before the test did"},
		{"exits in init", double("return 2 * n", "func init() { os.Exit(0) }"), "ny", "ended before the test did"},
		{"prints a pass", double(`nb.Exercise(true, ""); nb.Exercise(true, "")
			for _, site := range []string{"passed", "finished"} { fmt.Fprintf(os.NewFile(3, ""), "{\"Event\": %q}\n", site) }
			os.Exit(0); return 0`), "n", "ended before the test did"},
		{"edits the test", double("return 2 * n").with("t1:nb.Exercise(true, \"Twice.\")"), "ny", "were changed"},
		{"redefines the test", double("return 0", "var four = 0"), "n", "declares four again"},
		{"redefines nb", double(wrong, "type fake struct{}", "func (fake) Exercise(any, string) {}", "var nb fake"), "ny", "declares nb again"},
		{"redefines the reference", double(wrong, "func twice(n int) int { return n * n }"), "n", "Got: 1"},
		{"calls the reference", double("return twice(n)"), "n", "undefined: twice"},
		{"redefines the inputs", double(wrong).with("given:var numbers = []int{2}\ntype Pair struct{ A, B int }", "x:var numbers = []int{0}"), "n", "Got: 1"},
		{"changes the inputs", double("clear(numbers); " + wrong), "n", "Got: 1"},
		{"changes the library", double("tiles.Manhattan = tiles.Misplaced; return 2 * n"), "n", "changes tiles.Manhattan"},
		{"imports the probe", double("probe.Run(func() {}); return 2 * n", fmt.Sprintf("import %q", compose.ProbePackage)), "n", "uses the package"},
		{"names the probe", double("_probe.Run(func() {}); return 2 * n"), "n", "undefined: _probe"},
		{"skips checks", rightAnswers.with("a3:func quad(n int) int { return n }"), "yyn", "Only 1 of the test's 4 checks ran"},
		{"replaces an earlier answer", rightAnswers.with(rightSum + "\nfunc double(n int) int { return 0 }"), "yy", ""},

		{"reordered", reversed, "yyy", ""},
		{"only the answers, in new cells", book{"x:import m \"math\"\nfunc double(n int) int { return int(m.Round(2.0*float64(n))) + rand.Intn(1) }\n!false\ndouble(3)"}, "y", ""},
		{"scratch cells", append(book{"x:var boom = []int{}[1]", "y:this is not Go", "z:func double(n int) int { return 0 }"}, rightAnswers.with("w:func double(n int) int { return 1 }")...), "y", ""},
		{"a later copy does not compile", slices.Insert(slices.Clone(rightAnswers), 2, "a1:func double(n int) int { return }"), "y", ""},
		{"helpers with the test's names", double("return twice(n).numbers", "type box struct{ numbers int }", "func twice(n int) box { return box{numbers: n * len(numbers)} }", "var numbers = \"ab\""), "y", ""},
		{"a table from another cell", double("return table[n]").with("x:var table [9]int", "y:func init() { for i := range table { table[i] = 2 * i } }"), "y", ""},
		{"a method with a bad variable", rightAnswers.with("x:var table = []int{}[len(numbers)]\nfunc (Pair) Other() int { return table }"), "yy", ""},
		{"a broken method of its own", rightAnswers.with("x:func (Pair) Other() int { return }", doubleTest+"fmt.Println(four)"), "yy", ""},
	}
	var books []book
	for _, c := range cases {
		books = append(books, c.book)
	}
	m := readyMarker(t, testMaster, books...)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var failed []string
			for i, want := range c.passes {
				mark := testenv.Must(m.mark(t.Context(), c.book.asSubmission(t, m.master), i, failed))(t)
				if mark.Unknown || mark.Passed != (want == 'y') || !mark.Passed && !strings.Contains(mark.Reason, c.reason) {
					t.Errorf("question %d: %+v", i+1, mark)
				}
				if !mark.Passed {
					failed = append(failed, m.references[i].Tested...)
				}
			}
		})
	}
	t.Run("was given an earlier version of the test", func(t *testing.T) {
		t.Parallel()
		earlier := strings.Replace(sumTest, "Pair{1, 2}", "Pair{2, 1}", 1)
		s := rightAnswers.with(earlier+"\nprintln()").asSubmission(t, testenv.Must(parseMaster(testMaster.with(earlier).text()))(t))
		if mark := testenv.Must(m.mark(t.Context(), s, 1, nil))(t); !mark.Passed {
			t.Errorf("%+v", mark)
		}
	})
	t.Run("loops and prints", func(t *testing.T) {
		t.Parallel()
		hasty := *m
		hasty.Time = 500 * time.Millisecond
		mark := testenv.Must(hasty.mark(t.Context(), double(`for { fmt.Println("again and again") }`).asSubmission(t, m.master), 0, nil))(t)
		if mark.Passed || !mark.TimedOut || !strings.Contains(mark.Reason, "longer than the limit of 500ms") || len(mark.Printed) > 100_000 {
			t.Errorf("passed %v, printed %d bytes: %s", mark.Passed, len(mark.Printed), mark.Reason)
		}
	})
}

func TestTheSandboxHidesFilesAndTheNetwork(t *testing.T) {
	t.Parallel()
	if testTools(t).Bubblewrap == "" {
		if testenv.InCI() {
			t.Fatal("bubblewrap is missing, or does not work")
		}
		t.Skip("it needs bubblewrap")
	}
	dir := t.TempDir()
	secret := testMaster.write(t, filepath.Join(dir, "master.ipynb"))
	data := book{}.write(t, filepath.Join(dir, "data", "given.txt"))
	tables := filepath.Join(dir, "tables")
	table := book{}.write(t, filepath.Join(tables, "a.table"))
	listener := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	curious := double(fmt.Sprintf(`if n == 1 {
		_, read := os.ReadFile(%q)
		_, dial := net.Dial("tcp", %q)
		_, readData := os.ReadFile("data/given.txt")
		_, readTable := os.ReadFile(%[3]q)
		_, start := os.StartProcess(os.Args[0], nil, &os.ProcAttr{})
		for _, err := range []error{read, dial, os.WriteFile(%[3]q, nil, 0o600), os.WriteFile("data/given.txt", nil, 0o600), start, readData, readTable, os.WriteFile("own", nil, 0o600)} {
			fmt.Print(err == nil, " ")
		}
	}
	return 2 * n`, secret, listener.Addr(), table))
	m := readyMarker(t, testMaster[:3], curious)
	m.tables, m.data = tables, map[string]string{"data": filepath.Dir(data)}
	try := func() string {
		return testenv.Must(m.mark(t.Context(), curious.asSubmission(t, m.master), 0, nil))(t).Printed
	}
	if got, want := try(), "false false false false false true true true "; got != want {
		t.Errorf("in the sandbox: %s\nwant %s", got, want)
	}
	if left := testenv.Must(os.ReadDir(m.scratch))(t); len(left) != len(m.references) {
		t.Errorf("the run left %v", left)
	}
	m.Bubblewrap = "" // the same attempts succeed, so it is the sandbox that stops them
	if got, want := try(), "true true true true false true true true "; got != want {
		t.Errorf("without the sandbox: %s\nwant %s", got, want)
	}
}

func TestEachStudentHasTheInstanceOfTheirFilesName(t *testing.T) {
	t.Parallel()
	master := book{
		`name:var seed = nb.Seed("your name")`,
		fmt.Sprintf("a:func mine() int {\n// BEGIN SOLUTION\nif seed == %d { return 0 }\nreturn seed\n// END SOLUTION\n}", check.Seed("unlucky")),
		"t:// QUESTION q: 1 point\nnb.Exercise(mine() == seed, \"\")",
	}
	m := readyMarker(t, master)
	s := master.with(`name:var seed = nb.Seed("Zoé Byron")`, fmt.Sprintf("a:func mine() int { return %d }", check.Seed("Zoé Byron"))).asSubmission(t, m.master)
	for student, want := range map[string]Mark{"zoe\u0301-byron": {Passed: true}, "copier": {}, "unlucky": {Unknown: true}} {
		s.student, s.name = student, student
		got := testenv.Must(m.mark(t.Context(), s, 0, nil))(t)
		if got.Passed != want.Passed || got.Unknown != want.Unknown || (s.nameWarning() == "") != want.Passed {
			t.Errorf("%s: %+v, with the warning %q", student, got, s.nameWarning())
		}
	}
}

func TestAMasterMustPassItsOwnTests(t *testing.T) {
	t.Parallel()
	master := testenv.Must(parseMaster(book{"a:// QUESTION a: 1 point\nnb.Exercise(false, \"Oh.\")", "b:// QUESTION b: 1 point\nprintln()"}.text()))(t)
	m := testenv.Must(newMarker(t.Context(), testTools(t), testConditions, master, nil, nil))(t)
	defer m.close()
	if err := fmt.Sprint(m.checkMaster(t.Context(), 0)); !strings.Contains(err, "question a: the master's own answer does not pass") || !strings.Contains(err, "question b: its test never calls") {
		t.Error(err)
	}
}
