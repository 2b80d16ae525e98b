package e2e

import (
	"context"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/skip2/go-qrcode"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// logIn fills in the dialog's form, which must be open.
func (p webPlayer) logIn(name, pass string) webPlayer {
	p.t.Helper()
	p.tap("I have a pass").value(`document.getElementById("account-name").value = document.getElementById("account-pass").value = ""`)
	return p.do(chromedp.KeyEvent(name), chromedp.Focus("#account-pass"), chromedp.KeyEvent(pass+kb.Enter))
}

// becomeAnn types the name command, and returns the pass.
func (p webPlayer) becomeAnn() string {
	p.t.Helper()
	return p.enter("name Ann").see("Your pass is").value(`log.innerText.match(/Your pass is (\S+)/)[1]`)
}

// isLoggedOut waits for a guest's session, and checks that nothing is left of Ann or her token.
func (p webPlayer) isLoggedOut() webPlayer {
	p.t.Helper()
	p.await(`who.innerText.startsWith("Guest")`).see("You are logged out.", "warren>")
	assertLacks(p.t, p.value("document.body.textContent + JSON.stringify([sessionStorage, localStorage])"), "Ann")
	return p
}

var bringToFront = chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
	_, err := chromedp.Call(ctx, page.BringToFront, cdp.Empty{})
	return err
})

// setLifecycle freezes a tab, as a browser does to save power, or wakes it.
func setLifecycle(state page.SetWebLifecycleStateState) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: state})
		return err
	})
}

func assertRevoked(t *testing.T, server *testServer, token string) {
	t.Helper()
	socketPlayer(t, nil, server.site(), token).Expect("no longer remembers you")
}

func TestTheLinkToARoomAsksForANameAndThenEntersIt(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	claimName(server.pipe().Player, "Ann")
	code := hostRoom(server.pipe().Player, "maze1")
	p := openPhone(t, server.site()+"/join/"+code).see("Join room " + code).screenshots("join-name")
	p.do(chromedp.Reload()).see("Join room " + code).do(chromedp.KeyEvent("Ann")).tap("Take this name").see("taken")
	p.do(chromedp.KeyEvent("Bo")).tap("Take this name").see("This is your pass").screenshots("join-pass")
	pass := p.value(`document.getElementById("account-new-pass").textContent`)
	p.tap("I have written it down").see("room "+code+">", "Playing as").screenshots("join-room")
	assertEqual(t, "who is playing", p.value("who.lastElementChild.textContent"), "Bo")

	p.do(chromedp.Navigate(server.site() + "/join/" + code)).await(`location.pathname == "/" && !account.open`)
	server.pipe().Enter("login Bo " + pass).Expect("Welcome back")
}

func TestAStudentWhoLogsInFromTheLinkIsInTheirClassesRoom(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	_, pass := server.namedPlayer("Ann", "7b")
	code := hostRoom(server.teacher().Player, "maze1 --class 7b")

	wall := projectorFeed(t, server, code)
	wall.Expect(`"web":"`)
	link := strings.TrimSuffix(wall.Expect(`"`), `"`) + "#login"
	wantQR, err := qrcode.Encode(link, qrcode.Medium, -8)
	playtest.Check(t, err)
	if _, gotQR := fetch(t, projectorAddress(server, code)+"/qr.png"); gotQR != string(wantQR) {
		t.Errorf("the QR code does not hold %s", link)
	}

	p := openPhone(t, server.site()+"/join/"+code+"#login").see("Show the pass").logIn("Ann", wrongPass).see("do not match").screenshots("join-login")
	assertEqual(t, "the kind of field", p.value(`document.getElementById("account-pass").type`), "password")
	p.logIn("Ann", strings.ReplaceAll(pass, "-", " ")).see("room " + code + ">").await("!account.open")
	assertNoPass(t, p.value("document.body.textContent"), pass)

	p.tap("Log out").isLoggedOut().do(chromedp.Navigate(server.site() + "/join/" + code))
	p.tap("Skip").see("for one class only").tap("Log in").logIn("Ann", pass).see("room " + code + ">")
}

func TestLoggingOutLeavesNothingToUndo(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	pass := claimName(server.pipe().Player, "Ann")
	p := openWebPlayer(t, server.listening["Web"], "/").enter("login Ann " + pass).see("Welcome back").enter("logout").isLoggedOut()
	p.tap("Log in").logIn("Ann", pass).await("!account.open").tap("Log out").isLoggedOut()

	// The keys are tried first, and then the command that the browser's menu gives.
	assertNothingComesBack := func(box string) {
		p.do(chromedp.Focus("#" + box))
		for _, key := range strings.Repeat("z", 8) + "y" {
			p.do(chromedp.KeyEvent(string(key), chromedp.KeyModifiers(kb.ModifierCtrl)))
			assertEqual(t, "the text in "+box, p.value("document.activeElement.value"), "")
		}
		assertEqual(t, "whether there is anything to undo or redo", p.value(`document.execCommand("undo") || document.execCommand("redo")`), "false")
	}
	assertNothingComesBack("line")
	p.tap("Log in")
	assertNothingComesBack("account-pass")
}

