package app_test

import (
	"fmt"
	"testing"
	"time"

	"warren/internal/app/access"
	"warren/internal/testkit/apptest"
)

func TestAPlayersHistoryHasTheirOwnGamesNewestFirst(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, bo := s.Student("Ann"), s.Student("Bo")
		history := func(limit int) (rows []string) {
			for _, game := range apptest.Must(s.Records.History(t.Context(), ann.Actor(), limit))(t) {
				apptest.Must(s.Records.Replay(t.Context(), ann.Actor(), game.ID))(t)
				rows = append(rows, fmt.Sprint(game.Mode, " ", game.Status, " ", game.Moves))
			}
			return rows
		}
		ann.Walk("corridor", "ewee")
		bo.Win("corridor")
		time.Sleep(time.Minute)
		startTeam(t, ann)
		race(t, ann, "ee")
		receiptAfter(t, ann, time.Minute)
		ann.Walk("corridor", "e")
		time.Sleep(time.Minute)

		apptest.Equal(t, "the history", history(10), []string{"solo playing 1", "together won 2", "solo won 4"})
		apptest.Equal(t, "the latest", history(1), []string{"solo playing 1"})
		_, err := s.Records.History(t.Context(), s.Guest().Actor(), 10)
		apptest.Refused(t, err, string(access.ErrGuest))
	})
}
