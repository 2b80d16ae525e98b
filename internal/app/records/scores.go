package records

import (
	"context"
	"errors"
	"slices"
	"time"

	"warren/internal/app/access"
	"warren/internal/play/catalog"
	"warren/internal/store"
)

// A Score is one player's best win on a level.
type Score struct {
	// Rank counts from 1. It is 0 if the actor's class hides rankings.
	Rank          int
	Player        string
	Points, Moves int
	// Elapsed is the time that the win is ranked by. For a person, it is never less than
	// the moves would take at the pace of a race.
	Elapsed time.Duration
	Bot     bool
	// Own is true for the actor's own score.
	Own bool
	// ReplayID is empty if the actor may not watch the game.
	ReplayID string
}

// Scores returns a level's best players and then its best bots, which are ranked
// separately. Each list has at most limit scores, and then the actor's own if it
// is further down. An actor whose class hides rankings gets only their own.
func (r *Recorder) Scores(ctx context.Context, actor access.Actor, level catalog.Entry, limit int) ([]Score, error) {
	if err := actor.MayPlay(); err != nil {
		return nil, err
	}
	s := r.service
	private, err := s.levels.AnswersPrivate(ctx, level)
	if err != nil {
		return nil, err
	}
	// Other people's replays would give the answer to someone who has yet to find it.
	_, solved := r.Solved(ctx, actor)[level.Hash]
	var scores []Score
	for _, bot := range []bool{false, true} {
		wanted := store.Scoreboard{LevelHash: level.Hash, Bot: bot, WithHidden: actor.IsAdministrator()}
		if actor.OwnClassesOnly {
			wanted.TeacherID = actor.ID
		}
		board, err := s.board(ctx, actor, wanted, limit)
		if err != nil {
			return nil, err
		}
		for _, row := range board {
			score := Score{
				Rank: row.Rank, Player: row.Player, Points: row.Points, Moves: row.Moves, Elapsed: row.Elapsed,
				Bot: bot, Own: row.PlayerID == actor.ID,
			}
			if (solved && !private) || alwaysSeesReplays(actor, row.PlayerID) {
				score.ReplayID = row.GameID
			}
			scores = append(scores, score)
		}
	}
	return scores, nil
}

// board returns the rows of one board that the actor may see.
func (s *Service) board(ctx context.Context, actor access.Actor, board store.Scoreboard, limit int) (rows []store.Score, err error) {
	if !actor.HidesRankings() {
		rows, err = s.store.Scores(ctx, board, limit)
		listed := slices.ContainsFunc(rows, func(row store.Score) bool { return row.PlayerID == actor.ID })
		if err != nil || listed || !actor.Named || len(rows) < limit {
			return rows, err
		}
	}
	own, err := s.store.Score(ctx, board, actor.ID)
	if errors.Is(err, store.ErrNotFound) {
		return rows, nil
	}
	if actor.HidesRankings() {
		own.Rank = 0
	}
	return append(rows, own), err
}
