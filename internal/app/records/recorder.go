package records

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/app/school"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// A guest's games are held in memory, in case the guest takes a name. Past these
// limits, the oldest games are dropped.
const (
	maxGuestGames = 100
	maxGuestBytes = 2 << 20
)

// A Recorder saves the games that are played on one connection. It belongs to that
// connection's goroutine.
type Recorder struct {
	service    *Service
	connection *presence.Connection
	log        *slog.Logger

	// playing is the game in progress, or the zero record.
	playing attempt.Record
	// guestGames were played as a guest, and are not in the database.
	guestGames []store.Game
}

// NewRecorder returns the recorder for a connection.
func (s *Service) NewRecorder(connection *presence.Connection, log *slog.Logger) *Recorder {
	return &Recorder{service: s, connection: connection, log: log}
}

// A Receipt says what happened when a game was saved. It is zero if there was
// nothing to save.
type Receipt struct {
	Game attempt.Record
	// Owner is who the game was saved for. If they are not Named, it is only in memory.
	Owner access.Identity
	// Failed is true if the database could not be written. The cause is in the log.
	Failed bool
	// Deferred is true, along with Failed, if the store will keep trying to save the game.
	Deferred bool
	// Shortfalls lists the assignments that a win was not good enough for.
	Shortfalls []school.Shortfall
}

func storedGame(owner access.Identity, record attempt.Record) store.Game {
	return store.Game{Record: record, PlayerID: owner.ID, Updated: time.Now()}
}

// Checkpoint records the state of the game in progress, so that a teacher can
// observe it and a crash loses little of it. It never blocks.
func (r *Recorder) Checkpoint(owner access.Identity, record attempt.Record) {
	r.connection.SetGame(record)
	r.playing = record
	if owner.Named && record.CanResume() {
		r.service.store.Checkpoint(storedGame(owner, record))
	}
}

// Save stores a game that has ended, or that the player is leaving. It returns once
// the game is committed, so call it before telling the player the result.
func (r *Recorder) Save(ctx context.Context, owner access.Identity, record attempt.Record) Receipt {
	defer r.connection.SetGame(attempt.Record{})
	r.playing = attempt.Record{}
	if len(record.Journal) == 0 {
		return Receipt{}
	}
	outcome := string(record.Status)
	if record.Status == games.Playing {
		outcome = "unfinished"
	}
	r.service.metrics.Played(outcome)

	receipt := Receipt{Game: record, Owner: owner}
	if !owner.Named {
		r.holdGuestGame(storedGame(owner, record))
	} else if err := r.commit(ctx, storedGame(owner, record)); err != nil {
		r.log.Error("cannot save a game", "player", owner.Name, "cause", err)
		receipt.Failed, receipt.Deferred = true, errors.Is(err, store.ErrDeferred)
	}
	return receipt
}

// SaveDealt stores a game that has no move yet as given up, so that it is an attempt even if the
// player goes away. Saving the game later replaces that.
func (r *Recorder) SaveDealt(ctx context.Context, owner access.Identity, record attempt.Record) error {
	if err := r.commit(ctx, storedGame(owner, Final(record))); !errors.Is(err, store.ErrDeferred) {
		return err
	}
	return nil
}

// commit writes games to the database, together with any guest games that an
// earlier attempt failed to write, and that the store is not retrying itself.
func (r *Recorder) commit(ctx context.Context, more ...store.Game) error {
	err := r.service.store.Save(ctx, slices.Concat(r.guestGames, more)...)
	if err == nil || errors.Is(err, store.ErrDeferred) {
		r.guestGames = nil
	}
	return err
}

func (r *Recorder) holdGuestGame(game store.Game) {
	held := slices.DeleteFunc(r.guestGames, func(g store.Game) bool { return g.ID == game.ID })
	held = append(held, game)
	first, size := len(held)-1, 0
	for ; first > 0 && len(held)-first < maxGuestGames && size < maxGuestBytes; first-- {
		size += len(held[first].Journal)
	}
	r.guestGames = slices.Delete(held, 0, first)
}

// GuestGames says what became of a guest's games when the guest logged in.
type GuestGames struct {
	Count int
	// InProgress is true if the guest has made moves in a game that is still on.
	InProgress bool
	// Failed is true if the database could not be written. The cause is in the log.
	Failed bool
	// Deferred is true, along with Failed, if the store will keep trying to save the games.
	Deferred bool
}

// AdoptGuestGames gives the games played so far, and any in progress, to the
// player who has just logged in.
func (r *Recorder) AdoptGuestGames(ctx context.Context, owner access.Identity) GuestGames {
	if r.playing.ID != "" {
		r.Checkpoint(owner, r.playing)
	}
	adopted := GuestGames{Count: len(r.guestGames), InProgress: r.playing.AsGuest}
	if adopted.Count == 0 {
		return adopted
	}
	for i := range r.guestGames {
		r.guestGames[i].PlayerID = owner.ID
	}
	if err := r.commit(ctx); err != nil {
		r.log.Error("cannot save a guest's games", "player", owner.Name, "cause", err)
		adopted.Failed, adopted.Deferred = true, errors.Is(err, store.ErrDeferred)
	}
	return adopted
}

// DropGuestGames forgets the games that are held in memory.
func (r *Recorder) DropGuestGames() { r.guestGames = nil }

// Solved returns the moves in the actor's best win on each level, by the level's
// hash. If the database fails, Solved logs that and reports no wins, because
// lists of levels and scores are still useful without them.
func (r *Recorder) Solved(ctx context.Context, actor access.Actor) map[string]int {
	if actor.Named {
		solved, err := r.service.store.BestMoves(ctx, actor.ID)
		if err != nil && ctx.Err() == nil {
			r.log.Error("cannot read a player's wins", "player", actor.Name, "cause", err)
		}
		return solved
	}
	solved := map[string]int{}
	for _, g := range r.guestGames {
		if best, had := solved[g.Entry.Hash]; g.Status == games.Won && !g.Unranked && (!had || g.Moves < best) {
			solved[g.Entry.Hash] = g.Moves
		}
	}
	return solved
}
