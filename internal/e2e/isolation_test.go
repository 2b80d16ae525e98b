package e2e

import (
	"io"
	"net"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/errgroup"

	"warren/internal/testkit/playtest"
)

func TestFortyLogInsAtOnceFromOneAddressAllGetIn(t *testing.T) {
	server := startServer(t)
	clients := make([]*ssh.Client, 40)
	var logIns errgroup.Group
	for i := range clients {
		logIns.Go(func() (err error) {
			clients[i], err = playtest.Login{}.Dial(server.listening["SSH"])
			return err
		})
	}
	playtest.Check(t, logIns.Wait())
	for _, client := range clients {
		input, output := unreadShell(t, client)
		playtest.Piped(t, input, output).Expect("warren> ")
	}
}

func TestBadClientsHurtNobodyAndLeaveNothingBehind(t *testing.T) {
	server := startServer(t, withMetrics, "--handshake-timeout=3s", "--write-timeout=2s", "--input-rate=50000")
	server.run("levels") // the listener's goroutine is running once this returns
	tcpPlayer(t, server.listening["Telnet"]).Enter("quit").End()
	running, before := server.goroutines(), server.liveHeap()

	// The clients' connections are closed when the subtest ends.
	t.Run("crowd", func(t *testing.T) { playAmongBadClients(t, server) })

	server.awaitNoNewGoroutines(running)
	const slack = 512 << 10 // a quarter of what one flood or one stalled reader holds
	playtest.Eventually(t, "the heap is back where it was", func() bool { return server.liveHeap() < before+slack })
	t.Logf("heap: %d KiB before, %d KiB after", before>>10, server.liveHeap()>>10)
	server.pipe().Enter("play maze1", maze1Solution).Expect("Congratulations")
}

// playAmongBadClients wins games until the server has dropped every bad client.
func playAmongBadClients(t *testing.T, server *testServer) {
	ended := func() int { return strings.Count(server.log.String(), "session ended") }
	playtest.Eventually(t, "the first two sessions have ended", func() bool { return ended() == 2 })
	var senders sync.WaitGroup
	t.Cleanup(senders.Wait)
	good := playtest.Login{}.Connect(t, server.listening["SSH"])
	overSSH := func() (io.Writer, io.Reader) {
		client, err := playtest.Login{}.Dial(server.listening["SSH"])
		playtest.Check(t, err)
		return unreadShell(t, client)
	}
	overTelnet := func() (io.Writer, io.Reader) {
		conn := dialTCP(t, server.listening["Telnet"])
		return conn, conn
	}

	gone := playtest.Login{Term: "xterm"}.Connect(t, server.listening["SSH"])
	gone.Enter("play maze1").See("Moves: 0")
	reset := dialTCP(t, server.listening["Telnet"])
	playtest.Piped(t, reset, reset).Enter("play maze1").Expect("Moves: 0")
	playtest.Check(t, reset.SetLinger(0))
	stalled := []*playtest.Player{
		tcpPlayer(t, server.listening["SSH"]),
		tcpPlayer(t, server.listening["SSH"]).Enter("SSH-2.0-stalled"),
	}

	var floods []func()
	for _, connect := range []func() (io.Writer, io.Reader){overSSH, overTelnet} {
		flooder, output := connect()
		nonReader, _ := connect()
		floods = append(floods, // each ends with an error when the server drops the client
			func() { _, _ = io.Copy(io.Discard, output) },
			func() { _, _ = io.WriteString(flooder, strings.Repeat("help\n", 1<<20)) },
			func() { _, _ = io.WriteString(nonReader, strings.Repeat("help\n", 1<<17)) })
	}
	for _, flood := range floods {
		senders.Go(flood)
	}
	playtest.Check(t, gone.Client.Close())
	playtest.Check(t, reset.Close())

	playtest.Eventually(t, "all six bad sessions have ended", func() bool {
		good.Enter("play maze1", maze1Solution, "no").Expect("Congratulations", "warren> ")
		return ended() == 2+6
	})
	for _, p := range stalled {
		p.End()
	}
	good.Enter("quit")
	assertEqual(t, "the good player's exit status", good.Status(), 0)
}

func TestListenersOutliveAShortageOfDescriptors(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to lower the limit")
	}
	data := t.TempDir()
	command := exec.Command("sh", append([]string{"-c", `ulimit -n 24 && exec "$@"`, "sh"}, serveCommand(data).Args...)...)
	server := launch(t, command, data, newServerLog(t))()

	early := playtest.Login{}.Connect(t, server.listening["SSH"])
	early.Enter("play maze1").Expect("Moves: 0")
	var crowd []net.Conn
	for range 22 { // enough that each listener is left with a queue
		crowd = append(crowd, dialTCP(t, server.listening["SSH"]), dialTCP(t, server.listening["Telnet"]))
	}
	shortage := regexp.MustCompile(`(?s)cannot accept a connection.*too many open files`)
	playtest.Eventually(t, "the shortage is logged", func() bool { return shortage.MatchString(server.log.String()) })
	early.Enter(maze1Solution).Expect("Congratulations")
	for _, conn := range crowd {
		playtest.Check(t, conn.Close())
	}
	onBothTransports(t, server.testServer, func(_ *testing.T, p *playtest.Player) {
		p.Enter("play maze1", maze1Solution).Expect("Congratulations")
	})
}
