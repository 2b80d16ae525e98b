package room

import (
	"context"
	"time"

	"warren/internal/text/safe"
)

const (
	// controlLease is how long a teacher who has no connection counts as being in their room,
	// after their last command.
	controlLease = time.Hour
	// snapshotWait limits the wait for the snapshot that shows a command's result.
	snapshotWait = time.Second

	errNotInCharge = safe.Error("Only a teacher of the room's class can do that.")
)

// A Controller runs a class's room for a teacher who has no connection, and so can hold no
// [Seat]. It keeps no state, so each request may make a new one, on any node.
type Controller struct {
	link    Link
	teacher Member
}

// OpenControlled is like [Hub.Open], for a teacher who has no connection.
func (h *Hub) OpenControlled(ctx context.Context, teacher Member, course Course, settings Settings) (Controller, error) {
	teacher.Watcher = true
	seat, err := h.Open(teacher, course, settings, func() {})
	if err != nil {
		return Controller{}, err
	}
	defer seat.unsubscribe()
	c := Controller{seat.link, teacher}
	return c, c.await(ctx, seat.send(Command{Verb: detach}))
}

// Control returns a controller for the room that has a code, if the teacher is in charge of it.
func (h *Hub) Control(code string, teacher Member) (Controller, error) {
	link, err := h.find(code)
	if err != nil {
		return Controller{}, err
	}
	if !teacher.mayControl(link.Snapshot(true).charge()) {
		return Controller{}, errNotInCharge
	}
	teacher.Watcher = true
	return Controller{link, teacher}, nil
}

func (m Member) mayControl(c charge) bool { return c.class != "" && m.oversees(c) }

// Snapshot returns the latest snapshot for watchers.
func (c Controller) Snapshot() *Snapshot { return c.link.Snapshot(true) }

// Start is like [Seat.Start].
func (c Controller) Start(ctx context.Context, course Course) error {
	return c.await(ctx, c.send(Command{Verb: start, Course: course}))
}

// End is like [Seat.End].
func (c Controller) End(ctx context.Context) error { return c.await(ctx, c.send(Command{Verb: end})) }

// Close closes the room, and so sends everyone in it back to the menu.
func (c Controller) Close(ctx context.Context) error {
	return c.await(ctx, c.send(Command{Verb: closeRoom}))
}

// Readmit is like [Seat.Readmit].
func (c Controller) Readmit() error {
	if reply := c.send(Command{Verb: readmit}); reply.Refusal != "" {
		return reply.Refusal
	}
	return nil
}

// Attendance is like [Seat.Attendance].
func (c Controller) Attendance() []string { return c.send(Command{Verb: attendance}).Present }

func (c Controller) send(command Command) Reply {
	command.Member, command.Seatless = c.teacher, true
	return c.link.Do(command)
}

// await returns a reply's refusal, or else waits until a snapshot shows what the command did.
func (c Controller) await(ctx context.Context, reply Reply) error {
	if reply.Refusal != "" {
		return reply.Refusal
	}
	ctx, shown := context.WithTimeout(ctx, snapshotWait)
	defer shown()
	check := func() {
		if c.Snapshot().Seq >= reply.Shown {
			shown()
		}
	}
	defer c.link.Subscribe(check)()
	check()
	<-ctx.Done()
	return nil
}

// applyFromController carries out a command that comes from no seat.
func (r *room) applyFromController(c Command) Reply {
	if !c.Member.mayControl(r.charge()) {
		return Reply{Refusal: errNotInCharge}
	}
	if c.Verb == closeRoom {
		r.close()
		return Reply{}
	}
	if c.Member.ID == r.owner && !c.Verb.onlyReads() {
		r.seatOwner(c.Member)
	}
	return r.applyToRoom(c)
}

// seatOwner has the room's teacher count as being there, unless a connection of theirs holds their seat.
func (r *room) seatOwner(teacher Member) {
	if s := r.seatOf(teacher.ID); s != nil && (s.held || !s.Watcher) {
		return
	} else if s != nil && s.connected() {
		s.detach()
	} else if reply := r.join(teacher, false); reply.Refusal == "" {
		r.byMember[teacher.key()].detach()
	}
}

// detach takes a seat from its connection, but has its member count as being there for [controlLease].
func (s *seat) detach() { s.held, s.leasedUntil = false, time.Now().Add(controlLease) }

// expireLease marks the room's teacher as away once their lease has run out.
func (r *room) expireLease(now time.Time) {
	if s := r.seatOf(r.owner); s != nil && !s.held && !s.leasedUntil.IsZero() && now.After(s.leasedUntil) {
		s.leasedUntil = time.Time{}
		r.markAway(s, SteppedOut)
	}
}
