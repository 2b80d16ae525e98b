package e2e

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest/browser"
)

// openPhone opens a page on an upright phone with a touch screen.
func openPhone(t *testing.T, url string) webPlayer {
	t.Helper()
	return webPlayer{t, browser.OpenOn(t, browser.Phone, url)}
}

// tap touches the buttons with these labels, waiting for each to appear. Part of a label will do.
func (p webPlayer) tap(labels ...string) webPlayer {
	p.t.Helper()
	for _, label := range labels {
		if err := chromedp.Do(p.tab, browser.Tap(label)); err != nil {
			p.t.Fatalf("%v, in:\n%s", err, p.value("document.body.innerText"))
		}
	}
	return p
}

// screenshots saves a picture of the page on each device, if WARREN_SHOTS names a folder. It leaves the
// page on an upright phone.
func (p webPlayer) screenshots(name string) webPlayer {
	p.t.Helper()
	if os.Getenv("WARREN_SHOTS") == "" {
		return p
	}
	for _, device := range browser.Devices {
		p.do(device.Emulate()).settle().screenshot(name + "-" + device.Name)
	}
	return p.do(browser.Phone.Emulate()).settle()
}

// settle waits until the page has gone 20 frames without a change, so that it is fit to photograph.
func (p webPlayer) settle() webPlayer {
	p.t.Helper()
	return p.do(chromedp.Evaluate[chromedp.Void](`new Promise((resolve) => {
		let quietFrames = 0;
		const changes = new MutationObserver(() => { quietFrames = 0; });
		changes.observe(document, { subtree: true, childList: true });
		const count = () => (++quietFrames < 20 ? requestAnimationFrame(count) : resolve(changes.disconnect()));
		count();
	})`, chromedp.EvalAwaitPromise))
}
