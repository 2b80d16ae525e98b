package e2e

import (
	"errors"
	"fmt"
	"net"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/internal/transport/gate"
)

func awaitFreePlace(t *testing.T, server *testServer) {
	t.Helper()
	playtest.Eventually(t, "a place is free", func() bool {
		client, err := playtest.Login{}.Dial(server.listening["SSH"])
		if err == nil {
			_ = client.Close()
		}
		return err == nil
	})
}

func assertOpenSSHPrints(t *testing.T, server *testServer, message string) {
	t.Run("OpenSSH", func(t *testing.T) {
		if _, err := exec.LookPath("ssh"); err != nil {
			t.Skip("OpenSSH is not installed")
		}
		host, port, _ := net.SplitHostPort(server.listening["SSH"])
		// The first LogLevel wins, and this one is OpenSSH's default.
		args := append([]string{"-o", "LogLevel=INFO"}, openSSHOptions(t.TempDir(), port)...)
		output, err := exec.Command("ssh", append(args, "play@"+host)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), message) {
			t.Errorf("ssh ended with %v and said %q, want %q", err, output, message)
		}
	})
}

func TestAFullServerSaysSoOnBothTransports(t *testing.T) {
	server := startServer(t, "--max-connections=2")
	overSSH, overTelnet := server.pipe(), tcpPlayer(t, server.listening["Telnet"])
	overTelnet.Expect("warren> ")

	assertEqual(t, "the refusal", tcpPlayer(t, server.listening["Telnet"]).Enter("help").End(), gate.FullMessage+"\r\n")
	tcpPlayer(t, server.listening["SSH"]).Expect("SSH-2.0-", gate.FullMessage)
	assertOpenSSHPrints(t, server, gate.FullMessage)

	overSSH.Enter("play maze1", maze1Solution).Expect("Congratulations")
	overTelnet.Enter("quit").End()
	awaitFreePlace(t, server)
}

func TestOnlyUnfinishedLogInsCountAsHandshakes(t *testing.T) {
	server := startServer(t, "--max-handshakes=1")
	server.pipe()
	server.pipe()
	stalled := dialTCP(t, server.listening["SSH"])
	assertLacks(t, playtest.Piped(t, stalled, stalled).Expect("SSH-2.0-", "\n"), "Too many")

	const message = "Too many people are logging in"
	tcpPlayer(t, server.listening["SSH"]).Expect(message)
	assertOpenSSHPrints(t, server, message)
	playtest.Check(t, stalled.Close())
	awaitFreePlace(t, server)
}

func TestAStalledHandshakeIsCutOff(t *testing.T) {
	server := startServer(t, "--handshake-timeout=100ms")
	p := tcpPlayer(t, server.listening["SSH"])
	p.Expect("SSH-2.0-")
	p.End()
}

func TestStoppingCutsOffAStalledHandshake(t *testing.T) {
	server := startServer(t, "--handshake-timeout=1h")
	p := tcpPlayer(t, server.listening["SSH"])
	p.Expect("SSH-2.0-")
	server.stop()
	p.End()
}

func TestChannelsOnOneConnectionAreLimited(t *testing.T) {
	p := startServer(t, "--max-channels=2").pipe()
	second, err := p.Client.NewSession()
	playtest.Check(t, err)
	_, err = p.Client.NewSession()
	if refusal, ok := errors.AsType[*ssh.OpenChannelError](err); !ok || !strings.Contains(refusal.Message, "too many channels") {
		t.Fatalf("a third channel gives %v", err)
	}
	playtest.Check(t, second.Close())
	playtest.Eventually(t, "a channel is free", func() bool {
		_, err := p.Client.NewSession()
		return err == nil
	})
	p.Enter("play maze1", maze1Solution).Expect("Congratulations")
}

func TestALogInWithNoSessionIsCutOff(t *testing.T) {
	server := startServer(t, "--session-timeout=1s")
	playing, finished := server.pipe(), server.pipe()
	finished.Enter("quit").End()
	unused, err := playtest.Login{}.Dial(server.listening["SSH"])
	playtest.Check(t, err)
	defer unused.Close()

	for _, client := range []*ssh.Client{unused, finished.Client} {
		playtest.Eventually(t, "the connection is closed", func() bool {
			_, _, err := client.SendRequest("keepalive@openssh.com", true, nil)
			return err != nil
		})
	}
	playing.Enter("play maze1", maze1Solution).Expect("Congratulations")
}

func TestALongLineIsRefusedOnce(t *testing.T) {
	onBothTransports(t, startServer(t, "--max-line=10"), func(t *testing.T, p *playtest.Player) {
		seen := p.Enter(strings.Repeat("x", 11), strings.Repeat("x", 1<<20), "play maze1").Expect("The limit is 10 characters", "Moves: 0")
		assertEqual(t, "the number of notices", strings.Count(seen, "too long"), 2)
	})
}

func TestAGameEndsAtTheLimitOnMoves(t *testing.T) {
	onBothTransports(t, startServer(t, "--max-moves=6"), func(_ *testing.T, p *playtest.Player) {
		p.Enter("play maze1", "ewewewew").Expect("the limit of 6 moves", "warren> ")
		p.Enter("play maze1", maze1Solution).Expect("Congratulations")
	})
}

func TestAnIdlePlayerIsWarnedThenDropped(t *testing.T) {
	onBothTransports(t, startServer(t, "--idle-timeout=300ms"), func(_ *testing.T, p *playtest.Player) {
		p.Expect("Are you still there?", "Nothing was typed for 0.3 seconds")
		p.End()
	})
}

func TestInputAboveTheRateIsAllPlayedInOrder(t *testing.T) {
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(150)}), "--input-rate=1000")
	onBothTransports(t, server, func(_ *testing.T, p *playtest.Player) {
		p.Enter("play hall").Type(strings.Repeat("e         \n", 150))
		for move := range 150 {
			p.Expect(fmt.Sprintf("Moves: %d", move+1))
		}
		p.Expect("Congratulations")
	})
}

// Without the low input rate, the server would read empty lines too fast for a backlog to build up.
func TestABacklogOverTwoMebibytesEndsTheSession(t *testing.T) {
	onBothTransports(t, startServer(t, "--input-rate=500"), func(_ *testing.T, p *playtest.Player) {
		p.Type(strings.Repeat("\n", 2<<20+64<<10)).Expect("More than 2 MiB of input was waiting")
		p.End()
	})
}

func TestAFloodOfMovesIsAllPlayedButNotAllDrawn(t *testing.T) {
	p := startServer(t, "--input-rate=1000").terminal()
	p.Enter("play maze1").See("Moves: 0")
	p.Type(strings.Repeat("e\rw\r", 600) + "e\r").See("Moves: 1201")
	p.See("XX. P   ")
	if drawn := strings.Count(p.Received(), "Moves: "); drawn > 1100 {
		t.Errorf("%d pages were drawn", drawn)
	}
}
