package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// startSlurm gives the test a Slurm of its own, and returns the environment that leads to it.
func startSlurm(t *testing.T) (env []string) {
	need(t, "slurmctld", "/usr/sbin/slurmctld")
	dir := testenv.Must(os.MkdirTemp("", "slurm"))(t) // a socket's path must be short
	args := []string{dir}
	var listeners []net.Listener
	for range 2 {
		listener := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
		args, listeners = append(args, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)), append(listeners, listener)
	}
	for _, listener := range listeners {
		listener.Close()
	}
	var log bytes.Buffer
	script := exec.Command(filepath.Join(testenv.Root(), ".ci", "slurm"), args...)
	script.Stderr = &log
	stdin, stdout := testenv.Must(script.StdinPipe())(t), testenv.Must(script.StdoutPipe())(t)
	testenv.OK(t, script.Start())
	t.Cleanup(func() {
		stdin.Close()
		if err := script.Wait(); err != nil || t.Failed() {
			t.Errorf("Slurm ended with %v, after:\n%s", err, log.Bytes()[max(log.Len()-2000, 0):])
		}
		os.RemoveAll(dir)
	})
	testenv.Must(bufio.NewReader(stdout).ReadString('\n'))(t)
	return []string{"SLURM_CONF=" + filepath.Join(dir, "slurm.conf")}
}

// In onCluster, one run waits for its task to be cancelled, if the file "hold" exists.
const onCluster = `
func trace(what string) int {
	file := nb.Must(os.OpenFile("trace", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	return nb.Must(fmt.Fprint(file, what, os.Getenv("SLURM_JOB_ID") != "", " "))
}
var bystander = trace("variable in a task:")

func weighted(w int) tiles.Heuristic {
	return tiles.Concurrent(fmt.Sprint("mine × ", w), func(b tiles.Board) int {
		if b == tiles.MustParse("1 2 0 3") && syscall.Access("hold", 0) == nil {
			task := os.ExpandEnv("${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID")
			if syscall.Access("held", 0) != nil {
				cancelled := make(chan os.Signal, 1)
				signal.Notify(cancelled, syscall.SIGTERM)
				os.WriteFile("held", []byte(task), 0o600)
				<-cancelled
			}
			time.Sleep(time.Second)
		}
		row, column := b.Find(1)
		return w * (row + column)
	})
}
var study = experiment.Tiles{
	Name:           "50% é",
	Instances:      append(tiles.Eight.Sample(5, 1), tiles.MustParse("1 2 0 3")),
	Configurations: []tiles.Options{{Heuristic: tiles.Manhattan}, {Heuristic: weighted(1)}},
	Limits:         search.Limits{Nodes: 100_000},
	Version:        "it reads the environment",
	Slurm:          experiment.Slurm{Tasks: 3},
}

func await(what string) {
	for range 2400 {
		if exec.Command("sh", "-c", what).Run() == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	panic(what)
}`

