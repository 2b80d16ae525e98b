package app

import (
	"context"
	"slices"

	"warren/internal/app/lesson"
	"warren/internal/app/presence"
	"warren/internal/text/safe"
)

// PullClass brings the room's class into the room, for a teacher. See [lesson.PullClass].
func (s *Seat) PullClass(ctx context.Context) (lesson.Pull, error) {
	actor, class := s.player.Actor(), s.Snapshot.Settings.Class
	if err := actor.MayTeachClassOrAll(class); err != nil {
		return lesson.Pull{}, err
	}
	if class == "" {
		return lesson.Pull{}, safe.Error("This is no class's room. Open one with host LEVEL --class CLASS.")
	}
	return lesson.PullClass(ctx, s.player.services.presence, actor, s.asHost(), s.Snapshot)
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
