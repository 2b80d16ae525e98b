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
	Level  string
	Moves  int
	Idle   time.Duration
	Paused bool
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
		c.mu.Lock()
		rows = append(rows, Row{
			Person: c.person, Transport: c.client.Transport, Level: c.game.Entry.Name, Moves: c.game.Moves,
			Idle: c.client.Idle(), Paused: !c.pausedAt.IsZero(), Pauses: c.pauses,
		})
		c.mu.Unlock()
	}
	return rows
}

// Game returns the game that a player is playing, or the zero record if they are
// in none. If they are playing on several connections, it returns the game that
// started last.
func (r *Registry) Game(ctx context.Context, playerID string) (game attempt.Record, connected bool) {
	all := append(r.LocalGames(playerID), r.others.Games(ctx, playerID)...)
	for _, each := range all {
		if each.Started.After(game.Started) {
			game = each
		}
	}
	return game, len(all) > 0
}

// LocalGames returns one record for each of a player's connections to this node.
// The record is zero for a connection that is not in a game.
func (r *Registry) LocalGames(playerID string) []attempt.Record {
	var all []attempt.Record
	for _, c := range r.connections(playerID) {
		c.mu.Lock()
		all = append(all, c.game)
		c.mu.Unlock()
	}
	return all
}
