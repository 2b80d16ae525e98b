// Package server builds a whole Warren server from a [Config], and runs it.
//
// It is the only package that knows every layer. It opens the data, builds the
// services on top of that, builds the front ends on top of the services, and connects
// those to listeners. Each part is given what it needs when it is built.
package server

import (
	"context"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"warren/internal/text/safe"
)

// goodbye is shown to every player when the server stops.
const goodbye = safe.Error("The server is stopping. If you have a name and were playing alone, your game is saved: " +
	"connect again soon, log in and type resume. If you were in a room, type rejoin.")

// Serve runs a server until it receives a signal or one of its listeners fails. Once
// it is ready for players, it writes how to connect to out.
func Serve(config Config, signals <-chan os.Signal, out io.Writer) error {
	// Cancelling ctx ends every session.
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	var cleanup cleanups
	defer cleanup.run()

	data, err := openStorage(config, &cleanup)
	if err != nil {
		return err
	}
	listeners, err := listen(config, &cleanup)
	if err != nil {
		return err
	}
	back, err := openBackend(config, data, invitationsFor(listeners, config.PublicHost), &cleanup)
	if err != nil {
		return err
	}
	front, err := newFrontends(ctx, config, back, listeners)
	if err != nil {
		return err
	}
	// This runs before the database is closed, because a session saves its game as it ends.
	cleanup.add(front.wait)

	var stopping atomic.Bool
	if listeners.metrics != nil {
		cleanup.add(serveMonitoring(listeners.metrics, back.metrics.Handler(), &stopping, config.Log))
	}
	printWelcome(out, config, back, listeners, front.ssh.Fingerprint())

	// When any of these ends, the server stops.
	tasks := append(front.tasks(listeners), back.tasks()...)
	tasks = append(tasks, func(ctx context.Context) error {
		waitToStop(ctx, signals, config, &stopping)
		return nil
	})
	var group errgroup.Group
	for _, run := range tasks {
		group.Go(func() error {
			defer cancel(goodbye)
			defer back.services.Rooms.Suspend()
			return run(ctx)
		})
	}
	return group.Wait()
}

// A task is something that the server does until ctx is cancelled.
type task func(ctx context.Context) error

// waitToStop waits for a signal, sets stopping, and then waits for the drain time.
// A second signal cuts the drain short.
func waitToStop(ctx context.Context, signals <-chan os.Signal, config Config, stopping *atomic.Bool) {
	select {
	case <-signals:
	case <-ctx.Done():
	}
	stopping.Store(true)
	config.Log.Info("stopping", "drain", config.Drain.String())
	select {
	case <-time.After(config.Drain):
	case <-signals:
	case <-ctx.Done():
	}
}

// cleanups collects functions to call when the server stops, or fails to start.
// They run in reverse order, as deferred calls do.
type cleanups []func()

func (c *cleanups) add(cleanup func()) { *c = append(*c, cleanup) }

func (c *cleanups) run() {
	for _, cleanup := range slices.Backward(*c) {
		cleanup()
	}
}

// openSessions counts the sessions that are running, so that the server can wait for them.
type openSessions struct {
	running sync.WaitGroup

	mu      sync.Mutex // guards stopped, and adding to running
	stopped bool
}

// begin counts a new session. It reports false if the server has stopped, and the
// session must then not run.
func (s *openSessions) begin() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.stopped {
		s.running.Add(1)
	}
	return !s.stopped
}

func (s *openSessions) end() { s.running.Done() }

// wait refuses any new sessions, and returns when those that are running have ended.
func (s *openSessions) wait() {
	s.mu.Lock()
	s.stopped = true
	s.mu.Unlock()
	s.running.Wait()
}
