package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// A webPlayer is a player in Chromium.
type webPlayer struct {
	t   *testing.T
	tab context.Context
}

func openWebPlayer(t *testing.T, address, path string) webPlayer {
	t.Helper()
	return webPlayer{t, browser.Open(t, "http://"+address+path, 1366, 700)}.see(">")
}

func (p webPlayer) do(steps ...chromedp.Action[chromedp.Void]) webPlayer {
	p.t.Helper()
	playtest.Check(p.t, chromedp.Do(p.tab, steps...))
	return p
}

func (p webPlayer) enter(lines ...string) webPlayer {
	p.t.Helper()
	return p.do(chromedp.Focus("#line"), chromedp.KeyEvent(strings.Join(lines, kb.Enter)+kb.Enter))
}

func (p webPlayer) value(expression string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.tab, chromedp.Evaluate[string]("String("+expression+")"))
	playtest.Check(p.t, err)
	return text
}

func (p webPlayer) await(condition string) webPlayer {
	p.t.Helper()
	if _, err := chromedp.Run(p.tab, chromedp.Poll[bool](condition, chromedp.WithPollingTimeout(10*time.Second))); err != nil {
		p.t.Fatalf("%s: %v, in:\n%s", condition, err, p.value("document.body.innerText"))
	}
	return p
}

func (p webPlayer) see(texts ...string) webPlayer {
	p.t.Helper()
	for _, text := range texts {
		p.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
	}
	return p
}

// photograph saves a screenshot to look at, where WARREN_SHOTS names a folder.
func (p webPlayer) photograph(name string) webPlayer {
	p.t.Helper()
	if folder := os.Getenv("WARREN_SHOTS"); folder != "" {
		picture, err := chromedp.Run(p.tab, chromedp.CaptureScreenshot())
		playtest.Check(p.t, err)
		playtest.Check(p.t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644))
	}
	return p
}

// A flakyLink is a TCP proxy whose connections can be cut.
type flakyLink struct {
	address string

	mu     sync.Mutex // guards the rest
	target string
	open   []net.Conn
}

func startFlakyLink(t *testing.T, server *testServer) *flakyLink {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	playtest.Check(t, err)
	l := &flakyLink{address: listener.Addr().String(), target: server.listening["Web"]}
	t.Cleanup(func() { listener.Close(); l.cut(server) })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			l.carry(near)
		}
	}()
	return l
}

func (l *flakyLink) carry(near net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	far, err := net.Dial("tcp", l.target)
	if err != nil {
		near.Close()
		return
	}
	l.open = append(l.open, near, far)
	pour := func(to, from net.Conn) { _, _ = io.Copy(to, from); to.Close() }
	go pour(near, far)
	go pour(far, near)
}

// cut drops every connection, and leads later ones to a server.
func (l *flakyLink) cut(next *testServer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.open {
		conn.Close()
	}
	l.open, l.target = nil, next.listening["Web"]
}

func TestABrowserWinsEachGameByKeyboard(t *testing.T) {
	p := openWebPlayer(t, startServer(t).listening["Web"], "/").see("warren>").photograph("play-laptop-menu")
	p.enter("play maze1").see("Moves: 0")
	p.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowDown + kb.ArrowDown + kb.ArrowLeft + kb.ArrowLeft)).see("won in 6 moves")
	p.enter("no", "play test1", "2", "2", "2", "2", "1", "1", "1").see("won in 7 moves").photograph("play-laptop-manhunt")
	p.enter("play kite", "nenee").see("won in 5 moves").photograph("play-laptop-world")

	p.enter("no", "help quit").see("Leave the game")
	p.do(chromedp.KeyEvent(kb.ArrowUp)).await(`line.value == "help quit"`)
	p.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 4) + "play" + kb.Enter)).see("warren> help play")

	p.enter("quit").see("The session has ended.").do(chromedp.KeyEvent(kb.Enter))
	p.await(`!log.innerText.includes("help play") && log.innerText.includes("Type a number")`)
	p.do(chromedp.Click("#plain")).see("Plain mode is on").enter("play maze1").see("east")
	equal(t, "the walls drawn in plain mode", p.value(`document.querySelectorAll(".wall").length`), "0")
	p.enter("plain off").await(`plain.ariaPressed == "false" && !!document.querySelector(".wall")`)
}

