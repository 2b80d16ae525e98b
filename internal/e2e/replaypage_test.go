package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

func TestTheReplayPageFollowsItsSlider(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{
		"path_grid.txt": "2 4 3\n",
		"path_text.txt": "5\n\nNone.\n\nDeath.\n\nThe gate.\n\nHome.\n\n<script>alert(1)</script>\n",
	}))
	p := server.pipe()
	claimName(p.Player, "Ann")
	p.Enter("play path", "ee").Expect("To watch it: replay ")
	address := "http://" + server.listening["Web"] + "/replay/" + strings.TrimSpace(p.Expect("\n"))

	page := browser.Open(t, address, 800, 600)
	shows := func(text string) {
		t.Helper()
		playtest.Eventually(t, "the page shows "+text, func() bool {
			shown, err := chromedp.Run(page, chromedp.Text("body"))
			return err == nil && strings.Contains(shown, text)
		})
	}
	shows("Ann in path")
	shows("The gate.")
	playtest.Check(t, chromedp.Do(page, chromedp.SendKeys("#step", kb.ArrowRight)))
	shows("<script>alert(1)</script>")
	playtest.Check(t, chromedp.Do(page, chromedp.Click("#play")))
	shows("won")

	server.teach("class new 7b")
	server.teach("assign 7b path")
	for address, want := range map[string]int{address: http.StatusForbidden, address + "/game.json": http.StatusForbidden, address + "x": http.StatusNotFound} {
		response, err := http.Get(address)
		playtest.Check(t, err)
		response.Body.Close()
		assertEqual(t, "the status of "+address, response.StatusCode, want)
	}
}