func testSlurmGivesTheLocalResults(t *testing.T) {
	t.Parallel()
	env := startSlurm(t)
	cells := runStepsIn(t, env,
		says(onCluster),
		says("!touch hold"),
		says("%%\ntrace(\"cell in a task:\")\nnb.Show(nb.Must(study.Run(nb.Context())))", "of 12 runs done", "its task is"),
		says(`%%
await("test -s held && scancel $(cat held)")
await("test -z \"$(squeue -h)\"")
nb.Show(nb.Must(study.Results(nb.Context())))`, "11 of 12 runs done", "its task ended early"),
		says(`%%
os.Remove("hold")
study.Slurm.Wait = true
there := nb.Must(study.Run(nb.Context()))
study.Slurm, study.Folder = experiment.Slurm{}, "local"
here := nb.Must(study.Run(nb.Context()))
for i := range here {
	here[i].Seconds = there[i].Seconds
}
nb.Show(there, fmt.Sprint("equal: ", reflect.DeepEqual(here, there)))`, "12 runs, all done", "limit", "equal: true"),
		says("!cat trace; echo; cat experiments/*/*.jsonl | wc -l; squeue -h -r -t all | wc -l", "cell in a task:false", "!true"),
		says(`%%
ctx := nb.Context()
study.Folder, study.Slurm.Flags = "held back", []string{"--hold"}
nb.Must(study.Run(ctx))
nb.Show(nb.Must(study.Run(ctx)))
await("test $(squeue -h -r | wc -l) = 3")
fmt.Println(study.Cancel(ctx))
nb.Show(nb.Must(study.Results(ctx)))`, "its task is queued", "<nil>", "its task is not in the queue"),
		says(`// fails
var doomed = experiment.Experiment[int, int]{Name: "doomed", Instances: []int{1}, Slurm: experiment.Slurm{Tasks: 1, Wait: true},
	Solve: func(context.Context, experiment.Trial[int, int]) (experiment.Outcome, error) { os.Exit(3); return experiment.Outcome{}, nil }}
%%
nb.Must(doomed.Run(nb.Context()))`, "was submitted 3 times and stored no run", "0.log"),
		says("// fails\n%%\nstudy.Seeds = []int{1, 2}\nnb.Must(study.Run(nb.Context()))", "is not the one that was submitted"),
	)
	if counts := regexp.MustCompile(`\d+`).FindAllString(cells[5].text(), -1); fmt.Sprint(counts) != "[12 4]" {
		t.Errorf("want each of 12 runs stored once, by 3 tasks and 1 taken up again; got %v", counts)
	}

	t.Run("from the command line", func(t *testing.T) {
		dir := t.TempDir()
		boards := filepath.Join(dir, "boards.txt")
		testenv.OK(t, os.WriteFile(boards, []byte("8 6 7 2 5 4 3 0 1\n6 4 7 8 5 0 3 2 1\n"), 0o600))
		seconds := regexp.MustCompile(`solved,[^,]*`)
		csv := func(more ...string) string {
			args := append([]string{"experiment", "tiles", boards, "--heuristic", "wd", "--heuristic", "conflict", "--csv"}, more...)
			return seconds.ReplaceAllString(succeed(t, env, args...), "solved")
		}
		here, there := csv("--dir", filepath.Join(dir, "here")), csv("--dir", filepath.Join(dir, "there"), "--slurm", "2", "--wait", "--sbatch=--cpus-per-task=2")
		if here != there || strings.Count(here, "solved") != 4 {
			t.Errorf("here:\n%s\nthere:\n%s", here, there)
		}
	})
}

func testSlurmTakesThousandsOfTasksAndSaysWhyOneCannotStart(t *testing.T) {
	t.Parallel()
	env, dir := append(startSlurm(t), "PROGRAM="+program, "SBATCH_WAIT=1"), t.TempDir()
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "board.txt"), []byte("1 2 0 3"), 0o600))
	const submit = `timeout 120 "$PROGRAM" experiment tiles board.txt --heuristic manhattan `

	const many = submit + `--seeds "$(seq -s, 2500)" --slurm 2500 --sbatch=--hold`
	holds(t, shell(t, dir, env, many+`; `+many+`; echo "queued: $(squeue -h -r | wc -l)."`), "its task is queued (JobHeldUser)", "queued: 2500.")
	holds(t, shell(t, dir, env, `
		task=$(squeue -h -r -o '%i %k' | awk '/_7 .*\+2000$/ { print $1 }'); scontrol release "$task"
		for _ in $(seq 600); do squeue -h -r -o %i | grep -x "$task" >/dev/null || break; sleep 0.1; done
		scancel --me; ls experiments/board/slurm/*/; cat experiments/board/*.jsonl`), "2000+7.log", `"seed":2008`)

	const tooLong = submit + `--dir long --slurm 1 --sbatch=--partition=short --sbatch=--time=2:00:00`
	holds(t, shell(t, dir, env, `! `+tooLong+` --wait`),
		"squeue gives the reason PartitionTimeLimit", "scancel --name=puzzlelab-", "its task cannot start (PartitionTimeLimit)")
}
