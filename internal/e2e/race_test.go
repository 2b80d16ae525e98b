package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestEveryKindOfClientSeesTheSameFinalStandings(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann := server.connect(playtest.Login{Term: "xterm"})
	ann.Enter("name Ann").See("You are now Ann")
	code := hostRoom(ann.Player, "hall --rank moves")
	bob := joinAs(server.pipe().Player, "Bob", code)
	cat := joinAs(server.telnet().Player, "Cat", code)
	dropper := server.pipe()
	dropper.Enter("join " + code).Expect("If you drop: ")
	rejoin := strings.TrimSpace(dropper.Expect("\n"))

	client, err := playtest.Login{}.Dial(server.listening["SSH"])
	playtest.Check(t, err)
	unread, _ := unreadShell(t, client)
	_, err = fmt.Fprintf(unread, "name Deaf\njoin %s\n", code)
	playtest.Check(t, err)
	// This client asks for more than its SSH window holds, so the server's writes to it stall.
	go fmt.Fprint(unread, strings.Repeat("help\n", 3000))
	ann.See("5 players")

	ann.Enter("start").See("Moves: 0")
	ann.Type(right + right + right).See("Congratulations")
	dropper.Enter("ewewew").Expect("Moves: 6")
	dropper.Client.Close()
	bob.Expect("lost the connection.")
	bob.Enter("eweee").Expect("Bob finished")
	cat.Enter("eweweee").Expect("Cat finished")
	back := server.telnet().Player
	back.Enter(rejoin).Expect("Moves: 6")
	back.Enter("eee").Expect("won in 9 moves")
	late := joinAs(server.pipe().Player, "Late", code)
	late.Enter("eweweweweee").Expect("Late finished")
	ann.Enter("end")

	want := finalStandings(bob)
	order := `^1\. Ann 3 in .* 2\. Bob 5 in .* 3\. Cat 7 in .* 4\. \w+ 9 in .* 5\. Late 11 in .* Deaf not finished$`
	if !regexp.MustCompile(order).MatchString(want) {
		t.Errorf("the standings are %q", want)
	}
	for _, p := range []*playtest.Player{cat, back, late} {
		assertEqual(t, "the standings", finalStandings(p), want)
	}
	var panel []string
	for _, row := range strings.Split(ann.See("Type rematch", "====="), "\n")[1:7] {
		panel = append(panel, strings.Fields(row[43:])...)
	}
	marks := regexp.MustCompile(`(^| )[>a-z] ([A-Z])`)
	assertEqual(t, "the terminal's standings", marks.ReplaceAllString(strings.Join(panel, " "), "$1$2"), want)
	assertEqual(t, "the stored results", ranking(scoresSeenBy(t, bob, "hall")), "1 Ann 3, 2 Bob 5, 3 Cat 7, 4 Late 11")
}

func TestANamedRacerWhoDropsAndWinsHasTheWinStored(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	first := server.pipe()
	pass := claimName(first.Player, "Ann")
	code := hostRoom(first.Player, "hall")
	first.Enter("start", "e").Expect("Moves: 1")
	first.Stdin.Close()
	first.End()
	again := server.pipe().Player
	again.Enter("login Ann "+pass, "rejoin "+code).Expect("Moves: 1")
	again.Enter("ee").Expect("Final standings")
	assertEqual(t, "the stored results", ranking(scoresSeenBy(t, again, "hall")), "1 Ann 3")
}

func TestALargeRaceFitsATerminalAndUpdatesKeepAHalfTypedLine(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	host := server.terminal()
	code := hostRoom(host.Player, "maze8")
	bob := joinAs(server.pipe().Player, "Bob", code)
	host.Enter("start").See("Moves: 0")
	bob.Expect("Moves: 0")
	host.Type("say half a li").See("> say half a li")

	before := len(host.Received())
	bob.Enter("eee", "say good luck")
	screen := host.See("XXP     b ", "3 moves", "Bob: good luck", "If you drop", "room "+code+"> say half a li\n")
	assertEqual(t, "the number of maze rows", strings.Count(screen, "\nXX"), 20)
	assertLacks(t, host.Received()[before:], strings.Repeat("X", 40))
	host.Enter("ne")
	bob.Expect(": half a line\n")

	host.Enter("e").See("Moves: 1")
	assertLacks(t, host.Screen(), "scrolls", "More to the")
	host.Enter("end")
	assertLacks(t, bob.Expect("Final standings"), "XXX", "Moves:")
}

