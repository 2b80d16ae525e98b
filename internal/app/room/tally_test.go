package room

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// tally writes a snapshot's tally as "ann 2, bob 1".
func tally(s *Snapshot) string {
	var parts []string
	for _, i := range s.Tally {
		parts = append(parts, fmt.Sprint(s.Players[i].Name, " ", s.Players[i].Wins))
	}
	return strings.Join(parts, ", ")
}

func (t table) hasTally(want string) {
	t.Helper()
	if got := tally(t.see(t.ann)); got != want {
		t.Errorf("the tally is %q, want %q", got, want)
	}
}

func TestTheTallyCountsFirstPlacesAcrossRematches(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByTime}, func(t table) {
		bob := t.join(named("bob"))
		round := func(finishers ...*Seat) {
			t.start(bob)
			for _, s := range finishers {
				t.play(s, maze.Level.Solve()...)
			}
			if len(finishers) < 2 {
				t.ok(t.ann.End())
			}
			t.see(t.ann)
		}
		round()
		t.hasTally("")
		round(t.ann, bob)
		t.hasTally("ann 1")
		round(bob, t.ann)
		round(bob)
		t.hasTally("bob 2, ann 1")

		bob.Leave()
		t.start()
		t.ok(t.ann.End())
		t.hasTally("ann 1")
		t.join(named("bob"))
		t.hasTally("bob 2, ann 1")
	})
}

func TestAGuestKeepsTheirWinsOnComingBackOrTakingAName(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByTime}, func(t table) {
		t.start()
		t.play(t.ann, maze.Level.Solve()...)
		t.hasTally("ann 1")
		t.ann.Drop(LostConnection)
		t.ann = t.comeBack(t.ann)
		t.hasTally("ann 1")
		t.ann.UpdateMember(named("Maya"))
		t.hasTally("Maya 1")
	})
}

func TestHiddenRankingsHideTheTallyAndAddNothingToIt(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByTime}, func(t table) {
		t.start()
		t.play(t.ann, maze.Level.Solve()...)
		t.hasTally("ann 1")
		bob := t.join(Member{ID: "bob", Name: "bob", HidesRankings: true})
		t.hasTally("")
		t.start(bob)
		t.play(t.ann, maze.Level.Solve()...)
		t.ok(t.ann.End())
		bob.Leave()
		t.hasTally("ann 1")
	})
}

func TestATargetWhoGetsAwayHasAWin(t *testing.T) {
	inRoom(t, Chase, Settings{}, func(t table) {
		t.start(t.join(guest("bob")))
		pass(3 * time.Minute)
		t.hasTally("ann 1")
		if got := t.ann.Snapshot.Result.Winner; got != Target {
			t.Errorf("the winner is %q", got)
		}
	})
}
