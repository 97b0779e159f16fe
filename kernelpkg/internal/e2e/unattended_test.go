package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestAReportsInputIsEmpty(t *testing.T) {
	t.Parallel()
	runSteps(t,
		says("%%\nvar n int\nfmt.Println(fmt.Scan(&n))", "0 EOF"),
		says("var typed = bufio.NewScanner(os.Stdin)\n%%\nnb.Show(typed.Scan())", "false"),
		says("!cat; read line || \\\n! echo no line", "no line"),
	)
}

func TestAReportNamesACellThatNeedsABrowser(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	const widget = "import \"github.com/janpfeifer/gonb/gonbui/widgets\"\n%%\n<-widgets.Button(\"Go\").Done().Listen().C"
	_, stderr, _ := run(nil, "", "report", writeNotebook(t, filepath.Join(t.TempDir(), "a.ipynb"), "", widget))
	holds(t, stderr, "cell 2 of 2 failed", "It uses a widget", "skip-execution")

	tagged := writeNotebook(t, filepath.Join(t.TempDir(), "a.ipynb"), "// fails\n"+widget)
	testenv.OK(t, os.WriteFile(tagged, []byte(strings.Replace(readFile(t, tagged), "raises-exception", "skip-execution", 1)), 0o600))
	succeed(t, nil, "report", tagged)
}

func TestAFailureIsQuotedInWholeLines(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	const source = `%%
for _, word := range []string{"one ", "word ", "at ", "a ", "time\n"} {
	fmt.Fprint(os.Stderr, word)
	time.Sleep(20 * time.Millisecond)
}
var none []int
fmt.Println(none[3])`
	_, stderr, _ := run(nil, "", "report", writeNotebook(t, filepath.Join(t.TempDir(), "a.ipynb"), source))
	holds(t, stderr, "one word at a time\n", "index out of range [3] with length 0")
}

func testAReportThatIsEndedLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	needJupyter(t)
	if signal.Ignored(syscall.SIGHUP) { // as under nohup: a report would inherit that, unless this process has a handler
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	const stubborn = `%%
signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
nb.Must(0, os.WriteFile("processes", fmt.Appendf(nil, "%s %d %d", os.Getenv("JPY_PARENT_PID"), os.Getppid(), os.Getpid()), 0o600))
time.Sleep(5 * time.Minute)`
	for name, end := range map[string]string{
		"a hang-up": "kill -HUP $REPORT", "an interrupt": "kill -INT -- -$REPORT", "a kill": "kill -KILL $REPORT", "a kill of its group": "kill -KILL -- -$REPORT",
		"a kill of nbconvert": "kill -KILL $(cut -d' ' -f1 processes)",
	} {
		t.Run(name, func(t *testing.T) {
			dir, scratch := t.TempDir(), t.TempDir()
			command := exec.Command(program, "report", writeNotebook(t, filepath.Join(dir, "a.ipynb"), stubborn))
			command.Env, command.SysProcAttr = append(os.Environ(), "TMPDIR="+scratch), &syscall.SysProcAttr{Setpgid: true}
			testenv.OK(t, command.Start())
			shell(t, dir, []string{fmt.Sprint("REPORT=", command.Process.Pid)}, `
				for _ in $(seq 3000); do test -s processes && break; sleep 0.1; done
				`+end+`
				for _ in $(seq 200); do
					states=$(ps -o stat= -p "$(tr ' ' , < processes)" || true)
					[[ $states == *[RSD]* ]] || exit 0
					sleep 0.1
				done
				exit 1`)
			if command.Wait() == nil {
				t.Error("the report succeeded")
			}
			for _, left := range testenv.Must(os.ReadDir(scratch))(t) {
				if left.IsDir() && (strings.HasPrefix(left.Name(), "gonb_") || strings.HasPrefix(left.Name(), "puzzlelab-")) {
					t.Errorf("the folder %s is left", left.Name())
				}
			}
		})
	}
}
