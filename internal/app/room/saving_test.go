package room

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/store/savedrooms"
)

// restart stops the hub as a server does, and starts another on its folder after some time.
func (t table) restart(downFor time.Duration) table {
	t.Helper()
	t.hub.Close()
	pass(downFor)
	return table{t.T, startHub(t.T, t.hub.saver.folder), t.code, t.ann}
}

// crash starts another hub on a copy of the folder as it is now.
func (t table) crash() table {
	t.Helper()
	folder := t.TempDir()
	t.ok(os.CopyFS(folder, os.DirFS(string(t.hub.saver.folder))))
	return table{t.T, startHub(t.T, savedrooms.Folder(folder)), t.code, t.ann}
}

// comeBack returns a guest to their seat, on a new connection.
func (t table) comeBack(old *Seat) *Seat {
	t.Helper()
	return t.rejoin(old.RejoinCode(), guest("another "+old.Name()))
}

func (t table) savedText() string {
	t.Helper()
	t.hub.save()
	data, err := t.hub.saver.folder.Read(t.code)
	t.ok(err)
	return string(data)
}

func movesOf(s *Seat) int {
	view, _ := s.View()
	return view.Moves
}

// reach takes a waiting room to a phase. If the round starts, a player makes one move.
func (t table) reach(phase Phase, player *Seat) {
	t.Helper()
	switch phase {
	case Waiting:
	case Countdown:
		t.ok(t.ann.Start(Course{}))
	case Racing, Finished:
		t.start(player)
		t.play(player, anyExit(player))
	}
	if phase == Finished {
		t.ok(t.ann.End())
	}
}

func TestARestartKeepsARoomInEveryPhaseOfEveryGame(t *testing.T) {
	settings := Settings{Ranking: ByMoves, Limit: time.Hour, Fog: true, Reveal: true, Unlisted: true, NoChat: true}
	for _, course := range []Course{maze, courseOf(games.Manhunt), courseOf(games.World), Chase} {
		for _, phase := range []Phase{Waiting, Countdown, Racing, Finished} {
			t.Run(course.Name+" "+string(phase), func(t *testing.T) {
				inRoom(t, course, settings, func(t table) {
					bob := t.join(named("bob"))
					t.reach(phase, bob)
					before := t.see(t.ann, bob)
					view, _ := bob.View()

					t = t.restart(time.Minute)
					bob, t.ann = t.rejoin(t.code, named("bob")), t.comeBack(t.ann)
					after := t.see(t.ann, bob)
					if after.Phase != phase || after.Settings != settings || after.Round != before.Round || after.Result != before.Result || !t.ann.IsHost() {
						t.Errorf("got %+v, want %+v", after, before)
					}
					if !slices.Equal(after.Players, before.Players) {
						t.Errorf("the standings are %+v, want %+v", after.Players, before.Players)
					}
					if got, _ := bob.View(); !reflect.DeepEqual(got, view) {
						t.Errorf("bob sees %+v, want %+v", got, view)
					}
				})
			})
		}
	}
}

func TestARestartCostsNobodyAnyTime(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByTime, Limit: 5 * time.Minute}, func(t table) {
		bob, route := t.join(guest("bob")), maze.Level.Solve()
		t.start(bob)
		pass(10 * time.Second)

		t = t.restart(time.Hour)
		pass(time.Minute) // the clock waits for the first player
		t.ann = t.comeBack(t.ann)
		if s := t.see(t.ann); s.Clock != 10 || s.Paused {
			t.Fatalf("the clock reads %d s, and Paused is %t", s.Clock, s.Paused)
		}
		t.play(t.ann, route...)
		pass(2 * awayWait) // the race waits for bob
		bob = t.comeBack(bob)
		t.see(bob)
		t.play(bob, route...)
		s := t.see(t.ann)
		if gap := (s.Players[0].Time - s.Players[1].Time).Abs(); s.Phase != Finished || gap > tickEvery {
			t.Errorf("the race is %s, with %+v", s.Phase, s.Players)
		}
	})
}

func TestAPlayerCannotPractiseForFreeAfterARestart(t *testing.T) {
	for _, staysAway := range []time.Duration{SeatKept / 2, 2 * SeatKept} {
		inRoomOf(t, named("ann"), maze, Settings{Ranking: ByTime}, func(t table) {
			bob, route := t.join(named("bob")), maze.Level.Solve()
			t.start(bob)
			t.play(bob, route[0])
			t = t.restart(0)
			t.ann = t.rejoin(t.code, named("ann"))
			pass(staysAway)
			bob = t.join(named("bob"))
			t.see(bob)
			t.play(bob, route[1:]...)
			if got := t.see(t.ann).Players[0].Time; got < staysAway-maxExcuse {
				t.Errorf("after %v away, bob's time is %v", staysAway, got)
			}
		})
	}
}

