package app_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/meeting"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

// meet puts clients into a meeting, and returns the code of the last one's room.
func meet(t *testing.T, kind room.Meeting, clients ...*apptest.Client) (code string) {
	t.Helper()
	for _, c := range clients {
		c.Seat = apptest.Must(c.Meet(c.Context, kind, ""))(t)
		code = c.Seat.Snapshot.Code
	}
	return code
}

func refusalToMeet(c *apptest.Client, className string) error {
	_, err := c.Meet(c.Context, room.Lobby, className)
	return err
}

func setReach(t *testing.T, s *apptest.Server, reach presence.Reach) {
	t.Helper()
	apptest.Check(t, s.Moderation.SetReach(t.Context(), s.NewTeacher().Actor(), reach))
}

func TestWithNoClassesEveryoneMeetsButOnlyNamesSpeak(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, guest := s.Student("Ann"), s.Guest()
		apptest.Equal(t, "the guest's lobby", meet(t, room.Lobby, guest), meet(t, room.Lobby, ann))
		apptest.Refused(t, guest.Seat.Say(guest.Context, "hello"), access.ErrGuestSpeaks.Error())
		say(t, ann, "hello")
		apptest.Equal(t, "the guest hears", chatIn(refresh(t, guest)), []string{"Ann: hello"})
		apptest.Refused(t, guest.Seat.Start(guest.Context, room.Course{}), "Nobody is the host")
		apptest.Refused(t, guest.Seat.Remove("Ann"), "Nobody is the host")
	})
}

func TestWithClassesStudentsMeetOnlyTheirClassmates(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		a, b := s.NewClass(teacher, "7a"), s.NewClass(teacher, "7b")
		ann, bo, both := s.Student("Ann", a), s.Student("Bo", b), s.Student("Cy", a, b)
		annsLobby, bosLobby := meet(t, room.Lobby, ann), meet(t, room.Lobby, bo)
		apptest.Equal(t, "the lobbies differ", annsLobby != bosLobby, true)
		apptest.Equal(t, "Cy's first lobby", meet(t, room.Lobby, both), annsLobby)
		apptest.Equal(t, "Cy's other lobby", apptest.Must(both.Meet(both.Context, room.Lobby, "7B"))(t).Snapshot.Code, bosLobby)
		apptest.Refused(t, refusalToMeet(ann, "7b"), "no class of that name")
		apptest.Refused(t, refusalToMeet(s.Student("Di"), ""), meeting.ErrNoClass.Error())
		apptest.Refused(t, refusalToMeet(teacher, ""), "lobby CLASS")
		apptest.Check(t, refusalToMeet(teacher, "7a"))

		host(t, s.Student("Ed", a), "corridor", room.Settings{})
		host(t, s.Guest(), "corridor", room.Settings{})
		time.Sleep(time.Second)
		offered := s.Meeting.OpenRooms(ann.Seat.Snapshot.Settings.Venue())
		apptest.Equal(t, "the rooms in Ann's lobby", fmt.Sprint(len(offered), offered[0].Host), "1Ed")
		apptest.Equal(t, "the rooms in Bo's", len(s.Meeting.OpenRooms(bo.Seat.Snapshot.Settings.Venue())), 0)
	})
}

func TestAMeetingsCodeIsOfNoUse(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		for _, kind := range []room.Meeting{room.Lobby, room.QuickRace} {
			code, other := meet(t, kind, s.Guest()), s.Guest()
			_, err := other.Join(t.Context(), code, app.AsWatcher)
			apptest.Refused(t, err, room.ErrNoRoom.Error())
			_, err = s.Rooms.Observe(t.Context(), code, func() {})
			apptest.Refused(t, err, room.ErrNoRoom.Error())
		}
		apptest.Equal(t, "the rooms", len(apptest.Must(s.NewTeacher().Rooms(t.Context()))(t)), 0)
	})
}

func TestWhoeverMayNoLongerMeetHearsNothingMore(t *testing.T) {
	for name, change := range map[string]func(*testing.T, *apptest.Server){
		"the lobby is turned off": func(t *testing.T, s *apptest.Server) { t.Helper(); setReach(t, s, presence.Nobody) },
		"classes meet apart":      func(t *testing.T, s *apptest.Server) { t.Helper(); setReach(t, s, presence.Classmates) },
		"the first class is made": func(_ *testing.T, s *apptest.Server) { s.NewClass(s.NewTeacher(), "7b") },
	} {
		t.Run(name, func(t *testing.T) {
			apptest.Run(t, func(t *testing.T, s *apptest.Server) {
				ann := s.Student("Ann")
				meet(t, room.Lobby, ann)
				change(t, s)
				time.Sleep(time.Second)
				_, err := ann.Seat.Refresh()
				if err == nil || ann.Seat.Say(ann.Context, "hello") == nil {
					t.Error("Ann is still in the lobby")
				}
			})
		})
	}
}

