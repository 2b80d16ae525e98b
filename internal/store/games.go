package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/mazes"
)

// A Game is a record with whose it is.
type Game struct {
	attempt.Record
	PlayerID string
	// PlayerName is filled in when a game is read.
	PlayerName string
	// Updated is when the record was taken.
	Updated time.Time
}

// before orders two moments of one game, as saveGame does. Moves come first,
// since clocks are put back and a ghost may be the last to save.
func (g Game) before(other Game) bool {
	return cmp.Or(cmp.Compare(g.Moves, other.Moves), g.Updated.Compare(other.Updated)) < 0
}

// Save returns once the games are committed. Saving one twice, or an earlier
// moment of one after a later, changes nothing.
func (s *Store) Save(ctx context.Context, list ...Game) error {
	s.mu.Lock()
	for _, game := range list {
		if !game.before(s.notes[game.ID]) {
			delete(s.notes, game.ID)
		}
	}
	s.mu.Unlock()
	err := s.write(ctx, func(tx *transaction) error { return tx.saveGames(list) })
	if err == nil {
		return nil
	}
	for _, game := range list {
		if game.Status == games.Playing {
			s.Checkpoint(game) // which is tried again
		}
	}
	return err
}

func (tx *transaction) saveGames(list []Game) error {
	for _, game := range list {
		if err := tx.saveGame(game); err != nil {
			return err
		}
	}
	return nil
}

func (tx *transaction) saveGame(g Game) error {
	if err := tx.saveLevel(g.Entry); err != nil {
		return err
	}
	// Selecting from players drops the game of one who is no longer there.
	changed, err := tx.exec(`
		INSERT INTO games (id, player_id, level_hash, level_name, mode, fog, bot, unranked,
			status, moves, points, millis, journal, started, updated)
		SELECT $1, id, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15 FROM players WHERE id = $2
		ON CONFLICT (id) DO UPDATE SET status = excluded.status, moves = excluded.moves, points = excluded.points,
			millis = excluded.millis, journal = excluded.journal, updated = excluded.updated
		WHERE games.status IN ('playing', 'left')
			AND (excluded.status IN ('won', 'lost') OR (games.moves, games.updated) <= (excluded.moves, excluded.updated))`,
		g.ID, g.PlayerID, g.Entry.Hash, g.Entry.Name, string(g.Mode), g.Fog, g.Bot, g.Unranked,
		string(g.Status), g.Moves, g.Points, g.Elapsed.Milliseconds(), string(g.Journal), g.Started.UnixMilli(), g.Updated.UnixMilli())
	if err == nil && changed == 0 && g.Status == games.Won {
		return tx.refuseOtherEnding(g)
	}
	if err != nil || g.Status != games.Won || g.Unranked {
		return err
	}
	_, err = tx.exec(`
		INSERT INTO bests (player_id, level_hash, bot, forfeit, moves, millis, game_id) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (player_id, level_hash, bot) DO UPDATE
		SET forfeit = excluded.forfeit, moves = excluded.moves, millis = excluded.millis, game_id = excluded.game_id
		WHERE (excluded.forfeit, excluded.moves, excluded.millis) < (bests.forfeit, bests.moves, bests.millis)`,
		g.PlayerID, g.Entry.Hash, g.Bot, -g.Points, g.Moves, g.Elapsed.Milliseconds(), g.ID)
	return err
}

// refuseOtherEnding is for a game that was resumed on two nodes that could not reach each other.
func (tx *transaction) refuseOtherEnding(g Game) error {
	var differs bool
	err := tx.queryRow(`SELECT EXISTS (SELECT 1 FROM games WHERE id = $1 AND journal <> $2)`, g.ID, string(g.Journal)).Scan(&differs)
	if err == nil && differs {
		return errors.New("the game has already ended another way")
	}
	return err
}

func (tx *transaction) saveLevel(entry mazes.Entry) error {
	if tx.levels[entry.Hash] {
		return nil
	}
	err := tx.queryRow(`SELECT 1 FROM levels WHERE hash = $1`, entry.Hash).Scan(new(int))
	if errors.Is(err, sql.ErrNoRows) {
		_, err = tx.exec(`INSERT INTO levels (hash, form) VALUES ($1, $2) ON CONFLICT DO NOTHING`, entry.Hash, string(entry.Stored()))
	}
	tx.levels[entry.Hash] = err == nil
	return err
}

// Game reads a game, with the level as it then was.
func (s *Store) Game(ctx context.Context, id string) (Game, error) {
	var (
		g                        Game
		name, form, journal      string
		millis, started, updated int64
	)
	err := s.readers.QueryRowContext(ctx, `
		SELECT g.id, g.player_id, p.name, g.level_name, l.form, g.mode, g.fog, g.bot, g.unranked,
			g.status, g.moves, g.points, g.millis, g.journal, g.started, g.updated
		FROM games g JOIN players p ON p.id = g.player_id JOIN levels l ON l.hash = g.level_hash
		WHERE g.id = $1`, id).Scan(&g.ID, &g.PlayerID, &g.PlayerName, &name, &form, &g.Mode, &g.Fog, &g.Bot, &g.Unranked,
		&g.Status, &g.Moves, &g.Points, &millis, &journal, &started, &updated)
	if err != nil {
		return Game{}, found(err)
	}
	g.Journal, g.Elapsed = attempt.Journal(journal), time.Duration(millis)*time.Millisecond
	g.Started, g.Updated = time.UnixMilli(started), time.UnixMilli(updated)
	g.Entry, err = mazes.Restore(name, []byte(form))
	return g, err
}

// An Unfinished game is one that can be resumed.
type Unfinished struct {
	ID, Level string
	Moves     int
}

// Unfinished finds the game that a player last played alone and did not end.
func (s *Store) Unfinished(ctx context.Context, playerID string) (Unfinished, error) {
	var u Unfinished
	err := s.readers.QueryRowContext(ctx, `
		SELECT id, level_name, moves FROM games
		WHERE player_id = $1 AND status = 'playing' AND mode = 'solo' AND NOT bot
		ORDER BY updated DESC LIMIT 1`, playerID).Scan(&u.ID, &u.Level, &u.Moves)
	return u, found(err)
}