func TestTheMenuLeadsToRoomsAndTheHostIsReplaced(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	host := server.pipe()
	claimName(host.Player, "Ann")
	host.Enter("4", "maze1")
	code := roomInvitation.FindStringSubmatch(host.Expect("Type start"))[1]
	hostRoom(server.pipe().Player, "maze2 --unlisted")
	bob, watcher := server.pipe(), server.pipe()
	claimName(bob.Player, "Bob")
	bob.Enter("7").Expect(code, "maze1", "Ann")
	bob.Enter("5", strings.ToLower(code)).Expect("Waiting for Ann")
	watcher.Enter("6", code).Expect("You are watching.")
	bob.Enter("start").Expect("host")

	host.Enter("leave")
	bob.Expect("Bob is now the host.")
	var rooms []struct {
		Code, Level, State, Host string
		Players                  int
	}
	playtest.Check(t, json.Unmarshal([]byte(server.run("rooms --json")), &rooms))
	assertEqual(t, "the list", fmt.Sprint(rooms), "[{"+code+" maze1 waiting Bob 1}]")

	bob.Enter("say a\x1b[31mb\x07c\u009b2Jd\u202ee end")
	assertLacks(t, watcher.Expect("Bob: a", " end\n"), "\x1b", "\x07", "\u009b", "\u202e")
	bob.Enter("start", maze1Solution)
	assertLacks(t, watcher.Expect("has started", "Bob finished", "Final standings"), "XXX")
}

func TestARematchStartsAfreshAndBringsItsOwnHelp(t *testing.T) {
	t.Parallel()
	p := startServer(t).pipe()
	hostRoom(p.Player, "maze1")
	p.Enter("start", maze1Solution).Expect("Go!", "Moves: 0", "Final standings", "Type rematch")
	p.Enter("rematch test1", "n").Expect("test1 starts in", "Moves: 0", "Moves: 1")
	p.Enter("help").Expect("Here", "search menu")
}

func TestPositionsAreHiddenWhereTheyWouldGiveTheAnswerAway(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	var watchers, hosts []*playtest.SSHPlayer
	var rivals []*playtest.Player
	for i, args := range []string{"maze8 --fog", "test1", "kite"} {
		host, watcher := server.terminal(), server.terminal()
		code := hostRoom(host.Player, args)
		rivals = append(rivals, joinAs(server.pipe().Player, fmt.Sprint("Zed", i), code))
		watcher.Enter("watch " + code).See("You are watching")
		host.Enter("start")
		hosts, watchers = append(hosts, host), append(watchers, watcher)
	}
	mark := regexp.MustCompile(`(?m)(^|[ X])[z&]( |$)`)
	for i, host := range hosts {
		rivals[i].Expect("Moves: 0")
		rivals[i].Enter("e", "s", "n", "w", "e", "say moved")
		screen := host.See("Moves: 0", ": moved")
		if mark.MatchString(screen) || !regexp.MustCompile(`Zed\d +[1-5] move`).MatchString(screen) {
			t.Errorf("want the rival's moves and no mark in:\n%s", screen)
		}
		assertLacks(t, watchers[i].See("Positions are hidden", ": moved"), "XX")
		host.Enter("set reveal on")
		playtest.Eventually(t, "the watcher is shown the rival", func() bool { return mark.MatchString(watchers[i].Screen()) })
	}
}

func TestANarrowTerminalStillShowsTheWayBack(t *testing.T) {
	t.Parallel()
	p := startServer(t).connect(playtest.Login{Term: "xterm", Width: 50, Height: 20})
	code := hostRoom(p.Player, "maze1")
	p.See("rejoin " + code + "-")
}

func TestAChaseIsPlayedToItsEnd(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	target := server.pipe().Player
	claimName(target, "Ann")
	searcher := joinAs(server.pipe().Player, "Bob", hostRoom(target, "chase"))
	target.Enter("start").Expect("Ann is the target.", "You are T.")
	searcher.Expect("The target is hiding")

	// The target stays put, and the searcher follows each hint.
	answer := regexp.MustCompile(`Search further (\w+)|cannot go further east|found the target`)
	next, heard := "east", len(searcher.Received())
	for searches := 1; next != ""; searches++ {
		searcher.Enter(next)
		playtest.Eventually(t, "the search is answered", func() bool { return answer.MatchString(searcher.Received()[heard:]) })
		text := searcher.Received()
		match := answer.FindStringSubmatch(text[heard:])
		next, heard = match[1], len(text)
		if strings.HasPrefix(match[0], "cannot") { // the start is at random, and may be on the edge
			next, searches = "west", 0
		} else if next != "" && searches%2 == 0 {
			target.Expect("The target's turn.")
			target.Enter("stay")
		}
	}
	searcher.Expect("Bob found Ann. The searchers win!")
	assertEqual(t, "the standings", finalStandings(target), finalStandings(searcher))
	assertLacks(t, searcher.Received(), "You are T")
}
