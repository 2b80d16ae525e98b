package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Swipe drags a finger through the points, each of which is an X and a Y, and then lifts it.
func Swipe(points ...[2]float64) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		touch := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchStart}
		for _, point := range points {
			touch.TouchPoints = []*input.TouchPoint{{X: point[0], Y: point[1]}}
			if _, err := cdp.Call(ctx, tab, input.DispatchTouchEvent, touch); err != nil {
				return err
			}
			touch.Type = input.DispatchTouchEventTypeTouchMove
		}
		touch.Type, touch.TouchPoints = input.DispatchTouchEventTypeTouchEnd, []*input.TouchPoint{}
		_, err := cdp.Call(ctx, tab, input.DispatchTouchEvent, touch)
		return err
	})
}

// ReduceMotion makes the tab behave as it would for someone who has asked for less motion.
func ReduceMotion() chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		features := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
		_, err := cdp.Call(ctx, tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	})
}

// Back presses the browser's Back button. Unlike [chromedp.NavigateBack], it does not wait for
// a load event, which a page that the browser has kept never sends.
func Back() chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		history, err := cdp.Call(ctx, tab, page.GetNavigationHistory, cdp.Empty{})
		if err != nil {
			return err
		}
		previous := history.Entries[history.CurrentIndex-1]
		_, err = cdp.Call(ctx, tab, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: previous.ID})
		return err
	})
}
