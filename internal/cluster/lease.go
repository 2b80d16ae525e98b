package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"warren/internal/app/room"
	"warren/internal/store"
)

// A slot's lease outlasts several renewals that fail.
const (
	slotTerm   = 30 * time.Second
	renewEvery = 5 * time.Second
)

func (n *Node) takeSlot() (err error) {
	n.slot, err = n.Store.TakeLease(n.ctx, room.Slots, n.server, slotTerm)
	switch {
	case errors.Is(err, store.ErrOtherHostKey):
		return fmt.Errorf("this node's host key differs from that of the nodes that are running: mount the same data folder on all. "+
			"After a change of key, stop them all, and allow %s for any that crashed", slotTerm)
	case errors.Is(err, store.ErrNoSlot):
		return fmt.Errorf("there are already %d nodes, which is the limit. One that crashed counts for %s", room.Slots, slotTerm)
	case err != nil:
		return fmt.Errorf("cannot join the other nodes: %w", err)
	}
	return nil
}

// Hold keeps the node's slot until ctx ends. While the database is away the
// node goes on, and it is an error only if another node has the slot afterwards.
func (n *Node) Hold(ctx context.Context) error {
	for renewals := time.Tick(renewEvery); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-renewals:
		}
		switch err := n.Store.Renew(ctx, n.slot); {
		case errors.Is(err, store.ErrNotFound):
			return errors.New("this node's lease lapsed, and another node has taken its place")
		case err != nil:
			n.Log.Warn("cannot renew this node's lease", "cause", err)
		default:
			// This finds a pause or a closing that NATS did not bring.
			n.Visits.Adopt(func() ([]string, error) { return n.Store.Switches(ctx) })
		}
	}
}

// leased lists the slots that should answer. Without the database, none is known to.
func (n *Node) leased() []int {
	ctx, cancel := context.WithTimeout(n.ctx, answerTime/4)
	defer cancel()
	slots, _ := n.Store.Leased(ctx)
	return slots
}
