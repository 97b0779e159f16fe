package launch

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/launch/reference"
)

// referenceFile is the API reference, in the private folder and among the files of the lab's extension.
const referenceFile = "reference.html"

// ReferencePage returns the API reference as one page.
func ReferencePage(source fs.FS) ([]byte, error) {
	all, err := reference.Read(source)
	if err != nil {
		return nil, err
	}
	return all.Page()
}

// OpenReference writes the API reference into the private folder, and asks the desktop to show it.
// It returns the file, which is all that a machine without a desktop can offer. It needs no set-up.
func (s *Site) OpenReference() (path string, err error) {
	page, err := ReferencePage(s.source)
	if err != nil {
		return "", err
	}
	path = filepath.Join(s.writable(""), referenceFile)
	if err := save.File(path, page); err != nil {
		return "", err
	}
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	_ = exec.Command(opener, path).Start()
	return path, nil
}
