package store

import (
	"maps"
	"sort"
	"sync"
	"time"
)

// A checkpointQueue holds the latest unsaved state of each game in progress, in the order in which
// they must be saved. The zero value is empty, and it is safe for concurrent use.
type checkpointQueue struct {
	mu     sync.Mutex      // guards all the fields
	latest map[string]Game // by ID
	// deadlines has the earliest first. It may still list a game that has been dropped.
	deadlines []checkpointDeadline
}

// A checkpointDeadline is when a game's first unsaved move must be saved.
type checkpointDeadline struct {
	gameID string
	due    time.Time
}

// add queues a game. If the game is queued already, it keeps its place and the later of the two states.
func (q *checkpointQueue) add(game Game, now time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	queued, found := q.latest[game.ID]
	if game.before(queued) {
		return
	}
	if !found {
		q.deadlines = append(q.deadlines, checkpointDeadline{game.ID, now.Add(checkpointInterval)})
	}
	if q.latest == nil {
		q.latest = map[string]Game{}
	}
	q.latest[game.ID] = game
}

// drop removes the checkpoints that the given states of their games make out of date.
func (q *checkpointQueue) drop(list []Game) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, game := range list {
		if !game.before(q.latest[game.ID]) {
			delete(q.latest, game.ID)
		}
	}
}

// dropOlderThan removes the checkpoints that were made before oldest.
func (q *checkpointQueue) dropOlderThan(oldest time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	maps.DeleteFunc(q.latest, func(_ string, game Game) bool { return game.Updated.Before(oldest) })
}

// countDue returns how many deadlines have been reached.
func (q *checkpointQueue) countDue(now time.Time) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return sort.Search(len(q.deadlines), func(i int) bool { return q.deadlines[i].due.After(now) })
}

// take removes and returns the games that have waited longest, whether or not they are due.
func (q *checkpointQueue) take(limit int) []Game {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := make([]Game, 0, min(limit, len(q.latest)))
	for ; len(q.deadlines) > 0 && len(taken) < limit; q.deadlines = q.deadlines[1:] {
		if game, found := q.latest[q.deadlines[0].gameID]; found {
			taken = append(taken, game)
			delete(q.latest, game.ID)
		}
	}
	return taken
}

// untilDue returns how long the writer may wait. No game that is added meanwhile will be due sooner.
func (q *checkpointQueue) untilDue(now time.Time) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.deadlines) == 0 {
		return checkpointInterval
	}
	return q.deadlines[0].due.Sub(now)
}
