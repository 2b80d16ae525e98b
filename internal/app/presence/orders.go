package presence

import (
	"context"
	"slices"

	"warren/internal/text/safe"
)

// An Order is a message to connections. It goes to some players' if PlayerIDs is
// set, to a class's if ClassID is set, to several classes' if AnyClass is set, and otherwise to everyone's.
// Teachers' connections receive only [TellTeachers] and [Dismiss].
type Order struct {
	Kind      Kind
	PlayerIDs []string
	ClassID   string
	AnyClass  []string `json:",omitzero"`
	Text      string
	// From is the ID of the teacher who gave a [Pull] order, of the watcher in a [Watch] or [Unwatch], or of
	// the player whom a [TellTeachers] is about.
	From string
	// Switches, in a [Switch] order, lists all the switches that are now enabled.
	Switches []string
}

// Kind says what an order asks for.
type Kind string

// The kinds of order.
const (
	// Announce shows Text to the player.
	Announce Kind = "announce"
	// Tell shows Text to the player, as news from the server. TellTeachers shows it to a player's teachers instead.
	Tell         Kind = "tell"
	TellTeachers Kind = "tell teachers"
	// Kick ends the connection, with Text as the reason. Dismiss does the same to a teacher's.
	Kick    Kind = "kick"
	Dismiss Kind = "dismiss"
	// Reload says that the player's stored name, status or classes have changed.
	Reload Kind = "reload"
	// Mute and Unmute carry the change themselves, because nothing is stored about a guest.
	Mute   Kind = "mute"
	Unmute Kind = "unmute"
	// Pull takes the player into the room whose code is Text.
	Pull Kind = "pull"
	// Watch and Unwatch say that another player follows this one's game, or has stopped.
	Watch   Kind = "watch"
	Unwatch Kind = "unwatch"
	// Switch says that the server's switches have changed.
	Switch Kind = "switch"
)

func (k Kind) isForTeachers() bool { return k == TellTeachers || k == Dismiss }

// maxInbox limits the orders that wait for a session that has stalled. Past the
// limit, the oldest are dropped.
const maxInbox = 32

// Send delivers an order on all nodes, and returns how many connections received it.
func (r *Registry) Send(ctx context.Context, order Order) (reached int) {
	return r.LocalSend(order) + r.others.Send(ctx, order)
}

// LocalSend delivers an order on this node only.
func (r *Registry) LocalSend(order Order) (reached int) {
	if order.Kind == Switch {
		r.switches.Store(&order.Switches)
	}
	if order.Kind == Unmute {
		r.unmute(order.PlayerIDs)
	}
	return r.deliver(order)
}

// OrderCount returns the number of orders that this node has delivered. A connection that
// is logging in receives none for its new player, so it compares the count before and after.
func (r *Registry) OrderCount() uint64 { return r.orders.Load() }

func (r *Registry) deliver(order Order) (reached int) {
	if order.Kind != Watch { // it comes often, and is sent again if it is missed
		r.orders.Add(1)
	}
	for _, c := range r.connections(order.PlayerIDs...) {
		if c.receive(order) {
			reached++
		}
	}
	return reached
}

// receive reports whether the order was meant for this connection. Kicks, mutes
// and pauses take effect here, so that they work even if the session has stalled.
func (c *Connection) receive(order Order) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	isMember := func(classID string) bool { return slices.Contains(c.person.Classes, classID) }
	if c.person.Teacher != order.Kind.isForTeachers() || (order.ClassID != "" && !isMember(order.ClassID)) ||
		(len(order.AnyClass) > 0 && !slices.ContainsFunc(order.AnyClass, isMember)) {
		return false
	}
	switch order.Kind {
	case Kick, Dismiss:
		c.End(safe.Error(order.Text))
	case Mute:
		c.SetMuted(c.person.ID, true)
	case Unmute: // LocalSend has lifted the mute, so the session needs only waking
	case Switch:
		c.updatePause()
	case Watch, Unwatch:
		if !c.noteWatcher(order) {
			return true
		}
	default:
		c.inbox = append(c.inbox[max(len(c.inbox)+1-maxInbox, 0):], order)
	}
	c.client.Wake()
	return true
}

// TakeOrders returns the orders that have arrived since the last call.
func (c *Connection) TakeOrders() []Order {
	c.mu.Lock()
	defer c.mu.Unlock()
	orders := c.inbox
	c.inbox = nil
	return orders
}