func TestLoggingOutReachesEveryTab(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	first := openWebPlayer(t, server.listening["Web"], "/")
	pass := first.becomeAnn()
	token := first.value("sessionStorage.token")
	loggedInTab := func() webPlayer {
		tab, closeTab := chromedp.NewContext(first.tab)
		t.Cleanup(closeTab)
		return webPlayer{t, tab}.do(chromedp.Navigate(server.site())).see("warren>").enter("login Ann " + pass).see("Welcome back")
	}
	absent := loggedInTab().do(chromedp.Navigate(server.site() + "/nowhere"))
	frozen := loggedInTab().do(setLifecycle("frozen"))
	loggedInTab().do(chromedp.Click("#who"), chromedp.Click("#remember")).tap("Done", "Log out").isLoggedOut()

	first.do(bringToFront).isLoggedOut().do(chromedp.Reload()).see("a guest")
	assertNoPass(t, first.value("document.body.textContent"), pass)
	assertRevoked(t, server, token)
	absent.do(bringToFront, chromedp.Navigate(server.site())).isLoggedOut()
	frozen.do(setLifecycle("active")) // it stays hidden, so await would get no frames to poll in
	playtest.Eventually(t, "the frozen tab is logged out", func() bool { return strings.HasPrefix(frozen.value("who.textContent"), "Guest") })
	assertLacks(t, frozen.value("document.body.textContent + JSON.stringify(sessionStorage)"), "Ann")
}

func TestLoggingOutWorksDuringAPause(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	p := openWebPlayer(t, server.listening["Web"], "/")
	p.becomeAnn()
	token := p.enter("play maze1").see("Moves: 0").value("sessionStorage.token")
	server.teach("pause")
	p.see("Paused").enter("logout").isLoggedOut()
	assertRevoked(t, server, token)
	assertLacks(t, server.teach("who"), "Ann")
}

func TestLoggingOutWorksOnADeadLink(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	link := startFlakyLink(t, server)
	p := openWebPlayer(t, link.address, "/")
	p.becomeAnn()
	token := p.value("sessionStorage.token")
	link.silence(toServer, toBrowser)
	p.tap("Log out").see("You are logged out.")
	assertLacks(t, p.value("document.body.textContent"), "Ann")

	link.cut(server)
	link.restore()
	p.do(chromedp.Reload()).isLoggedOut()
	assertRevoked(t, server, token)
}

func TestAfterQuitThePageSaysWhoIsStillLoggedIn(t *testing.T) {
	t.Parallel()
	p := openPhone(t, startServer(t).site()).see("warren>").screenshots("header-guest")
	pass := p.becomeAnn()
	p.enter("quit").see("Ann is still logged in on this computer.").screenshots("quit")
	assertNoPass(t, p.value("document.body.textContent"), pass)
	p.tap("Play again as Ann").see("Playing as", "Find your way").enter("quit").see("still logged in")
	p.tap("Log out").isLoggedOut()
}

func TestTheBackButtonBringsNothingBackAfterLoggingOut(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	p := openPhone(t, server.site()).tap("Log in", "I am new").do(chromedp.KeyEvent("Ann" + kb.Enter)).see("This is your pass")
	pass := p.value(`document.getElementById("account-new-pass").textContent`)

	// The browser keeps the first page as it is, while the same tab logs out on a second.
	p.do(chromedp.Navigate(server.site() + "/?second")).see("Playing as").tap("Log out").isLoggedOut().do(browser.Back())
	playtest.Eventually(t, "the first page is back, as a guest's", func() bool {
		back, _ := chromedp.Run(p.tab, chromedp.Evaluate[bool](`!location.search && who.innerText.startsWith("Guest")`)) // it fails between pages
		return back
	})
	assertNoPass(t, p.value("document.body.textContent"), pass)
}

func TestTheFormTakesNoBlankName(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	pass := claimName(server.pipe().Player, "Ann")
	p := openPhone(t, server.site()).tap("Log in").logIn(" ", pass) // the server would take the pass for a name, and show it
	p.await(`document.activeElement.id == "account-name"`).logIn("Ann", pass).see("Welcome back")
	assertNoPass(t, p.value("document.body.textContent"), pass)
}

func TestLoggingOutDoesNotEndAMute(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	p := openWebPlayer(t, server.listening["Web"], "/")
	p.becomeAnn()
	server.teach("mute Ann")
	p.tap("Log out").isLoggedOut().enter("join "+code, "say hello").see("muted")
}
