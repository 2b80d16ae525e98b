package app_test

import (
	"testing"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/lesson"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

// host has a client open a room, and returns the room's code.
func host(t *testing.T, c *apptest.Client, level string, settings room.Settings) string {
	t.Helper()
	course := apptest.Must(c.FindCourse(t.Context(), level))(t)
	c.Seat = apptest.Must(c.Host(c.Context, course, settings, app.AsPlayer))(t)
	return c.Seat.Snapshot.Code
}

func join(t *testing.T, code string, clients ...*apptest.Client) {
	t.Helper()
	for _, c := range clients {
		c.Seat = apptest.Must(c.Join(t.Context(), code, app.AsPlayer))(t)
	}
}

// refresh waits for the room's next snapshot, and returns the events that are new to a client.
func refresh(t *testing.T, c *apptest.Client) []room.Event {
	t.Helper()
	time.Sleep(time.Second) // on synctest's clock
	return apptest.Must(c.Seat.Refresh())(t)
}

func TestOnlyATeacherOpensAClassRoomOrPullsItsClass(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, former := t.Context(), s.NewTeacher()
		class := s.NewClass(former, "7b")
		ann, bo, guest := s.Student("Ann", class), s.Student("Bo", class), s.Guest()
		join(t, host(t, former, "corridor", room.Settings{Class: class.ID}), ann)
		host(t, guest, "corridor", room.Settings{})
		s.RemoveTeacher(former)

		for _, c := range []*apptest.Client{guest, ann, former} {
			_, err := c.Host(c.Context, c.Seat.Course(), room.Settings{Class: class.ID}, app.AsPlayer)
			apptest.Refused(t, err, access.ErrNotTeacher.Error())
			_, err = c.Seat.PullClass(ctx)
			apptest.Refused(t, err, access.ErrNotTeacher.Error())
		}
		apptest.Equal(t, "the rooms", s.Rooms.Count(), 2)
		apptest.Equal(t, "a student's notices", bo.ApplyOrders(ctx), nil)
	})
}

func TestAClassRoomIsUnlistedAndOnlyForTheClass(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		code := host(t, teacher, "corridor", room.Settings{Class: class.ID})
		join(t, code, s.Student("Ann", class), s.NewTeacher())
		refresh(t, teacher)
		apptest.Equal(t, "the teacher watches", teacher.Seat.IsWatcher(), true)
		apptest.Equal(t, "the list of rooms", s.Rooms.List(room.Member{}), nil)

		for _, outsider := range []*apptest.Client{s.Guest(), s.Student("Bo", s.NewClass(teacher, "8c"))} {
			for _, role := range []app.Role{app.AsPlayer, app.AsWatcher, app.AsBot} {
				_, err := outsider.Join(t.Context(), code, role)
				apptest.Refused(t, err, "one class only")
			}
		}
	})
}

func TestAPullBringsInTheClassButNotItsScripts(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher := t.Context(), s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		ann, outsider := s.Student("Ann", class), s.Student("Bo")
		script := s.Connect(app.Client{Client: presence.Client{OneCommand: true}})
		apptest.Must(script.LoginByPass(ctx, "Ann", ann.Pass))(t)

		host(t, teacher, "corridor", room.Settings{})
		_, err := teacher.Seat.PullClass(ctx)
		apptest.Refused(t, err, "no class's room")

		code := host(t, teacher, "corridor", room.Settings{Class: class.ID})
		apptest.Equal(t, "the pull", apptest.Must(teacher.Seat.PullClass(ctx))(t), lesson.Pull{Missing: []string{"Ann"}})
		apptest.Equal(t, "the student's notices", ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Pulled, Text: code}})
		apptest.Equal(t, "the script's notices", script.ApplyOrders(ctx), nil)
		apptest.Equal(t, "the outsider's notices", outsider.ApplyOrders(ctx), nil)
		apptest.Must(ann.FollowPull(ann.Context, code))(t)
		apptest.Equal(t, "the second pull", apptest.Must(teacher.Seat.PullClass(ctx))(t), lesson.Pull{Came: 1})
	})
}

