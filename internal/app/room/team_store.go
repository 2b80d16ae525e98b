package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// A team's game belongs to no one connection, so the hub stores it. If that fails, the hub tries
// again for ten minutes.
const (
	storeAttempts = 120
	storeInterval = 5 * time.Second
)

// A TeamReceipt says what has become of a team's game. It is zero until that is known.
type TeamReceipt struct {
	State StoreState `json:",omitzero"`
	// Replay is the ID of a game that is [Stored].
	Replay string `json:",omitzero"`
}

// A StoreState says whether a team's game is in the database.
type StoreState string

// The states.
const (
	Stored StoreState = "stored"
	// Nameless is for a game in which no named player did anything. It is not stored.
	Nameless    StoreState = "nameless"
	StoreFailed StoreState = "failed"
)

// storeTeamGame has the room's game stored, if it is a team's, and reports whether the team has
// won it. Call it when the round or the room ends.
func (r *room) storeTeamGame() (won bool) {
	m, isTeam := r.mode.(*teamMode)
	if !isTeam || m.game == nil {
		return false
	}
	m.store()
	return m.game.Won()
}

// toCredit returns the seat's player if the stored game should name them, and otherwise nothing.
func (m *teamMode) toCredit(s *seat) []store.TeamPlayer {
	if s.Named && m.hasPlayed(s) {
		return []store.TeamPlayer{{Number: s.Seat, ID: s.ID}}
	}
	return nil
}

// addTeamEnding is [saver.addEndings] for a team's game.
func (s *saver) addTeamEnding(saved *savedTeam) error {
	stored, err := s.store.TeamGame(context.Background(), saved.ID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case stored.Status == games.Won:
		saved.Journal = stored.Journal
	case err == nil: // the room has lost its end, so it plays on, in a game of its own
		saved.ID = attempt.NewID()
	}
	return err
}

// store hands the game as it is now to the store, unless it has done so before. It does not wait.
func (m *teamMode) store() {
	if m.storing {
		return
	}
	m.storing = true
	game := store.TeamGame{
		ID: m.id, Entry: m.course.Entry, Status: attempt.Left, Moves: m.game.Moves(), Points: m.game.Points(),
		Started: m.started, Elapsed: m.game.Elapsed(), Journal: m.game.Journal(), Players: slices.Clone(m.removed),
	}
	if m.game.Won() {
		game.Status = games.Won
	}
	for _, s := range m.room.seats {
		game.Players = append(game.Players, m.toCredit(s)...)
	}
	if len(game.Players) == 0 || m.room.hub.saver.store == nil {
		m.receipt = TeamReceipt{State: Nameless}
		return
	}
	go m.keepTrying(game)
}

func (m *teamMode) keepTrying(game store.TeamGame) {
	r := m.room
	for tried := 0; tried < storeAttempts && (tried == 0 || !r.hub.stopping.Load()); tried++ {
		receipt := TeamReceipt{State: Stored, Replay: game.ID}
		err := r.hub.saver.store.SaveTeamGame(context.Background(), game)
		if errors.Is(err, store.ErrNotFound) {
			receipt = TeamReceipt{State: Nameless}
		} else if err != nil {
			receipt = TeamReceipt{State: StoreFailed}
		}
		r.mu.Lock()
		m.receipt, r.changed = receipt, true
		r.mu.Unlock()
		if receipt.State != StoreFailed {
			return
		}
		if tried == 0 {
			r.hub.saver.log.Error("cannot save a team's game", "room", r.code, "cause", err)
		}
		time.Sleep(storeInterval)
	}
}
