// Package browser gives tests a real, headless Chromium.
package browser

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
)

// patience only keeps a failing test from hanging. Nothing is timed by it.
const patience = 2 * time.Minute

// Open shows a page in a browser of its own, which is closed with the test.
// Without Chromium the test is skipped, except in CI.
func Open(t testing.TB, url string, width, height int) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	playtest.Require(t, err)

	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // root cannot start it otherwise
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	ctx, giveUp := context.WithTimeout(context.Background(), patience)
	t.Cleanup(giveUp)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	playtest.Check(t, chromedp.Do(ctx, chromedp.EmulateViewport(int64(width), int64(height)), chromedp.Navigate(url)))
	return ctx
}
