package app_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/testkit/apptest"
)

// startTeam is like startRace, for a room that plays the corridor together.
func startTeam(t *testing.T, clients ...*apptest.Client) {
	t.Helper()
	join(t, host(t, clients[0], "corridor", room.Settings{Together: true}), clients[1:]...)
	apptest.Check(t, clients[0].Seat.Start(clients[0].Context, room.Course{}))
	time.Sleep(3 * time.Second)
	for _, c := range clients {
		refresh(t, c)
	}
}

// receiptAfter returns what a client's room says of its team's game, after some time.
func receiptAfter(t *testing.T, c *apptest.Client, wait time.Duration) room.TeamReceipt {
	t.Helper()
	time.Sleep(wait)
	refresh(t, c)
	return c.Seat.Snapshot.Team.Receipt
}

func teamReplay(t *testing.T, s *apptest.Server, id string) records.Replay {
	t.Helper()
	return apptest.Must(s.Records.Replay(t.Context(), s.Guest().Actor(), id))(t)
}

func TestATeamsGameThatTheHostEndsIsStoredWithoutItsGuestsNames(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, guest := s.Student("Ann"), s.Guest()
		startTeam(t, ann, guest, s.Student("Bo"))
		race(t, ann, "ee")
		race(t, guest, "e")
		apptest.Check(t, ann.Seat.End())

		replay := teamReplay(t, s, receiptAfter(t, ann, time.Second).Replay)
		apptest.Equal(t, "the status", replay.Status, attempt.Left)
		apptest.Equal(t, "the players", replay.PlayerName, "The team of Ann")
		moments := replay.Moments()
		apptest.Contains(t, "the last moment", moments.View(moments.Len()).Message, "Ann arrived. Player 2 explored.")
		apptest.Equal(t, "Ann's wins", len(ann.Solved(t.Context())), 0)
	})
}

func TestATeamOfGuestsIsNotStored(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest := s.Guest()
		startTeam(t, guest)
		race(t, guest, "ee")
		apptest.Equal(t, "the receipt", receiptAfter(t, guest, time.Second), room.TeamReceipt{State: room.Nameless})
	})
}

func TestATeamsWinIsStoredOnceTheDatabaseCanBeWrittenAgain(t *testing.T) {
	for name, restart := range map[string]bool{"by itself": false, "after a restart": true} {
		t.Run(name, func(t *testing.T) {
			apptest.Run(t, func(t *testing.T, s *apptest.Server) {
				ann := s.Student("Ann")
				startTeam(t, ann)
				s.Database.Exec(t, `ALTER TABLE team_players RENAME TO broken`)
				race(t, ann, "ee")
				apptest.Equal(t, "the receipt", receiptAfter(t, ann, time.Second), room.TeamReceipt{State: room.StoreFailed})
				apptest.Equal(t, "the phase", ann.Seat.Snapshot.Phase, room.Finished)

				code := ann.Seat.Snapshot.Code
				s.Database.Exec(t, `ALTER TABLE broken RENAME TO team_players`)
				if restart {
					s.Restart()
					ann = s.Guest()
					join(t, code, ann)
				}
				replay := teamReplay(t, s, receiptAfter(t, ann, 10*time.Second).Replay)
				apptest.Equal(t, "the status", replay.Status, games.Won)
				apptest.Equal(t, "the failures in the log", strings.Count(s.Log.String(), "cannot save a team's game"), 1)
			})
		})
	}
}

func TestAPlayerWhomTheHostRemovesIsStillInTheTeamsRecord(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest, bo := s.Guest(), s.Student("Bo")
		startTeam(t, guest, bo)
		race(t, bo, "e")
		apptest.Check(t, guest.Seat.Remove("Bo"))
		race(t, guest, "ee")
		apptest.Equal(t, "the players", teamReplay(t, s, receiptAfter(t, guest, time.Second).Replay).PlayerName, "The team of Bo")
	})
}

func TestATeamsWinOutlastsACrashBeforeItsRoomIsSaved(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann := s.Student("Ann")
		startTeam(t, ann)
		saving, stopSaving := context.WithCancel(t.Context())
		go s.Rooms.KeepSaved(saving)
		time.Sleep(2 * time.Second)
		stopSaving()
		code := ann.Seat.Snapshot.Code
		beforeTheWin := s.ReadFile("rooms/" + code + ".json")
		race(t, ann, "ee")
		stored := receiptAfter(t, ann, time.Second)
		s.Stop()
		s.WriteFile("rooms/"+code+".json", beforeTheWin)
		s.Start()
		guest := s.Guest()
		join(t, code, guest)
		apptest.Equal(t, "the receipt", receiptAfter(t, guest, 10*time.Second), stored)
	})
}
