package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// A firefox is a headless Firefox. It is driven by its own protocol, Marionette, so it needs no other program.
// Each message is its length, a colon, and a list in JSON.
type firefox struct {
	commands net.Conn
	replies  *bufio.Reader
}

// With port 0, Firefox picks a free one and writes it into the profile. It looks up no names, so it calls nobody.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("focusmanager.testmode", true);
`

func openFirefox(t *testing.T) *firefox {
	profile := t.TempDir()
	testenv.OK(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	process := exec.Command(need(t, "firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1400", "MOZ_HEADLESS_HEIGHT=1100")
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	testenv.OK(t, process.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
		_ = process.Wait()
	})

	var port []byte
	for deadline := time.Now().Add(2 * time.Minute); len(port) == 0; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("Firefox did not start")
		}
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	connection := testenv.Must(net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port))))(t)
	t.Cleanup(func() { connection.Close() })
	f := &firefox{commands: connection, replies: bufio.NewReader(connection)}
	f.read(t) // its greeting
	f.call(t, "WebDriver:NewSession", object{"timeouts": object{"script": 240_000}}, nil)
	return f
}

type object = map[string]any

func (f *firefox) read(t testing.TB) []byte {
	var length int
	testenv.Must(fmt.Fscanf(f.replies, "%d:", &length))(t)
	message := make([]byte, length)
	testenv.Must(io.ReadFull(f.replies, message))(t)
	return message
}

// call sends a command, and stores the value of its reply in what result points to.
func (f *firefox) call(t testing.TB, command string, parameters object, result any) {
	t.Helper()
	message := testenv.Must(json.Marshal([]any{0, 1, command, parameters}))(t)
	testenv.Must(fmt.Fprintf(f.commands, "%d:%s", len(message), message))(t)
	var failure struct{ Error, Message string }
	reply := []any{nil, nil, &failure, &struct{ Value any }{result}}
	testenv.OK(t, json.Unmarshal(f.read(t), &reply))
	if failure.Error != "" {
		t.Fatalf("%s: %s: %s", command, failure.Error, failure.Message)
	}
}

func (f *firefox) visit(t testing.TB, url string) {
	f.call(t, "WebDriver:Navigate", object{"url": url}, nil)
}

func (f *firefox) evaluate(t testing.TB, expression string) (value string) {
	t.Helper()
	script := "return (async () => JSON.stringify((" + expression + ") ?? null))()"
	f.call(t, "WebDriver:ExecuteScript", object{"script": script, "args": []any{}}, &value)
	return value
}

func (f *firefox) screenshot(t testing.TB, selector string) (png []byte) {
	var element map[string]string // it has one entry
	f.call(t, "WebDriver:FindElement", object{"using": "css selector", "value": selector}, &element)
	for _, id := range element {
		f.call(t, "WebDriver:TakeScreenshot", object{"id": id, "full": false}, &png)
	}
	return png
}

// webDriverKeys turns the keys of package kb into those of the WebDriver standard.
var webDriverKeys = strings.NewReplacer(kb.Backspace, "\uE003", kb.Tab, "\uE004", kb.Enter, "\uE006", kb.End, "\uE010", kb.Home, "\uE011",
	kb.ArrowLeft, "\uE012", kb.ArrowUp, "\uE013", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015")

func (f *firefox) typeKeys(t testing.TB, keys string) {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.call(t, "WebDriver:PerformActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}}, nil)
}
