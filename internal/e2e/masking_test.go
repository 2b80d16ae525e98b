package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest"
)

const (
	ctrlC, home, deleteKey = "\x03", "\x01", "\x1b[3~"
	// wrongPass is made of characters that the server never sends, so a test can look for each one.
	wrongPass = "ж§-¤ж-§¤-жж¤§ж¤§ж¤§ж¤§ж¤§"
)

func assertNoPass(t *testing.T, output, pass string) {
	t.Helper()
	assertLacks(t, strings.ToLower(output), pass, strings.ReplaceAll(pass, "-", " "), "ж", "§", "¤")
}

func asterisks(pass string) string { return strings.Repeat("*", len([]rune(pass))) }

func TestAPassIsNeverSentToATerminal(t *testing.T) {
	server := startServer(t)
	overSSH := func(login playtest.Login) func(*testing.T) *playtest.Player {
		return func(t *testing.T) *playtest.Player { return login.Connect(t, server.listening["SSH"]).Player }
	}
	for name, connect := range map[string]func(*testing.T) *playtest.Player{
		"xterm":  overSSH(playtest.Login{Term: "xterm"}),
		"dumb":   overSSH(playtest.Login{Term: "dumb"}),
		"reader": overSSH(playtest.Login{Term: "xterm", Command: "plain"}),
		"telnet": func(t *testing.T) *playtest.Player {
			return playtest.Telnet(t, server.listening["Telnet"]).Type(telnetAccept)
		},
	} {
		t.Run(name, func(t *testing.T) {
			pass := claimName(server.pipe().Player, name)
			p := connect(t)
			p.Expect("warren> ")
			p.Type("login Bo " + wrongPass).Expect(asterisks(wrongPass))
			p.Type(home + deleteKey + up + down + "\r").Expect("Did you mean login?")
			p.Type(up + "\x1b[200~  LOGIN \t" + name + "   " + strings.ToUpper(pass) + "\x1b[201~\r").Expect("Welcome back")
			p.Type(up+"logout\r").Expect("logged out", "warren> ")

			p.Enter("login " + name).Expect("pass> ")
			p.Type(wrongPass + ctrlC).Expect("Cancelled.")
			p.Enter("login "+name, strings.ReplaceAll(pass, "-", " ")).Expect("Welcome back")
			assertNoPass(t, p.Type(up+"login Bo "+wrongPass+ctrlC).End(), pass)
		})
	}
}

func TestAPassStaysMaskedWhenItsLineIsWrappedAndRedrawn(t *testing.T) {
	server := startServer(t)
	host := server.pipe()
	code := hostRoom(host.Player, "maze1")
	p := server.connect(playtest.Login{Term: "xterm", Width: 40, Height: 20})
	p.Enter("join " + code).See("room " + code + ">")
	p.Type("login Ann " + wrongPass).See("login Ann ******************\n*******")
	host.Enter("say hello")
	p.See("hello", "login Ann ***")
	p.Resize(80, 24)
	p.See("login Ann " + asterisks(wrongPass))
	p.Type("\r").See("do not match")
	assertNoPass(t, p.Received(), wrongPass)
}

func TestTheQuestionForAPassLeavesItsScreenOpen(t *testing.T) {
	server := serveLongHall(t)
	pass := claimName(server.pipe().Player, "Ann")
	p := server.terminal()
	p.Enter("play hall", "e", "login Ann").See("Moves: 1", "pass>")
	p.Type(right+"ee\r").See("do not match", "Moves: 1", "move>")
	p.Enter("login Ann", "").See("Cancelled.", "Moves: 1", "move>")
	p.Enter("login Ann").See("pass>")
	p.Type("ee"+ctrlC).See("Cancelled.", "Moves: 1", "move>")
	p.Enter("login Ann", pass).See("Welcome back", "Moves: 1", "move>")
	win := announcedWin.FindStringSubmatch(p.Enter("eeeee").See("To watch it", "Play again?"))

	p.Enter("replay " + win[1]).See("replay>")
	p.Enter("login Ann").See("pass>")
	p.Enter("").See("Cancelled.", "replay>")
	p.Enter("login Ann", pass).See("Welcome back", "replay>")
	assertNoPass(t, p.Received(), pass)
}

