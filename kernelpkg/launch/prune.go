package launch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzlelab/puzzlelab/tables/cache"
)

// keepUnused is how long the parts of another build stay, in case it is run again.
const keepUnused = 7 * 24 * time.Hour

// installedParts returns the folders of every build's steps.
func installedParts(home string) (parts []step) {
	name := regexp.MustCompile(`^(browser|conda|go|goimports|gonb|gopls|library|release)-[0-9a-f]{10}$`)
	entries, _ := os.ReadDir(home) // there may be no such folder yet
	for _, entry := range entries {
		if name.MatchString(entry.Name()) {
			parts = append(parts, step{dir: filepath.Join(home, entry.Name())})
		}
	}
	return parts
}

// hold marks the site's parts as in use, for as long as this process, what it becomes, or a child of it lives.
func (s *Site) hold() {
	for _, part := range s.parts() {
		if mark, err := unix.Open(part.mark(), unix.O_RDONLY, 0); err == nil { // left open, across exec too
			_ = unix.Flock(mark, unix.LOCK_SH)
			_ = os.Chtimes(part.mark(), time.Now(), time.Now()) // a shared folder may be read-only
		}
	}
}

// claim reports whether nobody holds a part, and keeps it so until the file is closed.
func (s step) claim() (mark *os.File, free bool) {
	mark, err := os.Open(s.mark())
	if err == nil && unix.Flock(int(mark.Fd()), unix.LOCK_EX|unix.LOCK_NB) != nil {
		mark.Close()
		return nil, false
	}
	return mark, true
}

// remove takes the mark first, so that half a part is never taken for a whole one.
func (s step) remove() error {
	return errors.Join(os.RemoveAll(s.mark()), os.RemoveAll(s.dir), os.RemoveAll(s.dir+".lock"))
}

// prune removes the parts that nothing has used for a while; hold keeps the site's own. A failure only costs disk.
func (s *Site) prune() {
	for _, part := range installedParts(s.home) {
		info, err := os.Stat(part.mark())
		if err != nil || time.Since(info.ModTime()) < keepUnused {
			continue
		}
		if claim, free := part.claim(); free {
			_ = part.remove()
			claim.Close()
		}
	}
}

// clearHome removes only what puzzlelab makes, as the user may have chosen a folder that holds more.
func clearHome(home string) error {
	err := cache.RemoveAll()
	for _, part := range installedParts(home) {
		err = errors.Join(err, part.remove())
	}
	for _, name := range []string{installationsFile, settingsFolder, nodeCacheFolder, buildsFolder, buildsFolder + ".lock"} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(home, name)))
	}
	tables, _ := cache.Dir() // RemoveAll has said if it has none
	locks, _ := fs.Glob(os.DirFS(tables), "*.lock")
	for _, name := range locks {
		err = errors.Join(err, os.Remove(filepath.Join(tables, name)))
	}
	_ = os.Remove(tables) // these two only if they are empty
	_ = os.Remove(home)
	return err
}

func isReadable(dir string) bool { return unix.Access(dir, unix.R_OK) == nil }

func isWritable(dir string) bool { return unix.Access(dir, unix.W_OK) == nil }
