package launch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzlelab/puzzlelab/internal/lock"
)

// keepUnused is how long the parts of another build stay, in case it is run again.
const keepUnused = 7 * 24 * time.Hour

var partName = regexp.MustCompile(`^(browser|bubblewrap|conda|figures|go|goimports|gonb|gopls|library|mermaid|nbgrader|release|vega)-[0-9a-f]{10}$`)

// installedParts returns the steps of every build, whole or not. They are
// found by their locks, as a user's folder may have such a name as release-2026010100.
func installedParts(home string) (parts []step) {
	entries, _ := os.ReadDir(home) // there may be no such folder yet
	for _, entry := range entries {
		name, isLock := strings.CutSuffix(entry.Name(), lockSuffix)
		if isLock && partName.MatchString(name) && lock.IsAt(filepath.Join(home, entry.Name())) {
			parts = append(parts, step{dir: filepath.Join(home, name)})
		}
	}
	return parts
}

// hold marks the site's parts as in use, for as long as this process, what it becomes, or a child of it lives.
func (s *Site) hold() {
	for _, part := range s.parts() {
		if mark, err := unix.Open(part.mark(), unix.O_RDONLY, 0); err == nil { // left open, across exec too
			_ = lock.Flock(mark, unix.LOCK_SH)                  // where there are no locks, nothing is pruned
			_ = os.Chtimes(part.mark(), time.Now(), time.Now()) // a shared folder may be read-only
		}
	}
}

// claim keeps others from holding a part until the file is closed. The file is nil if the part
// is not whole. The error is EWOULDBLOCK if somebody holds it.
func (s step) claim() (*os.File, error) {
	mark, err := os.OpenFile(s.mark(), os.O_RDWR, 0) // NFS gives an exclusive lock only to a writer
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if err := lock.Flock(int(mark.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		mark.Close()
		return nil, err
	}
	return mark, nil
}

// remove takes the mark first, so that half a part is never taken for a whole one.
// It then closes the claim, as NFS cannot remove a folder that has an open file.
func (s step) remove(claim *os.File) error {
	err := os.RemoveAll(s.mark())
	claim.Close()
	if err != nil {
		return err
	}
	if err := os.RemoveAll(s.dir); err != nil {
		return err
	}
	return lock.Remove(s.dir + lockSuffix)
}

// prune removes the parts that nothing has used for a while; hold keeps the site's own. A failure only costs disk.
func (s *Site) prune() {
	for _, part := range installedParts(s.home) {
		info, err := os.Stat(part.mark())
		if err != nil || time.Since(info.ModTime()) < keepUnused {
			continue
		}
		if claim, err := part.claim(); err == nil {
			_ = part.remove(claim)
		}
	}
}
