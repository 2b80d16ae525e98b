// Package presence knows who is connected, and carries orders to their
// connections: a teacher's, or a takeover from a ghost.
package presence

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"warren/internal/play/attempt"
)

// A Registry holds the connections of one node.
type Registry struct {
	others   Others
	switches atomic.Pointer[[]string]

	mu       sync.Mutex // guards byPlayer; taken before any visit's
	byPlayer map[string]map[*Visit]struct{}
}

// NewRegistry returns a registry with nobody in it, and these switches on.
func NewRegistry(switches []string) *Registry {
	r := &Registry{others: nobody{}, byPlayer: map[string]map[*Visit]struct{}{}}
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

// Adopt turns on just the switches that are stored, unless they cannot be read
// or an order comes in the meantime.
func (r *Registry) Adopt(stored func() ([]string, error)) {
	before := r.switches.Load()
	switches, err := stored()
	changed := !slices.Equal(slices.Sorted(slices.Values(switches)), slices.Sorted(slices.Values(*before)))
	if err == nil && changed && r.switches.CompareAndSwap(before, &switches) {
		r.deliver(Order{Kind: Switch})
	}
}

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

// LocalWho lists the connections to this node.
func (r *Registry) LocalWho() []Row {
	var rows []Row
	for _, v := range r.visits("") {
		v.mu.Lock()
		rows = append(rows, Row{
			Person: v.person, Transport: v.client.Transport, Level: v.game.Entry.Name, Moves: v.game.Moves,
			Idle: v.conn.Idle(), Paused: !v.pausedAt.IsZero(),
		})
		v.mu.Unlock()
	}
	return rows
}

// LocalGame gives the game of each of a player's connections to this node,
// which is the zero record outside one.
func (r *Registry) LocalGame(playerID string) []attempt.Record {
	var all []attempt.Record
	for _, v := range r.visits(playerID) {
		v.mu.Lock()
		all = append(all, v.game)
		v.mu.Unlock()
	}
	return all
}
