package presence

import (
	"slices"

	"warren/internal/text/safe"
)

// An Order is for one player's connections, or one class's, or with neither ID
// set, everybody's. Teachers get none.
type Order struct {
	Kind              Kind
	PlayerID, ClassID string
	Text              string
	// Switches, for that kind, are all that are now on.
	Switches []string
}

// Kind tells orders apart.
type Kind string

// The kinds of order.
const (
	Announce Kind = "announce" // Text is said
	Kick     Kind = "kick"     // Text is why
	// Reload says that what is stored about a player or their class has changed.
	Reload Kind = "reload"
	// Mute and Unmute are for a guest, of whom nothing is stored.
	Mute   Kind = "mute"
	Unmute Kind = "unmute"
	Pull   Kind = "pull" // Text is a room's code
	Switch Kind = "switch"
)

// maxInbox bounds the orders that wait for a stalled session. The oldest go first.
const maxInbox = 32

// LocalSend is Send, for this node's connections.
func (r *Registry) LocalSend(order Order) (reached int) {
	if order.Kind == Switch {
		r.switches.Store(&order.Switches)
	}
	return r.deliver(order)
}

func (r *Registry) deliver(order Order) (reached int) {
	for _, v := range r.visits(order.PlayerID) {
		if v.receive(order) {
			reached++
		}
	}
	return reached
}

func (v *Visit) receive(order Order) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.person.Teacher || (order.ClassID != "" && !slices.Contains(v.person.Classes, order.ClassID)) {
		return false
	}
	switch order.Kind {
	case Kick:
		v.cancel(safe.Error(order.Text))
	case Switch:
		v.checkPause()
	default:
		v.inbox = append(v.inbox[max(len(v.inbox)+1-maxInbox, 0):], order)
	}
	v.conn.Wake()
	return true
}

// Orders takes those that have come since it was last called.
func (v *Visit) Orders() []Order {
	v.mu.Lock()
	defer v.mu.Unlock()
	orders := v.inbox
	v.inbox = nil
	return orders
}
