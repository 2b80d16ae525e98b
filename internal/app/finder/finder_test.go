package finder_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/app/finder"
	"warren/internal/fair"
	"warren/internal/testkit/apptest"
)

func withFinder(t *testing.T, test func(*testing.T, *finder.Finder)) {
	t.Helper()
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		test(t, finder.New(s.Library, s.Shelf, []byte("secret"), s.Rooms))
	})
}

func newConnection(t *testing.T) context.Context {
	return fair.WithConnection(t.Context(), fair.NewConnection())
}

func largest(seed int) finder.Request { return finder.Request{Name: fmt.Sprint("maze:200x200:", seed)} }

// waitFor finds a level, and returns how long that took on the fake clock.
func waitFor(ctx context.Context, t *testing.T, f *finder.Finder, r finder.Request) time.Duration {
	t.Helper()
	started := time.Now()
	apptest.Must(f.Find(ctx, r))(t)
	return time.Since(started)
}

// useUpBurst generates the largest levels with the seeds 0, 1 and 2, after which a connection has to wait.
func useUpBurst(ctx context.Context, t *testing.T, f *finder.Finder) {
	t.Helper()
	for seed := range 3 {
		apptest.Equal(t, "the wait within the burst", waitFor(ctx, t, f, largest(seed)), 0)
	}
}

func TestAConnectionGetsOneOfTheLargestLevelsEachSecond(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		greedy := newConnection(t)
		useUpBurst(greedy, t, f)
		apptest.Equal(t, "another connection's wait", waitFor(newConnection(t), t, f, largest(3)), 0)
		for seed := 4; seed < 6; seed++ {
			apptest.Equal(t, "the wait after the burst", waitFor(greedy, t, f, largest(seed)), time.Second)
		}
	})
}

func TestFilesCachedLevelsAndFreeRequestsDoNotWait(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		ctx := newConnection(t)
		useUpBurst(ctx, t, f)
		apptest.Equal(t, "the wait for a file", waitFor(ctx, t, f, finder.Request{Name: "corridor"}), 0)
		apptest.Equal(t, "the wait for a cached level", waitFor(ctx, t, f, largest(2)), 0)
		for seed := 3; seed < 8; seed++ {
			free := largest(seed)
			free.Free = true
			apptest.Equal(t, "the wait for a free request", waitFor(ctx, t, f, free), 0)
		}
	})
}

func TestLargeLevelsShareATotalRateThatUsualOnesDoNotWaitFor(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		for seed := range 51 {
			apptest.Equal(t, "the wait within the total burst", waitFor(newConnection(t), t, f, largest(seed)), 0)
		}
		apptest.Equal(t, "the wait for a usual level", waitFor(newConnection(t), t, f, finder.Request{Name: "maze:1"}), 0)
		apptest.Equal(t, "the wait for a large level", waitFor(newConnection(t), t, f, largest(51)), time.Second/2)
	})
}

func TestRequestsPastTheLimitAreRefusedAndTheRestGoWithTheirConnection(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		const mayWait = 32
		connection := fair.NewConnection()
		ctx := fair.WithConnection(t.Context(), connection)
		useUpBurst(ctx, t, f)
		results := make(chan error, mayWait)
		for i := range mayWait {
			go func() {
				_, err := f.Find(ctx, largest(100+i))
				results <- err
			}()
		}
		synctest.Wait()
		_, err := f.Find(ctx, largest(99))
		apptest.Equal[error](t, "the refusal", err, fair.ErrBusy)
		apptest.Equal(t, "being busy means no such level", finder.IsNoSuchLevel(err), false)

		connection.Disconnect()
		for range mayWait {
			if err := <-results; !errors.Is(err, context.Canceled) || finder.IsNoSuchLevel(err) {
				t.Errorf("a request whose client has gone ended with %v", err)
			}
		}
	})
}

func TestASummaryDescribesTheLevelOfThatName(t *testing.T) {
	withFinder(t, func(t *testing.T, f *finder.Finder) {
		ctx := t.Context()
		for _, name := range []string{"fork", "maze:9x9:1", "maze:9x9:2", "maze:9x9:1", "daily", "daily"} {
			entry := apptest.Must(f.Find(ctx, finder.Request{Name: name}))(t)
			want := finder.Summary{Name: entry.Name, Hash: entry.Hash, Shortest: entry.Shortest}
			apptest.Equal(t, "the summary of "+name, apptest.Must(f.Summary(ctx, name))(t), want)
			time.Sleep(24 * time.Hour) // the daily level changes
		}
		_, err := f.Summary(ctx, "missing")
		apptest.Equal(t, "a missing level is no such level", finder.IsNoSuchLevel(err), true)
	})
}
