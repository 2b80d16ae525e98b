package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/team"
)

// A TeamGame is a game that was played together, and is over.
type TeamGame struct {
	ID    string
	Entry catalog.Entry
	// Status is won, or [attempt.Left].
	Status        attempt.Status
	Moves, Points int
	Started       time.Time
	Elapsed       time.Duration
	Journal       team.Journal
	// Players lists the named players.
	Players []TeamPlayer
}

// A TeamPlayer says whom a number in a team's journal stands for.
type TeamPlayer struct {
	Number int
	ID     string
	// Name is filled in when a game is read.
	Name string
}

// SaveTeamGame saves a game and its level, unless it is saved already. It leaves out any player
// who has been deleted, and returns [ErrNotFound] if that leaves none.
func (s *Store) SaveTeamGame(ctx context.Context, g TeamGame) error {
	var players []TeamPlayer
	err := s.write(ctx, func(tx *transaction) error {
		players = nil
		for _, p := range g.Players {
			if err := tx.queryRow(`SELECT 1 FROM players WHERE id = $1`, p.ID).Scan(new(int)); err == nil {
				players = append(players, p)
			} else if !errors.Is(err, sql.ErrNoRows) {
				return err
			}
		}
		if len(players) == 0 {
			return nil
		}
		return tx.insertTeamGame(g, players)
	})
	if err == nil && len(players) == 0 {
		return ErrNotFound
	}
	return err
}

func (tx *transaction) insertTeamGame(g TeamGame, players []TeamPlayer) error {
	if err := tx.saveLevel(g.Entry); err != nil {
		return err
	}
	inserted, err := tx.exec(`
		INSERT INTO team_games (id, level_hash, level_name, status, moves, points, millis, journal, started)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO NOTHING`,
		g.ID, g.Entry.Hash, g.Entry.Name, string(g.Status), g.Moves, g.Points, g.Elapsed.Milliseconds(), string(g.Journal), g.Started.UnixMilli())
	if err != nil || inserted == 0 {
		return err
	}
	for _, p := range players {
		if _, err := tx.exec(`INSERT INTO team_players (game_id, number, player_id) VALUES ($1, $2, $3)`, g.ID, p.Number, p.ID); err != nil {
			return err
		}
	}
	return nil
}

// TeamGame returns a saved game, with the version of the level that it was played on, or [ErrNotFound].
func (s *Store) TeamGame(ctx context.Context, id string) (TeamGame, error) {
	var (
		g                   = TeamGame{ID: id}
		name, form, journal string
		millis, started     int64
	)
	err := s.readers.QueryRowContext(ctx, `
		SELECT g.level_name, l.form, g.status, g.moves, g.points, g.millis, g.journal, g.started
		FROM team_games g JOIN levels l ON l.hash = g.level_hash WHERE g.id = $1`, id).
		Scan(&name, &form, &g.Status, &g.Moves, &g.Points, &millis, &journal, &started)
	if err != nil {
		return TeamGame{}, translateNoRows(err)
	}
	g.Journal, g.Elapsed, g.Started = team.Journal(journal), time.Duration(millis)*time.Millisecond, time.UnixMilli(started)
	rows, err := s.readers.QueryContext(ctx, `
		SELECT t.number, p.id, p.name FROM team_players t JOIN players p ON p.id = t.player_id WHERE t.game_id = $1 ORDER BY t.number`, id)
	g.Players, err = scanAll(rows, err, func(rows *sql.Rows, p *TeamPlayer) error { return rows.Scan(&p.Number, &p.ID, &p.Name) })
	if err != nil {
		return TeamGame{}, err
	}
	g.Entry, err = s.games.Restore(name, []byte(form))
	return g, err
}

// deleteNamelessTeamGames deletes the team games whose last named player has been deleted. A
// failure is only logged, because the next call deletes whatever this one left.
func (s *Store) deleteNamelessTeamGames(ctx context.Context) {
	_, err := s.deleteInBatches(ctx, func(tx *transaction) (int64, error) {
		return tx.exec(`
			DELETE FROM team_games WHERE id IN (
				SELECT id FROM team_games g WHERE NOT EXISTS (SELECT 1 FROM team_players t WHERE t.game_id = g.id) LIMIT 200)`)
	})
	if err != nil {
		s.log.Warn("cannot delete the team games that have no named player", "cause", err)
	}
}
