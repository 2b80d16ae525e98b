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

// A bench is the state of one run of the compare command.
type bench struct {
	compareCommand
	folder, warren string
	serverCores    string
	// answerSize is the average number of bytes that Warren sent for a move in its latest
	// trial. The floor sends the same number.
	answerSize int
	// school is nil until the first lesson has set it up.
	school *school
}

// A trial is one load on a fresh server.
type trial struct {
	name  string
	start starter
	load  load.Options
	// visits, if set, repeats the load until there have been that many log-ins.
	visits int
	// lesson, if set, replaces the fields above: the trial times a class's lesson on Warren.
	// mischief adds the mischievous clients to that lesson.
	lesson, mischief bool
}

// A sample is the result of one run of a trial.
type sample struct {
	load.Report
	// The server's usage before any client connected, before the first move and after the last move.
	empty, starting, stopping usage
	retained                  resources // after every client has left; only for trials with visits
	// untimed is true if nothing that is measured depends on when the clients acted.
	untimed bool

	// These are only for lessons.
	peakMemory uint64 // the server's largest resident size, in bytes
	steps      []stepCount
}

// runMeasure runs each of a measure's trials b.Runs times, and returns the samples by trial
// name. The trials take turns, so that a change in the machine's speed affects them all
// equally.
func (b *bench) runMeasure(ctx context.Context, m measure) (map[string][]sample, error) {
	results := map[string][]sample{}
	for run := range b.Runs {
		for _, t := range m.trials {
			fmt.Fprintf(os.Stderr, "%s: %s, run %d of %d\n", m.name, t.name, run+1, b.Runs)
			s, err := b.runTrial(ctx, t)
			err = cmp.Or(err, ctx.Err())
			if err != nil {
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

func (b *bench) runTrial(ctx context.Context, t trial) (s sample, err error) {
	if t.lesson {
		return b.runLesson(ctx, t.mischief)
	}
	folder, err := os.MkdirTemp(b.folder, "server")
	if err != nil {
		return s, err
	}
	options := b.scaleLoad(t.load)
	server, err := t.start(b, folder, &options)
	if err != nil {
		return s, err
	}
	defer server.stop()
	options.Server = server.listening["SSH"]
	if t.visits > 0 {
		return churn(ctx, server, options, max(t.visits/b.Shrink, 1))
	}

	var usageErrs [3]error
	s.empty, usageErrs[0] = server.usage()
	options.Starting = func() { s.starting, usageErrs[1] = server.usage() }
	options.Stopping = func() { s.stopping, usageErrs[2] = server.usage() }
	s.Report, err = load.Run(ctx, options)
	if !options.Unchecked && s.Moves > 0 {
		b.answerSize = int(s.Bytes / s.Moves)
	}
	return s, errors.Join(err, errors.Join(usageErrs[:]...))
}

// scaleLoad applies --shrink and --duration to a load, and sets the options that all trials share.
func (b *bench) scaleLoad(options load.Options) load.Options {
	options.Clients, options.Stalled, options.Flooding = b.shrink(options.Clients), b.shrink(options.Stalled), b.shrink(options.Flooding)
	options.Ramp = time.Duration(options.Clients) * time.Second / loginsPerSecond
	options.Duration = cmp.Or(b.Duration, options.Duration)
	options.Transport, options.PTY, options.Timeout = load.SSH, true, time.Minute
	return options
}

// shrink applies --shrink to a count.
func (b *bench) shrink(n int) int { return divideUp(n, b.Shrink) }

func divideUp(n, divisor int) int { return (n + divisor - 1) / divisor }

// churn repeats a load until there have been the given number of log-ins, and then reads the
// resources that the server still holds.
func churn(ctx context.Context, server *server, options load.Options, visits int) (s sample, err error) {
	for s.Logins < int64(visits) && s.AllFinished() && ctx.Err() == nil {
		before := s.Logins
		if s.Report, err = load.Run(ctx, options); err != nil {
			return s, err
		}
		s.Logins += before
	}
	s.untimed = true
	s.retained, err = server.resources()
	return s, err
}
