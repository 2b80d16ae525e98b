package records_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/records"
	"warren/internal/fair"
	"warren/internal/testkit/apptest"
)

const (
	longGameMoves = 20_000
	// These are the limits on long replays.
	longMayRun, longMayWait = 4, 8
)

// replayOfLength stores a new player's win of the corridor in an even number of moves, and returns its replay.
func replayOfLength(t *testing.T, s *apptest.Server, player string, moves int) records.Replay {
	t.Helper()
	id := s.Student(player).Win("corridor").Game.ID
	s.Database.Exec(t, `UPDATE games SET moves = $2, journal = $3 WHERE id = $1`, id, moves, strings.Repeat("e1 w1 ", moves/2-1)+"e1 e1 ")
	return apptest.Must(s.Records.Replay(t.Context(), access.Actor{}, id))(t)
}

// A download is one client's stream of a replay.
type download struct {
	connection *fair.Connection
	// The client reads nothing until reading is closed, and then every Flush returns flushErr.
	reading  chan struct{}
	flushErr error
	result   chan error

	frames, buffered, mostBuffered int
	last                           games.View
}

func (d *download) Frame(view games.View, _ time.Duration) int {
	d.frames++
	d.buffered++
	d.last = view
	return 1
}

func (d *download) Flush() error {
	d.mostBuffered, d.buffered = max(d.mostBuffered, d.buffered), 0
	<-d.reading
	return d.flushErr
}

// startDownloads starts streams to clients that are not reading yet, in order. It returns when all are blocked.
func startDownloads(t *testing.T, replay records.Replay, count int) (all []*download) {
	for range count {
		d := &download{connection: fair.NewConnection(), reading: make(chan struct{}), result: make(chan error, 1)}
		go func() { d.result <- replay.Stream(fair.WithConnection(t.Context(), d.connection), d) }()
		t.Cleanup(func() {
			select {
			case <-d.reading:
			default:
				close(d.reading)
			}
		})
		synctest.Wait()
		all = append(all, d)
	}
	return all
}

// finish reads the rest of the stream, and returns its error.
func (d *download) finish() error {
	close(d.reading)
	err := <-d.result
	synctest.Wait()
	return err
}

func countStarted(all []*download) (started int) {
	for _, d := range all {
		if d.frames > 0 {
			started++
		}
	}
	return started
}

func TestALongReplayIsSentWholeButALittleAtATime(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		d := startDownloads(t, replayOfLength(t, s, "Ann", longGameMoves), 1)[0]
		apptest.Equal(t, "the frames made before the client reads", d.frames, 1000)
		apptest.Check(t, d.finish())
		apptest.Equal(t, "the frames", d.frames, longGameMoves+1)
		apptest.Equal(t, "the most frames in the buffer", d.mostBuffered, 1000)
		apptest.Equal(t, "the frames never sent", d.buffered, 0)
		apptest.Equal(t, "the ending", d.last.Status, games.Won)
	})
}

func TestFewLongReplaysRunAtOnceAndShortOnesDoNotWaitForThem(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		long, short, started := replayOfLength(t, s, "Ann", longGameMoves), replayOfLength(t, s, "Bo", 100), time.Now()
		all := startDownloads(t, long, longMayRun+longMayWait+1)
		apptest.Equal[error](t, "the refusal past the limit", all[longMayRun+longMayWait].finish(), fair.ErrBusy)
		apptest.Check(t, startDownloads(t, short, 1)[0].finish())
		apptest.Equal(t, "the time that those two took", time.Since(started), 0)

		for _, waiting := range all[longMayRun:][:longMayWait] {
			apptest.Equal[error](t, "the refusal after waiting", waiting.finish(), fair.ErrBusy)
		}
		apptest.Equal(t, "the wait", time.Since(started), 10*time.Second)
		apptest.Equal(t, "the streams that started", countStarted(all), longMayRun)
	})
}

func TestALongReplayGivesUpItsPlaceHoweverItEnds(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		all := startDownloads(t, replayOfLength(t, s, "Ann", longGameMoves), longMayRun+longMayWait)
		apptest.Check(t, all[0].finish())
		apptest.Equal(t, "the streams started after one finished", countStarted(all), longMayRun+1)

		all[1].flushErr = io.ErrClosedPipe
		apptest.Equal(t, "the error of a failed write", all[1].finish(), io.ErrClosedPipe)
		apptest.Equal(t, "the streams started after one failed", countStarted(all), longMayRun+2)

		all[2].connection.Disconnect()
		apptest.Equal(t, "a stream whose client has gone is cancelled", errors.Is(all[2].finish(), context.Canceled), true)
		apptest.Equal(t, "the frames made for it", all[2].frames, 1000)
		apptest.Equal(t, "the streams started after one hung up", countStarted(all), longMayRun+3)
	})
}
