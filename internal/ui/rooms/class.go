package rooms

import (
	"context"
	"slices"

	"warren/internal/app/room"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

// A School is what teachers bring to a connection's rooms.
type School interface {
	// Standing is what teachers have decided about the player.
	Standing() store.PlayerStatus
	Paused() bool

	// Allowed refuses all but a teacher.
	Allowed() error
	// ClassID's error is fit to show.
	ClassID(ctx context.Context, name string) (string, error)
	// PullClass brings a class into a room, and returns how many it reached.
	PullClass(ctx context.Context, classID, code string) int
	// Record logs a teacher's action.
	Record(command string, args []string, err error)
}

func (sc *Screens) member(watcher bool) room.Member {
	who := sc.Who()
	m := room.Member{
		ID: who.ID, Name: who.Name, Named: who.Named, Watcher: watcher,
		Teacher: sc.School.Allowed() == nil, Paused: sc.School.Paused(),
	}
	for _, class := range sc.School.Standing().Classes {
		m.Classes = append(m.Classes, class.ID)
		m.HidesRankings = m.HidesRankings || class.HideRankings
	}
	return m
}

// Member is the player as a room would seat them.
func (sc *Screens) Member() room.Member { return sc.member(false) }

// chatOff reports whether one of the player's classes neither talks nor listens.
func (sc *Screens) chatOff() bool {
	return slices.ContainsFunc(sc.School.Standing().Classes, func(c store.Class) bool { return c.NoChat })
}

func (sc *Screens) say(s *session.Session, args []string) error {
	switch {
	case sc.chatOff():
		return safe.Error("Chat is off for your class.")
	case sc.School.Standing().Muted:
		return safe.Error("A teacher has muted you.")
	}
	return sc.sending(room.Say)(s, args)
}

// pull brings the room's class in, for those who have connected since.
func (sc *Screens) pull(s *session.Session, _ []string) error {
	snapshot := sc.current.seat.Snapshot
	if snapshot.Settings.Class == "" {
		return safe.Error("This is no class's room. Open one with host LEVEL --class CLASS.")
	}
	reached := sc.School.PullClass(s.Context(), snapshot.Settings.Class, snapshot.Code)
	s.Print(styled.Textf(styled.Normal, "Students brought in: %d. Type pull again for any who come later.", reached))
	return nil
}

// logged records what a teacher does with a command that anyone may give.
func (sc *Screens) logged(command session.Command) session.Command {
	run := command.Run
	command.Run = func(s *session.Session, args []string) error {
		err := run(s, args)
		if sc.School.Allowed() == nil {
			sc.School.Record(command.Name, args, err)
		}
		return err
	}
	return command
}
