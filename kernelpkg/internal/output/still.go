package output

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// The kernel sets these to the Node program, the script that draws still pictures, and the folder of its rasteriser and fonts.
const (
	NodeVariable   = "PUZZLELAB_NODE"
	ScriptVariable = "PUZZLELAB_STILL"
	RasterVariable = "PUZZLELAB_RASTER"
)

// PNG is the type of a still for viewers that show no HTML, such as LaTeX. Its value is in base64.
const PNG = "image/png"

// CanDrawStills reports whether this kernel has Node and the script.
func CanDrawStills() bool { return os.Getenv(ScriptVariable) != "" }

// AddStill adds a bundle's still, and reports whether it needed one. That of an SVG image is only a PNG.
func AddStill(bundle Bundle) bool {
	spec, isImage := bundle[MIME], strings.HasPrefix(bundle["text/html"], imageStart)
	if isImage {
		spec = jsonText(Spec{HTML: bundle["text/html"]})
	}
	if spec == "" || !CanDrawStills() {
		return false
	}
	still, err := Still(spec)
	if err != nil {
		still = Bundle{"text/html": "<pre>No still picture: " + html.EscapeString(err.Error()) + "</pre>"}
	}
	if isImage {
		delete(still, "text/html")
	}
	maps.Copy(bundle, still)
	return true
}

// Still shows a spec where the renderer cannot: in an untrusted notebook, or in a viewer that lacks it.
// The bundle has HTML without scripts and, if there is any picture, the whole output as a PNG.
func Still(spec string) (Bundle, error) {
	answer, err := render("still", spec)
	if err != nil {
		return nil, err
	}
	bundle := Bundle{"text/html": answer.Text}
	if answer.File != nil {
		bundle[PNG] = base64.StdEncoding.EncodeToString(answer.File)
	}
	if answer.Warning != "" {
		fmt.Fprintln(os.Stderr, "This picture will be missing from exports to LaTeX and PDF:", answer.Warning)
	}
	return bundle, nil
}

// A nodeRenderer is a Node process that runs the browser's own code. web/src/serve.js is its side of the conversation.
type nodeRenderer struct {
	mu       sync.Mutex
	requests io.Writer
	replies  *json.Decoder
}

type reply struct {
	Text, Warning, Error string
	File                 []byte
}

// node returns the Node that an earlier cell of this kernel left, or else starts one.
var node = sync.OnceValues(func() (*nodeRenderer, error) {
	command := exec.Command(os.Getenv(NodeVariable), os.Getenv(ScriptVariable))
	if dir := os.Getenv("GONB_TMP_DIR"); dir != "" { // the kernel's own folder, which no other user can enter
		socket := filepath.Join(dir, "stills.socket")
		if waiting, err := joinRenderer(socket); err == nil {
			return waiting, nil
		}
		_ = os.Remove(socket) // there may be none
		command.Args = append(command.Args, socket, strconv.Itoa(os.Getppid()))
	}
	requests, errIn := command.StdinPipe()
	replies, errOut := command.StdoutPipe()
	errStart := command.Start()
	return &nodeRenderer{requests: requests, replies: json.NewDecoder(replies)}, errors.Join(errIn, errOut, errStart)
})

// joinRenderer fails unless Node greets it soon. It may still be busy for a cell that was stopped.
func joinRenderer(socket string) (*nodeRenderer, error) {
	const patience = 500 * time.Millisecond
	connection, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: socket, Net: "unix"})
	if err != nil {
		return nil, err
	}
	joined := &nodeRenderer{requests: connection, replies: json.NewDecoder(connection)}
	err = errors.Join(connection.SetDeadline(time.Now().Add(patience)), joined.replies.Decode(&reply{}), connection.SetDeadline(time.Time{}))
	if err != nil {
		connection.Close()
	}
	return joined, err
}

func render(form, request string) (answer reply, err error) {
	n, err := node()
	if err != nil {
		return answer, err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, err := fmt.Fprintln(n.requests, form, request); err != nil {
		return answer, err
	}
	if err := n.replies.Decode(&answer); err != nil {
		return answer, fmt.Errorf("the program that draws has ended: %w", err)
	}
	if answer.Error != "" {
		return answer, errors.New(answer.Error)
	}
	return answer, nil
}
