// Package cache keeps tables that are too large to embed. Each is built on
// first use, written to one checksummed file and mapped by every later process.
package cache

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/lock"
	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/progress"
)

// SharedVariable is the environment variable that names a read-only folder of
// tables, such as one for a whole class. It is looked in first.
const SharedVariable = "PUZZLELAB_SHARED_TABLES"

const extension = ".table"

// ErrNoRoom means that a table was refused because it would not fit.
var ErrNoRoom = errors.New("no room")

// A Recipe says how to make a table.
type Recipe struct {
	// Name is the file's name. It must change whenever the contents would.
	Name string
	// Needs, if not nil, returns the bytes of disk and memory that Build takes.
	Needs func() (disk, memory uint64)
	Build func(ctx context.Context, w io.Writer) error
}

// opened maps a path to its checked contents, for the life of the process.
var opened sync.Map

// Open returns a table's contents, building it if it is missing or damaged.
func Open(ctx context.Context, recipe Recipe) ([]byte, error) {
	dir, err := Dir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, recipe.Name+extension)
	if data, ok := opened.Load(path); ok {
		return data.([]byte), nil
	}
	data, err := findOrBuild(ctx, path, recipe)
	if err == nil {
		opened.Store(path, data)
	}
	return data, err
}

// Dir returns the folder in which tables are built.
func Dir() (string, error) {
	dir, err := home.Dir()
	return filepath.Join(dir, "tables"), err
}

func findOrBuild(ctx context.Context, path string, recipe Recipe) ([]byte, error) {
	if shared := os.Getenv(SharedVariable); shared != "" {
		if data, err := load(filepath.Join(shared, filepath.Base(path)), recipe.Name); err == nil {
			return data, nil
		}
	}
	if data, err := load(path, recipe.Name); err == nil {
		return data, nil
	}
	turn, err := takeTurn(ctx, path)
	if ctx.Err() == nil && err != nil {
		return buildForThisProcess(ctx, recipe) // the cache is read-only
	}
	if err != nil {
		return nil, err
	}
	defer turn.Close()
	if data, err := load(path, recipe.Name); err == nil {
		return data, nil // another process built it while we waited
	}
	return build(ctx, path, recipe)
}

func takeTurn(ctx context.Context, path string) (*os.File, error) {
	defer progress.Watch(ctx, func() progress.Report {
		return progress.Report{Title: "Waiting for another process to build a table", Detail: filepath.Base(path), Fraction: progress.Unknown}
	})()
	return lock.Take(ctx, path+".lock")
}

func buildForThisProcess(ctx context.Context, recipe Recipe) ([]byte, error) {
	dir, err := os.MkdirTemp("", "puzzlelab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) // the mapping outlives the file
	return build(ctx, filepath.Join(dir, recipe.Name), recipe)
}

// build writes beside path and then renames, so nobody sees half a table. The
// partial file has a fixed name: a killed build's is removed by the next one.
func build(ctx context.Context, path string, recipe Recipe) ([]byte, error) {
	partial := path + ".partial"
	if err := errors.Join(removeIfThere(partial), removeIfThere(path)); err != nil {
		return nil, err
	}
	if recipe.Needs != nil {
		disk, memory := recipe.Needs()
		if err := checkRoom(filepath.Dir(path), disk, memory); err != nil {
			return nil, err
		}
	}
	err := save(partial, recipe.Name, func(w io.Writer) error { return recipe.Build(ctx, w) })
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("building table %s: %w", recipe.Name, err), removeIfThere(partial))
	}
	return load(path, recipe.Name)
}

// Fits reports whether a table with these needs would be built.
func Fits(disk, memory uint64) bool {
	dir, err := Dir()
	return err == nil && !errors.Is(checkRoom(dir, disk, memory), ErrNoRoom)
}

func checkRoom(dir string, disk, memory uint64) error {
	if limit := machine.Memory(); memory > limit {
		return fmt.Errorf("%w for the table: it needs %s of memory, and the limit here is %s", ErrNoRoom, humanize.Bytes(memory), humanize.Bytes(limit))
	}
	free, err := machine.FreeDisk(dir)
	if err == nil && disk > free {
		return fmt.Errorf("%w for the table: it needs %s of disk, and %s has %s free", ErrNoRoom, humanize.Bytes(disk), dir, humanize.Bytes(free))
	}
	return err
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// An Entry is a table on disk.
type Entry struct {
	Name   string
	Bytes  int64
	Shared bool // it is in the folder that SharedVariable names
}

// List returns the tables on disk, the user's own first.
func List() ([]Entry, error) {
	own, err := Dir()
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, dir := range []string{own, os.Getenv(SharedVariable)} {
		files, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, file := range files {
			name, isTable := strings.CutSuffix(file.Name(), extension)
			if info, err := file.Info(); isTable && err == nil {
				entries = append(entries, Entry{name, info.Size(), dir != own})
			}
		}
	}
	return entries, nil
}

// Remove deletes one of the user's own tables. Running searches keep their copy.
func Remove(name string) error {
	dir, err := Dir()
	if err != nil {
		return err
	}
	err = os.Remove(filepath.Join(dir, filepath.Base(name)+extension))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no table %q in %s", name, dir)
	}
	return err
}

// RemoveAll deletes the user's own tables, and what killed builds left.
func RemoveAll() error {
	dir, err := Dir()
	if err != nil {
		return err
	}
	names, err := fs.Glob(os.DirFS(dir), "*"+extension+"*")
	for _, name := range names {
		if !strings.HasSuffix(name, ".lock") {
			err = errors.Join(err, removeIfThere(filepath.Join(dir, name)))
		}
	}
	return err
}
