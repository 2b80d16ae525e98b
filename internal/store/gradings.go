package store

import (
	"context"
	"database/sql"
	"math"
	"time"

	"warren/internal/play/attempt"
	"warren/internal/play/grading"
)

// billion scales a share from 0 to 1 to the whole number that is stored.
const billion = 1e9

func billionths(share float64) int64 { return int64(math.Round(share * billion)) }

// A Grading sums up a grader's report on a hand-in.
type Grading struct {
	Terms string
	Time  time.Time
	Built bool
	// Won counts hidden levels, and Share is the mean of their scores.
	Won   int
	Share float64
}

// A GradedGame is one run of a hand-in on one level.
type GradedGame struct {
	// Record has only the name of its level, and no journal, when it comes from [Store.GradingDetails].
	attempt.Record
	Hidden      bool
	Number, Par int
	Score       float64
	Failure     grading.Failure
	// Problem and Output are as in [grading.Game].
	Problem, Output string
}

// GradingDetails is the long part of a grading.
type GradingDetails struct {
	BuildOutput string
	// Games has the practice levels, and then the hidden ones.
	Games []GradedGame
}

// SaveGrading replaces a hand-in's grading. It returns [ErrNotFound] if the hand-in is gone.
func (s *Store) SaveGrading(ctx context.Context, handInID string, g Grading, details GradingDetails) error {
	return s.write(ctx, func(tx *transaction) error {
		saved, err := tx.exec(`
			INSERT INTO gradings (hand_in_id, terms, graded, built, won, billionths, build_output)
			SELECT id, $2, $3, $4, $5, $6, $7 FROM hand_ins WHERE id = $1
			ON CONFLICT (hand_in_id) DO UPDATE SET terms = excluded.terms, graded = excluded.graded, built = excluded.built,
				won = excluded.won, billionths = excluded.billionths, build_output = excluded.build_output`,
			handInID, g.Terms, g.Time.UnixMilli(), g.Built, g.Won, billionths(g.Share), details.BuildOutput)
		if err != nil {
			return err
		} else if saved == 0 {
			return ErrNotFound
		}
		_, err = tx.exec(`DELETE FROM graded_games WHERE hand_in_id = $1`, handInID)
		for i := 0; i < len(details.Games) && err == nil; i++ {
			err = tx.saveGradedGame(handInID, details.Games[i])
		}
		return err
	})
}

func (tx *transaction) saveGradedGame(handInID string, g GradedGame) error {
	if err := tx.saveLevel(g.Entry); err != nil {
		return err
	}
	_, err := tx.exec(`
		INSERT INTO graded_games (id, hand_in_id, hidden, number, level_name, level_hash, fog, status, moves, par, billionths, millis,
			failure, problem, output, journal)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)`,
		g.ID, handInID, g.Hidden, g.Number, g.Entry.Name, g.Entry.Hash, g.Fog, string(g.Status), g.Moves, g.Par, billionths(g.Score), g.Elapsed.Milliseconds(),
		string(g.Failure), g.Problem, g.Output, string(g.Journal))
	return err
}

// GradingDetails returns the details of a hand-in's grading, or [ErrNotFound].
func (s *Store) GradingDetails(ctx context.Context, handInID string) (details GradingDetails, err error) {
	err = s.readers.QueryRowContext(ctx, `SELECT build_output FROM gradings WHERE hand_in_id = $1`, handInID).Scan(&details.BuildOutput)
	if err != nil {
		return details, translateNoRows(err)
	}
	rows, err := s.readers.QueryContext(ctx, `
		SELECT id, hidden, number, level_name, status, moves, par, billionths, millis, failure, problem, output
		FROM graded_games WHERE hand_in_id = $1 ORDER BY hidden, number`, handInID)
	details.Games, err = scanAll(rows, err, func(rows *sql.Rows, g *GradedGame) error {
		var millis int64
		err := rows.Scan(&g.ID, &g.Hidden, &g.Number, &g.Entry.Name, &g.Status, &g.Moves, &g.Par, &g.Score, &millis, &g.Failure, &g.Problem, &g.Output)
		g.Score, g.Elapsed = g.Score/billion, time.Duration(millis)*time.Millisecond
		return err
	})
	return details, err
}

// GradedGame returns what a replay needs of a graded game, and the ID of its hand-in, or [ErrNotFound].
func (s *Store) GradedGame(ctx context.Context, id string) (g GradedGame, handInID string, err error) {
	var (
		name, form, journal string
		millis, graded      int64
	)
	err = s.readers.QueryRowContext(ctx, `
		SELECT g.id, g.hand_in_id, g.hidden, g.number, g.level_name, l.form, g.fog, g.status, g.moves, g.millis, g.journal, r.graded
		FROM graded_games g JOIN levels l ON l.hash = g.level_hash JOIN gradings r ON r.hand_in_id = g.hand_in_id WHERE g.id = $1`, id,
	).Scan(&g.ID, &handInID, &g.Hidden, &g.Number, &name, &form, &g.Fog, &g.Status, &g.Moves, &millis, &journal, &graded)
	if err != nil {
		return g, "", translateNoRows(err)
	}
	if g.Journal, err = attempt.ParseJournal([]byte(journal)); err != nil {
		return g, "", err
	}
	g.Mode, g.Bot, g.Unranked = attempt.Solo, true, true
	g.Started, g.Elapsed = time.UnixMilli(graded), time.Duration(millis)*time.Millisecond
	g.Entry, err = s.games.Restore(name, []byte(form))
	return g, handInID, err
}
