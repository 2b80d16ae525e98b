package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
)

const classSize = 30

// seatClass fills a room with players who have long names. The first of them is its host.
func seatClass(server *testServer, hostArgs string) (players []*playtest.Player, code string) {
	host := server.pipe().Player
	claimName(host, longName(0))
	players, code = []*playtest.Player{host}, hostRoom(host, hostArgs)
	for i := 1; i < classSize; i++ {
		players = append(players, joinAs(server.pipe().Player, longName(i), code))
	}
	return players, code
}

func classNames() []string {
	names := make([]string, classSize)
	for i := range names {
		names[i] = longName(i)
	}
	return names
}

// seatTwo opens a room that Ann hosts and Bob has joined, and its projector.
func seatTwo(t *testing.T, server *testServer, hostArgs string) (ann, bob *playtest.Player, code string, page wall) {
	t.Helper()
	ann = server.pipe().Player
	claimName(ann, "Ann")
	code = hostRoom(ann, hostArgs)
	bob = joinAs(server.pipe().Player, "Bob", code)
	return ann, bob, code, openWall(t, projectorAddress(server, code))
}

// awaitMarkers waits until the map's markers have these texts, which are in sorted order.
func (w wall) awaitMarkers(texts string) {
	w.t.Helper()
	w.await(fmt.Sprintf(`[...document.querySelectorAll("#markers span")].map((m) => m.textContent).sort().join(" ") === %q`, texts))
}

// assertFills checks that the players' rows reach nearly to the edges of the window.
func (w wall) assertFills(edges ...string) {
	w.t.Helper()
	gaps := map[string]string{"left": "row.left / innerWidth", "right": "1 - row.right / innerWidth", "bottom": "1 - row.bottom / innerHeight"}
	for _, edge := range edges {
		w.await(`[...document.querySelectorAll("#players li")].map((li) => li.getBoundingClientRect()).some((row) => ` + gaps[edge] + ` < 0.1)`)
	}
}

func TestAClassOf30CanBeReadOnTheWall(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	players, code := seatClass(server, "hall --rank moves")
	page := openWall(t, projectorAddress(server, code))
	assertContains(t, page.shows("30 players in the room"), classNames()...)

	players[0].Enter("start")
	assertContains(t, page.shows("0 of 30 finished"), classNames()...)
	page.awaitMarkers("30")
	for _, p := range players[1:] {
		p.Enter("eee")
	}
	page.shows("29 of 30 finished")
	page.awaitMarkers("29 A")
	page.await(`document.querySelector("#exits span").offsetHeight > document.querySelector("#markers .crowd").offsetHeight`)

	players[0].Enter("eweee")
	assertContains(t, page.shows("The race is over", "30 "+longName(0)+" 5 moves", "1 win"), classNames()...)
	page.assertFills("right", "bottom")
}

func TestAHiddenRaceUsesTheWholeWallAndGivesNothingAway(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	players, code := seatClass(server, "maze1 --fog --reveal")
	page, feed := openWall(t, projectorAddress(server, code)), projectorFeed(t, server, code)
	players[0].Enter("start", maze1Solution)
	players[1].Expect("Get ready")
	players[1].Enter(maze1Solution[:2])
	players[2].Enter(maze1Solution[:1], "leave")
	assertContains(t, page.shows("28 playing 1 finished 0 out 1 away", longName(1)+" 2 moves"), classNames()...)
	page.assertFills("left", "right", "bottom")
	feed.Expect(`"won"`, "\n")
	assertLacks(t, feed.Received(), `"board"`, `"at"`)

	for _, level := range []string{"test2", "kite"} {
		players[0].Enter("end", "start "+level)
		page.shows(level, "29 playing 0 finished")
		page.assertFills("left", "right", "bottom")
	}
}

func TestTheWallPagesThroughPlayersWhoDoNotFit(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	_, code := seatClass(server, "maze1")
	page := openWall(t, projectorAddress(server, code))
	page.shows(classNames()...)
	// One very wide name leaves room for fewer columns.
	joinAs(server.pipe().Player, strings.Repeat("WM", 10), code)
	first := page.shows("31 players in the room", "Page 1 of 2")
	second := page.shows("31 players in the room", "Page 2 of 2")
	assertContains(t, first+second, append(classNames(), strings.Repeat("WM", 10))...)
}

func TestTheWallSaysWhichSideWonAChase(t *testing.T) {
	t.Parallel()
	ann, bob, _, page := seatTwo(t, startServer(t), "chase")
	ann.Enter("start")
	assertLacks(t, page.shows("Ann is the target.", "The searchers' turn"), "race")
	page.awaitMarkers("")

	// Bob goes to and fro, so he never gets near. Ann stays where she is.
	bob.Expect("Moves: 0")
	there := "ns"
	if strings.Contains(replyTo(bob, "n"), "The map ends here") {
		there = "sn"
		bob.Enter("s")
	}
	bob.Enter(there[1:] + strings.Repeat(there, 7))
	for range 7 {
		ann.Enter("stay")
	}
	assertLacks(t, page.shows("The target wins!", "Ann got away", "Bob 16 searches"), "race", "0 moves")
}

