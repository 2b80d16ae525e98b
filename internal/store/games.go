package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
)

// A Game is the record of a game at one moment, together with its player.
type Game struct {
	attempt.Record
	PlayerID string
	// PlayerName is filled in when a game is read.
	PlayerName string
	// Updated is when the record was taken.
	Updated time.Time
}

// before reports whether g is an earlier state of the same game than other, in the order
// that saveGame's SQL uses. It compares moves before times, because a clock can be set back
// and a stale connection may be the last to save.
func (g Game) before(other Game) bool {
	return cmp.Or(cmp.Compare(g.Moves, other.Moves), g.Updated.Compare(other.Updated)) < 0
}

func (tx *transaction) saveGames(list []Game) error {
	for _, game := range list {
		if err := tx.saveGame(game); err != nil {
			return err
		}
	}
	return nil
}

// saveGame saves a game and its level. A game that is already saved as won or lost is never
// changed. A ranked win also updates the player's best score.
func (tx *transaction) saveGame(g Game) error {
	changed, err := tx.insertOrUpdateGame(g)
	if err == nil && !changed && g.Status == games.Won {
		return tx.checkSameEnding(g)
	}
	if err != nil || g.Status != games.Won || g.Unranked {
		return err
	}
	rankedMillis, tieBreak := g.rankedTime()
	// The forfeit column holds the points negated, so that lower is better in every column.
	_, err = tx.exec(`
		INSERT INTO bests (player_id, level_hash, bot, forfeit, moves, millis, game_id, ranked_millis, tie_break)
		VALUES (`+currentID+`, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (player_id, level_hash, bot) DO UPDATE
		SET forfeit = excluded.forfeit, moves = excluded.moves, millis = excluded.millis, game_id = excluded.game_id,
			ranked_millis = excluded.ranked_millis, tie_break = excluded.tie_break
		WHERE (excluded.forfeit, excluded.moves, excluded.ranked_millis) < (bests.forfeit, bests.moves, bests.ranked_millis)`,
		g.PlayerID, g.Entry.Hash, g.Bot, -g.Points, g.Moves, g.Elapsed.Milliseconds(), g.ID, rankedMillis, tieBreak)
	return err
}

// insertOrUpdateGame reports whether it changed the game's row. It is not one upsert,
// because a new game must also be counted.
func (tx *transaction) insertOrUpdateGame(g Game) (changed bool, err error) {
	if changed, err = tx.updateGame(g); changed || err != nil {
		return changed, err
	}
	// Nothing is stored for a player who has been deleted, not even the level. One who has
	// been merged during the game gets it under their new ID.
	if err := tx.queryRow(`SELECT id FROM players WHERE id = `+currentID, g.PlayerID).Scan(&g.PlayerID); errors.Is(err, sql.ErrNoRows) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := tx.saveLevel(g.Entry); err != nil {
		return false, err
	}
	inserted, err := tx.exec(`
		INSERT INTO games (id, player_id, level_hash, level_name, mode, fog, bot, unranked, as_guest,
			status, moves, points, millis, journal, started, updated, shortest, route, wait_millis)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)
		ON CONFLICT (id) DO NOTHING`,
		g.ID, g.PlayerID, g.Entry.Hash, g.Entry.Name, string(g.Mode), g.Fog, g.Bot, g.Unranked, g.AsGuest,
		string(g.Status), g.Moves, g.Points, g.Elapsed.Milliseconds(), string(g.Journal), g.Started.UnixMilli(), g.Updated.UnixMilli(),
		g.Entry.Shortest, routeOf(g), waitOf(g).Milliseconds())
	switch {
	case err != nil:
		return false, err
	case inserted == 0: // another node may have inserted the game since the update above
		return tx.updateGame(g)
	}
	return true, tx.countAttempt(g)
}

// updateGame replaces an earlier state of a game, and reports whether there was one.
func (tx *transaction) updateGame(g Game) (bool, error) {
	updated, err := tx.exec(`
		UPDATE games SET status = $2, moves = $3, points = $4, millis = $5, journal = $6, updated = $7, route = $9, wait_millis = $10
		WHERE id = $1 AND status IN ('playing', 'left') AND ($8 OR (moves, updated) <= ($3, $7))`,
		g.ID, string(g.Status), g.Moves, g.Points, g.Elapsed.Milliseconds(), string(g.Journal), g.Updated.UnixMilli(), g.hasEnded(), routeOf(g), waitOf(g).Milliseconds())
	return updated > 0, err
}

