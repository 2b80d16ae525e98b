package e2e

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// serveHeldExam starts a server on which held/exam is assigned to Ann's class, 9b, and not to Bob's, 9c.
func serveHeldExam(t *testing.T) (server *testServer, ann, bob *playtest.Player) {
	t.Helper()
	server, students := serveAssignmentClass(t, "Ann")
	server.teach("assign 9b exam")
	server.teach("class new 9c")
	return server, students[0], enrolledPlayer(server, "Bob", "9c")
}

// enrolledPlayer connects a player with a new name, who enrols in a class.
func enrolledPlayer(server *testServer, name, class string) *playtest.Player {
	p := server.pipe().Player
	p.Enter("name "+name, enrolCommand(server, class)).Expect("You are now in " + class)
	return p
}

// enrolCommand returns what a student types to enrol in a class.
func enrolCommand(server *testServer, class string) string {
	return regexp.MustCompile(`enrol \w{5}-\w{5}`).FindString(server.teach("class show " + class))
}

// replayID waits for the receipt of a named player's win, and returns the ID of its replay.
func replayID(p *playtest.Player) string {
	p.Expect("To watch it: replay ")
	return strings.TrimSpace(p.Expect("\n"))
}

// assertReplayOpen checks whether a guest may watch a replay, both by the command and on the web.
func assertReplayOpen(t *testing.T, server *testServer, id string, want bool) {
	t.Helper()
	assertEqual(t, "whether the replay command shows the game", strings.Contains(server.run("replay "+id), "The end"), want)
	for _, path := range []string{"/replay/" + id, "/replay/" + id + "/game.json"} {
		response, err := http.Get(server.site() + path)
		playtest.Check(t, err)
		body, err := io.ReadAll(response.Body)
		playtest.Check(t, err)
		response.Body.Close()
		assertEqual(t, "the status of "+path, response.StatusCode, map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[want])
		assertLacks(t, string(body), "held/")
	}
}

func TestOnlyThoseWhoMaySeeAHeldLevelSeeOrEnterItsRoom(t *testing.T) {
	t.Parallel()
	server, ann, bob := serveHeldExam(t)
	code := hostRoom(ann, "held/exam")
	classmate := enrolledPlayer(server, "Cat", "9b")
	for _, insider := range []*playtest.Player{classmate, server.teacher().Player} {
		assertContains(t, replyTo(insider, "rooms"), code, "held/exam")
		assertContains(t, replyTo(insider, "watch "+code, "leave"), "Room "+code+": held/exam")
	}

	ann.Enter("start").Expect("Moves: 0")
	for _, outsider := range []*playtest.Player{server.pipe().Player, bob} {
		assertLacks(t, replyTo(outsider, "rooms", "rooms --json", "join", "q"), code, "exam")
		assertLacks(t, replyTo(outsider, "watch "+code, "leave", "join "+code, "leave"), "exam", "XXX")
	}
	assertLacks(t, server.run("bot --room "+code), "exam", "XXX")
}

func TestAnotherClassCannotWinAHeldLevelBeforeItIsAssigned(t *testing.T) {
	t.Parallel()
	server, ann, bob := serveHeldExam(t)
	code := hostRoom(ann, "held/exam")
	ann.Enter("start").Expect("Moves: 0")
	replyTo(bob, "join "+code, "eeee", "leave")

	server.teach("assign 9c exam")
	assertEqual(t, "the status of Bob's task", taskStatus(t, bob), "not started")
	assertContains(t, replyTo(bob, "join "+code), "Room "+code+": held/exam")
}

func TestARoomCannotTurnToAHeldLevelInFrontOfAGuest(t *testing.T) {
	t.Parallel()
	server, ann, _ := serveHeldExam(t)
	guest, _ := guestInRoom(server, hostRoom(ann, "hall"))
	replyTo(ann, "start held/exam")
	ann.Enter("say over to you")
	assertLacks(t, guest.Expect("Ann: over to you"), "exam")
}

func TestAStudentWhoIsDroppedFromTheClassLeavesAHeldLevelsRoom(t *testing.T) {
	t.Parallel()
	server, ann, _ := serveHeldExam(t)
	cat := enrolledPlayer(server, "Cat", "9b")
	cat.Enter("join " + hostRoom(ann, "held/exam")).Expect("Cat joined.")
	server.teach("class drop 9b Cat")
	ann.Enter("start").Expect("Moves: 0")
	assertLacks(t, replyTo(cat, "e"), "XXX")
	assertContains(t, cat.Received(), "has not been assigned to you")
}

