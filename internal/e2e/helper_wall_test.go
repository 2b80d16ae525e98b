package e2e

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

//go:embed testdata/unreadable.js
var unreadableScript string

// A wall is a projector's page, at 1280 by 720.
type wall struct{ webPlayer }

func openWall(t *testing.T, address string) wall {
	t.Helper()
	return wall{webPlayer{t, browser.Open(t, address, 1280, 720)}}
}

// shows waits until the page has all the texts, checks that it can be read from the back of a
// room, and returns its text.
func (w wall) shows(texts ...string) string {
	w.t.Helper()
	shown := awaitProjector(w.tab, w.t, texts...)
	assertReadable(w.tab, w.t, 20)
	return shown
}

// assertReadable checks that no text on a page is smaller than a size in pixels, is clipped,
// or is outside the window.
func assertReadable(page context.Context, t *testing.T, minSize int) {
	t.Helper()
	problems, err := chromedp.Run(page, chromedp.Evaluate[[]string](fmt.Sprintf("(%s)(%d)", unreadableScript, minSize)))
	playtest.Check(t, err)
	if len(problems) > 0 {
		t.Errorf("the page cannot be read:\n%s", strings.Join(problems, "\n"))
	}
}

// longName returns a different name for each number up to 255. It has 14 to 20 letters.
func longName(n int) string {
	first := strings.Fields(`Alexandra Bartholomew Christopher Desdemona Evangeline Frederica Gwendolyn Henrietta
		Isabella Josephine Konstantin Leopoldine Maximilian Nathaniel Octavian Philomena`)
	last := strings.Fields(`Marmalade Quince Bramble Tangerine Hazelnut Damson Mulberry Juniper
		Rhubarb Walnut Saffron Nutmeg Pumpkin Radish Lavender Cardamom`)
	return first[n%len(first)] + last[(n+n/len(first))%len(last)]
}
