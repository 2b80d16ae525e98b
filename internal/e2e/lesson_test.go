package e2e

import (
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestATeacherLooksRoundPausesDropsAndStillEndsTheRace(t *testing.T) {
	t.Parallel()
	server := serveLongHall(t)
	server.teach("class new 7b")
	ann, _ := server.namedPlayer("Ann", "7b")
	bob, _ := server.namedPlayer("Bob", "7b")
	login := server.teacherLogin()
	login.Term = "xterm"
	teacher := server.connect(login)
	code := hostRoom(teacher.Player, "hall --class 7b")
	teacher.See("Students brought in: 2.", "/room/"+code)
	teacher.Enter("start").See("0:00")
	ann.Expect("Moves: 0")
	ann.Enter("ee").Expect("Moves: 2")

	teacher.Enter("who").See("Idle", "Ann", "Bob")
	teacher.Enter("observe Bob").See("Bob in hall", "Moves: 0")
	teacher.Enter("observe Ann").See("Moves: 2")
	teacher.Enter("q").See("room "+code+">", "2 players")
	teacher.Enter("pause 7b").See("paused")
	bob.Expect("Paused by the teacher")
	teacher.Client.Close()
	bob.Expect("lost the connection.")

	teacher = server.connect(login)
	teacher.See("Your room " + code + " is still open")
	teacher.Enter("rejoin").See("room "+code+">", "paused")
	teacher.Enter("unpause 7b")
	bob.Expect("The pause is over")
	bob.Enter("remove Ann").Expect("Only the host")
	ann.Enter("eeee").Expect("won in 6 moves")
	teacher.Enter("end").See("Type rematch", "Wins: Ann 1")
	assertContains(t, finalStandings(bob.Player), "1. Ann", "Bob not finished")
	assertLacks(t, bob.Received(), "is now the host")
}

func TestALateStudentIsOfferedTheRaceAndAPullUndoesARemoval(t *testing.T) {
	t.Parallel()
	server := serveLongHall(t)
	server.teach("class new 7b")
	server.namedPlayer("Bob", "7b")
	ann := server.pipe()
	login := claimNameForLogin(ann.Player, "Ann")
	server.teach("class add 7b Ann")
	ann.Enter("logout", "rooms").Expect("No room is listed")
	teacher := server.teacher()
	code := hostRoom(teacher.Player, "hall --class 7b")
	teacher.Enter("start").Expect("Go!")

	ann.Enter(login).Expect("Your class has a race on now. Type join " + code)
	ann.Enter("join " + code).Expect("Moves: 0")
	teacher.Enter("remove Ann").Expect("Ann was removed")
	teacher.Enter("pull").Expect("Students brought in: 2.")
	ann.Expect("Your teacher has brought you into this room.")
	ann.Enter("eeeeee").Expect("won in 6 moves")
}

func TestRenamingAndBanningReachPlayersWhoAreAway(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	host, rob := server.terminal().Player, server.pipe()
	joinAs(rob.Player, "Rob", hostRoom(host, "hall"))
	rob.Client.Close()
	host.See("Rob lost the connection.")
	server.teach("rename Rob Robin")
	host.See("Rob is now Robin.")
	server.teach("ban Robin")
	host.See("Robin left.", "1 player")
}

func TestAPausedStudentInAWaitingRoomIsToldOfThePauseAndOfARemoval(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	server.teach("class new 7b")
	ann := server.connect(playtest.Login{Term: "xterm", Width: 40, Height: 20})
	ann.Enter("name Ann").See("You are now Ann")
	server.teach("class add 7b Ann")
	server.teach("pause 7b")
	teacher := server.teacher()
	ann.See("Room "+hostRoom(teacher.Player, "hall --class 7b"), "Paused by the teacher")
	teacher.Enter("remove Ann")
	ann.See("The host has removed you", "warren>")
}

func TestPlayingAloneKeepsTheSeatForRejoin(t *testing.T) {
	t.Parallel()
	p := startServer(t).pipe().Player
	code := hostRoom(p, "maze1")
	p.Enter("start", "ee").Expect("Moves: 2")
	p.Enter("play maze2").Expect("Your seat is kept: rejoin "+code, "Moves: 0")
	p.Enter("rejoin " + code).Expect("Moves: 2")
	p.Enter("ssww").Expect("won in 6 moves")
}

func TestASeatThatIsKeptFollowsAGuestWhoTakesAName(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	p := server.pipe().Player
	hostRoom(p, "hall")
	p.Enter("start", "eee").Expect("Final standings")
	p.Enter("play hall").Expect("Your seat is kept")
	claimName(p, "Maya")
	assertContains(t, finalStandings(p.Enter("rejoin")), "1. Maya")
	p.Enter("leave", "quit").End()
	assertEqual(t, "the stored wins", storedValue[int](t, openDatabase(t, server.data), `SELECT count(*) FROM games WHERE status = 'won'`), 1)
}

func TestASeatThatIsKeptStaysWithItsNameAfterLogout(t *testing.T) {
	t.Parallel()
	p := serveShortHall(t).pipe().Player
	login := claimNameForLogin(p, "Ann")
	code := hostRoom(p, "hall")
	p.Enter("start", "e", "play hall", "logout", "rejoin "+code).Expect("No seat is kept")
	p.Enter(login, "rejoin").Expect("Moves: 1")
}

func TestGoingIntoAnotherRoomGivesUpASeatThatIsKept(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	p := server.pipe().Player
	for range 3 {
		p.Enter("host hall", "play hall").Expect("Your seat is kept")
	}
	playtest.Eventually(t, "only the last room is open", func() bool { return strings.Count(server.run("rooms --json"), `"code"`) == 1 })
}

func TestAnArrowThatIsHeldAgainstAWallDoesNotDelayTheNext(t *testing.T) {
	t.Parallel()
	p := serveShortHall(t).terminal().Player
	hostRoom(p, "hall")
	p.Enter("start").See("Moves: 0")
	// At the race's pace these would take far longer than See waits, if they were all played.
	p.Type(strings.Repeat(left, 2000) + right).See("Moves: 1")
}

func TestEveryRacerOnANarrowScreenIsToldTheirPlaceAndKeepsANewPassInView(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	host := server.pipe().Player
	claimName(host, "Ann")
	code := hostRoom(host, "hall")
	ahead := []*playtest.Player{host, joinAs(server.pipe().Player, "Bob", code), joinAs(server.pipe().Player, "Cat", code)}
	joinAs(server.pipe().Player, "Dan", code)
	maya := server.connect(playtest.Login{Term: "xterm", Width: 40, Height: 20})
	maya.Enter("join " + code).See("Waiting for Ann")
	pass := regexp.MustCompile(`Your pass is (\S+)`).FindStringSubmatch(maya.Enter("name Maya").See("login Maya"))[1]

	host.Enter("start")
	maya.See("Moves: 0", pass)
	for _, p := range ahead {
		p.Enter("eee").Expect("won in 3 moves")
	}
	maya.Type(right + right + right).See("You are 4th of 5.")
	host.Enter("end")
	maya.See("You came 4th of 5.", pass, "/replay/")
}

func TestARoomKeepsATallyAndLinksToEachReplay(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann := server.terminal().Player
	ann.Enter("name Ann").See("You are now Ann")
	bob := joinAs(server.pipe().Player, "Bob", hostRoom(ann, "hall"))
	for _, round := range []struct {
		winner *playtest.Player
		tally  string
	}{{bob, "Wins: Bob 1"}, {ann, "Wins: Ann 1, Bob 1"}, {bob, "Wins: Bob 2, Ann 1"}} {
		ann.Enter("start")
		bob.Expect("Go!")
		round.winner.Enter("eee")
		bob.Expect("finished in")
		ann.Enter("end").See(round.tally)
		bob.Expect("Final standings", round.tally)
	}
	assertContains(t, bob.Received(), "/replay/")
}

func TestASearchersHintOutlastsAKeyThatComesOutOfTurn(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	target := server.pipe().Player
	code := hostRoom(target, "chase")
	searcher := server.terminal().Player
	searcher.Enter("join " + code).See("Waiting for")
	target.Enter("start")
	searcher.See("The searchers' turn", "Time: ")
	// The start may be on an edge, but two of these keys are always searches, and the target is further away than that.
	playtest.Eventually(t, "the searcher's turn is over", func() bool {
		searcher.Type(right + left)
		return strings.Contains(searcher.Screen(), "The target's turn.")
	})
	searcher.Type(up + "say x").See("> say x")
	assertContains(t, searcher.Screen(), "Search further")
	assertLacks(t, searcher.Screen(), "Wait for your turn")
}
