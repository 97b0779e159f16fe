package standin

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// gopls covers for the real one while it is still being built, which nobody
// waits for. GoNB connects only once, so without this a kernel started in that
// first minute would never have completion.
func gopls(args []string) error {
	if len(args) != 2 || args[0] != "-listen" {
		return become(GoplsVariable, args...)
	}
	// A kernel that is killed leaves its gopls behind, which must then end by itself and hold none of the kernel's locks.
	const lonely = time.Minute
	for inherited := 3; inherited < 64; inherited++ {
		syscall.CloseOnExec(inherited)
	}
	if isBuilt() {
		return become(GoplsVariable, append(args, "-listen.timeout", lonely.String())...)
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: strings.TrimPrefix(args[1], "unix;")})
	if err != nil {
		return err
	}
	if err := listener.SetDeadline(time.Now().Add(lonely)); err != nil {
		return err
	}
	connection, err := listener.Accept()
	if err != nil {
		return err
	}
	client := bufio.NewReader(connection)
	backlog, err := stall(client, connection)
	if err != nil {
		return err
	}
	return handOver(backlog, client, connection)
}

func isBuilt() bool {
	_, err := os.Stat(os.Getenv(GoplsVariable))
	return err == nil
}

// stall gives every request an empty answer until gopls is built. It returns
// what gopls must then hear: the first request, the notifications and the request now waiting.
func stall(client *bufio.Reader, replies io.Writer) (backlog [][]byte, err error) {
	for {
		body, err := readMessage(client)
		if err != nil {
			return nil, err
		}
		var message struct{ ID json.RawMessage }
		if err := json.Unmarshal(body, &message); err != nil {
			return nil, err
		}
		if len(backlog) > 0 && isBuilt() {
			return append(backlog, body), nil
		}
		if len(backlog) == 0 || message.ID == nil {
			backlog = append(backlog, body)
		}
		if message.ID != nil {
			if err := writeMessage(replies, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":null}`, message.ID)); err != nil {
				return nil, err
			}
		}
	}
}

func handOver(backlog [][]byte, client io.Reader, replies io.Writer) error {
	server := exec.Command(os.Getenv(GoplsVariable))
	requests, errIn := server.StdinPipe()
	output, errOut := server.StdoutPipe()
	if err := errors.Join(errIn, errOut, server.Start(), writeMessage(requests, backlog[0])); err != nil {
		return err
	}
	answers := bufio.NewReader(output)
	for answered := false; !answered; { // the client has had its answer to that one
		body, err := readMessage(answers)
		var message struct{ Method string }
		if err := errors.Join(err, json.Unmarshal(body, &message)); err != nil {
			return err
		}
		answered = message.Method == ""
	}
	go func() { _, _ = io.Copy(replies, answers) }() // it ends with the connection
	for _, body := range backlog[1:] {
		if err := writeMessage(requests, body); err != nil {
			return err
		}
	}
	_, err := io.Copy(requests, client)
	return err
}

func readMessage(r *bufio.Reader) ([]byte, error) {
	header, err := textproto.NewReader(r).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, length))
}

func writeMessage(w io.Writer, body []byte) error {
	_, err := fmt.Fprintf(w, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