func TestAPhoneShowsALargeMazeWholeAndPlaysByTapping(t *testing.T) {
	p := webPlayer{t, browser.Open(t, "http://"+startServer(t).listening["Web"], 360, 700)}
	p.see("warren>").photograph("play-phone-menu").enter("play maze8").see("Moves: 0").photograph("play-phone-maze")
	equal(t, "the rows", p.value(`page.querySelectorAll("div:has(.wall)").length`), "20")
	equal(t, "the top wall's length", p.value(`page.querySelector(".wall").textContent.length`), "40")
	equal(t, "the overflow", p.value(`page.parentNode.scrollWidth - page.parentNode.clientWidth`), "0")
	p.do(chromedp.Click("#leave")).see("warren>").await(`!page.innerText`).enter("play maze1").see("maze1   Moves: 0")
	for _, arrow := range []string{"#right", "#right", "#down", "#up", "#down", "#down", "#left", "#left"} {
		p.do(chromedp.Click(arrow))
	}
	p.see("won in 8 moves")
}

func TestABrowserRacesAnSSHClientAndKeepsItsSeat(t *testing.T) {
	server := serveLongHall(t)
	link, ann := startFlakyLink(t, server), server.terminal()
	ann.Enter("name Ann").See("You are now Ann")
	code := hostRoom(ann.Player, "hall --rank moves")
	p := openWebPlayer(t, link.address, "/join/"+strings.ToLower(code)).see("room " + code + ">")
	equal(t, "the path", p.value("location.pathname"), "/")
	ann.Enter("say <script>alert(1)</script>")
	p.see("<script>alert(1)</script>")
	equal(t, "the scripts", p.value("document.scripts.length"), "1")

	ann.Enter("start").See("Moves: 0")
	p.see("Moves: 0").enter("ee").see("Moves: 2")
	link.cut(server)
	ann.Enter("say are you there")
	p.see("are you there").enter("e").see("Moves: 3").photograph("play-laptop-race")
	p.do(chromedp.Reload()).see("Moves: 3").enter("eee").see("won in 6 moves")
	ann.Enter("eweeeeee").See("Type rematch", "2. ", "8 in")
	p.await(`/1\. .*6 in.*\n.*2\. .*Ann +8 in/.test(page.innerText)`)
}

func TestABrowserShowsALevelsMarkupAsTextAndRefusesABadLink(t *testing.T) {
	const markup = "<script>alert(1)</script><img src=x>"
	server := startServerIn(t, withLevels(t, map[string]string{
		"pond_grid.txt": "4 5\n",
		"pond_text.txt": "6\n\nReeds.\n\nMorning.\n\nThe end.\n\nWater.\n\n" + markup + "\n\nLand.\n",
	}))
	p := openWebPlayer(t, server.listening["Web"], "/join/CDHJ%0Aquit").see("no room's code")
	p.enter("play pond").see(markup)
	equal(t, "the elements made", p.value(`document.querySelectorAll("main script, main img").length`), "0")
}

func TestABrowserResumesAfterARestartAndRemembersOnlyIfAsked(t *testing.T) {
	server := serveLongHall(t)
	link := startFlakyLink(t, server)
	p := openWebPlayer(t, link.address, "/")
	p.enter("name Ann", "play hall", "ee").see("Moves: 2")
	equal(t, "what the browser keeps unasked", p.value("localStorage.length"), "0")
	server.stop()
	p.see("Reconnecting")
	link.cut(startServerIn(t, server.data))
	p.see("You left hall unfinished", "Moves: 2").enter("eeee").see("won in 6 moves", "Recorded for Ann")

	// A new tab is one with nothing in its own storage.
	newTab := func() { p.value("sessionStorage.clear()"); p.do(chromedp.Reload()).see("warren>") }
	p.do(chromedp.Click("#remember"), chromedp.Click("#remember"))
	equal(t, "what is kept once unticked", p.value("localStorage.length"), "0")
	p.do(chromedp.Click("#remember"))
	newTab()
	p.see("Ann").enter("logout").see("logged out").await("!localStorage.token && !sessionStorage.token && !remember.checked")
	newTab()
	lacks(t, p.see("a guest").value("log.innerText"), "Ann")
}