func TestAPullUndoesARemovalAndOpensALockedRoom(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		ann := s.Student("Ann", class)
		code := host(t, teacher, "corridor", room.Settings{Class: class.ID})
		join(t, code, ann)
		apptest.Check(t, teacher.Seat.Remove("Ann"))
		apptest.Check(t, teacher.Seat.Set(room.Change{Locked: new(true)}))
		_, err := ann.FollowPull(ann.Context, code)
		apptest.Refused(t, err, "removed")

		apptest.Must(teacher.Seat.PullClass(t.Context()))(t)
		apptest.Must(ann.FollowPull(ann.Context, code))(t)
	})
}

func TestNobodyIsPulledOutOfAnotherLessonsRunningRace(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, first, second := t.Context(), s.NewTeacher(), s.NewTeacher()
		p3, p5 := s.NewClass(first, "p3"), s.NewClass(second, "p5")
		ann, bo := s.Student("Ann", p3, p5), s.Student("Bo", p5)
		startRace(t, "corridor", bo) // a student's own race gives way to a lesson
		join(t, host(t, first, "corridor", room.Settings{Class: p3.ID}), ann)
		apptest.Check(t, first.Seat.Start(ctx, room.Course{}))
		refresh(t, ann)

		code := host(t, second, "fork", room.Settings{Class: p5.ID})
		apptest.Must(second.Seat.PullClass(ctx))(t)
		apptest.Equal(t, "Ann's notices", ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Called, Text: code}})
		apptest.Equal(t, "Bo's notices", bo.ApplyOrders(ctx), []app.Notice{{Kind: app.Pulled, Text: code}})

		apptest.Check(t, first.Seat.End())
		refresh(t, ann)
		apptest.Must(second.Seat.PullClass(ctx))(t)
		apptest.Equal(t, "Ann's notices after her race", ann.ApplyOrders(ctx), []app.Notice{{Kind: app.Pulled, Text: code}})
	})
}

func TestARaceThatSpansARestartIsStoredOnce(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann")
		startRace(t, "fork", ann)
		race(t, ann, "e")
		code := ann.Seat.Snapshot.Code
		before, _ := ann.Seat.Record()

		s.Restart()
		ann = s.LogIn("Ann", ann.Pass)
		apptest.Equal(t, "the offers", ann.Offers(), []room.Offer{{Code: code, Reason: room.KeptSeat, Underway: true}})
		ann.Seat = apptest.Must(ann.Rejoin(ann.Context, code))(t)
		apptest.Equal(t, "the game that was won", race(t, ann, "ee").Receipt.Game.ID, before.ID)
		stored := apptest.Must(s.Records.Replay(t.Context(), ann.Actor(), before.ID))(t)
		apptest.Equal(t, "the stored status", stored.Status, games.Won)
		apptest.Equal(t, "the stored moves", stored.Moves, 3)
	})
}

func TestAWrongCodeIsRefusedSlowlyUnlessATeacherSentIt(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest := s.Guest()
		refusedAfter := func(want time.Duration, enter func() (*app.Seat, error)) {
			t.Helper()
			began := time.Now()
			_, err := enter()
			apptest.Refused(t, err, "no room with that code")
			apptest.Equal(t, "the delay", time.Since(began), want)
		}
		refusedAfter(time.Second/2, func() (*app.Seat, error) { return guest.Join(t.Context(), "CDHM", app.AsPlayer) })
		refusedAfter(time.Second/2, func() (*app.Seat, error) { return guest.Rejoin(t.Context(), "CDHM-123456") })
		refusedAfter(0, func() (*app.Seat, error) { return guest.FollowPull(guest.Context, "CDHM") })
	})
}

