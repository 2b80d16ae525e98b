package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestABrowserWinsEachGameByKeyboard(t *testing.T) {
	p := openWebPlayer(t, startServer(t).listening["Web"], "/").see("warren>").screenshot("play-laptop-menu")
	p.enter("play maze1").see("Moves: 0")
	p.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowDown + kb.ArrowDown + kb.ArrowLeft + kb.ArrowLeft)).see("won in 6 moves")
	p.enter("no", "play test1", "2", "2", "2", "2", "1", "1", "1").see("won in 7 moves").screenshot("play-laptop-manhunt")
	p.enter("play kite", "nenee").see("won in 5 moves").screenshot("play-laptop-world")

	p.enter("no", "help quit").see("Leave the game")
	p.do(chromedp.KeyEvent(kb.ArrowUp)).await(`line.value == "help quit"`)
	p.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 4) + "play" + kb.Enter)).see("warren> help play")

	p.enter("quit").see("The session has ended.").do(chromedp.KeyEvent(kb.Enter))
	p.await(`!log.innerText.includes("help play") && log.innerText.includes("Find your way")`)
	p.do(chromedp.Click("#plain")).see("Plain mode is on").enter("play maze1").see("east")
	assertEqual(t, "what is drawn in plain mode", p.value(`!stage.hidden || !!document.querySelector(".wall")`), "false")
	p.enter("plain off").await(`plain.ariaPressed == "false" && !stage.hidden`)
}

func TestABrowserRacesAnSSHClientAndKeepsItsSeat(t *testing.T) {
	server := serveLongHall(t)
	link, ann := startFlakyLink(t, server), server.terminal()
	ann.Enter("name Ann").See("You are now Ann")
	code := hostRoom(ann.Player, "hall --rank moves")
	p := openWebPlayer(t, link.address, "/join/"+strings.ToLower(code)).tap("Skip").see("room " + code + ">")
	assertEqual(t, "the path", p.value("location.pathname"), "/")
	ann.Enter("say <script>alert(1)</script>")
	p.see("<script>alert(1)</script>")
	assertEqual(t, "the scripts", p.value("document.scripts.length"), "1")

	ann.Enter("start").See("Moves: 0")
	p.see("Moves: 0").enter("ee").see("Moves: 2")
	link.cut(server)
	ann.Enter("say are you there")
	p.see("are you there").enter("e").see("Moves: 3").screenshot("play-laptop-race")
	p.do(chromedp.Reload()).see("Moves: 3").enter("eee").see("won in 6 moves")
	ann.Enter("eweeeeee").See("Type rematch", "2. ", "8 in")
	p.await(`/1\. .*6 in.*\n.*2\. .*Ann\s+8 in/.test(page.innerText)`)
}

func TestABrowserShowsALevelsMarkupAsTextAndRefusesABadLink(t *testing.T) {
	const markup = "<script>alert(1)</script><img src=x>"
	server := startServerIn(t, withLevels(t, map[string]string{
		"pond_grid.txt": "4 5\n",
		"pond_text.txt": "6\n\nReeds.\n\nMorning.\n\nThe end.\n\nWater.\n\n" + markup + "\n\nLand.\n",
	}))
	p := openWebPlayer(t, server.listening["Web"], "/join/CDHJ%0Aquit").see("no room's code")
	p.enter("play pond").see(markup)
	assertEqual(t, "the elements made", p.value(`document.querySelectorAll("main script, main img").length`), "0")
}

func TestABrowserResumesAfterARestartAndRemembersOnlyIfAsked(t *testing.T) {
	server := serveLongHall(t)
	link := startFlakyLink(t, server)
	p := openWebPlayer(t, link.address, "/")
	p.enter("name Ann", "play hall", "ee").see("Moves: 2")
	assertEqual(t, "what the browser keeps unasked", p.value("localStorage.length"), "0")
	server.stop()
	p.see("Reconnecting")
	link.cut(startServerIn(t, server.data))
	p.see("The server has restarted", "taking you back to your game", "You left hall unfinished", "Moves: 2").enter("eeee").see("won in 6 moves", "Recorded for Ann")

	// A new tab is one with nothing in its own storage.
	newTab := func() { p.value("sessionStorage.clear()"); p.do(chromedp.Reload()).see("warren>") }
	p.do(chromedp.Click("#who"), chromedp.Click("#remember"), chromedp.Click("#remember"))
	assertEqual(t, "what is kept once unticked", p.value("localStorage.length"), "0")
	p.do(chromedp.Click("#remember"))
	newTab()
	p.see("Ann").enter("logout").see("logged out").await("!localStorage.token && !sessionStorage.token && !remember.checked")
	newTab()
	assertLacks(t, p.see("a guest").value("log.innerText"), "Ann")
}
