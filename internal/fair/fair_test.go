package fair_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/fair"
)

func connect(t *testing.T) (context.Context, *fair.Connection) {
	c := fair.NewConnection()
	return fair.WithConnection(t.Context(), c), c
}

// A log records the order in which jobs ran. Each job takes a second.
type log struct {
	jobs sync.WaitGroup
	mu   sync.Mutex
	ran  []string
}

func (l *log) ask(ctx context.Context, q *fair.Queue, name string) {
	l.jobs.Go(func() {
		_ = q.Do(ctx, func() error { // a job that is dropped is missing from the log
			l.mu.Lock()
			l.ran = append(l.ran, name)
			l.mu.Unlock()
			time.Sleep(time.Second)
			return nil
		})
	})
	synctest.Wait()
}

func (l *log) want(t *testing.T, order string) {
	t.Helper()
	l.jobs.Wait()
	if got := strings.Join(l.ran, " "); got != order {
		t.Errorf("the jobs ran in the order %s, want %s", got, order)
	}
}

func TestConnectionsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, ran := fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: 10}), &log{}
		greedy, _ := connect(t)
		modest, _ := connect(t)
		for range 4 {
			ran.ask(greedy, q, "greedy")
		}
		ran.ask(modest, q, "modest")
		ran.ask(modest, q, "modest")
		ran.want(t, "greedy modest greedy modest greedy greedy")
	})
}

func TestOneConnectionCannotTakeEveryWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, ran := fair.NewQueue(fair.QueueOptions{Workers: 2, MaxWaiting: 10}), &log{}
		greedy, _ := connect(t)
		modest, _ := connect(t)
		ran.ask(greedy, q, "greedy")
		ran.ask(greedy, q, "greedy")
		ran.ask(modest, q, "modest")
		ran.want(t, "greedy modest greedy")
	})
}

func TestWorkIsDroppedWhenItsAskerHasGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, ran := fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: 10}), &log{}
		stays, _ := connect(t)
		tab, socket := connect(t)
		channel, closeChannel := context.WithCancel(stays)
		ran.ask(stays, q, "first")
		ran.ask(tab, q, "closed tab")
		ran.ask(channel, q, "closed channel")
		socket.Disconnect()
		closeChannel()
		ran.ask(tab, q, "still closed")
		socket.Reconnect()
		ran.ask(tab, q, "reopened")
		ran.want(t, "first reopened")
	})
}

func TestAFullQueueRefusesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, ran := fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: 2}), &log{}
		for range 3 {
			ctx, _ := connect(t)
			ran.ask(ctx, q, "job")
		}
		start := time.Now()
		if _, err := q.Wait(t.Context()); !errors.Is(err, fair.ErrBusy) || time.Since(start) != 0 {
			t.Errorf("after %v, the fourth job gets %v", time.Since(start), err)
		}
		ran.want(t, "job job job")
	})
}

func TestRatesDelayTheNextJob(t *testing.T) {
	tenPerSecond := fair.Rate{PerSecond: 10, Burst: 10}
	for name, c := range map[string]struct {
		options    fair.QueueOptions
		own, other time.Duration
	}{
		"per connection": {fair.QueueOptions{PerConnection: tenPerSecond}, 2 * time.Second, 0},
		"total":          {fair.QueueOptions{Total: tenPerSecond}, 2 * time.Second, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			c.options.Workers, c.options.MaxWaiting = 1, 10
			q := fair.NewQueue(c.options)
			timeJobs := func(count int) time.Duration {
				ctx, _ := connect(t)
				start := time.Now()
				for range count {
					if err := q.DoCosting(ctx, func() (int, error) { return 10, nil }); err != nil {
						t.Fatal(err)
					}
				}
				return time.Since(start)
			}
			if own, other := timeJobs(4), timeJobs(1); own != c.own || other != c.other {
				t.Errorf("%s: four jobs took %v, and then another connection's took %v", name, own, other)
			}
		})
	}
}

func TestAPaceCountsOnlyWhatSucceeds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tooFast, failure := errors.New("too fast"), errors.New("failure")
		pace := fair.NewPace(fair.Every(time.Minute, 2))
		ctx, _ := connect(t)
		other, _ := connect(t)
		try := func(ctx context.Context, result, want error) {
			t.Helper()
			if err := pace.Try(ctx, tooFast, func() error { return result }); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		try(ctx, failure, failure)
		try(ctx, nil, nil)
		try(ctx, nil, nil)
		try(ctx, nil, tooFast)
		try(other, nil, nil)
		time.Sleep(time.Minute)
		try(ctx, nil, nil)
		try(ctx, nil, tooFast)
	})
}

func TestAPenaltyOutlastsItsChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, connection := connect(t)
		channel, closeChannel := context.WithCancel(ctx)
		closeChannel()
		start := time.Now()
		fair.Penalise(channel, time.Second)
		connection.Disconnect()
		fair.Penalise(channel, time.Hour)
		if waited := time.Since(start); waited != time.Second {
			t.Errorf("waited %v", waited)
		}
	})
}
