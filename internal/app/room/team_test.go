package room

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/team"
	"warren/internal/store/savedrooms"
)

var (
	together   = Settings{Together: true}
	lighthouse = Course{Entry: shipped[slices.IndexFunc(shipped, func(e catalog.Entry) bool { return e.Name == "lighthouse" })]}
	takeOil    = []games.Action{games.Move(games.East), {Verb: games.Take, Item: "o"}}
)

// itemsOf returns the letters of what a player sees on the ground, then a slash, then of what they carry.
func itemsOf(s *Seat) (letters string) {
	view, _ := s.View()
	for _, item := range slices.Concat(view.Inventory.Here, []games.Item{{Letter: "/"}}, view.Inventory.Carried) {
		letters += item.Letter
	}
	return letters
}

func (t table) hasItems(s *Seat, want string) {
	t.Helper()
	if t.see(s); itemsOf(s) != want {
		t.Errorf("%s has the items %q, want %q", s.Name(), itemsOf(s), want)
	}
}

func TestATeamSharesOneWorldAndWinsWithItsLastPlayer(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		t.play(t.ann, takeOil...)
		t.play(bob, takeOil[0])
		t.hasItems(bob, "/")
		gifts, err := t.ann.Gifts([]string{"o", "BOB"})
		t.ok(err)
		t.play(t.ann, gifts...)
		t.hasItems(bob, "/o")
		if got, want := bob.TakeSights(), []string{"ann leaves to the east.", "ann gives you the can of lamp oil (o)."}; !slices.Equal(got, want) {
			t.Errorf("bob saw %q, want %q", got, want)
		}
		t.play(bob, team.Restart, takeOil[1])
		t.play(bob, lighthouse.Level.Solve()...)
		t.announces(Racing, "bob has opened a way, and it stays open. bob has reached the goal.")
		north := games.Move(games.North)
		t.play(t.ann, games.Move(games.West), north, north, north, north)
		t.announces(Finished, "ann has reached the goal.", "The team wins! Everyone who was playing has arrived.")
		if snapshot := t.ann.Snapshot; len(snapshot.Podium())+len(snapshot.Tally) > 0 {
			t.Errorf("the team is ranked: %+v", snapshot.Players)
		}
		t.start(bob)
		t.hasItems(bob, "f/")
	})
}

func TestWhoeverStopsPlayingLeavesTheirItemsAtTheStartAndIsNotWaitedFor(t *testing.T) {
	for name, stop := range map[string]func(table, *Seat){
		"leaves":       func(_ table, bob *Seat) { bob.Leave() },
		"is removed":   func(t table, _ *Seat) { t.ok(t.ann.Remove("bob")) },
		"is forgotten": func(t table, _ *Seat) { t.hub.Apply(Ruling{PlayerID: "bob", Kind: Forgotten}) },
		"drops":        func(_ table, bob *Seat) { bob.Drop(LostConnection); pass(awayWait) },
		"is idle":      func(table, *Seat) { pass(idleAfter) },
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, lighthouse, together, func(t table) {
				bob := t.join(named("bob"))
				t.start(bob)
				t.play(bob, takeOil...)
				stop(t, bob)
				t.hasItems(t.ann, "of/")
				t.play(t.ann, takeOil[1])
				t.play(t.ann, lighthouse.Level.Solve()...)
				t.announces(Finished)
			})
		})
	}
}

func TestATeamIsNotToldTheNameOfAPlayerWhoIsForgotten(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		bob := t.join(named("bob"))
		t.start(bob)
		t.play(bob, takeOil...)
		t.hub.Apply(Ruling{PlayerID: "bob", Kind: Forgotten})
		if told := fmt.Sprint(t.see(t.ann).Events, t.ann.Team().Credits(), t.savedText()); strings.Contains(told, "bob") {
			t.Errorf("the room still has the name: %s", told)
		}
	})
}

func TestAPlayerWhoComesBackCountsAgain(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		bob, cat := t.join(guest("bob")), t.join(guest("cat"))
		t.start(bob, cat)
		t.play(cat, takeOil[0])
		cat.Leave()
		pass(idleAfter - idleWarning)
		t.announces(Racing, "bob has 30 seconds to move, or will be idle.")
		pass(idleWarning)
		t.announces(Racing, "bob is idle, so the team will not wait.")
		t.play(bob, takeOil[0])
		cat = t.join(guest("cat"))
		t.play(t.ann, lighthouse.Level.Solve()...)
		bob.Leave()
		t.announces(Racing)
		cat.Leave()
		t.announces(Finished)
	})
}

func TestNobodyGoesIdleDuringAPauseOrARestart(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		t.play(bob, takeOil...)
		for _, paused := range []bool{true, false} {
			t.ann.UpdateMember(Member{ID: "ann", Name: "ann", Paused: paused})
			bob.UpdateMember(Member{ID: "bob", Name: "bob", Paused: paused})
			if paused {
				pass(2 * idleAfter)
			}
		}
		pass(idleAfter - time.Second)
		t.hasItems(bob, "/o")

		t = t.restart(time.Hour)
		t.ann = t.comeBack(t.ann)
		pass(idleAfter / 2)
		bob = t.comeBack(bob)
		t.hasItems(bob, "/o")
		t.play(t.ann, takeOil...)
		t.hasItems(t.ann, "/")
	})
}

