package e2e

import (
	"net/http"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestArrowsPressedInAPausedRaceAreDroppedAndLinesWait(t *testing.T) {
	server := serveLongHall(t)
	host := server.pipe().Player
	claimName(host, "Ann")
	code := hostRoom(host, "hall")
	racers := []*playtest.Player{host, tcpPlayer(t, server.listening["Telnet"]), socketPlayer(t, http.DefaultClient, server.site(), "")}
	for _, p := range racers[1:] {
		p.Enter("join " + code).Expect("joined.")
	}
	host.Enter("start")
	for _, p := range racers {
		p.Expect("Moves: 0")
	}

	server.teach("pause")
	for _, p := range racers {
		p.Expect("Paused by the teacher")
		p.Type(right + right + "ee\r" + right + right)
	}
	server.teach("announce Eyes here")
	for _, p := range racers {
		p.Expect("Eyes here")
	}
	server.teach("unpause")
	for _, p := range racers {
		p.Expect("The pause is over")
		// After only the line that waited, this wins in 8 moves. With the arrows, the race is won in 6.
		p.Type(left).Enter("eeeee")
	}
	for range racers {
		assertContains(t, host.Expect("finished in", "\n"), "on move 8.")
	}
}

func TestAPauseHidesASoloGame(t *testing.T) {
	server := startServer(t)
	games := []struct{ level, shown, after string }{
		{"maze1", "XXXX", "Moves: 0"},
		{"test1", "The target is hiding", "_ _ I _"},
		{"kite", "garden gate", "Moves: 0"},
	}
	var players []*playtest.Player
	for _, game := range games {
		p := server.terminal().Player
		p.Enter("play " + game.level).See(game.shown)
		players = append(players, p)
	}
	players[0].Enter("help").See("Press Enter to go back.")

	server.teach("pause")
	for i, p := range players {
		assertLacks(t, p.See("The pause is for the whole server."), games[i].shown)
		p.Type(right + down)
	}
	late := server.connect(playtest.Login{Command: "play maze1"})
	assertLacks(t, late.Expect("Paused by the teacher"), "XXXX")

	server.teach("unpause")
	for i, p := range players {
		p.See("The pause is over", games[i].shown, games[i].after)
	}
	late.Expect("XXXX", "Moves: 0")
	players[0].Enter(maze1Solution).See("won in 6 moves")
}

func TestAStudentOfTwoClassesAndTheirTeacherAreToldWhichPauseHolds(t *testing.T) {
	server := startServer(t)
	server.teach("class new p3")
	server.teach("class new p5")
	ann := server.terminal()
	ann.Enter("name Ann").See("You are now Ann")
	server.teach("class add p3 Ann")
	server.teach("class add p5 Ann")
	ann.Enter("play maze1").See("Moves: 0")

	server.teach("pause p3")
	server.teach("pause p5")
	ann.See("class p3 and class p5")
	answer := server.teach("unpause p3")
	assertContains(t, answer, "also in class p5 are still paused", "unpause p5")
	assertLacks(t, answer, "Play goes on")
	ann.See("The pause is for class p5.")
	assertContains(t, server.teach("who"), "paused: p5")
	assertContains(t, server.teach("who --json"), `"paused":true,"paused_classes":["p5"]`)
	assertContains(t, server.teach("open"), "still paused for class p5")

	assertContains(t, server.teach("unpause p5"), "Play goes on for class p5.")
	ann.See("The pause is over", "Moves: 0")
}
