package lesson_test

import (
	"strings"
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/lesson"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

func names(attendees []lesson.Attendee) (all []string) {
	for _, each := range attendees {
		all = append(all, each.Player)
	}
	return all
}

func TestAttendanceSaysWhoIsHereMissingAndStuck(t *testing.T) {
	s := apptest.New(t)
	ctx, teacher := t.Context(), s.NewTeacher()
	class := s.NewClass(teacher, "7b")
	idleStudent := func(name string) *apptest.Client {
		c := s.Connect(app.Client{Client: presence.Client{Idle: func() time.Duration { return 3 * time.Minute }}})
		apptest.Must(c.Register(c.Context, name))(t)
		apptest.Must(c.Enrol(c.Context, class.Code))(t)
		return c
	}
	ann := s.Student("Ann", class)
	ann.Walk("fork", "e")
	second := s.Connect(app.Client{Client: presence.Client{OneCommand: true}})
	apptest.Must(second.LoginByPass(ctx, "Ann", ann.Pass))(t)
	s.Student("Bo", class).Disconnect()
	idleStudent("Cy").Start("fork")
	idleStudent("Di")
	idleStudent("Ed").StartBot("fork")
	s.Student("Stranger")

	got := apptest.Must(s.Lessons.Attendance(ctx, teacher.Actor(), class))(t)
	apptest.Equal(t, "who is here", names(got.Here), []string{"Ann", "Di", "Ed"})
	apptest.Equal(t, "Ann's moves", got.Here[0].Doing.Moves, 1)
	apptest.Equal(t, "the moves that Ann needs", got.Here[0].Doing.Shortest, 3)
	apptest.Equal(t, "who is stuck", names(got.Stuck), []string{"Cy"})
	apptest.Equal(t, "how many are missing", len(got.Missing), 1)
	apptest.Equal(t, "who is missing", got.Missing[0].Player, "Bo")

	apptest.Check(t, s.Moderation.Pause(ctx, teacher.Actor(), class))
	apptest.Equal(t, "who is stuck in a pause", names(apptest.Must(s.Lessons.Attendance(ctx, teacher.Actor(), class))(t).Stuck), nil)
}

func TestWanderingDependsOnTheShortestWin(t *testing.T) {
	for _, c := range []struct {
		shortest, moves int
		want            bool
	}{{3, 52, false}, {3, 53, true}, {100, 399, false}, {100, 400, true}, {0, 400, false}} {
		student := lesson.Attendee{Doing: presence.Row{Level: "maze", Shortest: c.shortest, Moves: c.moves}}
		if student.IsWandering() != c.want {
			t.Errorf("%d moves where %d would win: want %v", c.moves, c.shortest, c.want)
		}
	}
}

// A classroom has a teacher whose connection is in no room, and a room that they have opened for a class with Ann in it.
type classroom struct {
	*apptest.Server
	t            *testing.T
	teacher, ann *apptest.Client
	class        school.Class
	code         string
}

func inClassroom(t *testing.T, level string, test func(*testing.T, *classroom)) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		c := &classroom{Server: s, t: t, teacher: s.NewLimitedTeacher("lee")}
		c.class = s.NewClass(c.teacher, "7b")
		c.ann = s.Student("Ann", c.class)
		c.code = apptest.Must(s.Lessons.OpenRoom(t.Context(), c.teacher.Actor(), c.class, level, room.Settings{}))(t)
		c.ann.Seat = apptest.Must(c.ann.Join(t.Context(), c.code, app.AsPlayer))(t)
		test(t, c)
	})
}

// roomAfter lets time pass on the test's fake clock, and returns the class's only room.
func (c *classroom) roomAfter(wait time.Duration) *room.Snapshot {
	c.t.Helper()
	time.Sleep(wait)
	rooms := apptest.Must(c.Lessons.Rooms(c.teacher.Actor(), c.class))(c.t)
	if len(rooms) != 1 {
		c.t.Fatalf("the class has %d rooms", len(rooms))
	}
	return rooms[0]
}

func (c *classroom) start(level string) error {
	return c.Lessons.StartRound(c.t.Context(), c.teacher.Actor(), c.class, c.code, level)
}

