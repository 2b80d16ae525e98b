// Package load is a load tester. It plays many clients against a running server, checks the
// server's answers against the rules of the games, and times them.
//
// [Run] creates the clients and takes them through a [Scenario] (scenarios.go, race.go) or a
// [Script]. Each client is made of three parts:
//
//   - A link is its connection, over SSH, telnet or WebSocket (transport.go, web.go).
//   - A window is a minimal terminal emulator that holds what the server has drawn (window.go).
//   - A walk is its own copy of the game, which chooses each move and predicts what the
//     server should show (course.go). play.go compares the two.
//
// All clients record their timings and failures in one tally, which becomes the [Report].
// Times are measured from when an action was due, not from when it was sent, so a slow
// server is also charged for the actions that it delayed.
package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"warren/games"
)

// Options describe a run.
type Options struct {
	Server    string // HOST:PORT
	Transport Transport
	Scenario  Scenario
	// Script, if set, is run instead of Scenario.
	Script *Script
	// Game is the kind of game to play. If it is empty, the clients are divided among all three.
	Game    games.Kind
	Clients int
	PTY     bool // ask for a terminal
	Named   bool // register names, so that the server saves the games
	// Stalled and Flooding are the numbers of extra clients that stop reading, and that type
	// without pause. They are not measured.
	Stalled, Flooding int

	// Ramp is the time over which the clients connect. Think is the time between one
	// client's moves. Duration is the length of the measured phase, in which moves are made.
	Ramp, Think, Duration time.Duration
	// Timeout is the longest wait for a log-in or an answer.
	Timeout time.Duration

	// Progress, if set, is called once a second with a status line.
	Progress func(status string)

	// The remaining fields are for comparing Warren with other servers.

	// Unchecked accepts any output as an answer.
	Unchecked bool
	// User and Key replace the guest's SSH log-in.
	User string
	Key  ssh.Signer
	// Starting and Stopping are called just before the first move and after the
	// last, with every client connected.
	Starting, Stopping func()
}

// A run is the state that all the clients of one call to [Run] share.
type run struct {
	Options
	ctx     context.Context
	address string // the server's resolved address
	tally   *tally
	courses []course
	// runID is a random part of the players' names, so that different runs do not clash.
	runID   int
	clients []*client // those that have not failed

	// These fields describe the measured phase.
	began, ends time.Time
	elapsed     time.Duration
	received    int64 // bytes
}

// Run runs a load test, and returns when every client has left. If ctx is cancelled, the
// report covers what was done until then.
func Run(ctx context.Context, options Options) (Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	courses, err := newCourses(options.Game)
	if err != nil {
		return Report{}, err
	}
	// Resolve the address once. A lookup by each client would add to its timings, and would
	// hide a shortage of file descriptors behind a lookup error.
	address, err := net.ResolveTCPAddr("tcp", options.Server)
	if err != nil {
		return Report{}, err
	}
	r := &run{Options: options, ctx: ctx, address: address.String(), tally: newTally(options.Timeout), courses: courses, runID: rand.IntN(100_000)}
	if r.Script != nil {
		r.Scenario = Scripted
	}
	scenario, known := scenarios[r.Scenario]
	if !known {
		return Report{}, fmt.Errorf("there is no scenario called %q", r.Scenario)
	}
	for number := range r.Clients {
		r.clients = append(r.clients, r.newClient(number))
	}
	stopProgress := r.showProgress()
	scenario(r)
	r.each((*client).leave)
	stopProgress()
	return r.tally.report(r), nil
}

// each runs step for all the clients concurrently, waits for them, and removes those that failed.
func (r *run) each(step func(*client) error) {
	var group sync.WaitGroup
	for i, c := range r.clients {
		group.Go(func() {
			if err := step(c); err != nil {
				r.drop(c, err)
				r.clients[i] = nil
			}
		})
	}
	group.Wait()
	r.clients = slices.DeleteFunc(r.clients, func(c *client) bool { return c == nil })
}

// drop disconnects a client and records its failure, unless the run was interrupted.
func (r *run) drop(c *client, err error) {
	c.hangUp()
	if r.ctx.Err() == nil {
		r.tally.fail(err)
	}
}

// measure runs the measured phase. It is like each, but also records the time taken and the
// bytes received.
func (r *run) measure(step func(*client) error) {
	if r.Starting != nil {
		r.Starting()
	}
	r.began = time.Now()
	r.ends = r.began.Add(r.Duration)
	r.tally.received.Store(0)
	r.each(step)
	r.elapsed, r.received = time.Since(r.began), r.tally.received.Load()
	if r.Stopping != nil {
		r.Stopping()
	}
}

// waitUntil sleeps until due, and records how late it woke as the load tester's own lag. If
// due has already passed it records nothing, because that delay may be the server's.
func (r *run) waitUntil(due time.Time) error {
	if wait := time.Until(due); wait > 0 {
		select {
		case <-time.After(wait):
			r.tally.record(r.tally.lag, due)
		case <-r.ctx.Done():
		}
	}
	return r.ctx.Err()
}

// showProgress calls r.Progress once a second until stop is called.
func (r *run) showProgress() (stop func()) {
	done := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		for began, seconds := time.Now(), time.Tick(time.Second); r.Progress != nil; {
			select {
			case now := <-seconds:
				r.tally.record(r.tally.lag, now)
				r.Progress(fmt.Sprintf("%.0f s: %s", now.Sub(began).Seconds(), r.tally.progress()))
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		showing.Wait()
	}
}
