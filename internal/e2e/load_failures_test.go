package e2e

import (
	"bufio"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	"warren/internal/testkit/playtest"
)

// relayAnswers starts a proxy for one telnet client with no terminal. It passes each of the server's
// answers, up to its prompt, through alter, and hangs up if alter returns false.
func relayAnswers(t *testing.T, s *testServer, alter func(answer string) (altered string, stayOpen bool)) (address string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	playtest.Check(t, err)
	upstream := dialTCP(t, s.listening["Telnet"])
	var relaying sync.WaitGroup
	t.Cleanup(func() {
		_, _ = listener.Close(), upstream.Close()
		relaying.Wait()
	})
	relaying.Go(func() {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		relaying.Go(func() { _, _ = io.Copy(upstream, client) })
		for answers := bufio.NewReader(upstream); ; {
			answer, err := answers.ReadString('>')
			altered, stayOpen := alter(answer)
			if !stayOpen {
				return
			}
			// The prompt's last space would otherwise wait for the next answer.
			space, _ := answers.ReadByte()
			if _, _ = io.WriteString(client, altered+string(space)); err != nil {
				return
			}
		}
	})
	return listener.Addr().String()
}

func TestLoadFindsWhatTheServerGetsWrong(t *testing.T) {
	s := startServer(t)
	replace := func(old, with string) func(string) (string, bool) {
		return func(answer string) (string, bool) { return strings.ReplaceAll(answer, old, with), true }
	}
	lowerCase := func(answer string) (string, bool) {
		return strings.ReplaceAll(strings.ToLower(answer), "moves: ", "Moves: "), true
	}
	for name, c := range map[string]struct {
		flags          string
		alter          func(string) (string, bool)
		cause, example string
	}{
		"move count":  {"--game maze", replace("Moves: 2", "Moves: 7"), "wrong answer", "showed 7 moves after 2"},
		"board":       {"--game maze", replace("P", " "), "wrong answer", "did not show the player"},
		"clue":        {"--game manhunt", lowerCase, "wrong answer", "did not show"},
		"description": {"--game world", lowerCase, "wrong answer", "did not show"},
		"drop":        {"--game maze", func(a string) (string, bool) { return a, !strings.Contains(a, "Moves: 2") }, "disconnected", ""},
		"silence": {"--game maze --timeout 4s", func(a string) (string, bool) {
			if strings.Contains(a, "Moves: 2") {
				return "", true
			}
			return a, true
		}, "no answer", "after 4s"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := runLoad(t, relayAnswers(t, s, c.alter), strings.Fields("--transport telnet --no-pty --clients 1 "+c.flags)...)
			run.failedWith(1, c.cause, c.example)
		})
	}
	t.Run("nothing", func(t *testing.T) {
		runLoad(t, relayAnswers(t, s, replace("", "")), "--transport", "telnet", "--no-pty", "--clients", "1").passed()
	})
}

func TestLoadNamesTheScriptsLineThatFailed(t *testing.T) {
	address := startServer(t).listening["SSH"]
	runLoad(t, address, "--script", loadScript(t, "expect Burrow", "send help", "expect Commands")).
		failedWith(3, "wrong answer", `visit.txt: the greeting lacks "Burrow"`)
	runLoad(t, address, "--script", loadScript(t, "# The echo does not count.", "send quit", "expect quit")).
		failedWith(3, "disconnected", `visit.txt:2: expected "quit"`)

	unread := runLoad(t, address, "--script", loadScript(t, "send help", "await Commands"))
	assertEqual(t, "the status", unread.status, failed)
	assertContains(t, unread.stderr, "visit.txt:2:")
}

func TestLoadIsRefusedByAFullServer(t *testing.T) {
	for _, listener := range []string{"SSH", "Telnet", "Web"} {
		t.Run(listener, func(t *testing.T) {
			s := startServer(t, "--max-connections", "2")
			run := runLoad(t, s.listening[listener], "--transport", strings.ToLower(listener), "--clients", "5")
			run.failedWith(3, "refused", "The server is full")
			assertEqual(t, "the others' moves", run.report().Moves, 8)
		})
	}
}

func TestLoadsThresholdsSetTheExitStatus(t *testing.T) {
	address := startServer(t).listening["SSH"]
	runLoad(t, address, "--max-p99", "1h", "--min-logins", "0.001").passed()
	for flag, impossible := range map[string]string{"--max-p99": "1ns", "--min-logins": "1e9"} {
		run := runLoad(t, address, flag, impossible)
		assertEqual(t, "the status with "+flag, run.status, failed)
		assertEqual(t, "failures", run.report().Failures, 0)
		assertContains(t, run.stderr, flag)
	}
}

func TestLoadReportsItsOwnShortageOfDescriptors(t *testing.T) {
	command := shortLoadCommand(startServer(t).listening["Telnet"], "--transport", "telnet", "--clients", "30")
	run := runLoadCommand(t, append([]string{"sh", "-c", `ulimit -n 20 && exec "$@"`, "sh"}, command...)...)
	report := run.report()
	assertEqual(t, "the status", run.status, failed)
	assertEqual(t, "failures", report.Failures, 0)
	if len(report.Shortages) == 0 {
		t.Fatalf("no shortage in %s", run.stdout)
	}
	assertEqual(t, "the shortage", report.Shortages[0].Name, "file descriptors")
	assertEqual(t, "clients left out", report.Shortages[0].Clients, 30-int(report.Logins))
	assertContains(t, report.String(), "This tool, not the server, ran out of file descriptors", "ulimit -n")
}
