package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"warren/internal/client/load"
)

// A bench is one comparison in progress.
type bench struct {
	compareCommand
	folder, warren string
	serverCores    string
	// screen is the bytes that Warren sent for a move when last tried, which the floor then matches.
	screen int
}

// A trial is one load on a fresh server.
type trial struct {
	name  string
	start starter
	load  load.Options
	// visits, if set, has the load repeated until that many have logged in.
	visits int
}

// A sample is what one run of a trial showed.
type sample struct {
	load.Report
	// empty is the server before any client; starting and stopping are on either side of the moves.
	empty, starting, stopping usage
	held                      holdings
}

// take runs a measure's trials in turn, so that a change in the machine's speed falls on all alike.
func (b *bench) take(ctx context.Context, m measure) (map[string][]sample, error) {
	results := map[string][]sample{}
	for run := range b.Runs {
		for _, t := range m.trials {
			fmt.Fprintf(os.Stderr, "%s: %s, run %d of %d\n", m.name, t.name, run+1, b.Runs)
			s, err := b.try(ctx, t)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
			if s.Failures > 0 || len(s.Shortages) > 0 {
				fmt.Fprintln(os.Stderr, s.Report)
			}
			results[t.name] = append(results[t.name], s)
		}
	}
	return results, nil
}

func (b *bench) try(ctx context.Context, t trial) (s sample, err error) {
	folder, err := os.MkdirTemp(b.folder, "server")
	if err != nil {
		return s, err
	}
	options := b.sized(t.load)
	server, err := t.start(b, folder, &options)
	if err != nil {
		return s, err
	}
	defer server.stop()
	options.Server = server.listening["SSH"]
	if t.visits > 0 {
		return churn(ctx, server, options, max(t.visits/b.Shrink, 1))
	}

	var unread [3]error
	s.empty, unread[0] = server.usage()
	options.Starting = func() { s.starting, unread[1] = server.usage() }
	options.Stopping = func() { s.stopping, unread[2] = server.usage() }
	s.Report, err = load.Run(ctx, options)
	if !options.Unchecked && s.Moves > 0 {
		b.screen = int(s.Bytes / s.Moves)
	}
	return s, errors.Join(err, errors.Join(unread[:]...))
}

func (b *bench) sized(options load.Options) load.Options {
	shrunk := func(n int) int { return (n + b.Shrink - 1) / b.Shrink }
	options.Clients, options.Stalled, options.Flooding = shrunk(options.Clients), shrunk(options.Stalled), shrunk(options.Flooding)
	options.Ramp = time.Duration(options.Clients) * time.Second / loginsPerSecond
	options.Duration = cmp.Or(b.Duration, options.Duration)
	options.Transport, options.PTY, options.Timeout = load.SSH, true, time.Minute
	return options
}

func churn(ctx context.Context, server *server, options load.Options, visits int) (s sample, err error) {
	for s.Logins < int64(visits) && s.Whole() && ctx.Err() == nil {
		before := s.Logins
		if s.Report, err = load.Run(ctx, options); err != nil {
			return s, err
		}
		s.Logins += before
	}
	s.held, err = server.holdings()
	return s, err
}
