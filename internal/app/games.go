package app

import (
	"context"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// Levels lists the levels that the player may see. The caller must not change the slice.
func (p *Player) Levels(ctx context.Context) []catalog.Entry {
	return p.services.Levels.List(ctx, p.Actor())
}

// FindLevel returns the level that the player means by a name. If kind is not empty,
// the level must be of that game. FindLevel waits if this connection is asking for
// generated levels too fast.
func (p *Player) FindLevel(ctx context.Context, name string, kind games.Kind) (catalog.Entry, error) {
	return p.services.Levels.Find(ctx, p.Actor(), name, kind)
}

// NewGame makes a game for the player to play alone, under any conditions that their assignments
// add to the terms. Pass it to [Player.Play].
func (p *Player) NewGame(ctx context.Context, level catalog.Entry, terms attempt.Terms) (*attempt.Attempt, error) {
	conditions, err := p.services.School.ConditionsFor(ctx, p.current, level.Name)
	if err != nil {
		return nil, err
	}
	terms.Fog = terms.Fog || conditions.Fog
	game := attempt.New(level, terms)
	if conditions.CountsAtOnce && terms.Bot {
		err = p.recorder.SaveDealt(ctx, p.current.Identity, game.Record())
	}
	return game, err
}

// Play starts the clock of a game that the player plays alone, new or resumed.
func (p *Player) Play(game *attempt.Attempt) *records.Solo {
	p.noteLook(forTeacher(context.Background()), game.Record().Entry)
	return records.NewSolo(game, p, p.services.maxMoves)
}

// noteLook records which version of a published level a teacher is about to see.
func (p *Player) noteLook(ctx context.Context, level catalog.Entry) {
	if p.client.TeacherKey != "" {
		p.services.Publishing.NoteLook(ctx, p.Actor(), level)
	}
}

// Checkpoint records the state of the game in progress. It never blocks.
func (p *Player) Checkpoint(record attempt.Record) { p.recorder.Checkpoint(p.current.Identity, record) }

// Save stores a game for whoever is logged in now, and returns once it is committed.
func (p *Player) Save(ctx context.Context, record attempt.Record) records.Receipt {
	receipt := p.recorder.Save(ctx, p.current.Identity, record)
	if receipt.Failed {
		return receipt
	}
	var err error
	if receipt.Shortfalls, err = p.services.School.Shortfalls(ctx, p.current, record); err != nil {
		p.logFailure(ctx, "cannot read tasks", err)
	}
	return receipt
}

// Solved returns the moves in the player's best win on each level, by the level's hash.
func (p *Player) Solved(ctx context.Context) map[string]int { return p.recorder.Solved(ctx, p.Actor()) }

// Scores returns a level's score board, as the player may see it.
func (p *Player) Scores(ctx context.Context, level catalog.Entry, limit int) ([]records.Score, error) {
	return p.recorder.Scores(ctx, p.Actor(), level, limit)
}

// Unfinished describes the game that the player could resume, and reports whether there is one.
func (p *Player) Unfinished(ctx context.Context) (records.Unfinished, bool) {
	return p.recorder.Unfinished(ctx, p.Actor())
}

// Resume loads the player's unfinished game. Pass it to [Player.Play].
func (p *Player) Resume(ctx context.Context) (*attempt.Attempt, error) {
	return p.recorder.Resume(ctx, p.Actor())
}
