package experiment

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/lock"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// Slurm runs an experiment as a job array. The nodes must see the experiment's folder
// and the working folder under the same paths, and be of the same kind as this machine.
type Slurm struct {
	// Tasks is how many to share the runs among. Most clusters allow about 1,000.
	Tasks int
	// Flags go to sbatch, such as "--time=12:00:00" and "--cpus-per-task=8".
	Flags []string
	// Wait makes Run return only when all is done, as a report needs. It submits a
	// task that fails again, until that has ended three times without storing a run.
	Wait bool
}

const mostTries = 3

// check refuses a flag that would be overridden, or would put the tasks where they cannot be found.
func (s Slurm) check() error {
	for _, flag := range s.Flags {
		name, _, _ := strings.Cut(flag, "=")
		if !strings.HasPrefix(flag, "--") {
			name = flag[:min(len(flag), 2)]
		}
		switch name {
		case "--array", "-a", "--job-name", "-J", "--comment", "--output", "-o":
			return fmt.Errorf("it sets sbatch's %s itself: leave that flag out", name)
		case "--clusters", "--cluster", "-M":
			return fmt.Errorf("squeue would not find tasks that were sent with %s: name the cluster in the variable SLURM_CLUSTERS", name)
		}
	}
	return nil
}

// jobName finds an experiment's jobs in the queue, so nothing about them need be remembered.
func jobName(dir string) string { return fmt.Sprintf("puzzlelab-%.4x", sha256.Sum256([]byte(dir))) }

func (p *plan) tasks() int { return min(p.slurm.Tasks, p.size()) }

// taskOf deals the runs out like cards. Each round starts one further on, so no task gets one configuration alone.
func taskOf(run, tasks int) int { return (run + run/tasks) % tasks }

// array tells this plan's tasks from those of an earlier form of the experiment.
func (p *plan) array() string { return fmt.Sprintf("%v-%d", p.id(), p.tasks()) }

func (p *plan) arrayDir() string { return filepath.Join(p.dir, "slurm", p.array()) }

// command runs a program and returns what it prints.
func command(ctx context.Context, env []string, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	c := exec.CommandContext(ctx, program, args...)
	c.Env, c.Stderr = env, &complaint
	out, err := c.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("%w. Slurm needs a machine from which jobs can be submitted", err)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %s", filepath.Base(program), cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return string(out), nil
}

// onJobs runs squeue or scancel on an experiment's jobs, without the user's defaults for them, which can leave some out.
func onJobs(ctx context.Context, dir, program string, args ...string) (string, error) {
	return command(ctx, environmentWithout("SQUEUE_", "SCANCEL_"), program, append(args, "--me", "--name="+jobName(dir))...)
}

func environmentWithout(prefixes ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(setting, prefix) })
	})
}

// A survey is how far a job array is.
type survey struct {
	results Results
	queued  int         // tasks that wait or run
	idle    map[int]int // how many runs are left to each of the others
}

func (p *plan) survey(ctx context.Context) (survey, error) {
	// The queue is read first, so that a task which has left it has stored all that it will.
	// Without --all, the jobs in a hidden partition would seem to have ended.
	queue, err := onJobs(ctx, p.dir, "squeue", "--all", "--array", "--noheader", "--format=%k %K %T")
	if err != nil {
		return survey{}, err
	}
	where := map[int]string{}
	for line := range strings.Lines(queue) {
		var array, state string
		var task int
		if _, err := fmt.Sscan(line, &array, &task, &state); err == nil && array == p.array() {
			where[task] = "its task is " + strings.Replace(strings.ToLower(state), "pending", "queued", 1)
		}
	}
	results, err := p.stored()
	if err != nil {
		return survey{}, err
	}
	idle, why := map[int]int{}, map[int]string{}
	for _, run := range p.missing(results) {
		task := taskOf(run, p.tasks())
		if where[task] == "" {
			if idle[task]++; why[task] == "" {
				why[task] = p.whyIdle(task)
			}
		}
		if results[run].Status == search.Pending {
			results[run].Detail = cmp.Or(where[task], why[task])
		}
	}
	p.share(results)
	return survey{results, len(where), idle}, nil
}

func (p *plan) whyIdle(task int) string {
	log := filepath.Join(p.arrayDir(), fmt.Sprint(task, ".log"))
	if _, err := os.Stat(log); err != nil {
		return "its task is not in the queue"
	}
	return "its task ended early: see " + log
}

