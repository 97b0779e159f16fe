package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// editorSettings make the editor's theme the opposite of the system's, so that only a renderer that follows the editor passes.
const editorSettings = `{
	"window.autoDetectColorScheme": true,
	"workbench.preferredLightColorTheme": "Visual Studio Dark", "workbench.preferredDarkColorTheme": "Visual Studio Light",
	"workbench.editorAssociations": {"*.ipynb": "jupyter-notebook"},
	"workbench.startupEditor": "none", "workbench.secondarySideBar.defaultVisibility": "hidden", "chat.disableAIFeatures": true,
	"security.workspace.trust.startupPrompt": "never",
	"extensions.autoCheckUpdates": false, "extensions.ignoreRecommendations": true, "telemetry.telemetryLevel": "off"
}`

// outputsFrame is the document in which VS Code draws a notebook's outputs.
const outputsFrame = "$('iframe.webview').contentDocument.querySelector('#active-frame').contentDocument"

// ownCodeServer returns a command that runs code-server with folders of its own, and with no gallery of extensions to ask.
func ownCodeServer(t testing.TB) string {
	dir := t.TempDir()
	server := need(t, "code-server")
	script := fmt.Sprintf(`#!/bin/sh
export PATH=%q:"$PATH" EXTENSIONS_GALLERY='{}' # its own Node comes first
exec %q --config %[3]s/config.yaml --user-data-dir %[3]s --extensions-dir %[3]s/extensions "$@"
`, filepath.Dir(server), server, dir)
	testenv.OK(t, os.Mkdir(filepath.Join(dir, "User"), 0o700))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "User", "settings.json"), []byte(editorSettings), 0o600))
	testenv.OK(t, os.WriteFile(filepath.Join(dir, "editor"), []byte(script), 0o700))
	return filepath.Join(dir, "editor")
}

// startEditor returns the address of code-server.
func startEditor(t testing.TB, editor string, flags ...string) string {
	command := exec.Command(editor, append(flags, "--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check")...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	log := testenv.Must(command.StdoutPipe())(t)
	testenv.OK(t, command.Start())
	t.Cleanup(func() {
		testenv.OK(t, syscall.Kill(-command.Process.Pid, syscall.SIGKILL))
		_ = command.Wait()
	})
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return address
		}
	}
	t.Fatal("code-server gave no address")
	return ""
}

// openInEditor opens the one file of a folder.
func openInEditor(t testing.TB, address, dir string) *page {
	p := openPage(t, "about:blank")
	p.do(tall, chromedp.Navigate(address+"/?folder="+url.QueryEscape(dir)))
	p.await("the editor's extensions", "performance.getEntriesByName('code/didLoadExtensions').length && $('.explorer-item')")
	p.exec("$('.explorer-item').click()")
	return p
}

// restoreAfterwards puts a file back as it is now, or removes it if there is none.
func restoreAfterwards(t testing.TB, path string) {
	old, err := os.ReadFile(path)
	t.Cleanup(func() {
		if testenv.OK(t, os.RemoveAll(path)); err == nil {
			testenv.OK(t, os.WriteFile(path, old, 0o644))
		}
	})
}

func TestLongVSCodeShowsReleasedOutputsInItsOwnTheme(t *testing.T) {
	needLong(t)
	needJupyter(t)
	editor, dir, jupyter := ownCodeServer(t), t.TempDir(), t.TempDir()
	restoreAfterwards(t, filepath.Join(os.Getenv(home.Variable), "installations.json"))
	restoreAfterwards(t, filepath.Join(os.Getenv(home.Variable), "vscode-extensions.json"))
	succeed(t, []string{"JUPYTER_DATA_DIR=" + jupyter}, "install", "--editor", editor)
	holds(t, readFile(t, filepath.Join(jupyter, "kernels", "puzzlelab", "kernel.json")), "Go (puzzlelab)")

	path, specs := releasedNotebook(t, dir)
	withImages(t, path)
	t.Run("a folder that is not trusted has only stills", func(t *testing.T) {
		p := openInEditor(t, startEditor(t, editor), dir)
		p.await("the outputs", outputsFrame+".querySelector('.output img, .pl')")
		if eval[bool](p, "Boolean("+outputsFrame+".querySelector('.pl'))") {
			t.Error("the renderer ran")
		}
	})
	p := openInEditor(t, startEditor(t, editor, "--disable-workspace-trust"), dir)
	p.checkInteractive(outputsFrame, specs)

	p.do(chromedp.EmulateViewport(1300, 2000))
	for _, theme := range []struct{ system, editor, paper, text string }{{"light", "dark", "#1e1e1e", "#e6edf3"}, {"dark", "light", "#ffffff", "#1f2328"}} {
		testenv.Must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme.system}},
		}))(t)
		p.await("the "+theme.editor+" theme", fmt.Sprintf(`%[1]s.querySelector('.pl').style.getPropertyValue('--pl-paper') == '%s' && %[1]s.querySelector('.pl-chart text[fill="%[3]s"]')`, outputsFrame, theme.paper, theme.text))
		p.keepScreenshot(theme.editor)
	}
}
