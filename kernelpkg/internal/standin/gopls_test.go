package standin

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// Under the name gopls, the test binary is a server that answers a request with all that it has heard.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "gopls" {
		m.Run()
		return
	}
	var heard []string
	for in := bufio.NewReader(os.Stdin); ; {
		body, err := readMessage(in)
		if err != nil {
			return
		}
		if heard = append(heard, string(body)); strings.Contains(string(body), `"id"`) {
			_ = writeMessage(os.Stdout, fmt.Appendf(nil, `{"result":%q}`, strings.Join(heard, "")))
		}
	}
}

func TestAKernelStartedBeforeGoplsIsBuiltGetsItLater(t *testing.T) {
	dir := testenv.Must(os.MkdirTemp("", "s"))(t) // a socket's path must be short
	defer os.RemoveAll(dir)
	t.Setenv(GoplsVariable, filepath.Join(dir, "gopls"))
	go func() { _ = gopls([]string{"-listen", "unix;" + filepath.Join(dir, "socket")}) }()
	var connection net.Conn
	for try := 0; connection == nil && try < 500; try++ {
		time.Sleep(10 * time.Millisecond)
		connection, _ = net.Dial("unix", filepath.Join(dir, "socket"))
	}
	defer connection.Close()
	answers := bufio.NewReader(connection)
	ask := func(messages ...string) string {
		for _, message := range messages {
			testenv.OK(t, writeMessage(connection, []byte(message)))
		}
		return strings.ReplaceAll(string(testenv.Must(readMessage(answers))(t)), `\`, "")
	}

	for _, got := range []string{ask(`{"id":1}`), ask(`{"method":"open"}`, `{"id":2}`)} {
		if !strings.Contains(got, `"result":null`) {
			t.Errorf("before the build it answers %s", got)
		}
	}
	testenv.OK(t, os.Symlink(testenv.Must(os.Executable())(t), filepath.Join(dir, "gopls")))
	if got := ask(`{"id":3}`); got != `{"result":"{"id":1}{"method":"open"}{"id":3}"}` {
		t.Errorf("after the build it answers %s", got)
	}
}
