package app_test

import (
	"strings"
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/testkit/apptest"
)

func TestARematchOfARandomLevelGetsANewSealedOne(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		host, other := s.Guest(), s.Guest()
		hosted := apptest.Must(host.FindCourse(host.Context, "maze:7x7:random"))(t)
		host.Seat = apptest.Must(host.Host(host.Context, hosted, room.Settings{}, app.AsPlayer))(t)
		raced := map[string]bool{}
		for range 3 {
			apptest.Check(t, host.Seat.Start(host.Context, room.Course{}))
			time.Sleep(5 * time.Second)
			apptest.Must(host.Seat.Refresh())(t)
			raced[host.Seat.Course().Name] = true
			_, err := other.FindLevel(other.Context, host.Seat.Course().Name, "")
			apptest.Refused(t, err, "not over yet")
			apptest.Check(t, host.Seat.End())
		}
		apptest.Equal(t, "the number of different levels", len(raced), 3)
		apptest.Equal(t, "the hosted level was raced", raced[hosted.Name], true)
	})
}

func TestAStudentCannotStartATeachersHeldLevelWhileTheTeacherIsAway(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		exam := apptest.Must(teacher.FindCourse(teacher.Context, "held/exam"))(t)
		teacher.Seat = apptest.Must(teacher.Host(teacher.Context, exam, room.Settings{Class: class.ID}, app.AsWatcher))(t)
		ann := s.Student("Ann", class)
		ann.Network.Disconnect() // a pull reaches a tab that is away
		ann.Seat = apptest.Must(ann.FollowPull(ann.Context, teacher.Seat.Snapshot.Code))(t)
		apptest.Equal(t, "an error was logged", strings.Contains(s.Log.String(), "ERROR"), false)
		teacher.Disconnect()
		apptest.Refused(t, ann.Seat.Start(ann.Context, room.Course{}), "Only the host")
	})
}
