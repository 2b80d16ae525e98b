package presence

import (
	"cmp"
	"context"
	"slices"
	"time"

	"warren/internal/play/attempt"
)

// A Row describes one connection in a listing.
type Row struct {
	Person
	Transport string
	// Level is the name of the level being played. It is empty outside a game.
	Level     string
	LevelHash string
	// Shortest is the number of moves in the level's shortest win.
	Shortest int `json:",omitzero"`
	// Muted is true if the connection may not chat.
	Muted bool `json:",omitzero"`
	// Room and Meeting are as given to [Connection.SetRoom], and OneCommand as in [Client].
	Room, Meeting string
	OneCommand    bool
	Moves         int
	Idle          time.Duration
	Paused        bool
	// Bot is true while a program plays on the connection, or holds a seat.
	Bot bool `json:",omitzero"`
	// Pauses names the switches that pause the connection.
	Pauses []string
}

// Who lists the connections to all nodes, sorted by name.
func (r *Registry) Who(ctx context.Context) []Row {
	rows := append(r.LocalWho(), r.others.Who(ctx)...)
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Transport, b.Transport), cmp.Compare(a.Level, b.Level))
	})
	return rows
}

// LocalWho lists the connections to this node.
func (r *Registry) LocalWho() []Row {
	var rows []Row
	for _, c := range r.connections() {
		muted := c.Muted()
		c.mu.Lock()
		rows = append(rows, Row{
			Shortest: c.game.Entry.Shortest, Muted: muted,
			Person: c.person, Transport: c.client.Transport, Level: c.game.Entry.Name, Moves: c.game.Moves,
			LevelHash: c.game.Entry.Hash, Room: c.room, Meeting: c.meeting, OneCommand: c.client.OneCommand,
			Idle: c.client.Idle(), Paused: !c.pausedAt.IsZero(), Pauses: c.pauses, Bot: c.game.Bot || c.seatedAsBot,
		})
		c.mu.Unlock()
	}
	return rows
}

// Count returns the number of people on all nodes. Other nodes' numbers may be a moment old, and
// someone who is on two nodes counts twice.
func (r *Registry) Count() int { return r.LocalCount() + r.others.Count() }

// LocalCount returns the number of people on this node.
func (r *Registry) LocalCount() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.byPlayer)
}

// A Sighting is what one connection is playing. Game is the zero record if it is in no game.
type Sighting struct {
	Person Person
	Paused bool
	Game   attempt.Record
}

// Sight returns what a player is playing. If they are playing on several connections, it returns
// the game that started last.
func (r *Registry) Sight(ctx context.Context, playerID string) (latest Sighting, connected bool) {
	all := append(r.LocalSightings(playerID), r.others.Sightings(ctx, playerID)...)
	for _, each := range all {
		if each.Game.Started.After(latest.Game.Started) {
			latest = each
		}
	}
	return latest, len(all) > 0
}

// LocalSightings returns one for each of a player's connections to this node.
func (r *Registry) LocalSightings(playerID string) []Sighting {
	var all []Sighting
	for _, c := range r.connections(playerID) {
		c.mu.Lock()
		all = append(all, Sighting{Person: c.person, Paused: !c.pausedAt.IsZero(), Game: c.game})
		c.mu.Unlock()
	}
	return all
}