func TestWhatARoomMayPlay(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher := t.Context(), s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		ann := s.Student("Ann", class)
		_, err := ann.FindCourse(ctx, s.Assign(teacher, class, school.AssignRequest{Level: "maze", Own: true}).Name)
		apptest.Refused(t, err, "cannot be raced")
		_, err = ann.FindCourse(ctx, "held/exam")
		apptest.Refused(t, err, "held/exam")

		apptest.Equal(t, "chase is the chase", apptest.Must(ann.FindCourse(ctx, "Chase"))(t).IsChase(), true)
		s.WriteFile("levels/chase.txt", apptest.Corridor)
		apptest.Check(t, s.Library.Refresh())
		apptest.Equal(t, "a level called chase is the chase", apptest.Must(ann.FindCourse(ctx, "chase"))(t).IsChase(), false)
	})
}

func TestABotIsListedAsOneBesideItsAuthor(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann")
		code := host(t, ann, "chase", room.Settings{})
		bot := s.Connect(app.Client{Client: presence.Client{OneCommand: true}})
		apptest.Must(bot.LoginByPass(t.Context(), "Ann", ann.Pass))(t)
		apptest.Must(bot.Join(t.Context(), code, app.AsBot))(t)
		refresh(t, ann)
		listing := apptest.Must(ann.Rooms(t.Context()))(t)[0]
		apptest.Equal(t, "the players and the bots", [2]int{listing.Players, listing.Bots}, [2]int{2, 1})
		peers := apptest.Must(s.Meeting.Who(t.Context(), ann.Actor()))(t)
		if len(peers) != 2 || peers[0].Bot == peers[1].Bot {
			t.Errorf("who lists %+v", peers)
		}
	})
}

func TestASeatIsKeptAfterALostConnectionButNotAfterLeaving(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, ann, guest := t.Context(), s.Student("Ann"), s.Guest()
		code := host(t, s.Guest(), "corridor", room.Settings{})
		join(t, code, ann, guest)
		apptest.Equal(t, "the room kept for a guest", guest.Offers(), nil)
		guest.Disconnect()
		back := apptest.Must(s.Guest().Rejoin(ctx, guest.Seat.RejoinCode()))(t)
		apptest.Equal(t, "the guest's seat", back.Number(), guest.Seat.Number())

		ann.Disconnect()
		ann = s.LogIn("Ann", ann.Pass)
		apptest.Equal(t, "the room kept for Ann", ann.Offers(), []room.Offer{{Code: code, Reason: room.KeptSeat}})
		apptest.Must(ann.Rejoin(ctx, code))(t).Leave(ctx)
		apptest.Equal(t, "the room kept after leaving", ann.Offers(), nil)
	})
}

func TestAClosedServerRefusesEveryWayToPlay(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher, ann := t.Context(), s.NewTeacher(), s.Student("Ann")
		code, won := host(t, ann, "corridor", room.Settings{}), ann.Win("corridor").Game
		ann.Walk("fork", "e")
		ann.Game.Suspend(ctx)
		apptest.Check(t, s.Moderation.SetClosed(ctx, teacher.Actor(), true))

		errOf := func(_ any, err error) error { return err }
		tryAll := func() map[string]error {
			return map[string]error{
				"FindLevel":  errOf(ann.FindLevel(ctx, "corridor", "")),
				"Resume":     errOf(ann.Resume(ctx)),
				"Scores":     errOf(ann.Scores(ctx, won.Entry, 10)),
				"Replay":     errOf(s.Records.Replay(ctx, ann.Actor(), won.ID)),
				"Host":       errOf(ann.Host(ann.Context, room.Chase, room.Settings{}, app.AsPlayer)),
				"Join":       errOf(ann.Join(ctx, code, app.AsWatcher)),
				"FollowPull": errOf(ann.FollowPull(ann.Context, code)),
				"Rejoin":     errOf(ann.Rejoin(ctx, code)),
			}
		}
		for method, err := range tryAll() {
			apptest.Equal[error](t, method+" in no class", err, access.ErrShutOut)
		}
		apptest.Must(ann.Enrol(ctx, s.NewClass(teacher, "7b").Code))(t)
		for method, err := range tryAll() {
			apptest.Equal(t, method+" after enrolling", err, nil)
		}
	})
}
