package room_test

import (
	"testing"

	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/testkit/apptest"
)

func TestAFullRoomAdmitsATeacherAndOtherwiseNeedsAnUnusedSeat(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		host := s.Guest()
		course := apptest.Must(host.FindCourse(host.Context, "corridor"))(t)
		host.Seat = apptest.Must(host.Host(host.Context, course, room.Settings{}, app.AsPlayer))(t)
		join := func(c *apptest.Client) (err error) {
			c.Seat, err = c.Join(c.Context, host.Seat.Snapshot.Code, app.AsPlayer)
			return err
		}
		var last *apptest.Client
		for range room.MaxSeats - 1 {
			last = s.Guest()
			apptest.Check(t, join(last))
		}
		ann, bo := s.Student("Ann"), s.Student("Bo")
		apptest.Refused(t, join(ann), "That room is full")

		last.Disconnect()
		apptest.Check(t, join(ann))
		apptest.Refused(t, join(bo), "That room is full")
		apptest.Check(t, join(s.NewTeacher()))
	})
}
