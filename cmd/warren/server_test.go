package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/storetest"
)

func serveOnFreePorts() []string {
	return []string{"serve", "--ssh", "127.0.0.1:0", "--telnet", "127.0.0.1:0", "--web", "127.0.0.1:0"}
}

var listenerLine = regexp.MustCompile(`^(\w+) +(127\.0\.0\.1:\d+)`)

// readStartUp reads the start-up text, and returns each listener's address.
func readStartUp(text io.Reader) (map[string]string, error) {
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

// A testServer is the whole server, run in the test's own process.
type testServer struct {
	t         testing.TB
	data      string
	listening map[string]string
	log       *lockedBuffer
	stop      func()
	nodes     []*testServer // if it is a balancer
}

func startServer(t testing.TB, flags ...string) *testServer {
	t.Helper()
	return startServerIn(t, t.TempDir(), flags...)
}

// startServerIn gives two nodes where it can. Flags set what each node has its own of, such as limits.
func startServerIn(t testing.TB, data string, flags ...string) *testServer {
	t.Helper()
	if storetest.OnPostgres() && len(flags) == 0 {
		return startTwoNodes(t, data)
	}
	return startNode(t, data, &lockedBuffer{}, flags...)
}

func startNode(t testing.TB, data string, log *lockedBuffer, flags ...string) *testServer {
	t.Helper()
	parser := newParser()
	_, err := parser.Parse(slices.Concat(serveOnFreePorts(), []string{"--data", data}, backendOf(t, data).flags(), flags))
	playtest.Check(t, err)
	command := &parser.Model.Target.Addr().Interface().(*commandLine).Serve

	s := &testServer{t: t, data: data, log: log}
	signals := make(chan os.Signal, 1)
	text, out := io.Pipe()
	stopped := make(chan error, 1)
	go func() {
		stopped <- command.serve(signals, out, slog.New(slog.NewTextHandler(s.log, nil)))
		out.Close()
	}()
	s.stop = sync.OnceFunc(func() {
		signals <- os.Interrupt
		if err := <-stopped; err != nil {
			t.Errorf("serve: %v", err)
		}
		if strings.Contains(s.log.String(), "panicked") {
			t.Errorf("a session panicked:\n%s", s.log)
		}
	})
	t.Cleanup(s.stop)
	s.listening, err = readStartUp(text)
	playtest.Check(t, err)
	return s
}

// withLevels makes a data folder whose shared directory holds just these files.
func withLevels(t testing.TB, files map[string]string) string {
	t.Helper()
	data := t.TempDir()
	for name, text := range files {
		path := filepath.Join(data, "levels", name)
		playtest.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		playtest.Check(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return data
}

// editHall saves a corridor over hall.txt, and waits until it is on offer.
func (s *testServer) editHall(length int) {
	s.t.Helper()
	playtest.Check(s.t, os.WriteFile(filepath.Join(s.data, "levels", "hall.txt"), []byte(corridor(length)), 0o644))
	want := fmt.Sprint(`"shortest":`, length)
	playtest.Eventually(s.t, "the edit is on offer", func() bool {
		return strings.Contains(s.run("levels --json"), want) && !slices.ContainsFunc(s.nodes, func(node *testServer) bool {
			return !strings.Contains(node.direct("Telnet").Enter("levels --json", "quit").End(), want)
		})
	})
}

func (s *testServer) connect(login playtest.Login) *playtest.SSHPlayer {
	s.t.Helper()
	return login.Connect(s.t, s.listening["SSH"])
}

// pipe connects a guest with no terminal, and waits for the menu.
func (s *testServer) pipe() *playtest.SSHPlayer {
	s.t.Helper()
	p := s.connect(playtest.Login{})
	p.Expect("warren> ")
	return p
}

// terminal connects a guest with an 80 by 24 terminal, and waits for the menu.
func (s *testServer) terminal() *playtest.SSHPlayer {
	s.t.Helper()
	p := s.connect(playtest.Login{Term: "xterm"})
	p.See("warren>")
	return p
}

// run gives a remote command's output.
func (s *testServer) run(command string) string {
	s.t.Helper()
	p := s.connect(playtest.Login{Command: command})
	defer p.Client.Close()
	_ = p.Stdin.Close() // fails only if the command has ended already
	return p.End()
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, each := range unwanted {
		if strings.Contains(text, each) {
			t.Errorf("%q should not be in:\n%s", each, text)
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
