package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/chromedp"
)

// A Device is a screen that students use. Its size is that of the page, in CSS pixels.
type Device struct {
	Name          string
	Width, Height int
	Touch         bool
}

// These are the devices that every page must suit.
var (
	Phone         = Device{Name: "phone", Width: 390, Height: 844, Touch: true}
	PhoneSideways = Device{Name: "sideways", Width: 844, Height: 390, Touch: true}
	Chromebook    = Device{Name: "chromebook", Width: 1366, Height: 657}

	Devices = []Device{Phone, PhoneSideways, Chromebook}
)

// Emulate makes the tab behave as it would on the device.
func (d Device) Emulate() chromedp.Action[chromedp.Void] {
	var options []chromedp.EmulateViewportOption
	if d.Touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	return chromedp.EmulateViewport(int64(d.Width), int64(d.Height), options...)
}

// findButton is a script that returns the middle of the last button that has a label, or null if a finger
// cannot reach one. A button with exactly that label is preferred to one whose label only contains it.
const findButton = `(label) => {
	const labelOf = (button) => (button.ariaLabel ?? button.innerText).replace(/\s+/g, " ").trim();
	const buttons = [...document.querySelectorAll("button:enabled, summary")].filter((button) => button.checkVisibility({ visibilityProperty: true }));
	const button = buttons.findLast((each) => labelOf(each) === label) ?? buttons.findLast((each) => labelOf(each).includes(label));
	if (!button) return null;
	button.scrollIntoView({ block: "nearest", behavior: "instant" });
	const [box] = button.getClientRects();
	const middle = { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
	return button.contains(document.elementFromPoint(middle.X, middle.Y)) ? middle : null;
}`

// Tap waits for a button with a label to be shown, enabled and uncovered, and touches it.
func Tap(label string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		middle, err := chromedp.PollFunction[struct{ X, Y float64 }](findButton, chromedp.WithPollingArgs(label))(ctx, tab)
		if err != nil {
			return fmt.Errorf("find the button %q: %w", label, err)
		}
		_, err = chromedp.TapXY(middle.X, middle.Y)(ctx, tab)
		return err
	})
}