func TestTheChosenReachOutlastsARestartAndReplacesTheLast(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		s.NewClass(s.NewTeacher(), "7b")
		for _, reach := range []presence.Reach{presence.Nobody, presence.Classmates, presence.Everyone} {
			setReach(t, s, reach)
			s.Restart()
			apptest.Equal(t, "the reach", s.Meeting.Reach(t.Context()), reach)
		}
	})
}

func TestForgettingAPlayerClearsALobbyThatTheyHaveLeft(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, bo := s.Student("Ann"), s.Student("Bo")
		meet(t, room.Lobby, ann, bo)
		say(t, ann, "my address")
		ann.Seat.Leave(t.Context())
		apptest.Must(s.Moderation.Forget(t.Context(), s.NewTeacher().Actor(), "Ann"))(t)
		refresh(t, bo)
		apptest.Equal(t, "the lobby's chat", len(chatIn(bo.Seat.Snapshot.Events)), 0)
	})
}

func TestNobodyCanFloodALobbyByComingAndGoing(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest := s.Guest()
		for range 5 {
			meet(t, room.Lobby, guest)
			guest.Seat.Leave(t.Context())
		}
		apptest.Refused(t, refusalToMeet(guest, ""), "too often")
	})
}

func TestAFullLobbyOpensAnother(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		sizes := map[string]int{}
		for range 52 {
			sizes[meet(t, room.Lobby, s.Guest())]++
		}
		apptest.Equal(t, "the sizes", slices.Sorted(maps.Values(sizes)), []int{2, 50})
	})
}

func TestALoneQuickRacerGetsBotsThatAreNeverStored(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann", s.NewClass(s.NewTeacher(), "7b"))
		meet(t, room.QuickRace, ann)
		time.Sleep(14 * time.Second)
		refresh(t, ann)
		snapshot := ann.Seat.Snapshot
		apptest.Equal(t, "after 15 seconds", fmt.Sprint(snapshot.Phase, len(snapshot.Players), snapshot.Players[1].Bot), "racing3 true")
		apptest.Must(ann.Seat.Move(t.Context(), ann.Seat.Course().Level.Solve()[0]))(t)
		time.Sleep(3 * time.Minute)
		refresh(t, ann)
		ann.Seat.FollowRound(t.Context())
		apptest.Equal(t, "the result", ann.Seat.Snapshot.Result.Text, "Time is up.")
		var stored int
		apptest.Check(t, s.Database.Connect(t).QueryRowContext(t.Context(), `SELECT COUNT(*) FROM games`).Scan(&stored))
		apptest.Equal(t, "the stored games", stored, 1)

		next := apptest.Must(ann.Seat.MeetAgain(t.Context()))(t)
		apptest.Equal(t, "the next level is new", next.Course().Hash != ann.Seat.Course().Hash, true)
		ann.Seat.Leave(t.Context())
		apptest.Equal(t, "the rooms that are left", s.Rooms.Count(), 1)
	})
}

func TestQuickRacersWhoComeTogetherRaceEachOther(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, bo := s.Guest(), s.Guest()
		code := meet(t, room.QuickRace, ann)
		time.Sleep(10 * time.Second)
		apptest.Equal(t, "Bo's race", meet(t, room.QuickRace, bo), code)
		time.Sleep(5 * time.Second)
		apptest.Equal(t, "a latecomer gets another", meet(t, room.QuickRace, s.Guest()) != code, true)
		refresh(t, ann)
		apptest.Equal(t, "the racers", len(ann.Seat.Snapshot.Players), 2)
	})
}

func TestAPauseStopsTheHousesBots(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Guest()
		meet(t, room.QuickRace, ann)
		time.Sleep(15 * time.Second)
		apptest.Check(t, s.Moderation.Pause(t.Context(), s.NewTeacher().Actor(), school.Class{}))
		ann.ApplyOrders(t.Context())
		time.Sleep(time.Minute)
		refresh(t, ann)
		apptest.Equal(t, "the first bot's moves", ann.Seat.Snapshot.Players[1].Moves, 0)
	})
}

func whoSeenBy(t *testing.T, s *apptest.Server, c *apptest.Client) map[string]string {
	t.Helper()
	time.Sleep(2 * time.Second)
	doing := map[string]string{}
	for _, peer := range apptest.Must(s.Meeting.Who(t.Context(), c.Actor()))(t) {
		doing[peer.Name] = peer.Doing
	}
	return doing
}