// checkSameEnding returns an error if the game is already saved with different moves. That
// can happen when it was resumed on two nodes that could not reach each other.
func (tx *transaction) checkSameEnding(g Game) error {
	var differs bool
	err := tx.queryRow(`SELECT EXISTS (SELECT 1 FROM games WHERE id = $1 AND journal <> $2)`, g.ID, string(g.Journal)).Scan(&differs)
	if err == nil && differs {
		return errors.New("the game has already ended another way")
	}
	return err
}

// Game returns a saved game, with the version of the level that it was played on, or [ErrNotFound].
func (s *Store) Game(ctx context.Context, id string) (Game, error) {
	var (
		g                        Game
		name, form, journal      string
		millis, started, updated int64
	)
	err := s.readers.QueryRowContext(ctx, `
		SELECT g.id, g.player_id, p.name, g.level_name, l.form, g.mode, g.fog, g.bot, g.unranked, g.as_guest,
			g.status, g.moves, g.points, g.millis, g.journal, g.started, g.updated
		FROM games g JOIN players p ON p.id = g.player_id JOIN levels l ON l.hash = g.level_hash
		WHERE g.id = $1`, id).Scan(&g.ID, &g.PlayerID, &g.PlayerName, &name, &form, &g.Mode, &g.Fog, &g.Bot, &g.Unranked, &g.AsGuest,
		&g.Status, &g.Moves, &g.Points, &millis, &journal, &started, &updated)
	if err != nil {
		return Game{}, translateNoRows(err)
	}
	if g.Journal, err = attempt.ParseJournal([]byte(journal)); err != nil {
		return Game{}, err
	}
	g.Elapsed = time.Duration(millis) * time.Millisecond
	g.Started, g.Updated = time.UnixMilli(started), time.UnixMilli(updated)
	g.Entry, err = s.games.Restore(name, []byte(form))
	return g, err
}

// JournalSize returns the number of bytes in a saved game's journal, without reading it, or
// [ErrNotFound]. The game may be a team's.
func (s *Store) JournalSize(ctx context.Context, id string) (size int, err error) {
	err = s.readers.QueryRowContext(ctx, `
		SELECT octet_length(journal) FROM games WHERE id = $1 UNION ALL SELECT octet_length(journal) FROM team_games WHERE id = $1`, id).Scan(&size)
	return size, translateNoRows(err)
}

// EndedJournal returns the journal of a game that is saved as won or lost, or [ErrNotFound].
func (s *Store) EndedJournal(ctx context.Context, id string) (journal []byte, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT journal FROM games WHERE id = $1 AND status IN ('won', 'lost')`, id).Scan(&journal)
	return journal, translateNoRows(err)
}

// An Unfinished game is one that can be resumed.
type Unfinished struct {
	ID, Level string
	Moves     int
}

// Unfinished returns the most recent solo game that a player has not ended, or
// [ErrNotFound]. It ignores games played by a bot. It returns [ErrDeferred] while such a game
// is waiting to be saved, because the database then has only an earlier state of it.
func (s *Store) Unfinished(ctx context.Context, playerID string) (Unfinished, error) {
	if s.deferred.holdsUnfinished(playerID) {
		return Unfinished{}, ErrDeferred
	}
	var u Unfinished
	err := s.readers.QueryRowContext(ctx, `
		SELECT id, level_name, moves FROM games
		WHERE player_id = $1 AND status = 'playing' AND mode = 'solo' AND NOT bot
		ORDER BY updated DESC LIMIT 1`, playerID).Scan(&u.ID, &u.Level, &u.Moves)
	if err == nil && s.deferred.holdsEnding(u.ID) {
		return Unfinished{}, ErrNotFound
	}
	return u, translateNoRows(err)
}

// LevelHashOf returns the hash of a game's level, or [ErrNotFound].
func (s *Store) LevelHashOf(ctx context.Context, gameID string) (hash string, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT level_hash FROM games WHERE id = $1`, gameID).Scan(&hash)
	return hash, translateNoRows(err)
}
