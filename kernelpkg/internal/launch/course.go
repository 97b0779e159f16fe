package launch

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/kernelpkg/internal/cellcode"
)

// courseOf returns the shipped notebooks and their inputs. A notebook belongs only if
// the index lists it, so one that was saved into a checkout is not trusted with them.
func courseOf(source fs.FS) (map[string][]byte, error) {
	index, err := fs.ReadFile(source, "notebooks/README.md")
	if err != nil {
		return nil, err
	}
	return readAll(source, "", func(name string) bool {
		return strings.HasPrefix(name, "notebooks/") && (path.Ext(name) != ".ipynb" || isHomework(name) || bytes.Contains(index, []byte("("+path.Base(name)+")")))
	})
}

// trustCourse signs the shipped notebooks. Jupyter then trusts any file with the very same contents.
func (s *Site) trustCourse(j *job) error {
	notebooks, err := fs.Glob(os.DirFS(j.dir), "notebooks/*.ipynb")
	if err != nil {
		return err
	}
	return j.run(s.jupyterEnv(), s.tool("jupyter"), append([]string{"trust"}, notebooks...)...)
}

func isInCheckout(dir string) bool {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if module, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return bytes.HasPrefix(module, []byte("module "+cellcode.Module))
		}
	}
	return false
}

// CopyCourse makes the folder notebooks in dir. It refreshes a file that is there only if the user has not changed it.
func CopyCourse(source fs.FS, dir string) error {
	course, err := courseOf(source)
	if err != nil {
		return err
	}
	return copyCourse(forFolder(course, dir), dir)
}

// copyCourse puts the files into dir. It notes what it wrote, so that later it
// can refresh or withdraw a file that is still as it was, and leave every other alone.
func copyCourse(files map[string][]byte, dir string) error {
	record := filepath.Join(dir, "notebooks", ".puzzlelab-course.json")
	written := map[string]string{}
	if data, err := os.ReadFile(record); err == nil {
		_ = json.Unmarshal(data, &written) // without a record, nothing is overwritten
	}
	sum := func(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
	for name, data := range files {
		target := filepath.Join(dir, name)
		old, err := os.ReadFile(target)
		if untouched := err == nil && sum(old) == written[name]; !untouched && !errors.Is(err, fs.ErrNotExist) || bytes.Equal(old, data) {
			continue
		}
		if err := save.File(target, data); err != nil {
			return fmt.Errorf("copying the course: %w", err)
		}
		written[name] = sum(data)
	}
	for name := range written {
		if _, shipped := files[name]; shipped || !filepath.IsLocal(name) {
			continue
		}
		target := filepath.Join(dir, name)
		if old, err := os.ReadFile(target); err == nil && sum(old) == written[name] {
			if err := os.Remove(target); err != nil {
				return fmt.Errorf("removing a file that the course no longer has: %w", err)
			}
		}
		delete(written, name)
	}
	return save.File(record, asJSON(written))
}