func TestWhoAndWatchLeaveOutWhatIsPrivate(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher := t.Context(), s.NewTeacher()
		class, shy := s.NewClass(teacher, "7a"), s.NewClass(teacher, "7b")
		apptest.Check(t, s.School.SetRankings(ctx, teacher.Actor(), shy, false))
		s.Assign(teacher, class, school.AssignRequest{Level: "fork"})
		s.Assign(teacher, class, school.AssignRequest{Level: "held/exam", Due: new("2000-01-02")})
		time.Sleep(72 * time.Hour)
		ann := s.Student("Ann", class)
		for name, level := range map[string]string{"Solo": "corridor", "Homework": "fork", "Held": "held/exam"} {
			s.Student(name, class).Start(level)
		}
		s.Student("Shy", class, shy).Start("corridor")
		s.Student("Stranger").Start("corridor")
		code := host(t, s.Student("Opener", class), "corridor", room.Settings{})
		host(t, s.Student("Unlisted", class), "corridor", room.Settings{Unlisted: true})
		meet(t, room.Lobby, s.Student("Talker", class))

		apptest.Equal(t, "who", whoSeenBy(t, s, ann), map[string]string{
			"Ann": "at the menu", "Solo": "playing corridor", "Homework": "busy", "Held": "busy",
			"Opener": "in room " + code + ", on corridor", "Unlisted": "busy", "Talker": "in the lobby",
		})
		for _, name := range []string{"Homework", "Held", "Shy", "Stranger", "Unlisted"} {
			id := apptest.Must(s.Moderation.Find(ctx, teacher.Actor(), name))(t).ID
			if _, err := s.Meeting.Find(ctx, ann.Actor(), name); err == nil || apptest.Must(s.Meeting.Watch(ctx, ann.Actor(), id))(t).ID != "" {
				t.Errorf("%s can be watched", name)
			}
		}
	})
}

func TestAPlayerKnowsOfWatchersAndIsHiddenFromThemWhilePaused(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, ann, guest := t.Context(), s.Student("Ann"), s.Guest()
		ann.Start("corridor")
		id := apptest.Must(s.Meeting.Find(ctx, guest.Actor(), "ann"))(t).ID
		watch := func() string { return apptest.Must(s.Meeting.Watch(ctx, guest.Actor(), id))(t).Entry.Name }
		apptest.Equal(t, "the level", watch(), "corridor")
		apptest.Equal(t, "her watchers", ann.Watchers(), 1)
		s.Meeting.StopWatching(ctx, guest.Actor(), id)
		apptest.Equal(t, "her watchers afterwards", ann.Watchers(), 0)
		watch()
		apptest.Check(t, s.Moderation.Pause(ctx, s.NewTeacher().Actor(), school.Class{}))
		time.Sleep(time.Minute)
		apptest.Equal(t, "the level in a pause", watch(), "")
		apptest.Equal(t, "her watchers in a pause", ann.Watchers(), 0)
	})
}

func TestAWatcherSeesASearchersViewButNotTheTargets(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		target, searcher := s.Guest(), s.Guest()
		startRace(t, "chase", target, searcher)
		for followed, visible := range map[*apptest.Client]bool{searcher: true, target: false} {
			watcher := s.Guest()
			watcher.Seat = apptest.Must(watcher.WatchPeer(t.Context(), target.Seat.Snapshot.Code, followed.Actor().ID))(t)
			refresh(t, watcher)
			got, shown := watcher.Seat.View()
			want, _ := followed.Seat.View()
			if shown != visible || (shown && !slices.Equal(games.Rows(got.Board), games.Rows(want.Board))) {
				t.Errorf("a view is shown: %t, want %t; it is %+v", shown, visible, got)
			}
		}
	})
}

func TestTheCensusCountsPeopleAndListedRooms(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, bo := s.Guest(), s.Guest()
		host(t, ann, "corridor", room.Settings{})
		host(t, bo, "corridor", room.Settings{})
		meet(t, room.Lobby, s.Guest())
		expect := func(want meeting.Census) {
			t.Helper()
			time.Sleep(time.Second)
			apptest.Equal(t, "the census", s.Meeting.Census(), want)
		}
		expect(meeting.Census{Online: 3, Rooms: 2})
		apptest.Check(t, ann.Seat.Set(room.Change{Locked: new(true)}))
		expect(meeting.Census{Online: 3, Rooms: 1})
		bo.Seat.Leave(t.Context())
		bo.Seat = nil
		bo.Disconnect()
		expect(meeting.Census{Online: 2})
	})
}
