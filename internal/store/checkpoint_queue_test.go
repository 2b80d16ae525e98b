package store

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func wantTaken(t *testing.T, q *checkpointQueue, limit int, want ...string) {
	t.Helper()
	var got []string
	for _, game := range q.take(limit) {
		got = append(got, fmt.Sprint(game.ID, " after ", game.Moves))
	}
	if !slices.Equal(got, want) {
		t.Errorf("took %q, want %q", got, want)
	}
}

func TestAPlayerWhoKeepsMovingDoesNotPutOffTheirCheckpoint(t *testing.T) {
	var q checkpointQueue
	start := time.UnixMilli(0)
	q.add(gameAfter(t, "busy", "ann", "e"), start)
	q.add(gameAfter(t, "slow", "bob", "e"), start.Add(time.Second))
	q.add(gameAfter(t, "busy", "ann", "ew"), start.Add(time.Second))
	for _, next := range []struct {
		due  time.Duration
		game string
	}{{checkpointInterval, "busy after 2"}, {checkpointInterval + time.Second, "slow after 1"}} {
		if due := q.untilDue(start); due != next.due {
			t.Errorf("%s is due in %v, want %v", next.game, due, next.due)
		}
		wantTaken(t, &q, 1, next.game)
	}
	if wait := q.untilDue(start); wait != checkpointInterval {
		t.Errorf("an empty queue waits %v", wait)
	}
}

func TestASaveDropsOnlyTheCheckpointsThatItMakesOutOfDate(t *testing.T) {
	var q checkpointQueue
	for _, id := range []string{"saved", "ahead", "resumed"} {
		q.add(gameAfter(t, id, "ann", "ew"), time.Time{})
	}
	q.drop([]Game{gameAfter(t, "saved", "ann", "ewe"), gameAfter(t, "ahead", "ann", "e"), gameAfter(t, "resumed", "ann", "ewe")})
	q.add(gameAfter(t, "resumed", "ann", "ewew"), time.Time{})
	wantTaken(t, &q, 10, "ahead after 2", "resumed after 4")
}