func TestARevealedChaseIsDrawnLive(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	ann, bob, code, page := seatTwo(t, server, "chase")
	feed := projectorFeed(t, server, code)
	ann.Enter("start")
	feed.Expect(`"racing"`, "\n")
	assertLacks(t, feed.Received(), `"board"`, `"at"`)

	ann.Enter("set reveal on")
	page.awaitMarkers("B T")
	page.shows("The searchers' turn")
	const bobsRow = `[...document.querySelectorAll("#markers span")].find((m) => m.textContent === "B").style.top`
	before := page.value(bobsRow)
	bob.Enter(map[bool]string{true: "s", false: "n"}[before == "5%"])
	page.await(fmt.Sprintf("%s !== %q", bobsRow, before))

	ann.Enter("set reveal off")
	page.await(`document.querySelector("#map").hidden`)
}

func TestTheWallInvitesNobodyToALockedOrClosedRoom(t *testing.T) {
	t.Parallel()
	ann, bob, code, page := seatTwo(t, serveShortHall(t), "hall")
	const qrIsShown = `document.querySelector("#qr").checkVisibility()`
	page.shows(code, "Bob")
	ann.Enter("lock")
	assertLacks(t, page.shows("The room is locked.", "Bob"), code, "ssh")
	page.await("!" + qrIsShown)
	ann.Enter("unlock")
	page.shows(code)
	page.await(qrIsShown)

	bob.Enter("leave")
	ann.Enter("leave")
	assertEqual(t, "the page", page.shows("The room has closed"), "The room has closed.")
	page.await("!" + qrIsShown)
}

func TestTheWallShowsTheDecidingFigureAndThePlayersClock(t *testing.T) {
	t.Parallel()
	ann, bob, _, page := seatTwo(t, serveShortHall(t), "hall --rank moves --limit 3h")
	ann.Enter("start", "eweee")
	page.shows("Ranked by moves", "1 Ann 5 moves", " 179:", " left ")

	ann.Enter("end", "set rank none", "start")
	bob.Expect("Get ready", "Get ready")
	assertLacks(t, page.shows("0 of 2 finished", " 179:", " left "), "Ranked", "moves")
}

func TestARaceOfBotsHasAPodium(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	host := server.pipe().Player
	code := hostRoom(host, "hall --watch")
	page := openWall(t, projectorAddress(server, code))
	var bots []*playtest.SSHPlayer
	for range 4 {
		bots = append(bots, server.connect(playtest.Login{Command: "bot --room " + code}))
	}
	page.shows("4 players in the room")
	host.Enter("start")
	for _, bot := range bots {
		bot.Expect(`"game"`)
		bot.Enter("e", "e", "e").Expect(`"won"`)
		bot.Client.Close()
	}
	page.shows("The race is over", "4 of 4 finished")
	page.await(`document.querySelectorAll("#podium li").length === 3 && document.querySelector("#players li").className === "won"`)
}

func TestTheWallTellsAClassToLogIn(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	server.teach("class new 7b")
	teacher := server.teacher().Player
	code := hostRoom(teacher, "hall --class 7b")
	page := openWall(t, projectorAddress(server, code))
	page.shows("Log in first.", code)
	enrolledPlayer(server, "Ann", "7b").Enter("join " + code).Expect("Ann joined.")
	teacher.Enter("start")
	page.shows("log in, then join " + code)
}

func TestTheWallKeepsATallyAcrossRematches(t *testing.T) {
	t.Parallel()
	ann, bob, _, page := seatTwo(t, serveShortHall(t), "hall --rank moves")
	for _, routes := range [][2]string{{"eee", "eweee"}, {"eweee", "eee"}, {"eweee", "eee"}} {
		ann.Enter("start", routes[0])
		bob.Expect("Get ready")
		finalStandings(bob.Enter(routes[1]))
		finalStandings(ann)
	}
	page.shows("Wins B Bob 2 wins A Ann 1 win")
}

func TestAPausedRaceIsHiddenFromTheWall(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann, _, code, page := seatTwo(t, server, "hall")
	ann.Enter("start", "e")
	page.awaitMarkers("A B")

	server.teach("pause")
	page.shows("Paused")
	page.await(`!document.querySelector("canvas").checkVisibility()`)
	assertLacks(t, projectorFeed(t, server, code).Expect(`"paused":true`, "\n"), `"at"`)
	assertLacks(t, projectorFeed(t, server, code).Expect(`"paused":true`), `"board"`)

	server.teach("unpause")
	page.await(`document.querySelector("canvas").checkVisibility()`)
}

func TestASeventhProjectorTabLoads(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	_, _, code, first := seatTwo(t, server, "maze1")
	for range 7 {
		tab, closeTab := chromedp.NewContext(first.tab)
		t.Cleanup(closeTab)
		playtest.Check(t, chromedp.Do(tab, chromedp.Navigate(projectorAddress(server, code))))
		awaitProjector(tab, t, "2 players in the room")
	}
}
