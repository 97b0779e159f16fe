package homework

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/save"
)

// records are the marks of earlier runs. Each is in a file named by a hash of all that went into it, so none can be stale.
type records struct {
	feedbackDir string
	setting     []byte // a hash of what is the same for the whole class
}

type record struct {
	Student string
	Marks   []Mark
}

func openRecords(feedbackDir string, m *marker) (records, error) {
	hash := sha256.New()
	// The builder's program holds the library, and Go names the runtime's archive by its contents.
	builder, err := os.Open(m.Builder[0])
	if err != nil {
		return records{}, err
	}
	defer builder.Close()
	_, err = io.Copy(hash, builder)
	data := map[string]map[string][]byte{}
	for name, path := range m.data {
		files, errRead := readData(name, path)
		data[name], err = files, errors.Join(err, errRead)
	}
	setting := []any{m.master.cells, m.Time, m.Memory, data, m.Bubblewrap == "", filepath.Base(m.toolchain.Archives["runtime"])}
	err = errors.Join(err, json.NewEncoder(hash).Encode(setting))
	r := records{feedbackDir, hash.Sum(nil)}
	return r, errors.Join(err, os.MkdirAll(feedbackDir, 0o777), os.MkdirAll(r.dir(), 0o700))
}

func (r records) dir() string { return filepath.Join(r.feedbackDir, ".marks") }

func (r records) fileOf(s submission) string {
	contents, _ := json.Marshal([]any{r.setting, s.student, s.name, s.fault, s.cells}) // it came from JSON
	return filepath.Join(r.dir(), fmt.Sprintf("%x.json", sha256.Sum256(contents)))
}

// pageOf returns the path of a student's page. It shortens a name that is near the longest that a file may have.
func (r records) pageOf(student string) string {
	const longest = 200
	if len(student) > longest {
		student = fmt.Sprintf("%s-%.4x", strings.ToValidUTF8(student[:longest], ""), sha256.Sum256([]byte(student)))
	}
	return filepath.Join(r.feedbackDir, student+".html")
}

func readRecord(path string) (found record) {
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &found) != nil {
		return record{}
	}
	return found
}

// load returns a submission's marks, or nil if it must be marked. A mark that could not be given is tried again.
func (r records) load(s submission) []Mark {
	marks := readRecord(r.fileOf(s)).Marks
	if slices.ContainsFunc(marks, func(mark Mark) bool { return mark.Unknown }) {
		return nil
	}
	return marks
}

func (r records) store(s submission, marks []Mark) error {
	data, err := json.Marshal(record{s.student, marks})
	if err != nil {
		return err
	}
	return save.File(r.fileOf(s), data)
}

// saveTable writes the CSV. A file in its place that an earlier run did not leave so may have marks that
// were given by hand. That file gets a new name, which saveTable returns.
func (r records) saveTable(path string, table []byte) (movedTo string, err error) {
	if save.IsStream(path) {
		return "", save.File(path, table)
	}
	lastPath := filepath.Join(r.dir(), "last.csv")
	last, _ := os.ReadFile(lastPath) // a first run has none
	if old, err := os.ReadFile(path); err == nil && len(old) > 0 && !bytes.Equal(old, last) && !bytes.Equal(old, table) {
		movedTo = unusedName(path)
		if err := save.File(movedTo, old); err != nil {
			return "", err
		}
	}
	if err := save.File(path, table); err != nil {
		return movedTo, err
	}
	return movedTo, save.File(lastPath, table)
}

// unusedName returns a path such as marks-edited-1.csv, at which there is no file.
func unusedName(path string) string {
	ending := filepath.Ext(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-edited-%d%s", strings.TrimSuffix(path, ending), n, ending)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// removeStale removes each record that is not of one of the submissions as they are now, or all of them, with its page.
func (r records) removeStale(submissions []submission, all bool) error {
	current := map[string]bool{}
	for _, s := range submissions {
		current[r.fileOf(s)] = !all
	}
	entries, err := os.ReadDir(r.dir())
	for _, entry := range entries {
		path := filepath.Join(r.dir(), entry.Name())
		if current[path] || !strings.HasSuffix(path, ".json") {
			continue
		}
		if student := readRecord(path).Student; student != "" && student == filepath.Base(student) {
			if errPage := os.Remove(r.pageOf(student)); !errors.Is(errPage, fs.ErrNotExist) {
				err = errors.Join(err, errPage)
			}
		}
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
