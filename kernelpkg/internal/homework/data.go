package homework

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/internal/save"
)

// dataByName returns the real paths of a homework's files and folders, by the names that its notebook uses.
// None may hold a path that students must not see.
func dataByName(paths []string, private ...string) (map[string]string, error) {
	data := map[string]string{}
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
		for _, secret := range private {
			if below, err := filepath.Rel(realPath(path), realPath(secret)); err == nil && filepath.IsLocal(below) {
				return nil, fmt.Errorf("the data %s would show students %s", path, secret)
			}
		}
		name := filepath.Base(path)
		if data[name] != "" || !filepath.IsLocal(name) || name == "." {
			return nil, fmt.Errorf("the data %s needs a name of its own", path)
		}
		data[name] = realPath(path)
	}
	return data, nil
}

// realPath returns an absolute path without links. The file need not exist.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // it fails only if the working folder is gone
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

// readData returns the contents of a file, or of the files in a folder, under a name.
func readData(name, path string) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case !entry.Type().IsRegular():
			return fmt.Errorf("the data %s is a link or a device, and not a file", file)
		}
		files[name+file[len(path):]], err = os.ReadFile(file)
		return err
	})
}

func writeAll(dir string, files map[string][]byte) (err error) {
	for name, data := range files {
		err = errors.Join(err, save.File(filepath.Join(dir, name), data))
	}
	return err
}
