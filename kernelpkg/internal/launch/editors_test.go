package launch

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// fakeEditor keeps its one extension beside itself.
const fakeEditor = `#!/bin/sh
case $1 in
--install-extension) /bin/cp "$2" "$0.vsix" ;;
--uninstall-extension) /bin/rm "$0.vsix" ;;
--list-extensions) if [ -f "$0.vsix" ]; then echo puzzlelab.renderer; fi ;;
esac
`

// siteWithCharts returns a site whose release has only a library of charts.
func siteWithCharts(t *testing.T, home, library string) *Site {
	s := &Site{home: home, release: step{name: "release"}.in(home, library)}
	testenv.OK(t, (&job{step: s.release}).write(map[string][]byte{extensionDir + "static/echarts.js": []byte(library)}))
	return s
}

func TestEditorsAreFoundUpgradedAndCleared(t *testing.T) {
	bin, home := t.TempDir(), t.TempDir()
	t.Setenv("PATH", bin)
	code, codium, deaf := filepath.Join(bin, "code"), filepath.Join(bin, "codium"), filepath.Join(bin, "deaf")
	for program, script := range map[string]string{code: fakeEditor, codium: fakeEditor, deaf: "#!/bin/sh\necho no room\n"} {
		testenv.OK(t, os.WriteFile(program, []byte(script), 0o700))
	}
	testenv.OK(t, os.Symlink(code, filepath.Join(bin, "code-oss")))
	found := slices.DeleteFunc(testenv.Must(FindEditors(nil))(t), func(program string) bool { return program == macEditor })
	if !slices.Equal(found, []string{code, codium}) {
		t.Fatalf("found %q", found)
	}
	if _, err := FindEditors([]string{"absent"}); err == nil {
		t.Error("an editor that is not there was found")
	}

	old := siteWithCharts(t, home, "old")
	for _, program := range found {
		testenv.OK(t, old.InstallInEditor(t.Context(), program))
	}
	if err := old.InstallInEditor(t.Context(), deaf); err == nil || !strings.Contains(err.Error(), "no room") {
		t.Errorf("an editor that installs nothing gave %v", err)
	}

	testenv.OK(t, os.Remove(codium+".vsix")) // as its user may
	siteWithCharts(t, home, "new").refreshEditors(t.Context())
	packed := testenv.Must(os.ReadFile(code + ".vsix"))(t)
	extension := testenv.Must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))(t)
	if library := testenv.Must(fs.ReadFile(extension, "extension/echarts.js"))(t); string(library) != "new" || exists(codium+".vsix") {
		t.Errorf("after an upgrade the library is %q, and the removed extension is back: %v", library, exists(codium+".vsix"))
	}

	cleared := testenv.Must(uninstallFromEditors(t.Context(), home))(t)
	if len(cleared) != 1 || exists(code+".vsix") || exists(filepath.Join(home, editorsFile)) {
		t.Errorf("cleared only %q", cleared)
	}
}
