package records

import (
	"context"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/play/team"
	"warren/internal/store"
)

// loadTeamGame reads a game that was played together, for its replay.
func (s *Service) loadTeamGame(ctx context.Context, id string) (Replay, error) {
	var game store.TeamGame
	err := s.queues.watching.DoCosting(ctx, func() (cost int, err error) {
		began := time.Now()
		if game, err = s.store.TeamGame(ctx, id); err != nil {
			return 0, err
		}
		return costOfLoading(len(game.Journal), game.Entry, time.Since(began)), nil
	})
	if err != nil {
		return Replay{}, err
	}
	replay := Replay{team: &game, service: s, Record: attempt.Record{
		ID: game.ID, Entry: game.Entry, Started: game.Started, Status: game.Status, Moves: game.Moves, Points: game.Points, Elapsed: game.Elapsed,
	}}
	var names []string
	for _, player := range game.Players {
		replay.playerIDs, names = append(replay.playerIDs, player.ID), append(names, player.Name)
	}
	replay.PlayerName = "The team of " + team.List(names)
	return replay, nil
}

func replayOf(game *store.TeamGame) *team.Replay {
	names := map[int]string{}
	for _, player := range game.Players {
		names[player.Number] = player.Name
	}
	return team.NewReplay(game.Entry.Level, game.Journal, names)
}
