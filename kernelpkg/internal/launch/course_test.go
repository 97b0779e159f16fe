package launch

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestCopyingTheCourseNeverOverwritesAnEdit(t *testing.T) {
	dir := t.TempDir()
	version := func(text string) map[string][]byte {
		return map[string][]byte{"notebooks/kept": []byte(text), "notebooks/edited": []byte(text), "notebooks/theirs": []byte(text)}
	}
	testenv.OK(t, os.Mkdir(filepath.Join(dir, "notebooks"), 0o700))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "notebooks/theirs"), []byte("mine"), 0o600))
	testenv.OK(t, copyCourse(version("old"), dir))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "notebooks/edited"), []byte("mine"), 0o600))
	testenv.OK(t, copyCourse(version("new"), dir))
	for name, want := range map[string]string{"kept": "new", "edited": "mine", "theirs": "mine"} {
		if got := string(testenv.Must(os.ReadFile(filepath.Join(dir, "notebooks", name)))(t)); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestARenamedNotebookIsWithdrawnUnlessItWasEdited(t *testing.T) {
	dir := t.TempDir()
	testenv.OK(t, copyCourse(map[string][]byte{"notebooks/02-a": []byte("a"), "notebooks/03-b": []byte("b")}, dir))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "notebooks/03-b"), []byte("mine"), 0o600))
	testenv.OK(t, copyCourse(map[string][]byte{"notebooks/04-a": []byte("a"), "notebooks/05-b": []byte("b")}, dir))
	got := testenv.Must(fs.Glob(os.DirFS(dir), "notebooks/0*"))(t)
	if want := []string{"notebooks/03-b", "notebooks/04-a", "notebooks/05-b"}; !slices.Equal(got, want) {
		t.Errorf("the folder has %v, want %v", got, want)
	}
}

func TestOnlyListedNotebooksAreTheCourse(t *testing.T) {
	source := fstest.MapFS{
		"notebooks/README.md": {Data: []byte("[One](01-a.ipynb)")}, "notebooks/01-a.ipynb": {}, "notebooks/02-downloaded.ipynb": {}, "go.mod": {},
	}
	if got := slices.Sorted(maps.Keys(testenv.Must(courseOf(source))(t))); !slices.Equal(got, []string{"notebooks/01-a.ipynb", "notebooks/README.md"}) {
		t.Errorf("got %v", got)
	}
}
