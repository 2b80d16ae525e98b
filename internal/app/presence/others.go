package presence

import (
	"cmp"
	"context"
	"slices"

	"warren/internal/play/attempt"
)

// Others are the registries of a server's other nodes. Each method has them all
// run its Local namesake, and leaves out those that do not answer.
type Others interface {
	Send(context.Context, Order) (reached int)
	Who(context.Context) []Row
	Game(ctx context.Context, playerID string) []attempt.Record
	End(context.Context, Takeover)
	// Reachable is false while some other node cannot be asked.
	Reachable() bool
}

// nobody is the others of a server of one node.
type nobody struct{}

func (nobody) Send(context.Context, Order) int               { return 0 }
func (nobody) Who(context.Context) []Row                     { return nil }
func (nobody) Game(context.Context, string) []attempt.Record { return nil }
func (nobody) End(context.Context, Takeover)                 {}
func (nobody) Reachable() bool                               { return true }

// Share makes the registry one of several. It comes before any other use.
func (r *Registry) Share(others Others) { r.others = others }

// Partial reports whether other nodes are being left out.
func (r *Registry) Partial() bool { return !r.others.Reachable() }

// Send delivers an order without waiting for any session, and returns how many
// connections it was for.
func (r *Registry) Send(ctx context.Context, order Order) (reached int) {
	return r.LocalSend(order) + r.others.Send(ctx, order)
}

// Who lists the connections by name.
func (r *Registry) Who(ctx context.Context) []Row {
	rows := append(r.LocalWho(), r.others.Who(ctx)...)
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Transport, b.Transport), cmp.Compare(a.Level, b.Level))
	})
	return rows
}

// Game gives the game that a player last began, if it is still on.
func (r *Registry) Game(ctx context.Context, playerID string) (game attempt.Record, connected bool) {
	all := append(r.LocalGame(playerID), r.others.Game(ctx, playerID)...)
	for _, each := range all {
		if each.Started.After(game.Started) {
			game = each
		}
	}
	return game, len(all) > 0
}
