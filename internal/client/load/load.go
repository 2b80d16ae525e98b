// Package load plays many clients against a running server, checks what they
// are told against the rules, and times it.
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
	// Script, if set, takes the scenario's place.
	Script *Script
	// Game is the one game to play. Where it is empty, clients share out all three.
	Game    games.Kind
	Clients int
	PTY     bool
	Named   bool
	// Stalled and Flooding are further clients, which misbehave and are not measured.
	Stalled, Flooding int

	// Ramp is the time over which clients connect, and Think that between one client's moves.
	Ramp, Think, Duration time.Duration
	// Timeout is the longest wait for a log-in or an answer.
	Timeout time.Duration

	// Progress, if set, is told how the run is going, once a second.
	Progress func(status string)

	// The rest are for measuring other servers than Warren.

	// Unchecked takes any output for an answer.
	Unchecked bool
	// User and Key replace the guest's SSH log-in.
	User string
	Key  ssh.Signer
	// Starting and Stopping are called just before the first move and after the
	// last, with every client connected.
	Starting, Stopping func()
}

// A run is what the clients of one Run share.
type run struct {
	Options
	ctx     context.Context
	address string // the server's, looked up
	tally   *tally
	courses []course
	// tag keeps this run's names apart from those of others.
	tag     int
	clients []*client // those that have not failed

	// These are of the time for moves.
	began, ends time.Time
	lasted      time.Duration
	received    int64
}

// Run returns once every client has left. If ctx ends, it reports on what was done.
func Run(ctx context.Context, options Options) (Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	courses, err := newCourses(options.Game)
	if err != nil {
		return Report{}, err
	}
	// A look-up for each client would be timed, and would hide a lack of descriptors.
	address, err := net.ResolveTCPAddr("tcp", options.Server)
	if err != nil {
		return Report{}, err
	}
	r := &run{Options: options, ctx: ctx, address: address.String(), tally: newTally(options.Timeout), courses: courses, tag: rand.IntN(100_000)}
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

// each has every client take a step, all at once, and drops those that fail.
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

// drop counts a failure, unless the run was interrupted.
func (r *run) drop(c *client, err error) {
	c.hangUp()
	if r.ctx.Err() == nil {
		r.tally.fail(err)
	}
}

// measure is each, for the step in which moves are made.
func (r *run) measure(step func(*client) error) {
	if r.Starting != nil {
		r.Starting()
	}
	r.began = time.Now()
	r.ends = r.began.Add(r.Duration)
	r.tally.received.Store(0)
	r.each(step)
	r.lasted, r.received = time.Since(r.began), r.tally.received.Load()
	if r.Stopping != nil {
		r.Stopping()
	}
}

// waitUntil also notes how late the tool was, where the server did not make it so.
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
