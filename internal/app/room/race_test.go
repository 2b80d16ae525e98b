package room

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"warren/games"
	"warren/internal/play/chase"
)

var maze = courseOf(games.Maze)

func TestMovesArePaced(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		t.start()
		began := time.Now()
		t.play(t.ann, slices.Repeat(thereAndBack(maze), 76)...)
		if took := time.Since(began).Round(100 * time.Millisecond); took != 10*time.Second {
			t.Errorf("two moves and 150 more took %v", took)
		}
	})
}

func TestRankingsWithALateJoiner(t *testing.T) {
	for by, want := range map[Ranking]map[string]int{
		ByTime: {"ann": 1, "bob": 2, "cy": 0}, ByMoves: {"ann": 2, "bob": 1, "cy": 0}, Unranked: {"ann": 0, "bob": 0, "cy": 0},
	} {
		inRoom(t, maze, Settings{Ranking: by}, func(t table) {
			t.join(guest("cy"))
			t.start()
			t.play(t.ann, append(thereAndBack(maze), maze.Level.Solve()...)...)
			t.play(t.join(guest("bob")), maze.Level.Solve()...)
			got := map[string]int{}
			for _, player := range t.see(t.ann).Players {
				got[player.Name] = player.Rank
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("by %s: %v, want %v", by, got, want)
			}
		})
	}
}

func TestTimeLimit(t *testing.T) {
	inRoom(t, maze, Settings{Limit: time.Minute}, func(t table) {
		t.start()
		pass(59 * time.Second)
		t.play(t.ann, anyExit(t.ann))
		pass(time.Second)
		_, _, err := t.ann.Move(anyExit(t.ann))
		t.refused(err, "over")
		if s := t.see(t.ann); s.Phase != Finished || s.Clock != 60 {
			t.Errorf("%s at %d s", s.Phase, s.Clock)
		}
	})
}

// showsAnn reports whether a snapshot has the position of ann, who is the target of a first chase.
func showsAnn(s *Snapshot) bool {
	for _, crowd := range s.Crowds {
		if slices.ContainsFunc(crowd, func(i int) bool { return s.Players[i].Name == "ann" }) {
			return true
		}
	}
	return false
}

func TestWhoSeesPositions(t *testing.T) {
	for _, course := range []Course{maze, courseOf(games.Manhunt), courseOf(games.World), Chase} {
		for _, settings := range []Settings{{}, {Fog: true}, {Reveal: true}, {Fog: true, Reveal: true}} {
			inRoom(t, course, settings, func(t table) {
				bob, watcher := t.join(guest("bob")), t.join(Member{ID: "w", Name: "w", Watcher: true})
				t.start(bob, watcher)
				open := course.Kind() == games.Maze && !settings.Fog
				projector, err := t.hub.Observe(t.Context(), t.code, func() {})
				t.ok(err)
				got := [3]bool{showsAnn(bob.Snapshot), showsAnn(watcher.Snapshot), showsAnn(projector.Snapshot())}
				if want := [3]bool{open, open || settings.Reveal, open || settings.Reveal && course.IsChase()}; got != want {
					t.Errorf("%s, %+v: player, watcher and projector see %v, want %v", course.Name, settings, got, want)
				}
			})
		}
	}
}

func TestASilentTargetIsHiddenAndStallsNothing(t *testing.T) {
	inRoom(t, Chase, Settings{Reveal: true}, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		began := time.Now()
		first := anyExit(bob)
		t.play(bob, first)
		for range chase.SearchLimit(1) - 1 {
			view, _ := bob.View()
			if board := view.Board.(chase.Board); slices.Contains(board[:], games.Target) || showsAnn(t.see(bob)) {
				t.Fatal("the searcher is shown the target")
			}
			t.play(bob, games.Move(view.Tried[0])) // to and fro, out of the target's reach
		}
		s := t.see(bob, t.ann)
		ann, _ := t.ann.Standing()
		if s.Phase != Finished || !ann.Target || ann.Status != games.Won || time.Since(began) > time.Duration(chase.SearchLimit(1)/2)*(fleeTime+3*tickEvery) {
			t.Errorf("%s after %v, with %+v", s.Phase, time.Since(began), ann)
		}
	})
}

func TestLeavingAChaseGivesNoFreshSearches(t *testing.T) {
	inRoom(t, Chase, Settings{}, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		t.play(bob, anyExit(bob))
		bob.Leave()
		if view, _ := t.join(guest("bob")).View(); view.Moves != 1 {
			t.Errorf("back with %d searches made, want 1", view.Moves)
		}
	})
}
