package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"sync"
	"time"

	"warren/internal/client/load"
)

const (
	// In a lesson, each student makes a visit in every visitInterval: they connect, log in,
	// open their assignment, make some moves and hang up. A class of 30 logs in 600 times.
	lessonLength  = 40 * time.Second
	visitInterval = 2 * time.Second
	movesInVisit  = 5
	moveInterval  = 250 * time.Millisecond
	visitTimeout  = time.Minute

	// memoryLimit is the resident memory at which a server is stopped, to protect the machine.
	memoryLimit = 4 << 30
)

// runLesson starts a server on a copy of the school, and times the class's work on it.
func (b *bench) runLesson(ctx context.Context, withMischief bool) (s sample, err error) {
	if b.school == nil {
		fmt.Fprintln(os.Stderr, "setting up the school")
		if b.school, err = b.setUpSchool(ctx); err != nil {
			return s, fmt.Errorf("cannot set up the school: %w", err)
		}
	}
	folder, err := os.MkdirTemp(b.folder, "server")
	if err != nil {
		return s, err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, os.DirFS(b.school.data)); err != nil {
		return s, err
	}
	server, listening, err := b.startSchoolServer(folder)
	if err != nil {
		return s, err
	}
	defer server.stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	room, err := b.school.openRoom(ctx, listening)
	if err != nil {
		return s, err
	}

	length := cmp.Or(b.Duration, lessonLength)
	stopMischief := func() ([]stepCount, error) { return nil, nil }
	if withMischief {
		plan := mischiefPlan{School: b.school, Ports: listening, Room: room, Kind: b.Mischief, Shrink: b.Shrink, Length: length}
		if stopMischief, err = startMischief(plan); err != nil {
			return s, err
		}
	}
	peakMemory := server.watchMemory(memoryLimit)
	s.Report = timeClass(ctx, listening.SSH, b.school.Class, max(int(length/visitInterval), 1))
	var memoryErr error
	s.peakMemory, memoryErr = peakMemory()
	s.steps, err = stopMischief()
	return s, errors.Join(err, memoryErr)
}

// A student is one member of the timed class, with the times that they have measured.
type student struct {
	slip
	server port
	// lag is how late the student woke for each action that was due.
	logins, moves, lag []time.Duration
	err                error
}

// timeClass has every student make the same number of visits, however long that takes. A
// student stops at their first failure.
func timeClass(ctx context.Context, server port, class []slip, visits int) load.Report {
	start := time.Now()
	students := make([]student, len(class))
	var group sync.WaitGroup
	for i := range students {
		s := &students[i]
		s.slip, s.server = class[i], server
		// The students' visits are spread evenly over the interval.
		first := start.Add(visitInterval * time.Duration(i) / time.Duration(len(class)))
		group.Go(func() {
			for visit := 0; visit < visits && s.err == nil; visit++ {
				s.waitUntil(ctx, first.Add(visitInterval*time.Duration(visit)))
				s.err = s.visit(ctx)
			}
		})
	}
	group.Wait()

	report := load.Report{Scenario: "lesson", Transport: load.SSH, Clients: len(class), Seconds: time.Since(start).Seconds()}
	var logins, moves, lag []time.Duration
	for _, s := range students {
		logins, moves, lag = append(logins, s.logins...), append(moves, s.moves...), append(lag, s.lag...)
		if s.err != nil {
			report.Failures++
			report.Causes = append(report.Causes, load.Cause{Name: s.Player, Clients: 1, Example: s.err.Error()})
		}
	}
	report.Logins, report.Moves = int64(len(logins)), int64(len(moves))
	report.LoginsPerSecond, report.MovesPerSecond = float64(len(logins))/report.Seconds, float64(len(moves))/report.Seconds
	report.LoginTime, report.MoveTime, report.Lag = latencyOf(logins), latencyOf(moves), latencyOf(lag)
	return report
}

// visit times one log-in and the moves after it. A log-in lasts from the start of the
// connection until the student is shown their assignments.
func (s *student) visit(ctx context.Context) error {
	ctx, hangUp := context.WithTimeout(ctx, visitTimeout)
	defer hangUp()
	start := time.Now()
	client, err := s.server.dialGuest(ctx)
	if err != nil {
		return err
	}
	screen, err := client.openMenu(true)
	if err != nil {
		return err
	}
	if _, err := screen.ask(s.loginLine(), "To do for"); err != nil {
		return err
	}
	s.logins = append(s.logins, time.Since(start))

	if _, err := screen.ask("play lab", "Moves: 0"); err != nil {
		return err
	}
	for move := range movesInVisit {
		s.waitUntil(ctx, time.Now().Add(moveInterval))
		start := time.Now()
		if _, err := screen.ask([]string{"e", "w"}[move%2], fmt.Sprint("Moves: ", move+1)); err != nil {
			return err
		}
		s.moves = append(s.moves, time.Since(start))
	}
	return nil
}

func (s *student) waitUntil(ctx context.Context, due time.Time) {
	if time.Now().Before(due) && sleepUntil(ctx, due) {
		s.lag = append(s.lag, time.Since(due))
	}
}

// sleepUntil waits until a time, and reports whether ctx lasted that long.
func sleepUntil(ctx context.Context, due time.Time) bool {
	select {
	case <-time.After(time.Until(due)):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func latencyOf(times []time.Duration) load.Latency {
	if len(times) == 0 {
		return load.Latency{}
	}
	slices.Sort(times)
	percentile := func(percent int) float64 {
		rank := int(math.Ceil(float64(len(times)*percent) / 100))
		return float64(times[rank-1]) / float64(time.Millisecond)
	}
	return load.Latency{P50: percentile(50), P99: percentile(99), Max: percentile(100)}
}