func TestWhatCannotPlayTogetherIsToldWhy(t *testing.T) {
	inRoom(t, maze, together, func(t table) {
		for why, course := range map[string]Course{"it has two sides": Chase, "its hints are for one searcher": courseOf(games.Manhunt)} {
			_, err := t.hub.Open(guest("bob"), course, together, func() {})
			t.refused(err, why)
			t.refused(t.ann.Start(course), why)
		}
		t.refused(t.tryJoin(Member{ID: "bot", Name: "bot", Bot: true}), "A bot cannot join a team.")
		t.refused(t.ann.Set(Change{Fog: new(false)}), "always has fog")
		for i := 1; i < MaxTeam; i++ {
			t.join(guest(fmt.Sprint("player", i)))
		}
		t.refused(t.tryJoin(guest("late")), "That team is full")
		t.join(Member{ID: "late", Name: "late", Watcher: true})
		t.start()
		_, _, err := t.ann.Move(team.Rest)
		t.refused(err, "not something you can do")
	})
}

func TestAnObserverSeesOnlyWhatTheTeamHasSeenAndNothingInAPause(t *testing.T) {
	inRoom(t, maze, together, func(t table) {
		observer, err := t.hub.Observe(t.Context(), t.code, func() {})
		t.ok(err)
		t.start()
		for _, action := range maze.Level.Solve()[:2] {
			t.play(t.ann, action)
			t.see(t.ann)
			seen := games.Rows(observer.Team(observer.Snapshot()).Map())
			if !slices.Equal(seen, games.Rows(t.ann.Team().Map())) || !strings.Contains(strings.Join(seen, ""), "?") {
				t.Errorf("the observer sees %q", seen)
			}
		}
		t.ann.UpdateMember(Member{ID: "ann", Name: "ann", Paused: true})
		if t.see(t.ann); observer.Team(observer.Snapshot()) != nil {
			t.Error("the observer sees a paused game")
		}
	})
}

func TestAGiftIsReadAsPlayersTypeIt(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		bob := t.join(guest("bobby"))
		t.start(bob)
		t.play(t.ann, takeOil...)
		t.see(t.ann)
		for _, line := range []string{"o to bobby", "the oil to bob", "bob the oil", "him the can", "oil", "all to my friend"} {
			if gifts, err := t.ann.Gifts(strings.Fields(line)); !slices.Equal(gifts, []games.Action{team.Give("o", bob.Number())}) {
				t.Errorf("%q gives %v, %v", line, gifts, err)
			}
		}
		for line, why := range map[string]string{"oil to the keeper": "someone in the story", "": "Name an item", "fish to bobby": "not carrying"} {
			_, err := t.ann.Gifts(strings.Fields(line))
			t.refused(err, why)
		}
	})
}

func TestRestartingOverAndOverDoesNotFloodTheRoom(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		t.start()
		for range 20 {
			t.play(t.ann, takeOil[0], team.Restart)
		}
		if told := strings.Count(fmt.Sprint(t.see(t.ann).Events), "went back to the start"); told != restartsBurst {
			t.Errorf("the room was told %d times, want %d", told, restartsBurst)
		}
	})
}

func TestTheSeatOfAGuestWhoDroppedGivesWayInAFullTeam(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		for i := 1; i < MaxTeam; i++ {
			t.join(guest(fmt.Sprint("player", i))).Drop(LostConnection)
		}
		t.ok(t.tryJoin(guest("late")))
	})
}

func TestPausingEveryoneWhoHasNotArrivedDoesNotEndTheGame(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		t.play(t.ann, lighthouse.Level.Solve()...)
		bob.UpdateMember(Member{ID: "bob", Name: "bob", Paused: true})
		pass(2 * idleAfter)
		t.announces(Racing)
	})
}

func TestAWinJustBeforeTheEndIsAWin(t *testing.T) {
	inRoom(t, lighthouse, together, func(t table) {
		t.start()
		route := lighthouse.Level.Solve()
		t.play(t.ann, route[:len(route)-1]...)
		pass(time.Second)
		_, _, err := t.ann.Move(route[len(route)-1])
		t.ok(err)
		t.ok(t.ann.End())
		t.announces(Finished, teamWins.Text)
	})
}

// The file in testdata/format1 must never change. It stands for what a server has stored.
func TestATeamSavedInFormat1StillOpens(t *testing.T) {
	synctest.Test(t, func(inner *testing.T) {
		folder, t := inner.TempDir(), table{T: inner}
		t.ok(os.CopyFS(folder, os.DirFS(filepath.Join("testdata", "format1"))))
		t.hub = startHub(inner, savedrooms.Folder(folder))
		t.hasItems(t.rejoin("TEAM", named("bob")), "/o")
	})
}
