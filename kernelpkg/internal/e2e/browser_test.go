package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// A page is a tab of headless Chromium.
type page struct {
	testing.TB
	ctx context.Context

	mu       sync.Mutex
	requests []string // but for those of data in the page itself
	errors   []string
}

func openPage(t testing.TB, url string) *page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	p := &page{TB: t}
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	var closeTab context.CancelFunc
	p.ctx, closeTab = chromedp.NewContext(browser, chromedp.WithListener(p.hear))
	t.Cleanup(func() { closeTab(); closeBrowser() })
	p.do(chromedp.EmulateViewport(1300, 1000), chromedp.Navigate(url))
	return p
}

func (p *page) hear(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") && !strings.HasPrefix(e.Request.URL, "blob:") {
			p.requests = append(p.requests, e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		p.errors = append(p.errors, fmt.Sprintf("%+v", e.ExceptionDetails.Exception))
	}
}

func (p *page) heard() (requests, errors []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests, p.errors
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	testenv.OK(p, chromedp.Do(p.ctx, actions...))
}

// shorthands stand before every script: $ and $$ find elements.
const shorthands = "const $ = s => document.querySelector(s), $$ = s => [...document.querySelectorAll(s)];"

func try[T any](p *page, expression string) (T, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[T]("(async () => {"+shorthands+" return ("+expression+") ?? null})()", chromedp.EvalAwaitPromise))
}

func eval[T any](p *page, expression string) T {
	p.Helper()
	return testenv.Must(try[T](p, expression))(p)
}

func (p *page) exec(statement string) {
	p.Helper()
	eval[bool](p, "await ("+statement+"), true")
}

// await waits until an expression is true.
func (p *page) await(what, expression string) {
	p.Helper()
	var err error
	for deadline := time.Now().Add(4 * time.Minute); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		var holds bool
		if holds, err = try[bool](p, "Boolean(("+expression+"))"); holds {
			return
		}
	}
	png, _ := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	_ = os.WriteFile(filepath.Join(p.ArtifactDir(), "page.png"), png, 0o600) // go test -artifacts keeps it
	text, _ := try[string](p, "document.body.innerText.replaceAll(`\\n`, ` | `).slice(0, 3000)")
	p.Fatalf("gave up waiting for %s (%v). The page says:\n%s", what, err, text)
}

// middle scrolls to an element and returns its centre.
func (p *page) middle(element string) (x, y float64) {
	p.Helper()
	p.exec(element + ".closest('.pl').scrollIntoView({block: 'center'}), await new Promise(done => setTimeout(done, 250))")
	at := eval[[2]float64](p, "(r => [r.x + r.width / 2, r.y + r.height / 2])("+element+".getBoundingClientRect())")
	return at[0], at[1]
}

func (p *page) click(element string) {
	p.Helper()
	x, y := p.middle(element)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y), chromedp.MouseClickXY(x, y))
}

func (p *page) hover(element string) {
	p.Helper()
	x, y := p.middle(element)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x-1, y), chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (p *page) dragAcross(element string) {
	p.Helper()
	x, y := p.middle(element)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x-100, y-60),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x-100, y-60, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+60, y+40, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x+60, y+40, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// keystrokes presses keys as a keyboard does, with the text in the same event as the key's going down.
// chromedp.KeyEvent sends the text apart, so a page cannot keep a space from scrolling it.
func keystrokes(keys string, options ...chromedp.KeyOption) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		for _, key := range keys {
			events := kb.Encode(key)
			down, up := events[0], events[len(events)-1]
			down.Text = events[1].Text
			for _, event := range []*input.DispatchKeyEventParams{down, up} {
				for _, option := range options {
					option(event)
				}
				if _, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