func TestTheProjectorAndTheReplayShowNothingOfAHeldLevel(t *testing.T) {
	t.Parallel()
	server, ann, _ := serveHeldExam(t)
	// Once the work is due, its answers are not private. Only the level's being held protects it.
	server.teach("assign 9b exam --due 2020-01-01")
	feed := projectorFeed(t, server, hostRoom(ann, "held/exam"))
	feed.Expect(`"waiting"`)
	ann.Enter("start")
	feed.Expect(`"racing"`)
	id := replayID(ann.Enter("eeee"))
	feed.Expect(`"finished"`, "\n")

	assertLacks(t, feed.Received(), "exam", `"board"`, `"at"`, `"way"`, `"heat"`, `"shortest"`)
	assertReplayOpen(t, server, id, false)
	assertContains(t, replyTo(enrolledPlayer(server, "Cat", "9b"), "replay "+id), "Ann in held/exam", "The end")
}

func TestAnAssignedLevelsAnswersArePrivateUnderEveryName(t *testing.T) {
	t.Parallel()
	for _, copied := range []string{"lab1", "held/lab1"} {
		t.Run(copied, func(t *testing.T) {
			t.Parallel()
			server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(3), copied + ".txt": corridor(3)}))
			server.teach("class new 9b")
			server.teach("assign 9b " + copied)

			// Ann is in no class, and the level's public name still works for her.
			ann, _ := server.namedPlayer("Ann", "")
			code := hostRoom(ann.Player, "hall")
			id := replayID(ann.Enter("start", "eee"))
			finish := func() string { return projectorFeed(t, server, code).Expect(`"finished"`, "\n") }
			assertLacks(t, finish(), `"way"`, `"heat"`, `"shortest"`)
			assertReplayOpen(t, server, id, false)
			guest := server.pipe().Player
			assertContains(t, replyTo(guest, "play hall", "eee", "no"), "Congratulations")
			assertEqual(t, "the replay on the scoreboard", scoresSeenBy(t, guest, "hall")[0].Replay, "")

			server.teach("unassign 9b " + copied)
			assertContains(t, finish(), `"way"`, `"heat"`, `"shortest"`)
			assertReplayOpen(t, server, id, true)
		})
	}
}

func TestARoomsRandomLevelIsGivenOnlyAfterTheRound(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ kind, host, start string }{
		"a maze in fog":         {"maze", "maze:random --fog", "start"},
		"a manhunt":             {"manhunt", "manhunt:random", "start"},
		"a maze named at start": {"maze", "maze1 --fog", "start maze:random"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startServer(t)
			host, other := server.pipe().Player, server.pipe().Player
			code := hostRoom(host, c.host)
			host.Enter(c.start).Expect("Get ready: ")
			level := strings.TrimSpace(host.Expect(" "))
			feed := projectorFeed(t, server, code)
			host.Expect("Moves: 0")
			feed.Expect(`"racing"`, "\n")

			seed := regexp.MustCompile(c.kind + `(:\w+)*:\d+\b`)
			assertEqual(t, "the seed on the host's screen", seed.FindString(host.Received()), "")
			assertEqual(t, "the seed on the projector", seed.FindString(feed.Received()), "")
			assertEqual(t, "the seed in the list of rooms", seed.FindString(replyTo(other, "rooms", "rooms --json")), "")
			assertLacks(t, server.run("play "+level)+server.run("play "+strings.ToUpper(level)), "Moves: 0")
			assertLacks(t, server.run("bot "+level), `"game"`)
			assertLacks(t, replyTo(other, "host "+level), "others type")

			host.Enter("end").Expect("Final standings")
			assertContains(t, server.run("play "+level), level, "Moves: 0")
		})
	}
}

func TestAnOpaqueNameGivesTheLevelThatWasRaced(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := startServerIn(t, data)
	host := server.pipe().Player
	code := hostRoom(host, "maze:random")
	host.Enter("start").Expect("Get ready: ")
	level := strings.TrimSpace(host.Expect(" "))
	assertEqual(t, "the seed in the level's name", regexp.MustCompile(`:\d+$`).FindString(level), "")
	walls := func(text string) string {
		return strings.Join(regexp.MustCompile(`X.*X`).FindAllString(text, -1), "\n")
	}
	host.Expect("Go!")
	raced := walls(strings.ReplaceAll(host.Expect("Moves: 0"), code, ""))
	assertContains(t, raced, "XXXXX")
	host.Enter("end").Expect("Final standings")

	assertEqual(t, "the maze", walls(server.run("play "+level)), raced)
	server.stop()
	assertEqual(t, "the maze after a restart", walls(startServerIn(t, data).run("play "+level)), raced)
}