func TestATeacherRunsARoomWithoutASeat(t *testing.T) {
	inClassroom(t, "held/exam", func(t *testing.T, c *classroom) {
		ctx, actor := t.Context(), c.teacher.Actor()
		apptest.Equal(t, "the pull", apptest.Must(c.Lessons.Pull(ctx, actor, c.class, c.code))(t), lesson.Pull{Came: 1})
		apptest.Refused(t, c.ann.Seat.Start(ctx, room.Course{}), "Only the host")
		_, err := c.Student("Stranger").Join(ctx, c.code, app.AsPlayer)
		apptest.Refused(t, err, "one class only")

		apptest.Check(t, c.start(""))
		apptest.Equal(t, "the phase at once", c.roomAfter(0).Phase, room.Countdown)
		apptest.Check(t, c.Lessons.EndRound(ctx, actor, c.class, c.code))
		apptest.Check(t, c.start("fork"))
		apptest.Equal(t, "the next level", c.roomAfter(0).Level, "fork")

		apptest.Check(t, c.Lessons.CloseRoom(ctx, actor, c.class, c.code))
		_, err = c.ann.Seat.Refresh()
		apptest.Refused(t, err, "has closed")
		apptest.Refused(t, c.start(""), "That room has closed")
	})
}

func TestARematchOnARandomLevelGetsANewOne(t *testing.T) {
	inClassroom(t, "maze:random", func(t *testing.T, c *classroom) {
		first := c.roomAfter(0).Level
		apptest.Check(t, c.start(""))
		apptest.Equal(t, "the first round's level", c.roomAfter(0).Level, first)
		apptest.Check(t, c.Lessons.EndRound(t.Context(), c.teacher.Actor(), c.class, c.code))
		apptest.Check(t, c.start(""))
		if next := c.roomAfter(0).Level; next == first || !strings.HasPrefix(next, "maze:") {
			t.Errorf("%s was followed by %s", first, next)
		}
	})
}

func TestTheTeacherCountsAsThereForAnHourAfterEachCommand(t *testing.T) {
	inClassroom(t, "fork", func(t *testing.T, c *classroom) {
		apptest.Equal(t, "away after 59 minutes", c.roomAfter(59*time.Minute).HostAway, false)
		apptest.Equal(t, "away after 70", c.roomAfter(11*time.Minute).HostAway, true)
		apptest.Check(t, c.start(""))
		apptest.Equal(t, "away after a command", c.roomAfter(0).HostAway, false)
	})
}

func TestAnUnusedRoomClosesByItself(t *testing.T) {
	inClassroom(t, "fork", func(t *testing.T, c *classroom) {
		c.ann.Seat.Leave(t.Context())
		c.roomAfter(time.Hour - time.Minute)
		time.Sleep(2*time.Minute + room.SeatKept)
		apptest.Equal(t, "the rooms", c.Rooms.Count(), 0)
	})
}

func TestCommandsLeaveTheSeatWithAConnectionThatHoldsIt(t *testing.T) {
	inClassroom(t, "fork", func(t *testing.T, c *classroom) {
		c.teacher.Seat = apptest.Must(c.teacher.Rejoin(t.Context(), c.code))(t)
		apptest.Check(t, c.start(""))
		c.roomAfter(time.Second)
		apptest.Must(c.teacher.Seat.Refresh())(t)
		apptest.Check(t, c.teacher.Seat.End())
	})
}

func TestTheRoomIsStillTheTeachersAfterARestart(t *testing.T) {
	inClassroom(t, "fork", func(t *testing.T, c *classroom) {
		c.Restart()
		c.teacher = c.Connect(app.Client{TeacherKey: c.teacher.TeacherKey})
		ann := c.LogIn("Ann", c.ann.Pass)
		ann.Seat = apptest.Must(ann.Rejoin(t.Context(), c.code))(t)
		apptest.Check(t, c.start(""))
		apptest.Equal(t, "the host is away", c.roomAfter(0).HostAway, false)
	})
}

func TestARoomIsReachedOnlyThroughItsOwnClass(t *testing.T) {
	inClassroom(t, "fork", func(t *testing.T, c *classroom) {
		ctx, other := t.Context(), c.NewLimitedTeacher("bell")
		theirs, second := c.NewClass(other, "9z"), c.NewClass(c.teacher, "7c")
		apptest.Refused(t, c.Lessons.CloseRoom(ctx, other.Actor(), theirs, c.code), "Only a teacher of the room's class")
		apptest.Refused(t, c.Lessons.CloseRoom(ctx, c.teacher.Actor(), second, c.code), "That room has closed")
		apptest.Equal(t, "the other class's rooms", apptest.Must(c.Lessons.Rooms(c.teacher.Actor(), second))(t), nil)

		apptest.Must(c.School.Share(ctx, c.teacher.Actor(), c.class, "bell"))(t)
		apptest.Check(t, c.Lessons.StartRound(ctx, other.Actor(), c.class, c.code, ""))
	})
}
