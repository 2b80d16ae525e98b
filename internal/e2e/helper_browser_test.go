package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// A webPlayer is a player in Chromium.
type webPlayer struct {
	t   *testing.T
	tab context.Context
}

func openWebPlayer(t *testing.T, address, path string) webPlayer {
	t.Helper()
	return webPlayer{t, browser.Open(t, "http://"+address+path, 1366, 700)}.see(">")
}

func (p webPlayer) do(steps ...chromedp.Action[chromedp.Void]) webPlayer {
	p.t.Helper()
	playtest.Check(p.t, chromedp.Do(p.tab, steps...))
	return p
}

func (p webPlayer) enter(lines ...string) webPlayer {
	p.t.Helper()
	return p.do(chromedp.Focus("#line"), chromedp.KeyEvent(strings.Join(lines, kb.Enter)+kb.Enter))
}

func (p webPlayer) value(expression string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.tab, chromedp.Evaluate[string]("String("+expression+")"))
	playtest.Check(p.t, err)
	return text
}

func (p webPlayer) await(condition string) webPlayer {
	p.t.Helper()
	if _, err := chromedp.Run(p.tab, chromedp.Poll[bool](condition, chromedp.WithPollingTimeout(10*time.Second))); err != nil {
		p.t.Fatalf("%s: %v, in:\n%s", condition, err, p.value("document.body.innerText"))
	}
	return p
}

func (p webPlayer) see(texts ...string) webPlayer {
	p.t.Helper()
	for _, text := range texts {
		p.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
	}
	return p
}

// screenshot saves a picture of the page if WARREN_SHOTS names a folder.
func (p webPlayer) screenshot(name string) webPlayer {
	p.t.Helper()
	saveScreenshot(p.t, name, func() []byte {
		picture, err := chromedp.Run(p.tab, chromedp.CaptureScreenshot())
		playtest.Check(p.t, err)
		return picture
	})
	return p
}

func saveScreenshot(t *testing.T, name string, take func() []byte) {
	t.Helper()
	if folder := os.Getenv("WARREN_SHOTS"); folder != "" {
		playtest.Check(t, os.WriteFile(filepath.Join(folder, name+".png"), take(), 0o644))
	}
}

func projectorAddress(server *testServer, code string) string {
	return "http://" + server.listening["Web"] + "/room/" + code
}

// awaitProjector waits until the page shows all the texts, and returns the page's text. Each run of white
// space counts as one space.
func awaitProjector(page context.Context, t *testing.T, texts ...string) string {
	t.Helper()
	var shown string
	playtest.Eventually(t, "the projector shows "+strings.Join(texts, " and "), func() bool {
		text, err := chromedp.Run(page, chromedp.Evaluate[string]("document.body.innerText"))
		playtest.Check(t, err)
		shown = strings.Join(strings.Fields(text), " ")
		for _, text := range texts {
			if !strings.Contains(shown, text) {
				return false
			}
		}
		return true
	})
	return shown
}
