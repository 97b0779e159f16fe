// Package home names the private folder that holds all that is installed or cached.
package home

import (
	"fmt"
	"os"
	"path/filepath"
)

// Variable is the environment variable that moves the folder.
const Variable = "PUZZLELAB_HOME"

// Dir returns the folder's absolute path. It need not exist.
func Dir() (string, error) {
	if dir := os.Getenv(Variable); dir != "" {
		return filepath.Abs(dir)
	}
	return Usual()
}

// Usual returns where the folder is unless it has been moved.
func Usual() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: set %s to a folder for puzzlelab", err, Variable)
	}
	return filepath.Join(dir, "puzzlelab"), nil
}
