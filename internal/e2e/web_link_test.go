package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const linkWarning = "The connection is lost"

func TestASilentLinkIsNoticedAndNoMoveIsLostOrDoubled(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		silent []direction
		// cut is true if what the silence held up never arrives.
		cut bool
	}{
		"the moves arrive late":         {[]direction{toServer, toBrowser}, false},
		"the moves never arrive":        {[]direction{toServer}, true},
		"only the answers never arrive": {[]direction{toBrowser}, true},
	} {
		t.Run(name, func(t *testing.T) {
			server := serveLongHall(t)
			link := startFlakyLink(t, server)
			p := openWebPlayer(t, link.address, "/").enter("play hall", "e").see("Moves: 1")

			link.silence(c.silent...)
			p.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight)).see(linkWarning).screenshot("link-lost")
			p.do(chromedp.KeyEvent(kb.ArrowLeft)).enter("eee")
			assertEqual(t, "the line that was not taken", p.value("line.value"), "eee")
			if c.cut {
				link.cut(server)
			}
			link.restore()
			p.awaitReconnection()
			p.see("Moves: 3").do(chromedp.KeyEvent(kb.Enter)).see("won in 6")
		})
	}
}

func TestThePageSaysWhenItsSessionEndedInItsAbsence(t *testing.T) {
	t.Parallel()
	server := startServer(t, withMetrics, "--max-connections=2")
	tab := openRichSocket(t, server, map[string]any{})
	tab.hangUp(server)
	for range 2 { // these take the place of the closed tab, as five minutes would
		openRichSocket(t, server, map[string]any{}).hangUp(server)
	}
	back := openRichSocket(t, server, map[string]any{"tab": tab.welcome.Tab})
	assertEqual(t, "the explanation", back.welcome.Lost,
		"Your session ended while you were away, so this is a new one. A session waits for up to 5 minutes.")
}

func TestArrowKeysWorkWhereverTheFocusIs(t *testing.T) {
	t.Parallel()
	p := openWebPlayer(t, serveLongHall(t).listening["Web"], "/").enter("name Ann", "play hall").see("Moves: 0")
	p.do(chromedp.Focus("#who"), chromedp.KeyEvent(kb.ArrowRight)).see("Moves: 1")
	p.do(chromedp.KeyEvent(kb.Enter)).see("Remember me").do(chromedp.Focus("#remember"), chromedp.KeyEvent(" "+kb.ArrowLeft+kb.Escape))
	p.await("remember.checked && !account.open").do(chromedp.KeyEvent(kb.ArrowRight)).see("Moves: 2")
	p.tap("Playing as", "Done").await("!account.open").do(chromedp.KeyEvent("e" + kb.Enter)).see("Moves: 3")

	// Only the input box recalls commands.
	p.enter("q").see("warren>").do(chromedp.Focus("#who"), chromedp.KeyEvent(kb.ArrowUp)).enter("help quit").see("warren> help quit")
}

func TestTappingLeaveTwiceDoesNotEndTheSession(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	link := startFlakyLink(t, server)
	p := openPhone(t, "http://"+link.address).see("warren>").enter("play maze1").see("Moves: 0")
	link.silence(toBrowser) // so that the button is still there for the second tap
	p.tap("Leave", "Leave")
	link.restore()
	p.awaitReconnection()
	p.see("warren>").enter("help quit").see("Leave the game")
}
