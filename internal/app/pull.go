package app

import (
	"context"
	"maps"
	"slices"
	"time"

	"warren/internal/app/presence"
	"warren/internal/text/safe"
)

// After a pull, the room is asked every pullPollInterval who has come, for up to pullWait.
const (
	pullWait         = 2 * time.Second
	pullPollInterval = 25 * time.Millisecond
)

// A Pull says what came of [Seat.PullClass].
type Pull struct {
	// Came counts the students who are now in the room.
	Came int
	// Missing names the students who are connected, but did not come.
	Missing []string
}

// PullClass brings the connected students of the room's class into the room, for a teacher. That
// includes any who were removed, and works even if the room is locked. It waits for them to come.
func (s *Seat) PullClass(ctx context.Context) (Pull, error) {
	p, class := s.player, s.Snapshot.Settings.Class
	if err := p.Actor().MayTeachClassOrAll(class); err != nil {
		return Pull{}, err
	}
	if class == "" {
		return Pull{}, safe.Error("This is no class's room. Open one with host LEVEL --class CLASS.")
	}
	if err := s.asHost().Readmit(); err != nil {
		return Pull{}, err
	}
	missing := map[string]string{} // names, by ID
	for _, row := range p.services.presence.Who(ctx) {
		if slices.Contains(row.Classes, class) {
			missing[row.ID] = row.Name
		}
	}
	called := len(missing)
	p.services.presence.Send(ctx, presence.Order{Kind: presence.Pull, ClassID: class, Text: s.Snapshot.Code, From: p.current.ID})
	for deadline := time.Now().Add(pullWait); ; time.Sleep(pullPollInterval) {
		for _, id := range s.Attendance() {
			delete(missing, id)
		}
		if len(missing) == 0 || ctx.Err() != nil || time.Now().After(deadline) {
			return Pull{Came: called - len(missing), Missing: slices.Sorted(maps.Values(missing))}, ctx.Err()
		}
	}
}

// answerPull returns the notice that a pull causes on this connection, if it causes any.
func (p *Player) answerPull(order presence.Order) []Notice {
	switch {
	case p.client.OneCommand: // a script would not expect to find itself in a room
		return nil
	case slices.ContainsFunc(p.seats, func(s *Seat) bool { return s.isInAnotherLesson(order) }):
		return []Notice{{Called, order.Text}}
	}
	return []Notice{{Pulled, order.Text}}
}

// isInAnotherLesson reports whether the seat is playing a round that another teacher is running,
// or one that is for another class.
func (s *Seat) isInAnotherLesson(pull presence.Order) bool {
	current := s.Latest()
	if s.IsWatcher() || current.Code == pull.Text || current.Owner == "" || !current.Phase.Underway() {
		return false
	}
	return current.Owner != pull.From || (current.Settings.Class != "" && current.Settings.Class != pull.ClassID)
}

// FollowPull takes a seat in the room of a [Pulled] notice. Unlike [Player.Join], it
// does not delay a refusal, because the player did not choose the code.
func (p *Player) FollowPull(ctx context.Context, code string) (*Seat, error) {
	member, err := p.newMember(forTeacher(ctx), AsPlayer)
	if err != nil {
		return nil, err
	}
	return p.addSeat(p.services.Rooms.JoinPulled(code, member, p.client.Wake))
}
