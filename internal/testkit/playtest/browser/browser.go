// Package browser runs a real, headless Chromium for tests.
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

// timeout only stops a failing test from hanging. No test depends on its length.
const timeout = 2 * time.Minute

// Open loads a page in a new browser, which is closed when the test ends. Without Chromium the test is
// skipped, or fails in CI.
func Open(t testing.TB, url string, width, height int) context.Context {
	t.Helper()
	return OpenOn(t, Device{Width: width, Height: height}, url)
}

// OpenOn is like [Open], but the browser behaves as a device's would.
func OpenOn(t testing.TB, device Device, url string) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	playtest.Require(t, err)

	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(timeout),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // root cannot start it otherwise
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	ctx, giveUp := context.WithTimeout(context.Background(), timeout)
	t.Cleanup(giveUp)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	playtest.Check(t, chromedp.Do(ctx, device.Emulate(), chromedp.Navigate(url)))
	return ctx
}
