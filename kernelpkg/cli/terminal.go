package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/puzzlelab/puzzlelab/internal/progress"
)

// logEvery is how often progress is written to something that is not a terminal.
const logEvery = 30 * time.Second

// A terminal keeps a line for each running call at the foot of the screen.
type terminal struct {
	mu    sync.Mutex
	out   *os.File
	lines []*line
	drawn int // rows now on screen
}

type line struct {
	terminal *terminal
	text     string
	logged   time.Time
}

func newTerminal(out *os.File) *terminal { return &terminal{out: out} }

func (t *terminal) open() progress.Display {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lines = append(t.lines, &line{terminal: t})
	return t.lines[len(t.lines)-1]
}

func (l *line) Update(r progress.Report) {
	const barWidth = 16
	t := l.terminal
	t.mu.Lock()
	defer t.mu.Unlock()
	l.text = r.Title + ": "
	if r.Fraction != progress.Unknown {
		filled := min(int(r.Fraction*barWidth), barWidth)
		l.text += strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled) + " "
	}
	l.text = strings.TrimSpace(l.text + r.Detail + "\n" + r.Advice)
	if !t.redraw() && time.Since(l.logged) > logEvery {
		l.logged = time.Now()
		fmt.Fprintln(t.out, l.text)
	}
}

func (l *line) Close() {
	t := l.terminal
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lines = slices.DeleteFunc(t.lines, func(other *line) bool { return other == l })
	t.redraw()
}

// redraw reports false if the output is not a terminal.
func (t *terminal) redraw() bool {
	width, _, err := term.GetSize(int(t.out.Fd()))
	if err != nil || width < 2 {
		return false
	}
	screen := strings.Repeat("\x1b[A", t.drawn) + "\r\x1b[J"
	t.drawn = 0
	for _, l := range t.lines {
		for text := range strings.SplitSeq(l.text, "\n") {
			for row := range slices.Chunk([]rune(text), width-1) {
				screen += string(row) + "\n"
				t.drawn++
			}
		}
	}
	fmt.Fprint(t.out, screen)
	return true
}
