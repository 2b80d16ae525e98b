package records

import (
	"context"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
)

// A Player is what a [Solo] game needs from whoever plays it.
type Player interface {
	// Checkpoint and Save work as a [Recorder]'s do.
	Checkpoint(attempt.Record)
	Save(context.Context, attempt.Record) Receipt
	// IsGuest reports whether the player has no stored name.
	IsGuest() bool
	// MayMove returns a [safe.Error] if the player may not move now.
	MayMove() error
	// PausedFor returns the total time for which teachers have paused the player.
	PausedFor() time.Duration
	// OfflineFor returns the total time for which the player's link has been down.
	OfflineFor() time.Duration
}

// A Solo is a game that one person or program plays alone. It keeps the clock,
// refuses moves during a pause, applies the limit on moves, and saves the game exactly once.
type Solo struct {
	game     *attempt.Attempt
	player   Player
	maxMoves int
	clock    clock
	saved    bool
}

// NewSolo starts the clock of a new or resumed game. A maxMoves of 0 means no limit.
func NewSolo(game *attempt.Attempt, player Player, maxMoves int) *Solo {
	return &Solo{game: game, player: player, maxMoves: maxMoves, clock: startClock(player, game.Record().Elapsed)}
}

// Record returns the game as it stands.
func (s *Solo) Record() attempt.Record { return s.game.Record() }

// View returns what the player may know of the game.
func (s *Solo) View() games.View { return s.game.View() }

// MaxMoves returns the limit on moves.
func (s *Solo) MaxMoves() int { return s.maxMoves }

// OutOfMoves reports whether the game reached the limit on moves before it ended.
func (s *Solo) OutOfMoves() bool { return s.game.ReachedLimit(s.maxMoves) }

// Step plays one action. If the action wins or loses the game, or reaches the limit
// on moves, Step saves the game before it returns. Otherwise the receipt is zero.
func (s *Solo) Step(ctx context.Context, action games.Action) (games.Outcome, Receipt) {
	if err := s.player.MayMove(); err != nil {
		return games.Outcome{Event: games.Invalid, Message: err.Error()}, Receipt{}
	}
	outcome := s.game.Step(action, s.clock.read())
	if !outcome.Refused() && s.player.IsGuest() {
		s.game.MarkAsGuest()
	}
	if s.game.Over() || s.OutOfMoves() {
		return outcome, s.saveOnce(ctx, Final(s.Record()))
	}
	return outcome, Receipt{}
}

// Checkpoint records the game's progress, unless the game is saved already. Call it
// when the game appears, and after each line of actions.
func (s *Solo) Checkpoint() {
	if !s.saved {
		s.player.Checkpoint(s.Record())
	}
}

// Suspend saves the game so that it can be resumed.
func (s *Solo) Suspend(ctx context.Context) Receipt { return s.saveOnce(ctx, s.Record()) }

// GiveUp saves the game so that it cannot be resumed.
func (s *Solo) GiveUp(ctx context.Context) Receipt { return s.saveOnce(ctx, Final(s.Record())) }

// saveOnce saves the record. Later calls do nothing, and return a zero receipt.
func (s *Solo) saveOnce(ctx context.Context, record attempt.Record) Receipt {
	if s.saved {
		return Receipt{}
	}
	s.saved = true
	return s.player.Save(ctx, record)
}

// Final returns the record of a game that will not go on. If the game was neither
// won nor lost, its status becomes [attempt.Left].
func Final(record attempt.Record) attempt.Record {
	if record.Status == games.Playing {
		record.Status = attempt.Left
	}
	return record
}
