package launch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/lock"
	"github.com/puzzlelab/puzzlelab/tables/cache"
)

// The user may have chosen a folder that holds more. So only the folder of a part is removed whole.
// Elsewhere these patterns name the files that are ours, and a folder goes only if they leave it empty.
var (
	// What Jupyter, Node and the commands write as they run.
	runningFiles = []string{
		referenceFile,
		settingsFolder + "/config/migrated",
		settingsFolder + "/config/labconfig/page_config.json",
		settingsFolder + "/data/notebook_secret",
		settingsFolder + "/data/nbsignatures.db",
		settingsFolder + "/ipython/profile_default/history.sqlite",
		settingsFolder + "/runtime/jupyter_cookie_secret",
		settingsFolder + "/runtime/jpserver-*.json",
		settingsFolder + "/runtime/jpserver-*-open.html",
		settingsFolder + "/runtime/kernel-*.json",
		settingsFolder + "/settings/*/*.jupyterlab-settings",
		settingsFolder + "/settings/@*/*/*.jupyterlab-settings",
		settingsFolder + "/workspaces/*.jupyterlab-workspace",
		nodeCacheFolder + "/v[0-9]*-*-*/" + hexDigits(8),
	}
	// A copy of Go's build cache.
	buildFiles = []string{
		buildsFolder + "/.done",
		buildsFolder + "/README",
		buildsFolder + "/trim.txt",
		buildsFolder + "/testexpire.txt",
		buildsFolder + "/" + hexDigits(2) + "/" + hexDigits(64) + "-[ad]",
		buildsFolder + "/" + hexDigits(2) + "/" + hexDigits(64) + "-d/*",
	}
	// What Install puts into a Jupyter's folder, under each of installedFolders.
	installedFiles = []string{"kernel.json", "package.json", "static/echarts.js", "static/dagre.js", "static/remoteEntry.*.js", "static/" + referenceFile}
)

func hexDigits(n int) string { return strings.Repeat("[0-9a-f]", n) }

// Uninstall removes every installation and all that is ours in the private folder.
// It returns the folders that it cleared. While a lab or a kernel is running it removes nothing.
func Uninstall(ctx context.Context, prefix string) (cleared []string, err error) {
	private, err := home.Dir()
	if err != nil {
		return nil, err
	}
	all, err := readInstallations(private)
	hasRecord := all != nil
	if err != nil && !errors.Is(err, errNotOurRecord) {
		return nil, err
	}
	if dir, err := JupyterFolder(ctx, prefix); err == nil { // the record is in a cache, which may have been cleared
		if found := (installation{Dir: dir}); found.hasOurKernel() {
			all = append(all, found)
		}
	}
	claims := map[string]*os.File{}
	parts := installedParts(private)
	for _, part := range parts {
		claim, err := part.claim()
		if errors.Is(err, unix.EWOULDBLOCK) {
			return nil, fmt.Errorf("a lab or a kernel is using %s: shut it down first", part.dir)
		}
		if err != nil && !lock.IsUnsupported(err) {
			return nil, fmt.Errorf("cannot remove %s: %w", part.dir, err)
		}
		defer claim.Close()
		claims[part.dir] = claim
	}
	if cleared, err = uninstallFromEditors(ctx, private); err != nil {
		return cleared, err
	}
	for _, i := range all {
		folders, err := i.remove()
		cleared = append(cleared, folders...)
		if err != nil {
			return cleared, err
		}
	}
	if !exists(private) {
		return cleared, nil
	}
	var errs []error
	for _, part := range parts {
		errs = append(errs, part.remove(claims[part.dir]))
	}
	if hasRecord {
		errs = append(errs, os.Remove(filepath.Join(private, installationsFile)))
	}
	return append(cleared, private), errors.Join(append(errs, clearHome(private))...)
}

func (i installation) hasOurKernel() bool {
	spec, _ := os.ReadFile(i.kernelFile()) // a missing one is not
	return strings.Contains(string(spec), "/"+releaseProgram+`"`)
}

// remove returns the folders that it cleared.
func (i installation) remove() (cleared []string, err error) {
	for _, folder := range installedFolders {
		if dir := filepath.Join(i.Dir, folder); exists(dir) {
			cleared = append(cleared, dir)
			err = errors.Join(err, removeMatches(dir, installedFiles))
		}
	}
	for _, folder := range i.Made {
		removeIfEmpty(folder)
	}
	return cleared, err
}

// clearHome removes what is ours beside the parts.
func clearHome(home string) error {
	err := cache.Clear()
	patterns := runningFiles
	if turn := filepath.Join(home, buildsFolder+lockSuffix); lock.IsAt(turn) {
		patterns = slices.Concat(patterns, buildFiles)
		err = errors.Join(err, lock.Remove(turn))
	}
	return errors.Join(err, removeMatches(home, patterns))
}

// removeMatches removes the plain files under dir that match a pattern, and then the empty folders on the way to them, dir too.
func removeMatches(dir string, patterns []string) (err error) {
	tree := os.DirFS(dir)
	for _, pattern := range patterns {
		files, _ := fs.Glob(tree, pattern) // the patterns are sound
		for _, file := range files {
			if info, errStat := fs.Lstat(tree, file); errStat == nil && info.Mode().IsRegular() {
				err = errors.Join(err, os.Remove(filepath.Join(dir, file)))
			}
		}
		for pattern = path.Dir(pattern); pattern != "."; pattern = path.Dir(pattern) {
			folders, _ := fs.Glob(tree, pattern)
			for _, folder := range folders {
				removeIfEmpty(filepath.Join(dir, folder))
			}
		}
	}
	removeIfEmpty(dir)
	return err
}

// removeIfEmpty leaves a symbolic link to a folder alone, which os.Remove would not.
func removeIfEmpty(dir string) { _ = unix.Rmdir(dir) }
