// Package presence knows who is connected, and carries orders to their
// connections: a teacher's, or a takeover from a ghost.
package presence

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"warren/internal/attempt"
)

// A Registry holds the connections of one server.
type Registry struct {
	switches atomic.Pointer[[]string]

	mu       sync.Mutex // guards byPlayer; taken before any visit's
	byPlayer map[string]map[*Visit]struct{}
}

// NewRegistry returns a registry with nobody in it, and these switches on.
func NewRegistry(switches []string) *Registry {
	r := &Registry{byPlayer: map[string]map[*Visit]struct{}{}}
	r.switches.Store(&switches)
	return r
}

// Switches that teachers turn on.
const (
	// Closed keeps out all but class members.
	Closed = "closed"
	// Paused stops everybody. With a class's ID after it, it stops that class.
	Paused = "paused "
)

// IsOn reports whether a switch is.
func (r *Registry) IsOn(name string) bool { return slices.Contains(*r.switches.Load(), name) }

// visits gives one player's, or with no ID, all.
func (r *Registry) visits(playerID string) []*Visit {
	r.mu.Lock()
	defer r.mu.Unlock()
	if playerID != "" {
		return slices.Collect(maps.Keys(r.byPlayer[playerID]))
	}
	var all []*Visit
	for _, visits := range r.byPlayer {
		all = slices.AppendSeq(all, maps.Keys(visits))
	}
	return all
}

// A Row is one connection, as a teacher sees it.
type Row struct {
	Person
	Transport string
	// Level is empty outside a game.
	Level  string
	Moves  int
	Idle   time.Duration
	Paused bool
}

// Who lists the connections by name.
func (r *Registry) Who(context.Context) []Row {
	var rows []Row
	for _, v := range r.visits("") {
		v.mu.Lock()
		rows = append(rows, Row{
			Person: v.person, Transport: v.client.Transport, Level: v.game.Entry.Name, Moves: v.game.Moves,
			Idle: v.conn.Idle(), Paused: !v.pausedAt.IsZero(),
		})
		v.mu.Unlock()
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Transport, b.Transport), cmp.Compare(a.Level, b.Level))
	})
	return rows
}

// Game gives the game that a player last began, if it is still on.
func (r *Registry) Game(_ context.Context, playerID string) (game attempt.Record, connected bool) {
	visits := r.visits(playerID)
	for _, v := range visits {
		v.mu.Lock()
		if v.game.Started.After(game.Started) {
			game = v.game
		}
		v.mu.Unlock()
	}
	return game, len(visits) > 0
}
