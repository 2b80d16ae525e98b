// Package presence knows who is connected, and is the one way to notify them.
//
// A service that has changed something about a player sends an [Order] through
// the [Registry]. The registry passes it to that player's connections, on this
// node and on the others, and wakes their sessions. It never waits for a session.
package presence

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// A Registry holds the connections to one node. It is safe for concurrent use.
type Registry struct {
	others OtherNodes
	// switches holds the names of the server settings that are enabled.
	switches atomic.Pointer[[]string]
	orders   atomic.Uint64 // counts the orders delivered

	mu       sync.Mutex // guards byPlayer; take it before any connection's lock
	byPlayer map[string]map[*Connection]struct{}
}

// OtherNodes reaches the registries of a server's other nodes. Each method has
// every node run the registry's method of the same name with Local before it.
// Nodes that do not answer are left out of the result.
type OtherNodes interface {
	Send(context.Context, Order) (reached int)
	Who(context.Context) []Row
	Sightings(ctx context.Context, playerID string) []Sighting
	// Count returns the answers that were last heard, and never waits.
	Count() int
	TakeOver(context.Context, Takeover)
	// AllReachable reports whether every other node is answering.
	AllReachable() bool
}

// noOtherNodes stands in for the other nodes on a server that has only one.
type noOtherNodes struct{}

func (noOtherNodes) Send(context.Context, Order) int              { return 0 }
func (noOtherNodes) Who(context.Context) []Row                    { return nil }
func (noOtherNodes) Sightings(context.Context, string) []Sighting { return nil }
func (noOtherNodes) Count() int                                   { return 0 }
func (noOtherNodes) TakeOver(context.Context, Takeover)           {}
func (noOtherNodes) AllReachable() bool                           { return true }

// NewRegistry returns an empty registry, with the given switches enabled. On a
// server with one node, others is nil.
func NewRegistry(switches []string, others OtherNodes) *Registry {
	if others == nil {
		others = noOtherNodes{}
	}
	r := &Registry{others: others, byPlayer: map[string]map[*Connection]struct{}{}}
	r.switches.Store(&switches)
	return r
}

// AllNodesReachable reports whether orders and listings reach every node.
func (r *Registry) AllNodesReachable() bool { return r.others.AllReachable() }

// connections returns the connections of some players, or all connections if no player is given.
func (r *Registry) connections(playerIDs ...string) []*Connection {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(playerIDs) == 0 {
		playerIDs = slices.Collect(maps.Keys(r.byPlayer))
	}
	var all []*Connection
	for _, id := range playerIDs {
		all = slices.AppendSeq(all, maps.Keys(r.byPlayer[id]))
	}
	return all
}
