package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/homework"
)

// BuilderCommand is the hidden command that builds the test of one answer.
const BuilderCommand = "build-answer"

// MarkingTools installs what marking needs, which is neither Jupyter nor a kernel. They have no sandbox yet.
func (s *Site) MarkingTools(ctx context.Context) (homework.Tools, error) {
	steps := []step{s.library}
	if s.goTool == s.ownGo() {
		if !s.compiler.isDone() && condaTool() == "" {
			return homework.Tools{}, errors.New("homework needs Go " + newestGo + ". Install it, or install micromamba and puzzlelab fetches it")
		}
		steps = []step{s.compiler, s.library}
	}
	if err := s.ensureAll(ctx, steps...); err != nil {
		return homework.Tools{}, err
	}
	s.hold()
	self, err := os.Executable()
	return homework.Tools{Go: s.goTool, GoEnv: s.goEnv(), Module: s.library.dir, Builder: []string{self, BuilderCommand}}, err
}

// Nbgrader returns the path of nbgrader, which it installs if none is on PATH.
func (s *Site) Nbgrader(ctx context.Context) (string, error) {
	if path, err := exec.LookPath("nbgrader"); err == nil {
		return path, nil
	}
	return s.installProgram(ctx, s.nbgraderStep(), "nbgrader")
}

// Sandbox returns the path of a bubblewrap that works on this machine. If there is none, it may install one.
func (s *Site) Sandbox(ctx context.Context, mayInstall bool) (string, error) {
	if runtime.GOOS != "linux" {
		return "", errors.New("bubblewrap needs Linux")
	}
	// The system's comes first, as some systems let only their own make a sandbox.
	path, fault := exec.LookPath("bwrap")
	if fault == nil {
		if fault = homework.TrySandbox(ctx, path); fault == nil {
			return path, nil
		}
	}
	own := s.bubblewrapStep()
	if !own.isDone() && (!mayInstall || path != "" && condaTool() == "") {
		return "", fault
	}
	path, err := s.installProgram(ctx, own, "bwrap")
	if err == nil {
		err = homework.TrySandbox(ctx, path)
	}
	if err != nil {
		return "", err
	}
	return path, nil
}

// examineMarking says whether grade has a sandbox. It has no cure, as only a teacher needs one.
func (s *Site) examineMarking(ctx context.Context) Finding {
	finding := Finding{Part: "homework"}
	switch path, err := s.Sandbox(ctx, false); {
	case err == nil:
		finding.State = "grade has a sandbox that works, " + path
	case errors.Is(err, exec.ErrNotFound) && condaTool() != "":
		finding.State = "grade will install its sandbox, bubblewrap, when it is first used"
	default:
		finding.State = "grade has no sandbox here, and so marks only in a container, with --in-container: " + err.Error()
	}
	return finding
}

func (s *Site) nbgraderStep() step {
	return s.programEnvStep("nbgrader", "nbgrader", "nbgrader>=0.9.5,<0.10")
}

func (s *Site) bubblewrapStep() step {
	return s.programEnvStep("bubblewrap", "bwrap", "bubblewrap>=0.8")
}

// programEnvStep installs one program from conda-forge.
func (s *Site) programEnvStep(name, program, version string) step {
	return s.condaEnvStep(name, name, func(j *job) error { return j.run(nil, j.path("env", "bin", program), "--version") }, version)
}

// installProgram ensures such a step, and returns the path of its program.
func (s *Site) installProgram(ctx context.Context, part step, program string) (string, error) {
	if !part.isDone() && condaTool() == "" {
		return "", fmt.Errorf("%s is not on PATH. Install it, or install micromamba (https://mamba.readthedocs.io) and puzzlelab fetches it", program)
	}
	return part.path("env", "bin", program), s.ensureAll(ctx, part)
}

func (s *Site) ensureAll(ctx context.Context, steps ...step) error {
	err := os.MkdirAll(s.home, 0o755)
	for _, part := range steps {
		if err == nil {
			err = part.ensure(ctx)
		}
	}
	return err
}
