package homework

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A view is all that a command may see of the machine.
type view struct {
	readable []string          // files and folders, each at its own path
	writable []string          // folders, likewise
	work     string            // the folder in which it starts; in a sandbox it is a new one in memory, unless it is writable
	data     map[string]string // what it finds in that folder, by name
	env      []string
}

// scratchBytes is how much a program may write.
const scratchBytes = 256 << 20

// systemFolders have the libraries that the builder may be linked to. A student's program needs none.
var systemFolders = []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/nix/store"}

// command returns a command that sees only a view if there is a sandbox. It ends, with all that it has started, when the context does.
func (t Tools) command(ctx context.Context, v view, args ...string) (*exec.Cmd, error) {
	var err error
	if t.Bubblewrap == "" {
		err = v.furnish()
	} else {
		args = slices.Concat([]string{t.Bubblewrap}, v.bubblewrapFlags(), []string{"--"}, args)
	}
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	if t.Bubblewrap == "" {
		command.Dir = v.work
	}
	command.Env = append([]string{"HOME=" + v.work, "TMPDIR=" + v.work}, v.env...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = time.Second
	return command, err
}

// bubblewrapFlags start from an empty file system, with no network, no other processes and no privileges.
func (v view) bubblewrapFlags() []string {
	flags := []string{"--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"}
	for _, device := range []string{"/dev/null", "/dev/zero", "/dev/urandom"} {
		flags = append(flags, "--dev-bind", device, device)
	}
	if !slices.Contains(v.writable, v.work) {
		flags = append(flags, "--size", strconv.Itoa(scratchBytes), "--tmpfs", v.work)
	}
	for _, path := range v.readable {
		flags = append(flags, "--ro-bind-try", path, path)
	}
	for _, path := range v.writable {
		flags = append(flags, "--bind", path, path)
	}
	for _, name := range slices.Sorted(maps.Keys(v.data)) {
		flags = append(flags, "--ro-bind", v.data[name], filepath.Join(v.work, name))
	}
	return append(flags, "--remount-ro", "/", "--chdir", v.work)
}

// furnish makes the working folder of a command that has no sandbox.
func (v view) furnish() error {
	err := os.MkdirAll(v.work, 0o700)
	for name, path := range v.data {
		files, errRead := readData(name, path)
		err = errors.Join(err, errRead, writeAll(v.work, files))
	}
	return err
}

// TrySandbox returns an error unless a bubblewrap can make the sandbox on this machine.
func TrySandbox(ctx context.Context, bubblewrap string) error {
	trial := view{readable: append([]string{"/bin", "/usr/bin"}, systemFolders...), work: "/work"}
	command, _ := Tools{Bubblewrap: bubblewrap}.command(ctx, trial, "/bin/sh", "-c", ":") // it fails only without a sandbox
	if said, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s does not work here: %w: %s", bubblewrap, err, strings.TrimSpace(string(said)))
	}
	return nil
}
