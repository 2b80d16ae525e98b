package room

import (
	"slices"
	"testing"
	"time"

	"warren/games"
)

func botOf(name string) Member { return Member{ID: name, Name: name, Named: true, Bot: true} }

func (t table) target() string {
	t.Helper()
	players := t.see(t.ann).Players
	player := players[slices.IndexFunc(players, func(p Standing) bool { return p.Target })]
	return Member{Name: player.Name, Bot: player.Bot}.label()
}

func TestABotNeverHostsAndARoomOfBotsCloses(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		bot := t.join(botOf("bob"))
		t.ann.Drop(LostConnection)
		if pass(time.Minute); t.see(bot).HostName != "ann" {
			t.Errorf("the host is %s", bot.Snapshot.HostName)
		}
		pass(SeatKept)
		_, err := bot.Refresh()
		t.refused(err, "The room has closed.")
	})
}

func TestBotsFinishTheirRoundWithoutAHostAndANewcomerTakesOver(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		bot := t.join(botOf("bob"))
		t.start(bot)
		t.ann.Leave()
		pass(time.Minute)
		t.play(bot, maze.Level.Solve()...)
		t.see(bot)
		t.ann = t.join(guest("cy"))
		pass(time.Minute)
		t.start(bot)
	})
}

func TestBotsWaitAnHourForTheirTeacher(t *testing.T) {
	inRoomOf(t, teacher("t1"), maze, Settings{}, func(t table) {
		bot := t.join(botOf("bob"))
		t.ann.Leave()
		pass(botsAwaitTeacher - time.Minute)
		t.ann = t.rejoin(t.code, teacher("t1"))
		t.see(bot)
		t.ann.Leave()
		pass(botsAwaitTeacher + time.Second)
		_, err := bot.Refresh()
		t.refused(err, "The room has closed.")
	})
}

func TestARaceDoesNotWaitForABotThatResigns(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		bot := t.join(botOf("ann"))
		t.start(bot)
		t.ok(bot.Resign())
		_, _, err := bot.Move(anyExit(bot))
		t.refused(err, "given up")
		t.announces(Racing, "ann (bot) has given up this race.")
		t.play(t.ann, maze.Level.Solve()...)
		t.announces(Finished, "The race is over.")

		t.ok(t.ann.Start(Course{}))
		t.ok(bot.Resign()) // it has not yet heard of the new round, so this is for the old one
		pass(countdown)
		t.see(bot)
		t.play(bot, maze.Level.Solve()...)
		t.announces(Racing, "ann (bot) finished in 0.4 s, on move 6.")
	})
}

func TestAChaseDoesNotWaitForBotsThatResignAndGivesThemNoWin(t *testing.T) {
	inRoomOf(t, teacher("t1"), Chase, Settings{}, func(t table) {
		target, searcher := t.join(botOf("bob")), t.join(botOf("cy"))
		t.start(target, searcher)
		t.ok(target.Resign())
		t.ok(searcher.Resign())
		pass(fleeTime)
		t.announces(Finished, "bob (bot) got away. The target wins!")
		t.hasTally("")

		t.start(target)
		if got := target.ChaseEnding(); got.Round != 1 || got.Status != games.Won {
			t.Errorf("in the next round, the ending is %+v", got)
		}
	})
}

func TestEveryoneHasATurnAsTheTargetUnlessTheHostPicks(t *testing.T) {
	inRoomOf(t, teacher("t1"), Chase, Settings{}, func(t table) {
		t.join(botOf("bob"))
		t.join(named("bob"))
		t.join(botOf("cy"))
		t.refused(t.ann.PickTarget("Teacher"), "No player of that name")
		t.refused(t.join(Member{ID: "di", Name: "di", Watcher: true}).PickTarget("cy"), "Only the host")
		for _, round := range []struct{ pick, want string }{
			{"", "bob (bot)"}, {"CY", "cy (bot)"}, {"", "bob"}, {"bob", "bob"}, {"bob(bot)", "bob (bot)"}, {"", "cy (bot)"},
		} {
			if round.pick != "" {
				t.ok(t.ann.PickTarget(round.pick))
			}
			t.ok(t.ann.Start(Chase))
			if got := t.target(); got != round.want {
				t.Errorf("after picking %q, the target is %s, want %s", round.pick, got, round.want)
			}
			t.ok(t.ann.End())
			t.ok(t.ann.Start(maze)) // a race in between costs nobody their turn
			t.ok(t.ann.End())
		}
	})
}

func TestABotInAChaseKnowsWhatAPersonOnItsSideDoes(t *testing.T) {
	inRoomOf(t, teacher("t1"), Chase, Settings{Reveal: true}, func(t table) {
		target, bot, person := t.join(botOf("bob")), t.join(botOf("cy")), t.join(named("di"))
		t.start(target, bot, person)
		step := anyExit(bot)
		if _, wait, _ := bot.Move(step); wait == 0 || !bot.ChaseTurn().ToMove || target.ChaseTurn().ToMove {
			t.Fatalf("the bot waits %v, with the turns %+v and %+v", wait, bot.ChaseTurn(), target.ChaseTurn())
		}
		t.play(bot, step)
		t.play(person, step)
		t.see(target, bot, person)
		botView, _ := bot.View()
		personView, _ := person.View()
		if !slices.Equal(games.Rows(botView.Board), games.Rows(personView.Board)) || botView.Message != personView.Message {
			t.Errorf("the bot sees %+v, and the person %+v", botView, personView)
		}
		for seat, searchesLeft := range map[*Seat]int{bot: 13, target: 14} {
			if turn := seat.ChaseTurn(); !slices.Equal(turn.Searchers, []games.Point{personView.Position}) || turn.SearchesLeft != searchesLeft {
				t.Errorf("%s is told %+v", seat.Name(), turn)
			}
		}
	})
}

func TestAHostCanRemoveABotAndKeepItsAuthor(t *testing.T) {
	inRoomOf(t, named("ann"), maze, Settings{}, func(t table) {
		bob := t.join(named("bob"))
		t.join(botOf("bob"))
		t.join(botOf("ann"))
		t.ok(t.ann.Remove("bob (bot)"))
		t.ok(t.ann.Remove("Ann(bot)"))
		t.refused(t.tryJoin(botOf("bob")), "removed")
		if players := t.see(t.ann, bob).Players; len(players) != 2 || players[0].Bot || players[1].Bot {
			t.Errorf("the players are %+v", players)
		}
	})
}
