package launch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestAStudentsCopyStaysWithoutSolutions(t *testing.T) {
	text := &fstest.MapFile{Data: []byte("{}")}
	source := fstest.MapFS{
		"notebooks/README.md":  {Data: []byte("[One](01-a.ipynb)\n[Answers](99-solutions.ipynb)\n")},
		"notebooks/01-a.ipynb": text, "notebooks/99-solutions.ipynb": text, "notebooks/homework/homework-1-a.ipynb": text,
	}
	dir := t.TempDir()
	copyAndList := func() string {
		testenv.OK(t, CopyCourse(source, dir))
		files := testenv.Must(readAll(os.DirFS(filepath.Join(dir, "notebooks")), "", func(name string) bool { return filepath.Ext(name) == ".ipynb" }))(t)
		return fmt.Sprintf("%s %s", files, testenv.Must(fs.ReadFile(os.DirFS(dir), "notebooks/README.md"))(t))
	}
	if got := copyAndList(); got != "map[01-a.ipynb:{} 99-solutions.ipynb:{} homework/homework-1-a.ipynb:{}] [One](01-a.ipynb)\n[Answers](99-solutions.ipynb)\n" {
		t.Errorf("a teacher's copy has %s", got)
	}
	testenv.OK(t, WithholdSolutions(dir))
	for range 2 { // the lab copies it again at each start
		if got := copyAndList(); got != "map[01-a.ipynb:{}] [One](01-a.ipynb)\n" {
			t.Errorf("a students' copy has %s", got)
		}
	}
}
