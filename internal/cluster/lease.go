package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"warren/internal/app/room"
	"warren/internal/store"
)

// A lease lasts long enough to survive several failed renewals.
const (
	leaseTerm     = 30 * time.Second
	renewInterval = 5 * time.Second
)

func takeLease(db *store.Store, serverID string) (store.Lease, error) {
	lease, err := db.TakeLease(context.Background(), room.Slots, serverID, leaseTerm)
	switch {
	case errors.Is(err, store.ErrOtherHostKey):
		err = fmt.Errorf("this node's host key differs from that of the nodes that are running: mount the same data folder on all. "+
			"After a change of key, stop them all, and allow %s for any that crashed", leaseTerm)
	case errors.Is(err, store.ErrNoSlot):
		err = fmt.Errorf("there are already %d nodes, which is the limit. One that crashed counts for %s", room.Slots, leaseTerm)
	case err != nil:
		err = fmt.Errorf("cannot join the other nodes: %w", err)
	}
	return lease, err
}

// leasedSlots lists the slots that should have a node. It lists none if the database is down.
func (n *Node) leasedSlots() []int {
	ctx, cancel := context.WithTimeout(n.ctx, answerTime/4)
	defer cancel()
	slots, _ := n.store.LeasedSlots(ctx)
	return slots
}
