package statemachine

import (
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/room"
	"warren/internal/testkit/apptest"
)

// Each test here is the shortest way to a failure that the random steps have found.

func hostRoom(t *testing.T, c *apptest.Client, level string) (code string) {
	t.Helper()
	course := apptest.Must(c.FindCourse(c.Context, level))(t)
	c.Seat = apptest.Must(c.Host(c.Context, course, room.Settings{}, app.AsPlayer))(t)
	return c.Seat.Snapshot.Code
}

func joinRoom(t *testing.T, c *apptest.Client, code string) *apptest.Client {
	t.Helper()
	c.Seat = apptest.Must(c.Join(c.Context, code, app.AsPlayer))(t)
	return c
}

// winRace waits out any countdown, wins, and returns the game's ID.
func winRace(t *testing.T, c *apptest.Client) string {
	t.Helper()
	time.Sleep(4 * time.Second)
	apptest.Must(c.Seat.Refresh())(t)
	game, _ := c.Seat.Record()
	for _, move := range route(game, apptest.MaxMoves) {
		time.Sleep(tick)
		apptest.Must(c.Seat.Move(c.Context, move))(t)
	}
	return game.ID
}

func TestAReplayOfASealedLevelOpensOnlyAfterTheRound(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann")
		joinRoom(t, s.Guest(), hostRoom(t, ann, "maze:7x7:random"))
		apptest.Check(t, ann.Seat.Start(ann.Context, room.Course{}))
		id := winRace(t, ann)
		_, err := s.Records.Replay(t.Context(), access.Actor{}, id)
		apptest.Refused(t, err, "not over yet")

		apptest.Check(t, ann.Seat.End())
		apptest.Must(s.Records.Replay(t.Context(), access.Actor{}, id))(t)
	})
}

func TestANewMemberIsNotShownTheRoomsPreviousLevel(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		code := hostRoom(t, teacher, heldLevel)
		apptest.Check(t, teacher.Seat.Start(teacher.Context, apptest.Must(teacher.FindCourse(teacher.Context, "fork"))(t)))
		apptest.Equal(t, "the level", joinRoom(t, s.Guest(), code).Seat.Snapshot.Level, "fork")
	})
}

func TestAGuestCannotTakeBackASeatThatANamedPlayerHas(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest := s.Guest()
		code := hostRoom(t, guest, "fork")
		ann := joinRoom(t, s.Student("Ann"), code)
		apptest.Check(t, guest.Seat.Start(guest.Context, room.Course{}))
		winRace(t, ann)
		ann.Seat.Leave(ann.Context)

		ann.Seat = apptest.Must(ann.Rejoin(ann.Context, guest.Seat.RejoinCode()))(t)
		_, err := guest.Rejoin(guest.Context, code)
		apptest.Refused(t, err, "No seat is kept")
	})
}

func TestAGuestsWinIsRecordedEvenIfSomeoneElseTookTheSeat(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest, ann := s.Guest(), s.Student("Ann")
		hostRoom(t, guest, "fork")
		apptest.Check(t, guest.Seat.Start(guest.Context, room.Course{}))
		id := winRace(t, guest)
		apptest.Must(ann.Rejoin(ann.Context, guest.Seat.RejoinCode()))(t).Leave(ann.Context)

		apptest.Must(guest.Register(guest.Context, "Ben"))(t)
		apptest.Equal(t, "the winner", apptest.Must(s.Records.Replay(t.Context(), access.Actor{}, id))(t).PlayerName, "Ben")
	})
}
