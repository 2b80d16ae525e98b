package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/transport/gate"
)

func TestMetricsFollowALessonOnAFullServer(t *testing.T) {
	data := withLevels(t, map[string]string{"hall.txt": corridor(2), "bad.txt": "XXX\nXSX\nXXX\n"})
	server := startServerIn(t, data, withMetrics, "--max-connections=2")
	ann, other := server.pipe(), server.telnet()
	claimName(ann.Player, "Ann")
	ann.Enter("play hall", "e", "e", "no").Expect("Recorded for Ann")
	hostRoom(ann.Player, "hall")
	other.Enter("name Ann", "login Ann wrong", "play hall", "e", "q").Expect("Goodbye")
	playtest.Telnet(t, server.listening["Telnet"]).Expect(gate.FullMessage)
	server.awaitMetrics(`warren_connections{transport="ssh"} 1`, `warren_connections{transport="telnet"} 1`,
		`warren_connections_total{transport="web"} 0`, "warren_logins_total 1\n", "warren_rooms 1\n", "warren_bad_levels 1\n",
		`warren_refusals_total{cause="connections"} 1`, `warren_refusals_total{cause="login"} 1`,
		`warren_games_total{outcome="won"} 1`, `warren_games_total{outcome="left"} 1`,
		"warren_move_seconds_count 3\n", "warren_store_errors_total 0\n", "go_goroutines ")
	for _, path := range []string{"/healthz", "/debug/pprof", "/debug/pprof/heap"} {
		status, _ := server.metricsPage(path)
		assertEqual(t, "the status of "+path, status, http.StatusOK)
	}
	playtest.Check(t, other.Conn.Close())
	server.awaitMetrics(`warren_connections{transport="telnet"} 0`, `warren_connections_total{transport="telnet"} 1`)
}

func TestMetricsCountFailedReadsAndWrites(t *testing.T) {
	server := serveLongHall(t, withMetrics)
	p := server.pipe()
	claimName(p.Player, "Ann")
	p.Enter("play hall").Expect("Moves: 0")
	server.plant(`ALTER TABLE bests RENAME TO mislaid`)
	p.Enter("eeeeee").Expect("was not saved")
	server.awaitMetrics("warren_store_errors_total 1\n")
	p.Enter("scores hall").Expect("cannot reach its records")
	server.awaitMetrics("warren_store_errors_total 3\n") // two reads: what Ann has solved, and the board
}

func TestTheServerLogsJSONOnRequest(t *testing.T) {
	server := startProcess(t, withLevels(t, map[string]string{"a\u009b\u202e.txt": "XXX\nXSX\nXXX\n"}), "--log-format=json")
	server.run("levels")
	server.terminate()
	playtest.Check(t, server.wait())
	log := server.log.String()
	assertLacks(t, log, "\u009b", "\u202e")
	assertEqual(t, "whether the session is logged", strings.Contains(log, `"msg":"session began"`), true)
	for record := range strings.Lines(log) {
		assertEqual(t, "whether this is JSON: "+record, json.Valid([]byte(record)), true)
	}
}
