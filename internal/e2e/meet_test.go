package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestStrangersFindEachOtherTalkAndRaceWithNoCode(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann, outsider := server.terminal().Player, server.pipe().Player
	ann.See("online, 0 rooms open.", "8  Lobby", "9  Quick")
	ann.Enter("8").See("Lobby: 1 player", "To chat here, first type name NAME", "Teachers can read chat")
	ann.Enter("name Ann").See("You are now Ann")
	bob := server.telnet().Player
	claimName(bob, "Bob")
	bob.Enter("lobby").Expect("Lobby: 2 players", "Here: Bob, Ann")
	ann.Enter("", "who wants to race?").See("Ann: who wants to race?")
	bob.Expect("Ann: who wants to race?")
	bob.Enter("me").Expect("Bob: me")

	cat := server.connect(playtest.Login{Term: "xterm", Width: 40, Height: 20}).Player
	cat.Enter("lobby").See("Lobby: 3 players", "Bob: me")
	ann.Enter("host hall").See("Type start")
	bob.Expect("Ann has a room open, on hall. Type 1 to go in.")
	cat.See("1  hall")
	bob.Enter("1").Expect("Waiting for Ann")
	cat.Enter("1").See("Waiting for Ann")
	ann.Enter("start")
	bob.Expect("Moves: 0")
	bob.Enter("eee").Expect("won in 3 moves")
	assertLacks(t, outsider.Enter("quit").End(), "Ann", "Bob")
	assertContains(t, server.teach("chat"), "Ann: who wants to race?")
}

func TestAMistypedLoginIsNotSaidInTheLobby(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	ann := server.terminal().Player
	ann.Enter("name Ann").See("You are now Ann")
	ann.Enter("lobby").See("Lobby: 1 player")
	ann.Enter("logn Ann red-fox-tin-cup", "hello").See("Ann: hello")
	bob := server.pipe().Player
	claimName(bob, "Bob")
	bob.Enter("lobby", "logn Bob red-fox-tin-cup", "hello").Expect("Did you mean login?", "Bob: hello")
	assertLacks(t, server.teach("chat"), "red-fox")
}

func TestAQuickRaceStartsByItselfWithBots(t *testing.T) {
	t.Parallel()
	p := startServer(t).pipe().Player
	p.Enter("9").Expect("Quick race", "The race starts in", "Get ready: maze:13x19:", "Moves: 0")
	p.Enter("standings").Expect("Hare(bot)", "Tortoise(bot)")
	p.Enter("quick").Expect("Quick race", "The race starts in")
}

func TestAPlayerListsOthersAndWatchesOneWhoIsTold(t *testing.T) {
	t.Parallel()
	server := serveLongHall(t)
	ann, watcher := server.terminal().Player, server.terminal().Player
	ann.Enter("name Ann").See("You are now Ann")
	ann.Enter("play hall", "ee").See("Moves: 2")
	var peers []struct{ Name, Doing string }
	playtest.Check(t, json.Unmarshal([]byte(server.run("who --json")), &peers))
	assertContains(t, fmt.Sprint(peers), "{Ann playing hall}", " at the menu}")

	watcher.Enter("watch ann").See("Ann in hall", "Moves: 2")
	ann.See("hall (1 watching)")
	ann.Enter("e")
	watcher.See("Moves: 3")
	server.teach("pause")
	assertLacks(t, watcher.See("not in a game that can be watched"), "XXX")
	server.teach("unpause")
	watcher.See("Moves: 3")
	assertContains(t, server.teach("lobby off"), "Players now meet nobody")
	watcher.See("turned off", "warren>")
	playtest.Eventually(t, "Ann is told that the watcher has gone", func() bool { return !strings.Contains(ann.Screen(), "watching") })
}
