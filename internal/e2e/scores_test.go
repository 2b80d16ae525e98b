package e2e

import (
	"fmt"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// winHallAs wins hall under a new name, after stepping east and back detours times. It returns the player
// and the replay's ID.
func winHallAs(server *testServer, name string, detours int) (*playtest.Player, string) {
	p := server.pipe().Player
	claimName(p, name)
	p.Enter("play hall", strings.Repeat("ew", detours)+"eee", "no").Expect("To watch it: replay ")
	return p, strings.TrimSpace(p.Expect("\n"))
}

func TestEachPlayersBestIsRankedAndMarked(t *testing.T) {
	server := serveShortHall(t)
	ann, _ := winHallAs(server, "Ann", 2)
	winHallAs(server, "Bob", 1)
	assertEqual(t, "the board", ranking(scoresSeenBy(t, ann, "hall")), "1 Bob 5, 2 Ann 7")
	ann.Enter("levels").Expect("solved, 4 over")

	ann.Enter("play hall", "eee", "play hall", "eweweweee", "yes").Expect("Choose a maze", "solved, perfect")
	assertEqual(t, "the board", ranking(scoresSeenBy(t, ann, "HALL.txt")), "1 Ann 3, 2 Bob 5")
	assertLacks(t, server.run("levels"), "solved")
	for command, status := range map[string]int{"scores": 2, "scores hall --jsn": 2, "scores nowhere": 1, "replay": 2, "replay nothing": 1} {
		assertEqual(t, "the status of "+command, server.connect(playtest.Login{Command: command}).Status(), status)
	}
}

func TestAPlayerFarDownTheBoardSeesTheirOwnPlace(t *testing.T) {
	server := serveShortHall(t)
	var last *playtest.Player
	for i := range 17 {
		last, _ = winHallAs(server, fmt.Sprint("Pupil", i+1), i)
	}
	assertLacks(t, last.Enter("scores hall").Expect("Rank", "Pupil15", "  17  Pupil17 (you)"), "Pupil16")
}

func TestOnlyThoseWhoHaveWonSeeReplayIDs(t *testing.T) {
	server := serveShortHall(t)
	ann, id := winHallAs(server, "Ann", 0)
	assertEqual(t, "the ID that Ann sees", scoresSeenBy(t, ann, "hall")[0].Replay, id)
	assertLacks(t, server.run("scores hall")+server.run("scores hall --json"), id, "replay", "Replay")

	bob := server.pipe().Player
	claimName(bob, "Bob")
	for _, p := range []*playtest.Player{bob, server.pipe().Player} {
		p.Enter("play hall", "ee", "q")
		assertEqual(t, "the ID before a win", scoresSeenBy(t, p, "hall")[0].Replay, "")
		p.Enter("play hall", "eweee")
		assertEqual(t, "the ID after a win", scoresSeenBy(t, p, "hall")[0].Replay, id)
		p.Enter("logout")
		assertEqual(t, "the ID after logout", scoresSeenBy(t, p, "hall")[0].Replay, "")
	}
}

func TestAnEditedLevelStartsANewBoardAndKeepsTheOld(t *testing.T) {
	server := serveShortHall(t)
	ann, id := winHallAs(server, "Ann", 0)
	server.editHall(5)
	assertEqual(t, "the new board", ranking(scoresSeenBy(t, ann, "hall")), "")
	assertLacks(t, ann.Enter("levels").Expect("hall", "\n"), "solved")
	ann.Enter("replay "+id).Expect("XP  EX", "The end: won.")
	server.editHall(3)
	assertEqual(t, "the old board", ranking(scoresSeenBy(t, ann, "hall")), "1 Ann 3")
}

func TestATypedManhuntIsRecordedButNotRanked(t *testing.T) {
	p := startServer(t).pipe()
	p.Enter("2", "2", "0 0 1 0", "e").Expect("Not recorded")
	claimName(p.Player, "Ann")
	p.Enter("2", "2", "0 0 1 0", "e").Expect("Recorded for Ann, but not ranked")
}

func TestAReplayThroughAPipeIsPlainFrames(t *testing.T) {
	server := serveShortHall(t)
	_, id := winHallAs(server, "Ann", 0)
	p := server.connect(playtest.Login{Command: "replay " + strings.ToUpper(id)})
	p.Expect("Ann in hall", "XP  EX", "Moves: 0", "X.P EX", "Moves: 1", "X..PEX", "Moves: 2", "Moves: 3", "The end: won.")
	assertEqual(t, "the exit status", p.Status(), 0)
	assertLacks(t, p.End(), "\x1b", "\r")
}

func TestAReplayInATerminalPausesStepsAndChangesSpeed(t *testing.T) {
	server := serveShortHall(t)
	_, id := winHallAs(server, "Ann", 4)
	p := server.terminal()
	p.Enter("replay "+id).See("Ann in hall", "The end: won. Step 11 of 11")
	p.Type(left+left).See("Paused. Step 9 of 11", "Moves: 9")
	p.Type(right).See("Paused. Step 10 of 11", "Moves: 10")
	p.Type(strings.Repeat(up, 6)).See("speed 16x")
	p.Enter("").See("The end: won.")
	p.Type(strings.Repeat(down, 8)).See("speed 0.25x")
	p.Enter("", "").See("Paused. Step 0 of 11")
	p.Enter("eh").See("Press Enter or an arrow key")
	p.Enter("q").See("warren>")
}
