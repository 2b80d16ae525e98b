package e2e

import (
	"net/http"
	"regexp"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestNamedPlayersResumeAfterADrainOnEveryTransport(t *testing.T) {
	t.Parallel()
	server := startProcess(t, withLevels(t, map[string]string{"hall.txt": corridor(6)}), withMetrics, "--drain=1h")
	connect := func(s *testServer) map[string]*playtest.Player {
		return map[string]*playtest.Player{"Ann": s.pipe().Player, "Bob": s.telnet().Player, "Cat": socketPlayer(t, nil, s.site(), "")}
	}
	server.terminate()
	playtest.Eventually(t, "the health check fails", func() bool {
		status, _ := server.metricsPage("/healthz")
		return status == http.StatusServiceUnavailable
	})
	players, passes := connect(server.testServer), map[string]string{}
	for name, p := range players {
		p.Enter("name " + name).Expect("    login " + name + " ")
		passes[name] = passPattern.FindString(p.Expect("warren"))
		p.Enter("play hall", "ee").Expect("Moves: 2")
	}
	server.stop()
	for _, p := range players {
		p.Expect("The server is stopping", "type resume")
	}
	for name, p := range connect(startServerIn(t, server.data)) {
		p.Enter("login "+name+" "+passes[name], "resume", "eeee").Expect("after 2 moves", "won in 6 moves")
	}
}

var passPattern = regexp.MustCompile(`[\w-]+`)

func TestAStopSavesANamedRacersUnfinishedGame(t *testing.T) {
	t.Parallel()
	server := serveLongHall(t)
	p := server.pipe()
	claimName(p.Player, "Ann")
	hostRoom(p.Player, "hall")
	p.Enter("start", "ee").Expect("Moves: 2")
	server.stop()
	var moves int
	playtest.Check(t, openDatabase(t, server.data).QueryRow(`SELECT moves FROM games WHERE mode = 'race' AND status = 'left'`).Scan(&moves))
	assertEqual(t, "the moves saved", moves, 2)
}
