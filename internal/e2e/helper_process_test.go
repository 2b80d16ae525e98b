package e2e

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"warren/internal/testkit/playtest"
)

// failed is the program's exit status when a command fails.
const failed = 1

func serveOnFreePorts() []string {
	return []string{"serve", "--ssh", "127.0.0.1:0", "--telnet", "127.0.0.1:0", "--web", "127.0.0.1:0"}
}

var listenerLine = regexp.MustCompile(`^(\w+) +(127\.0\.0\.1:\d+)`)

// readListeners reads what a server prints as it starts, and returns each listener's address by name.
func readListeners(text io.Reader) (map[string]string, error) {
	listening := map[string]string{}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		if match := listenerLine.FindStringSubmatch(lines.Text()); match != nil {
			listening[match[1]] = match[2]
		}
		if lines.Text() == "Press Ctrl-C to stop." {
			return listening, nil
		}
	}
	return nil, errors.New("the server did not start")
}

// A serverProcess is one running warren serve. It is killed when the test ends.
type serverProcess struct {
	*testServer
	process *os.Process
	// printed is what the server printed as it started.
	printed strings.Builder
	// wait waits for the process to exit, and returns how it ended. It may be called many times.
	wait func() error
}

// startProcess starts exactly one server, even on PostgreSQL, for a test that signals or kills it.
func startProcess(t testing.TB, data string, flags ...string) *serverProcess {
	t.Helper()
	return launchProcess(t, data, append(backendOf(t, data).flags(), flags...)...)()
}

// launchProcess starts a server with no database flags but those given.
// It returns at once, with a function that waits until the server is listening.
func launchProcess(t testing.TB, data string, flags ...string) (waitForStart func() *serverProcess) {
	t.Helper()
	return launch(t, serveCommand(data, flags...), data, newServerLog(t))
}

func serveCommand(data string, flags ...string) *exec.Cmd {
	return exec.Command(program(), slices.Concat(serveOnFreePorts(), []string{"--data", data}, flags)...)
}

// launch is launchProcess for any command that runs a server.
func launch(t testing.TB, command *exec.Cmd, data string, log *serverLog) (waitForStart func() *serverProcess) {
	t.Helper()
	command.Stderr, command.SysProcAttr = log.pipe, dieWithTests()
	stdout, err := command.StdoutPipe()
	playtest.Check(t, err)
	playtest.Check(t, command.Start())

	s := &serverProcess{
		testServer: &testServer{t: t, data: data, log: log},
		process:    command.Process, wait: sync.OnceValue(command.Wait),
	}
	stopped := false
	s.stop = func() {
		if stopped {
			return
		}
		stopped = true
		s.terminate()
		if err := s.wait(); err != nil {
			t.Errorf("the server ended with %v:\n%s", err, log)
		}
	}
	t.Cleanup(s.kill)
	return func() *serverProcess {
		if s.listening, err = readListeners(io.TeeReader(stdout, &s.printed)); err != nil {
			t.Fatalf("%v (%v):\n%s", err, s.wait(), log)
		}
		return s
	}
}

// terminate sends SIGTERM, and does not wait.
func (s *serverProcess) terminate() {
	s.t.Helper()
	if runtime.GOOS == "windows" {
		s.t.Skip("Windows cannot send SIGTERM")
	}
	if err := s.process.Signal(syscall.SIGTERM); err != nil {
		s.t.Errorf("cannot signal the server: %v", err)
	}
}

// kill sends SIGKILL, and waits for the process to exit. Any goroutine may call it.
func (s *serverProcess) kill() {
	_ = s.process.Kill() // fails only if it has exited already
	_ = s.wait()
}
