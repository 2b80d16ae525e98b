package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest/browser"
)

// accessible fails the test if axe-core finds any fault, however slight, in the page as it now is.
func (p webPlayer) accessible(name string) webPlayer {
	p.t.Helper()
	if faults := browser.AccessibilityFaults(p.tab, p.t); len(faults) > 0 {
		p.t.Errorf("%s:\n%s", name, strings.Join(faults, "\n"))
	}
	return p.screenshot("accessible-" + name)
}

// press goes to the control that has a label by the Tab key alone, checks that it shows the focus, and presses Enter.
func (p webPlayer) press(label string) webPlayer {
	p.t.Helper()
	const labelOf = `((control) => control.matches("button, a") ? control.ariaLabel ?? control.innerText : "")`
	p.await(fmt.Sprintf(`[...document.querySelectorAll("button:enabled, a")].some((each) => each.checkVisibility() && %s(each).includes(%q))`, labelOf, label))
	for range 60 {
		p.do(chromedp.KeyEvent(kb.Tab))
		if strings.Contains(p.value(labelOf+"(document.activeElement)"), label) {
			assertLacks(p.t, label+" has the outline "+p.value("getComputedStyle(document.activeElement).outlineStyle"), "outline none")
			return p.do(chromedp.KeyEvent(kb.Enter))
		}
	}
	p.t.Fatalf("Tab does not reach %q", label)
	return p
}

// command types a line wherever the focus is.
func (p webPlayer) command(line string) webPlayer {
	p.t.Helper()
	return p.do(chromedp.KeyEvent(line + kb.Enter))
}

func TestThePlayPagesFormsAreAccessibleAndWorkByKeyboard(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	server.teach("assign 7b maze:9x9 --as lab --program 1")
	p := webPlayer{t, browser.OpenOn(t, browser.Chromebook, server.site())}.see("Maze").accessible("menu")
	p.press("Log in").press("I have a pass").command("Ann" + kb.Tab + wrongPass).see("do not match").accessible("log-in")
	p.press("I am new").accessible("name").press("Take this name").see("This is your pass").accessible("pass").press("I have written it down")
	p.press("Playing as").accessible("account").press("Done")

	p.command("publish shed").see("Make a level").accessible("editor").press("Start from an example").see("It works")
	p.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, 3))).command("north: Nowhere").see("Line ").accessible("mistake")
	p.press("Line ").await(`document.activeElement.id === "file-text"`).press("Close").awaitNoForm()

	server.teach("class add 7b Ann")
	p.command("tasks").see("lab").accessible("tasks")
	p.command("submit lab").chooseFiles(saved(t, "bot.py", "pass\n")).see("5 bytes").accessible("files").press("Hand in").see("Handed in version 1")
	p.command("quit").see("still logged in").accessible("ended").press("Log out").see("You are logged out.")
}

func TestGamesAndRoomsAreAccessible(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	link := startFlakyLink(t, server)
	host := server.pipe().Player
	code := hostRoom(host, "maze1")
	p := openPhone(t, "http://"+link.address+"/join/"+code).see("Join room").accessible("invitation")
	p.press("Skip").see("room " + code + ">").accessible("room")
	host.Enter("start", maze1Solution)
	p.see("Moves: 0").accessible("race").enter(maze1Solution).see("Leave").settle().accessible("podium").enter("leave")
	p.enter("lobby").see("lobby>").accessible("lobby").enter("leave")
	for _, screen := range []struct{ name, command, text string }{
		{"help", "help", "scores"}, {"levels", "levels", "maze10"}, {"manhunt", "play test2", "search>"}, {"world", "play kite", "kite"},
		{"story", "play lighthouse", "lighthouse"}, {"maze", "play maze1", "Moves: 0"},
	} {
		p.enter(screen.command).see(screen.text).settle().accessible(screen.name)
	}
	p.press("Right").see("Moves: 1").enter(maze1Solution[1:]).see("won in 6 moves").accessible("won")
	p.press("Plain mode").enter("play maze1").see("move>").settle().accessible("plain")
	link.silence(toServer, toBrowser)
	p.see("Reconnecting").accessible("warning")
}

func TestTheOtherPagesAreAccessible(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	p := webPlayer{t, browser.OpenOn(t, browser.Chromebook, server.site()+"/nowhere")}.see("no page").accessible("error")
	p.do(chromedp.Navigate(server.site() + winAsAnn(server, "maze1", maze1Solution))).see("Ann in maze1").accessible("replay")

	p.do(chromedp.Focus("#step"), chromedp.KeyEvent(kb.Home+kb.ArrowRight)).await(`step.value === "1"`).press("Play").await(`step.value === "6"`)

	host := server.pipe().Player
	code := hostRoom(host, "maze1")
	rival := joinAs(server.pipe().Player, "Bob", code)
	p.do(chromedp.Navigate(projectorAddress(server, code))).see(code).settle().accessible("wall-waiting")
	host.Enter("start", maze1Solution)
	p.see("1 of 2 finished").accessible("wall-race")
	rival.Enter(maze1Solution)
	p.see("The race is over").accessible("wall-podium")
	host.Enter("leave")
	rival.Enter("leave")
	p.see("The room has closed").accessible("wall-closed")
}