func TestTheQuestionForAPassOutlastsAPullAndAPause(t *testing.T) {
	server := startServer(t)
	server.teach("class new 7b")
	owner, pass := server.namedPlayer("Ann", "7b")
	owner.Enter("quit").End()
	p, teacher := server.terminal(), server.teacher()
	p.Enter("login Ann "+pass, "login Ann").See("pass>") // only a student who is logged in can be pulled
	p.Type(pass[:5])
	code := roomInvitation.FindStringSubmatch(teacher.Enter("host maze1 --class 7b").Expect("Ann joined"))[1]
	p.See(code, "pass>")
	teacher.Enter("pause")
	p.See("Paused", "pass>")
	p.Enter(pass[5:])
	teacher.Enter("unpause")
	p.See("room " + code + ">")
	p.Expect("Welcome back", "Welcome back")
	assertNoPass(t, p.Received()+teacher.Received(), pass[5:])
}

func TestAScriptIsNotAskedForAPass(t *testing.T) {
	const usage = "Use it like this: login NAME PASS"
	server := startServer(t)
	onBothTransports(t, server, func(_ *testing.T, p *playtest.Player) {
		p.Enter("login Ann", "help quit").Expect(usage, helpOnQuit)
	})
	p := server.connect(playtest.Login{Term: "xterm", Command: "login Ann"})
	p.Expect(usage)
	assertEqual(t, "a remote command's exit status", p.Status(), 2)
}

func TestABrowserHidesAPass(t *testing.T) {
	server := startServer(t)
	pass := claimName(server.pipe().Player, "Ann")
	p := openWebPlayer(t, server.listening["Web"], "/").see("warren>")
	p.do(chromedp.KeyEvent("login Ann " + pass + kb.Home + "x" + kb.Enter)).see("That line was ignored").await(boxIsOrdinary)
	p.do(chromedp.KeyEvent("login Ann x" + kb.Backspace)).await(boxIsOrdinary)
	p.do(chromedp.KeyEvent(pass + kb.Home + kb.Delete)).await(boxIsMasked).screenshot("play-login-line")
	p.do(chromedp.KeyEvent("L" + kb.Enter)).see("Welcome back").await(boxIsOrdinary)
	p.do(chromedp.Reload()).see("Welcome back")
	assertNoPass(t, p.value("document.body.innerText"), pass)

	p.enter("logout").see("logged out").enter("login Ann").await(boxIsMasked)
	p.do(chromedp.Reload()).see("pass>").await(boxIsMasked)
	p.do(chromedp.KeyEvent("half"), chromedp.Click("#plain")).see("Cancelled.", "Plain mode is on").await(boxIsOrdinary + ` && !line.value`)
	p.enter("login Ann").await(boxIsMasked).do(chromedp.KeyEvent(pass)).screenshot("play-login-question")
	p.do(chromedp.KeyEvent(kb.Enter)).see("Welcome back").await(boxIsOrdinary)
	p.do(chromedp.KeyEvent(kb.ArrowUp)).enter("help quit").see("warren> help quit")
	assertNoPass(t, p.do(chromedp.Reload()).see("Welcome back").value("document.body.innerText"), pass)
}

func TestABrowserErasesAHalfTypedPassWhenItsSessionIsLost(t *testing.T) {
	server := startServer(t)
	link := startFlakyLink(t, server)
	p := openWebPlayer(t, link.address, "/").enter("login Ann").await(boxIsMasked).do(chromedp.KeyEvent("half"))
	server.stop()
	p.see("Reconnecting")
	link.cut(startServerIn(t, server.data))
	p.await(boxIsOrdinary + ` && !line.value`)
}

// These are true in a page whose input box shows dots, and in one whose box shows its text.
const boxIsMasked, boxIsOrdinary = `getComputedStyle(line).webkitTextSecurity == "disc"`, `getComputedStyle(line).webkitTextSecurity == "none"`