func TestSeatsAreKeptForLongerWhileTheClockIsStopped(t *testing.T) {
	inRoomOf(t, named("ann"), maze, Settings{}, func(t table) {
		t.start(t.join(named("bob")), t.join(named("cy")))
		t = t.restart(0)
		pass(3 * SeatKept)
		t.ann = t.rejoin(t.code, named("ann"))
		pass(SeatKept - time.Second)
		t.rejoin(t.code, named("bob"))
		pass(2 * time.Second)
		if s := t.see(t.ann); len(s.Seats) != 2 {
			t.Errorf("cy still has a seat in %+v", s.Players)
		}
	})
}

func TestAStudentWhoHostedHasAMinuteToComeBack(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		t.start(t.join(named("bob")))
		t = t.restart(0)
		pass(2 * maxExcuse) // the minute begins when the clock starts
		bob := t.rejoin(t.code, named("bob"))
		pass(maxExcuse - time.Second)
		t.refused(bob.End(), "Only the host")
		pass(2 * time.Second)
		t.ok(bob.End())
	})
}

func TestAStopWritesEachRoomOnce(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		t.hub.Suspend()
		t.ok(t.hub.saver.folder.Delete(t.code))
		t.hub.Close()
		if t.hub.saver.folder.Has(t.code) {
			t.Error("the room was written again")
		}
	})
}

func TestAChaseWaitsForTheSideThatARestartCutOff(t *testing.T) {
	inRoom(t, Chase, Settings{}, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		turn := t.see(bob).Turn
		t = t.restart(0)
		t.ann = t.comeBack(t.ann)
		pass(10 * searchTime)
		if s := t.see(t.ann); s.Turn != turn {
			t.Errorf("got %q, want %q", s.Turn, turn)
		}
	})
}

func TestACrashLosesOnlyTheLastMoment(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		go t.hub.KeepSaved(t.Context())
		t.start()
		for i, action := range maze.Level.Solve()[:3] {
			t.play(t.ann, action)
			pass(saveInterval)
			if got := movesOf(t.crash().comeBack(t.ann)); got != i+1 {
				t.Fatalf("%d of %d moves were saved", got, i+1)
			}
		}
	})
}

func TestAStoppingServerAcceptsNoMoveThatItWouldLose(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		t.start()
		t.hub.Suspend()
		if _, wait, err := t.ann.Move(anyExit(t.ann)); wait == 0 || err != nil {
			t.Errorf("the move gave a wait of %v and the error %v", wait, err)
		}
		t.ann.Leave()
		if got := movesOf(t.restart(0).comeBack(t.ann)); got != 0 {
			t.Errorf("%d moves were saved", got)
		}
	})
}

func TestARestartKeepsRemovalsTheLockAndTheTally(t *testing.T) {
	inRoomOf(t, named("ann"), maze, Settings{Ranking: ByTime}, func(t table) {
		t.join(named("bob"))
		t.ok(t.ann.Remove("bob"))
		t.start()
		t.play(t.ann, maze.Level.Solve()...)
		t.ok(t.ann.Set(Change{Locked: new(true)}))
		t.see(t.ann)

		t = t.restart(0)
		t.refused(t.tryJoin(named("bob")), "removed")
		t.refused(t.tryJoin(named("cy")), "locked")
		if got := tally(t.see(t.rejoin(t.code, named("ann")))); got != "ann 1" {
			t.Errorf("the tally is %q", got)
		}
	})
}

func TestARoomsFileHasNoChatAndGoesWithTheRoom(t *testing.T) {
	for name, closeRoom := range map[string]func(table) table{
		"everyone leaves": func(t table) table {
			t.ann.Leave()
			return t
		},
		"nobody comes back after a restart": func(t table) table {
			t = t.restart(0)
			pass(SeatKept + tickEvery)
			return t
		},
		"nobody comes back to a race": func(t table) table {
			t.start()
			t = t.restart(0)
			pass(seatKeptWhileStopped + tickEvery)
			return t
		},
	} {
		inRoom(t, maze, Settings{}, func(t table) {
			t.ok(t.ann.Say("a remark"))
			if text := t.savedText(); strings.Contains(text, "a remark") || !strings.Contains(text, `"ann"`) {
				t.Errorf("the file is %s", text)
			}
			t = closeRoom(t)
			t.hub.save()
			if files, err := os.ReadDir(string(t.hub.saver.folder)); len(files) > 0 || err != nil {
				t.Errorf("when %s, the folder has %v (error: %v)", name, files, err)
			}
		})
	}
}

