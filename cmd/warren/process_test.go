package main

import (
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"testing"

	"warren/internal/testkit/playtest"
)

// A serverProcess is the real binary on free ports. Its stop sends SIGTERM.
type serverProcess struct {
	*testServer
	process *os.Process
	// wait returns how the process ended.
	wait func() error
}

func startProcess(t testing.TB, data string, flags ...string) *serverProcess {
	t.Helper()
	return launchProcess(t, data, append(backendOf(t, data).flags(), flags...)...)()
}

// launchProcess does not wait for the server to start. What it returns does.
func launchProcess(t testing.TB, data string, flags ...string) (started func() *serverProcess) {
	t.Helper()
	log := &lockedBuffer{}
	command := exec.Command("warren", slices.Concat(serveOnFreePorts(), []string{"--data", data}, flags)...)
	command.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	command.Stderr = log
	stdout, err := command.StdoutPipe()
	playtest.Check(t, err)
	playtest.Check(t, command.Start())

	s := &serverProcess{
		testServer: &testServer{t: t, data: data, log: log},
		process:    command.Process, wait: sync.OnceValue(command.Wait),
	}
	s.stop = func() {
		s.terminate()
		playtest.Check(t, s.wait())
	}
	t.Cleanup(func() {
		s.kill()
		lacks(t, log.String(), "panic", "DATA RACE")
	})
	return func() *serverProcess {
		if s.listening, err = readStartUp(stdout); err != nil {
			t.Fatalf("%v (%v):\n%s", err, s.wait(), log)
		}
		return s
	}
}

func (s *serverProcess) terminate() {
	s.t.Helper()
	playtest.Check(s.t, s.process.Signal(syscall.SIGTERM))
}

// kill sends SIGKILL, and returns once the process has gone. Any goroutine may call it.
func (s *serverProcess) kill() {
	_ = s.process.Kill() // fails only if it has gone already
	_ = s.wait()
}
