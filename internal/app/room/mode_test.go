package room

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"warren/games"
)

// announces checks the phase that the room is in, and its latest events.
func (t table) announces(phase Phase, want ...string) {
	t.Helper()
	snapshot := t.see(t.ann)
	var got []string
	for _, event := range snapshot.Events[max(len(snapshot.Events)-len(want), 0):] {
		got = append(got, event.Text)
	}
	if snapshot.Phase != phase || !slices.Equal(got, want) {
		t.Errorf("the room is %s after %q, want %s after %q", snapshot.Phase, got, phase, want)
	}
}

func TestARaceAnnouncesEachFinishAndEndsWithTheLast(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByTime}, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		finish := func(s *Seat) string {
			t.play(s, maze.Level.Solve()...)
			record, _ := s.Record()
			return fmt.Sprintf("finished in %.1f s, on move %d.", record.Elapsed.Seconds(), maze.Shortest)
		}
		t.announces(Racing, "bob "+finish(bob))
		_, _, err := bob.Move(games.Move(games.North))
		t.refused(err, "Your race is over")
		t.announces(Finished, "ann "+finish(t.ann), "The race is over.")
	})
}

func TestAnUnrankedRaceAnnouncesNoTimes(t *testing.T) {
	inRoom(t, maze, Settings{Ranking: ByTime}, func(t table) {
		bob := t.join(Member{ID: "bob", Name: "bob", HidesRankings: true})
		t.start(bob)
		t.play(t.ann, maze.Level.Solve()...)
		t.announces(Racing, "ann finished.")
	})
}

func TestARacerWhoRunsOutOfMovesIsOut(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		t.hub.maxMoves = 2
		t.start()
		t.play(t.ann, thereAndBack(maze)...)
		t.announces(Finished, "ann is out.", "The race is over.")
	})
}

func TestARaceWaitsForAnAbsentPlayerOnlyIfTheyHaveMoved(t *testing.T) {
	for moves, want := range []Phase{Finished, Racing} {
		inRoom(t, maze, Settings{}, func(t table) {
			bob := t.join(guest("bob"))
			t.start(bob)
			t.play(bob, thereAndBack(maze)[:moves]...)
			bob.Drop(LostConnection)
			t.play(t.ann, maze.Level.Solve()...)
			t.announces(want)
		})
	}
}

func TestTheHostOrTheClockEndsEitherMode(t *testing.T) {
	for _, course := range []Course{maze, Chase} {
		inRoom(t, course, Settings{Limit: time.Minute}, func(t table) {
			t.start(t.join(guest("bob")))
			t.ok(t.ann.End())
			t.announces(Finished, "The host ended the "+course.Noun()+".")
			t.start()
			pass(time.Minute)
			t.announces(Finished, "Time is up.")
		})
	}
}

func TestAChaseNeedsTwoPlayersWhoTakeTurnsAsTheTarget(t *testing.T) {
	inRoom(t, Chase, Settings{}, func(t table) {
		t.join(Member{ID: "w", Name: "w", Watcher: true})
		t.refused(t.ann.Start(Course{}), "needs two players")
		t.join(guest("bob"))
		for _, target := range []string{"ann", "bob", "ann"} {
			t.ok(t.ann.Start(Course{}))
			t.announces(Countdown, target+" is the target.")
			t.ok(t.ann.End())
		}
	})
}

func TestATargetWhoIsNotFoundWins(t *testing.T) {
	inRoom(t, Chase, Settings{}, func(t table) {
		t.start(t.join(guest("bob")))
		pass(3 * time.Minute) // long enough for every turn to run out
		t.announces(Finished, "ann got away. The target wins!")
	})
}

func TestTheSearchersWinWhenOneFindsTheTarget(t *testing.T) {
	inRoom(t, Chase, Settings{}, func(t table) {
		bob, cy := t.join(guest("bob")), t.join(guest("cy"))
		t.start(bob, cy)
		// The target never moves, and the test reads its position from its own view.
		target, _ := t.ann.View()
		for view, _ := cy.View(); view.Position != target.Position; view, _ = cy.View() {
			step := games.West
			switch at, to := view.Position, target.Position; {
			case at.Row < to.Row:
				step = games.South
			case at.Row > to.Row:
				step = games.North
			case at.Column < to.Column:
				step = games.East
			}
			t.play(cy, games.Move(step))
		}
		t.announces(Finished, "cy found ann. The searchers win!")
		t.hasTally("cy 1") // bob did not search
		for _, player := range t.ann.Snapshot.Players {
			if (player.Status == games.Won) != (player.Name == "cy") {
				t.Errorf("only the finder should be listed as a winner, but %s is %q", player.Name, player.Status)
			}
		}
	})
}

func TestAnUnknownCommandIsRefusedAndIsNotAMove(t *testing.T) {
	for _, course := range []Course{maze, Chase} {
		inRoom(t, course, Settings{}, func(t table) {
			bob := t.join(guest("bob"))
			t.start(bob)
			for _, verb := range []Verb{"", "dance"} {
				t.refused(bob.do(Command{Verb: verb, Action: anyExit(bob)}), "does not know the command")
			}
			t.see(bob)
			if standing, _ := bob.Standing(); standing.Moves != 0 {
				t.Errorf("%s: bob has made %d moves", course.Name, standing.Moves)
			}
		})
	}
}

func TestAnActionWithAnUnknownVerbIsRefusedAndIsNotAMove(t *testing.T) {
	for _, course := range []Course{maze, courseOf(games.Manhunt), courseOf(games.World), Chase} {
		t.Run(course.Name, func(t *testing.T) {
			inRoom(t, course, Settings{}, func(t table) {
				bob := t.join(guest("bob"))
				t.start(bob)
				for _, verb := range []games.Verb{0, 99} {
					outcome, _, err := bob.Move(games.Action{Verb: verb, Direction: anyExit(bob).Direction})
					t.ok(err)
					if view, _ := bob.View(); !outcome.Refused() || view.Moves != 0 {
						t.Errorf("verb %d: the outcome is %+v, and bob has made %d moves", verb, outcome, view.Moves)
					}
				}
			})
		})
	}
}

func TestARoomRefusesSettingsThatMakeNoSense(t *testing.T) {
	inRoom(t, maze, Settings{Limit: 3 * time.Hour}, func(t table) {
		for settings, why := range map[Settings]string{
			{Ranking: "luck"}: "rank by", {Limit: -time.Second}: "up to 3h", {Limit: 3*time.Hour + time.Second}: "up to 3h",
		} {
			_, err := t.hub.Open(guest("bob"), maze, settings, func() {})
			t.refused(err, why)
			t.refused(t.ann.Set(Change{Ranking: &settings.Ranking, Limit: &settings.Limit}), why)
		}
	})
}