// submit queues what is missing, and waits if it is asked to.
func (p *plan) submit(ctx context.Context) (Results, error) {
	results, err := p.stored()
	if err != nil || len(p.missing(results)) == 0 {
		return results, err
	}
	var left atomic.Int64
	left.Store(int64(len(p.missing(results))))
	defer progress.Watch(ctx, func() progress.Report {
		return p.report(int(left.Load()), "You may stop it: the tasks go on in Slurm.")
	})()
	tries := map[[2]int]int{} // by the task, and how many runs it had left
	for started := time.Now(); ; p.retry = false {
		latest, err := p.requeue(ctx, tries)
		switch {
		case ctx.Err() != nil:
			return results, nil
		case err != nil:
			return results, err
		}
		if results = latest.results; latest.queued+len(latest.idle) == 0 || !p.slurm.Wait {
			return results, nil
		}
		left.Store(int64(len(p.missing(results))))
		select {
		case <-ctx.Done():
		case <-time.After(min(max(time.Since(started)/10, time.Second/2), time.Minute)): // Slurm's controller is shared
		}
	}
}

// requeue submits each task that has runs left and is not in the queue.
func (p *plan) requeue(ctx context.Context, tries map[[2]int]int) (survey, error) {
	turn, err := lock.Take(ctx, filepath.Join(p.dir, "slurm", "lock"))
	if err != nil {
		return survey{}, err
	}
	defer turn.Close()
	s, err := p.survey(ctx)
	if err != nil || len(s.idle) == 0 {
		return s, err
	}
	var tasks []string
	for _, task := range slices.Sorted(maps.Keys(s.idle)) {
		try := [2]int{task, s.idle[task]}
		if tries[try]++; tries[try] > mostTries {
			return survey{}, fmt.Errorf("task %d of the experiment %s was submitted %d times and stored no run; %s", task, p.name, mostTries, p.whyIdle(task))
		}
		tasks = append(tasks, strconv.Itoa(task))
	}
	if err := p.sbatch(ctx, tasks); err != nil {
		return survey{}, err
	}
	return p.survey(ctx)
}

func (p *plan) sbatch(ctx context.Context, tasks []string) error {
	order, err := json.Marshal(order{p.dir, p.id().String(), p.tasks(), p.retry})
	if err != nil {
		return err
	}
	// A task is not a cell, nor the task that this process may itself be.
	env := environmentWithout("GONB_", "SLURM_ARRAY_", "SLURM_CPUS_")
	program, err := p.prepareProgram(ctx, append(env, orderVariable+"="+string(order)))
	if err != nil {
		return err
	}
	// The order travels as an argument, since a user's --export may leave the environment behind.
	script := filepath.Join(p.arrayDir(), "task.sh")
	if err := os.WriteFile(script, []byte("#!/bin/sh\nexport "+orderVariable+"=\"$1\"\nshift\nexec \"$@\"\n"), 0o666); err != nil {
		return err
	}
	_, err = command(ctx, env, "sbatch", slices.Concat([]string{"--requeue", "--export=ALL"}, p.slurm.Flags, []string{
		"--job-name=" + jobName(p.dir), "--comment=" + p.array(), "--array=" + strings.Join(tasks, ","),
		"--output=" + filepath.Join(strings.ReplaceAll(p.arrayDir(), "%", "%%"), "%a.log"), "--open-mode=append", script, string(order),
	}, program)...)
	return err
}

// prepareProgram puts what a task runs into the shared folder, and returns its command line. It is tried
// here first, so that nobody waits in the queue to hear that it arrives at another experiment.
func (p *plan) prepareProgram(ctx context.Context, env []string) ([]string, error) {
	line := []string{filepath.Join(p.arrayDir(), "program")}
	if !fingerprint.InCell() {
		line = append(line, os.Args[1:]...)
	}
	try := func() error {
		said, err := command(ctx, env, line[0], line[1:]...)
		if err == nil && !strings.HasSuffix(said, p.id().String()) {
			err = errors.New("it ended without running the experiment")
		}
		return err
	}
	if try() == nil { // it is not replaced, as tasks may be running it
		return line, nil
	}
	fresh := line[0] + ".new"
	if err := cmp.Or(os.MkdirAll(p.arrayDir(), 0o777), p.buildProgram(ctx, fresh), os.Rename(fresh, line[0])); err != nil {
		return nil, err
	}
	if err := try(); err != nil {
		return nil, fmt.Errorf("the experiment %s cannot run as a task: %w", p.name, err)
	}
	return line, nil
}

func (p *plan) buildProgram(ctx context.Context, path string) error {
	switch {
	case p.variable != "":
		_, err := command(ctx, nil, fingerprint.TaskTool, p.variable, path)
		return err
	case fingerprint.InCell() || os.Getenv("GONB_PIPE") != "":
		return fmt.Errorf("to run on Slurm, the experiment %s must be a package-level variable of the puzzlelab kernel: declare it with var, above any %%%% line", p.name)
	}
	self, errSelf := os.Executable()
	program, err := os.ReadFile(self)
	if err := cmp.Or(errSelf, err); err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o777)
}
