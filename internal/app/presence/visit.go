package presence

import (
	"context"
	"slices"
	"sync"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/text/safe"
	"warren/internal/transport/term"
)

// A Person is who is on a connection.
type Person struct {
	ID, Name       string
	Named, Teacher bool
	Classes        []string // IDs
}

// A Visit is one connection's entry.
type Visit struct {
	registry *Registry
	conn     *term.Conn
	client   term.Client
	cancel   context.CancelCauseFunc
	left     chan struct{}

	mu        sync.Mutex // guards the rest
	person    Person
	since     time.Time // when the connection became that person
	game      attempt.Record
	inbox     []Order
	pausedAt  time.Time // zero unless paused
	pausedFor time.Duration
}

// Arrive enters a connection. The context ends when something ends the visit.
func (r *Registry) Arrive(ctx context.Context, conn *term.Conn, client term.Client) (context.Context, *Visit) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, &Visit{registry: r, conn: conn, client: client, cancel: cancel, left: make(chan struct{})}
}

// Leave is called once the session has ended and saved its game.
func (v *Visit) Leave() {
	v.SetPerson(Person{})
	v.cancel(nil)
	close(v.left)
}

// End ends the visit, and tells the player why.
func (v *Visit) End(why safe.Error) { v.cancel(why) }

// SetPerson says who is on the connection.
func (v *Visit) SetPerson(person Person) {
	r := v.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	v.mu.Lock()
	defer v.mu.Unlock()
	if delete(r.byPlayer[v.person.ID], v); len(r.byPlayer[v.person.ID]) == 0 {
		delete(r.byPlayer, v.person.ID)
	}
	if person.ID != v.person.ID {
		v.since = time.Now()
	}
	if v.person = person; person.ID == "" {
		return
	}
	if r.byPlayer[person.ID] == nil {
		r.byPlayer[person.ID] = map[*Visit]struct{}{}
	}
	r.byPlayer[person.ID][v] = struct{}{}
	v.checkPause()
}

// SetGame says what the connection is playing. The zero record is nothing.
func (v *Visit) SetGame(game attempt.Record) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.game = game
}

func (v *Visit) checkPause() {
	r := v.registry
	paused := !v.person.Teacher && (r.IsOn(Paused) || slices.ContainsFunc(v.person.Classes, func(id string) bool { return r.IsOn(Paused + id) }))
	switch was := !v.pausedAt.IsZero(); {
	case paused && !was:
		v.pausedAt = time.Now()
		v.conn.Wake()
	case was && !paused:
		v.pausedFor += time.Since(v.pausedAt)
		v.pausedAt = time.Time{}
	}
}

// Paused reports whether a teacher has stopped this player.
func (v *Visit) Paused() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return !v.pausedAt.IsZero()
}

// PausedFor is how long the player has been stopped, over all pauses that are over.
func (v *Visit) PausedFor() time.Duration {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.pausedFor
}

// ShutOut reports whether the server is closed, and this player in no class.
func (v *Visit) ShutOut() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.registry.IsOn(Closed) && !v.person.Teacher && len(v.person.Classes) == 0
}
