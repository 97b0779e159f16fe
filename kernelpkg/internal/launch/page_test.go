package launch

import (
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestACellIsNamedIfItsLibraryCannotBeInstalled(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // without npm
	s := &Site{home: t.TempDir(), conda: step{dir: t.TempDir()}}
	const remarks = `[{"cell": "cell 1"}, {"cell": "cell 2", "libraries": ["mermaid"]}]`
	page, _, missing, err := s.finishPage(t.Context(), []byte("<body>graph LR</body>"), remarks)
	testenv.OK(t, err)
	if !strings.HasPrefix(missing, "cell 2\n") || !strings.Contains(missing, "Mermaid needs the network") || !strings.Contains(string(page), "graph LR") {
		t.Errorf("the page lacks %q", missing)
	}
}
