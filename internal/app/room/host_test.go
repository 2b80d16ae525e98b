package room

import (
	"slices"
	"testing"
	"time"
)

func TestATeachersRoomStaysTheirs(t *testing.T) {
	for how, goAway := range map[string]func(*Seat){
		"dropping":        func(s *Seat) { s.Drop(LostConnection) },
		"stepping out":    func(s *Seat) { s.Drop(SteppedOut) },
		"closing the tab": func(s *Seat) { s.SetAway(true) },
		"leaving":         (*Seat).Leave,
	} {
		for _, awayFor := range []time.Duration{time.Second, 2 * SeatKept} {
			inRoomOf(t, teacher("t1"), maze, Settings{Unlisted: true}, func(t table) {
				bob := t.join(named("bob"))
				t.join(named("cy"))
				t.start(bob)
				goAway(t.ann)
				pass(awayFor)
				if s := t.see(bob); bob.IsHost() || !s.HostAway {
					t.Errorf("%v after %s, the host is %s", awayFor, how, s.HostName)
				}
				t.refused(bob.Remove("cy"), "Only the host")
				t.refused(bob.End(), "Only the host")

				want := []Offer{{Code: t.code, Reason: OwnRoom, Underway: true}}
				if got := t.hub.Offers(teacher("t1")); !slices.Equal(got, want) || len(t.hub.List(teacher("t1"))) != 1 {
					t.Errorf("%v after %s, the teacher is offered %v", awayFor, how, got)
				}
				t.ann = t.rejoin(t.code, teacher("t1"))
				t.ok(t.ann.End())
				if t.see(t.ann); !t.ann.IsHost() {
					t.Errorf("%v after %s, the teacher is not the host", awayFor, how)
				}
			})
		}
	}
}

func TestAnyTeacherCanRunARoomButNotRemoveItsOwner(t *testing.T) {
	for _, host := range []Member{named("ann"), teacher("t1")} {
		inRoomOf(t, host, maze, Settings{Locked: true}, func(t table) {
			_, err := t.hub.JoinPulled(t.code, named("bob"), func() {})
			t.ok(err)
			other := t.rejoin(t.code, teacher("t2"))
			t.ok(other.Start(Course{}))
			t.ok(other.Remove("bob"))
			if t.see(t.ann, other); !t.ann.IsHost() {
				t.Errorf("%s is no longer the host", host.ID)
			}
			if host.Teacher {
				t.refused(other.Remove("Teacher"), "cannot be removed")
			} else {
				t.refused(t.ann.Remove("Teacher"), "cannot be removed")
			}
		})
	}
}

func TestAStudentHostWhoClosesTheTabIsReplacedAndNotWaitedFor(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		t.play(t.ann, anyExit(t.ann))
		t.ann.SetAway(true)
		t.play(bob, maze.Level.Solve()...)
		if s := t.see(bob); s.Phase != Racing || !bob.IsHost() || !s.Players[1].Away {
			t.Errorf("got %+v", s)
		}
		pass(awayWait)
		t.announces(Finished, "The race is over.")
		t.ann.SetAway(false)
		t.announces(Finished, "ann is back.")
	})
}

func TestAChangeLeavesTheOtherSettingsAlone(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByMoves, Limit: time.Minute}, func(t table) {
		bob := t.join(Member{ID: "bob", Name: "bob", HidesRankings: true})
		t.see(t.ann)
		t.ok(t.ann.Set(Change{Fog: new(true)}))
		t.start(bob)
		t.ok(t.ann.Set(Change{Locked: new(true)}))
		t.refused(t.ann.Set(Change{Fog: new(false)}), "cannot change during a race")
		bob.Leave()
		if got, want := t.see(t.ann).Settings, (Settings{Ranking: ByMoves, Limit: time.Minute, Fog: true, Locked: true}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestAClassRoomIsOfferedOnlyToThoseWhoCanJoinIt(t *testing.T) {
	student := func(name string, classes ...string) Member {
		return Member{ID: name, Name: name, Named: true, Classes: classes}
	}
	inRoomOf(t, teacher("t1"), maze, Settings{Class: "7b"}, func(t table) {
		expect := func(m Member, reason OfferReason) {
			t.Helper()
			if got := append(t.hub.Offers(m), Offer{})[0].Reason; got != reason {
				t.Errorf("%s is offered the room for reason %d, want %d", m.ID, got, reason)
			}
		}
		t.join(student("bob", "7b")).Drop(SteppedOut)
		t.join(student("cy", "7b"))
		t.ok(t.ann.Remove("cy"))
		expect(student("bob", "7b"), KeptSeat)
		expect(student("cy", "7b"), 0)
		expect(student("di", "7a", "7b"), ClassRoom)
		expect(student("ed", "7a"), 0)
		t.ok(t.ann.Readmit())
		expect(student("cy", "7b"), ClassRoom)
		t.ok(t.ann.Set(Change{Locked: new(true)}))
		expect(student("di", "7b"), 0)
	})
}

func TestAClosedTabIsNoWayToSeeAHeldLevel(t *testing.T) {
	inRoomOf(t, Member{ID: "teacher", Name: "Teacher", Teacher: true}, maze, Settings{}, func(t table) {
		held := maze
		held.Name = "held/exam"
		t.join(guest("bob")).SetAway(true)
		t.refused(t.ann.Start(held), "bob may not see it")
	})
}
