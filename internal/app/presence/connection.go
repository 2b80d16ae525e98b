package presence

import (
	"context"
	"slices"
	"sync"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/text/safe"
)

// A Client is what the registry needs to know about a connection's transport.
type Client struct {
	// Transport is "ssh", "telnet" or "web".
	Transport string
	// OneCommand is true for a connection that runs a single command and then
	// ends, and false for one that came in through the main menu.
	OneCommand bool
	// Wake tells the connection's session that something has changed, and Idle
	// returns the time since the player last typed. Any goroutine may call them,
	// and they must not block.
	Wake func()
	Idle func() time.Duration
}

// A Person is who is using a connection.
type Person struct {
	ID, Name       string
	Named, Teacher bool
	// Classes holds the IDs of the person's classes.
	Classes []string
	// HidesRankings is true if any of those classes hides its rankings.
	HidesRankings bool
}

// A Connection is one session's entry in the registry.
type Connection struct {
	registry *Registry
	client   Client
	cancel   context.CancelCauseFunc
	closed   chan struct{} // closed by Close
	mute     *mute

	mu     sync.Mutex // guards the fields below
	person Person
	since  time.Time // when the connection became that person
	game   attempt.Record
	// room, meeting and seatedAsBot are as given to SetRoom. watchers holds when each watcher was last heard from, by their ID.
	room, meeting string
	seatedAsBot   bool
	watchers      map[string]time.Time
	inbox         []Order
	pausedAt      time.Time     // when the current pause began, or zero
	pausedFor     time.Duration // the total of the pauses that have ended
	// pauses names the switches that pause the player. It is replaced, and never modified.
	pauses []string
	// pausesChanged is true if pauses has changed since the last call of TakePauseChange.
	pausesChanged bool
}

// Connect returns a new connection, which joins the registry at its first
// [Connection.SetPerson]. The returned context is cancelled when the connection
// must end, and its cause is the reason to show the player.
func (r *Registry) Connect(ctx context.Context, client Client) (context.Context, *Connection) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &Connection{registry: r, client: client, cancel: cancel, closed: make(chan struct{}), mute: mutes.Of(ctx)}
}

// Close removes the connection from the registry. Call it only after the session
// has saved its game, because a takeover waits for Close before it reads that game.
func (c *Connection) Close() {
	c.SetPerson(Person{})
	c.cancel(nil)
	close(c.closed)
}

// End makes the session stop, and show the player a reason.
func (c *Connection) End(reason safe.Error) { c.cancel(reason) }

// SetPerson records who is using the connection.
func (c *Connection) SetPerson(person Person) {
	r := c.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	c.mu.Lock()
	defer c.mu.Unlock()

	delete(r.byPlayer[c.person.ID], c)
	if len(r.byPlayer[c.person.ID]) == 0 {
		delete(r.byPlayer, c.person.ID)
	}
	if person.ID != c.person.ID {
		c.since = time.Now()
	}
	c.person = person
	if person.ID == "" {
		return
	}
	if r.byPlayer[person.ID] == nil {
		r.byPlayer[person.ID] = map[*Connection]struct{}{}
	}
	r.byPlayer[person.ID][c] = struct{}{}
	c.updatePause()
}

// SetGame records the game being played. The zero record means no game.
func (c *Connection) SetGame(game attempt.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.game = game
}

// SetRoom records the code of the room that the player is in, and its kind if it is a meeting.
// Both are empty outside a room. asBot is true if a program plays in their seat.
func (c *Connection) SetRoom(code, meeting string, asBot bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.room, c.meeting, c.seatedAsBot = code, meeting, asBot
}

// updatePause starts or ends a pause, to match the switches. The caller holds c.mu.
func (c *Connection) updatePause() {
	pauses := c.registry.pausesOf(c.person)
	if slices.Equal(pauses, c.pauses) {
		return
	}
	c.pauses, c.pausesChanged = pauses, true
	c.client.Wake()
	switch paused, wasPaused := len(pauses) > 0, !c.pausedAt.IsZero(); {
	case paused && !wasPaused:
		c.pausedAt = time.Now()
	case wasPaused && !paused:
		c.pausedFor += time.Since(c.pausedAt)
		c.pausedAt = time.Time{}
	}
}

// Paused reports whether a teacher has paused this player.
func (c *Connection) Paused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.pausedAt.IsZero()
}

// Pauses returns the names of the switches that pause this player. The caller must not
// modify the list.
func (c *Connection) Pauses() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pauses
}

// TakePauseChange reports whether [Connection.Pauses] has changed since the last call.
func (c *Connection) TakePauseChange() (changed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed, c.pausesChanged = c.pausesChanged, false
	return changed
}

// PausedFor returns the total length of this connection's pauses. A pause counts
// only once it has ended.
func (c *Connection) PausedFor() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pausedFor
}

// ShutOut reports whether the server is closed to this player.
func (c *Connection) ShutOut() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.registry.isShutOut(c.person)
}