func TestAForgottenPlayerLeavesNoTraceInARoomsFile(t *testing.T) {
	for _, course := range []Course{maze, Chase} {
		inRoomOf(t, named("Zelda"), course, Settings{Ranking: ByTime}, func(t table) {
			bob := t.join(named("bob"))
			t.start(bob)
			if course.IsChase() {
				pass(3 * time.Minute) // Zelda gets away
			} else {
				t.play(t.ann, maze.Level.Solve()...)
				t.ok(t.ann.End())
			}
			t.hub.Apply(Ruling{PlayerID: "Zelda", Kind: Forgotten})
			if text := t.savedText(); strings.Contains(text, "Zelda") {
				t.Errorf("the file is %s", text)
			}
			if events := fmt.Sprint(t.see(bob).Events); strings.Contains(events, "Zelda") {
				t.Errorf("the events are %s", events)
			}
			t = t.restart(0)
			if s := t.see(t.rejoin(t.code, named("bob"))); len(s.Players) != 1 || s.HostName != "bob" {
				t.Errorf("got %+v", s)
			}
		})
	}
}

func TestARoomShowsNothingOfAForgottenPlayerWhoHadLeft(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		zelda := t.join(named("Zelda"))
		t.ok(zelda.Say("hello"))
		zelda.Leave()
		if events := fmt.Sprint(t.see(t.ann).Events); !strings.Contains(events, "Zelda hello") {
			t.Fatalf("the events are %s", events)
		}
		t.hub.Apply(Ruling{PlayerID: "Zelda", Kind: Forgotten})
		if events := fmt.Sprint(t.see(t.ann).Events); strings.Contains(events, "Zelda") {
			t.Errorf("the events are still %s", events)
		}
	})
}

func TestADamagedFileCostsOnlyItsOwnRoom(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		t.start()
		good := t.savedText()
		for damage, text := range map[string]string{
			"empty":            "",
			"cut short":        good[:len(good)/2],
			"a later format":   strings.Replace(good, `"Format":1`, `"Format":2`, 1),
			"an unknown phase": strings.Replace(good, `"racing"`, `"dancing"`, 1),
			"no seats":         strings.Replace(good, `"Seats"`, `"Chairs"`, 1),
			"a low last seat":  strings.Replace(good, `"LastSeat":1`, `"LastSeat":0`, 1),
			"no games":         strings.Replace(good, `"Games"`, `"Toys"`, 1),
			"no level":         strings.Replace(good, `"Level"`, `"Floor"`, 1),
		} {
			folder, log := savedrooms.Folder(t.TempDir()), new(bytes.Buffer)
			t.ok(folder.Write("CCCC", []byte(good)))
			t.ok(folder.Write("CCCC copy", []byte(good)))
			t.ok(folder.Write("DDDD", []byte(text)))
			hub := NewHub(HubOptions{Games: catalog.Default(), Saved: folder, Log: slog.New(slog.NewTextHandler(log, nil))})
			t.ok(hub.Restore())
			if _, err := hub.LocalFind("CCCC"); err != nil || hub.Count() != 1 || !strings.Contains(log.String(), "room=DDDD") {
				t.Errorf("%s: %d rooms came back, and the log says %q", damage, hub.Count(), log)
			}
			hub.Close()
		}
	})
}

func TestARoomIsSavedOnceTheDiskWorksAgain(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		folder := string(t.hub.saver.folder)
		t.ok(os.Remove(folder))
		t.ok(os.WriteFile(folder, nil, 0o600)) // no file can be made in it now
		t.start()
		t.play(t.ann, anyExit(t.ann))
		t.hub.save()
		t.ok(os.Remove(folder))
		t.hub.save()
		if got := movesOf(t.crash().comeBack(t.ann)); got != 1 {
			t.Errorf("%d moves were saved, want 1", got)
		}
	})
}

// The files in testdata/format1 must never change. They stand for what a server has stored.
func TestRoomsSavedInFormat1StillOpen(t *testing.T) {
	synctest.Test(t, func(inner *testing.T) {
		folder := inner.TempDir()
		t := table{T: inner}
		t.ok(os.CopyFS(folder, os.DirFS(filepath.Join("testdata", "format1"))))
		t.hub = startHub(inner, savedrooms.Folder(folder))

		bob := t.rejoin("RACE", Member{ID: "bob", Name: "bob", Named: true, Classes: []string{"7b"}})
		s := t.see(bob)
		want := Settings{Ranking: ByMoves, Limit: time.Hour, Fog: true, Class: "7b"}
		if s.Phase != Racing || s.Round != 2 || s.Settings != want || s.Owner != "teacher" || tally(s) != "bob 1" || movesOf(bob) != 2 {
			t.Errorf("bob has %d moves in %+v", movesOf(bob), s)
		}

		bob = t.rejoin("HUNT", named("bob"))
		if s := t.see(bob); s.Phase != Racing || !s.Chase || !s.Players[0].Target || s.HostName != "ann" || movesOf(bob) != 1 {
			t.Errorf("bob has %d moves in %+v", movesOf(bob), s)
		}
	})
}
