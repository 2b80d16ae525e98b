package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"warren/internal/app/presence"
	"warren/internal/play/attempt"
)

// saveTime is how long another node's ghost has to save its game.
const saveTime = 5 * time.Second

var (
	sendCall = call[presence.Order, int]("visits.send")
	slotCall = call[struct{}, int]("slot")
	whoCall  = call[struct{}, []presence.Row]("visits.who")
	gameCall = call[string, []gameOnLevel]("visits.game")
	endCall  = call[presence.Takeover, struct{}]("visits.end")
)

type gameOnLevel struct {
	Game  wireGame
	Level wireLevel
}

func (n *Node) serveVisits() error {
	return errors.Join(
		slotCall.serve(n, func(struct{}) int { return n.Slot() }),
		sendCall.serve(n, n.Visits.LocalSend),
		whoCall.serve(n, func(struct{}) []presence.Row { return n.Visits.LocalWho() }),
		gameCall.serve(n, func(playerID string) (all []gameOnLevel) {
			for _, game := range n.Visits.LocalGame(playerID) {
				all = append(all, gameOnLevel{wireGame{Record: game}, sendLevel(game.Entry)})
			}
			return all
		}),
		endCall.serve(n, func(t presence.Takeover) struct{} {
			n.Visits.LocalEnd(n.ctx, t)
			return struct{}{}
		}),
	)
}

// otherVisits are [presence.Others].
type otherVisits struct{ *Node }

func (o otherVisits) Send(ctx context.Context, order presence.Order) (reached int) {
	// An order stands, though its teacher's connection goes.
	for _, some := range sendCall.askAll(context.WithoutCancel(ctx), o.Node, answerTime, order) {
		reached += some
	}
	return reached
}

func (o otherVisits) Who(ctx context.Context) []presence.Row {
	return slices.Concat(whoCall.askAll(ctx, o.Node, answerTime, struct{}{})...)
}

func (o otherVisits) Game(ctx context.Context, playerID string) (all []attempt.Record) {
	for _, each := range slices.Concat(gameCall.askAll(ctx, o.Node, answerTime, playerID)...) {
		if level, err := o.level(each.Level); err == nil {
			all = append(all, each.Game.on(level))
		}
	}
	return all
}

func (o otherVisits) End(ctx context.Context, t presence.Takeover) {
	endCall.askAll(ctx, o.Node, saveTime, t)
}

func (o otherVisits) Reachable() bool {
	if !o.conn.IsConnected() {
		return false
	}
	leased := o.leased()
	answered := append(slotCall.askAll(o.ctx, o.Node, answerTime, struct{}{}), o.Slot())
	return o.conn.IsConnected() && !slices.ContainsFunc(leased, func(slot int) bool { return !slices.Contains(answered, slot) })
}
