//go:build unix

package e2e

import (
	"fmt"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/transport/gate"
)

func TestAHangUpIsNoticedDuringAPause(t *testing.T) {
	server := startServer(t, withMetrics)
	server.teach("pause")
	for _, typed := range []string{"", "play maze1\n"} {
		conn := dialTCP(t, server.listening["Telnet"])
		playtest.Piped(t, conn, conn).Type(typed).Expect("Paused by the teacher")
		playtest.Check(t, conn.Close())
	}
	overSSH := server.connect(playtest.Login{})
	overSSH.Expect("Paused by the teacher")
	playtest.Check(t, overSSH.Client.Close())
	server.awaitMetrics(`warren_connections{transport="telnet"} 0`, `warren_connections{transport="ssh"} 0`)
}

func TestAScriptWhoseInputHasEndedWaitsThroughAPause(t *testing.T) {
	server := startServer(t, withMetrics)
	server.teach("pause")
	overSSH, conn := server.connect(playtest.Login{}), dialTCP(t, server.listening["Telnet"])
	overTelnet := playtest.Piped(t, conn, conn)
	players := []*playtest.Player{overSSH.Player, overTelnet}
	for _, p := range players {
		p.Enter("play maze1", maze1Solution).Expect("Paused by the teacher", "\n")
	}
	playtest.Check(t, overSSH.Stdin.Close())
	playtest.Check(t, conn.CloseWrite())
	overTelnet.Expect("  ") // two probes, which is enough to notice a hang-up
	server.teach("unpause")
	for _, p := range players {
		assertContains(t, p.End(), "won in 6 moves")
	}
}

func TestOnlyATeacherGetsIntoAFullServer(t *testing.T) {
	for limit, message := range map[string]string{"connections": gate.FullMessage, "handshakes": "Too many people are logging in at once."} {
		t.Run(limit, func(t *testing.T) {
			server := startServer(t, withMetrics, "--max-"+limit+"=1")
			tcpPlayer(t, server.listening["SSH"]).Expect("SSH-2.0-")

			teacher := server.teacher()
			assertContains(t, server.teach("pause"), "Paused for everyone")
			refusals := 0
			for _, client := range realClients {
				if client.listener != "SSH" {
					continue
				}
				t.Run(client.name, func(t *testing.T) {
					client.require(t)
					var flags []string
					if client.name == "dbclient" {
						flags = []string{"-T"} // without it, dbclient fails when it has no terminal
					}
					output, err := client.commandFor(t, server, flags...).CombinedOutput()
					assertEqual(t, "whether the client failed", err != nil, true)
					assertContains(t, string(output), message)
					refusals += 2 // commandFor connects too, to read the host key
				})
			}
			server.awaitMetrics(fmt.Sprintf("warren_refusals_total{cause=%q} %d\n", limit, refusals), `warren_connections{transport="ssh"} 2`)
			teacher.Enter("unpause", "play maze1").Expect("Moves: 0")
		})
	}
}
