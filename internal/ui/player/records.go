package player

import (
	"context"
	"errors"
	"slices"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

// A guest's games wait in memory for a name, within these bounds. The oldest go first.
const (
	maxGuestGames = 100
	maxGuestBytes = 2 << 20
)

func (p *Player) own(record attempt.Record) store.Game {
	return store.Game{Record: record, PlayerID: p.who.ID, Updated: time.Now()}
}

func resumable(record attempt.Record) bool {
	return record.Resumable() && len(record.Journal) > 0
}

// Note follows a game in progress. It never blocks.
func (p *Player) Note(record attempt.Record) {
	p.Visit.SetGame(record)
	p.playing = record
	if p.who.Named && resumable(record) {
		p.Store.Checkpoint(p.own(record))
	}
}

// Keep commits a game that has ended or is put down. For a win, and for any
// failure, it returns what to tell the player.
func (p *Player) Keep(ctx context.Context, record attempt.Record) []styled.Line {
	defer p.Visit.SetGame(attempt.Record{})
	p.playing = attempt.Record{}
	if len(record.Journal) == 0 {
		return nil
	}
	if record.Status == games.Playing {
		p.Hooks.Played("unfinished")
	} else {
		p.Hooks.Played(string(record.Status))
	}
	if !p.who.Named {
		p.keepAsGuest(record)
	} else if err := p.save(ctx, p.own(record)); err != nil {
		p.Log.Error("cannot save a game", "player", p.who.Name, "cause", err)
		return []styled.Line{styled.Text(styled.Warning, "This game was not saved: the server cannot write its records. Tell your teacher.")}
	}
	switch {
	case record.Status != games.Won:
		return nil
	case !p.who.Named:
		return []styled.Line{styled.Text(styled.Quiet, "Not recorded, as you are a guest. Type name NAME now to keep it.")}
	case record.Unranked:
		return []styled.Line{styled.Textf(styled.Quiet, "Recorded for %s, but not ranked. To watch it: replay %s", p.who.Name, record.ID)}
	}
	return []styled.Line{styled.Textf(styled.Quiet, "Recorded for %s. To watch it: replay %s", p.who.Name, record.ID)}
}

// save also commits what was played as a guest, until that has once worked.
func (p *Player) save(ctx context.Context, more ...store.Game) error {
	err := p.Store.Save(ctx, slices.Concat(p.asGuest, more)...)
	if err == nil {
		p.asGuest = nil
	}
	return err
}

func (p *Player) keepAsGuest(record attempt.Record) {
	kept := slices.DeleteFunc(p.asGuest, func(g store.Game) bool { return g.ID == record.ID })
	kept = append(kept, p.own(record))
	first, size := len(kept)-1, 0
	for ; first > 0 && len(kept)-first < maxGuestGames && size < maxGuestBytes; first-- {
		size += len(kept[first].Journal)
	}
	p.asGuest = slices.Delete(kept, 0, first)
}

func (p *Player) bringGuestGames(s *session.Session) {
	if p.playing.ID != "" {
		p.Note(p.playing)
	}
	if len(p.asGuest) == 0 {
		return
	}
	for i := range p.asGuest {
		p.asGuest[i].PlayerID = p.who.ID
	}
	count := render.Count(len(p.asGuest), "game")
	if err := p.save(s.Context()); err != nil {
		p.Log.Error("cannot save a guest's games", "player", p.who.Name, "cause", err)
		s.Warn("Not saved: " + count + " that you played as a guest. The server cannot write its records.")
		return
	}
	s.Print(styled.Textf(styled.Quiet, "Recorded for %s: %s that you played as a guest.", p.who.Name, count))
}

// Solved gives the moves of the player's best win on each level, by its hash.
func (p *Player) Solved(ctx context.Context) map[string]int {
	if p.who.Named {
		solved, err := p.Store.Solved(ctx, p.who.ID)
		_ = p.explain(err) // logged; a list of levels is of use without its marks
		return solved
	}
	solved := map[string]int{}
	for _, g := range p.asGuest {
		if best, had := solved[g.Entry.Hash]; g.Status == games.Won && !g.Unranked && (!had || g.Moves < best) {
			solved[g.Entry.Hash] = g.Moves
		}
	}
	return solved
}

func (p *Player) unfinished(ctx context.Context) (store.Unfinished, error) {
	if p.who.Named {
		return p.Store.Unfinished(ctx, p.who.ID)
	}
	game, err := p.unfinishedAsGuest()
	return store.Unfinished{ID: game.ID, Level: game.Entry.Name, Moves: game.Moves}, err
}

func (p *Player) unfinishedAsGuest() (store.Game, error) {
	for _, game := range slices.Backward(p.asGuest) {
		if game.Status == games.Playing && resumable(game.Record) {
			return game, nil
		}
	}
	return store.Game{}, errNothingToResume + " If you had one under a name, log in first."
}

func (p *Player) offer(s *session.Session) []styled.Line {
	return append(p.offerGame(s), p.Offers(s)...)
}

func (p *Player) offerGame(s *session.Session) []styled.Line {
	game, err := p.unfinished(s.Context())
	if err != nil || game.ID == p.playing.ID {
		return nil
	}
	return []styled.Line{styled.Textf(styled.Hint, "You left %s unfinished after %s. Type resume to go on.", game.Level, render.Count(game.Moves, "move"))}
}

const errNothingToResume = safe.Error("You have no unfinished game.")

func (p *Player) resume(s *session.Session, _ []string) error {
	if p.playing.ID != "" {
		return safe.Error("You are in a game now. Leave it first.")
	}
	game, err := p.takeUnfinished(s.Context())
	if errors.Is(err, store.ErrNotFound) || (err == nil && game.Status != games.Playing) {
		return errNothingToResume
	} else if err != nil {
		return p.explain(err)
	}
	p.Play(s, attempt.Resume(game.Record))
	return nil
}

func (p *Player) takeUnfinished(ctx context.Context) (store.Game, error) {
	if !p.who.Named {
		return p.unfinishedAsGuest()
	}
	p.Visit.TakeGame(ctx)
	unfinished, err := p.Store.Unfinished(ctx, p.who.ID)
	if err != nil {
		return store.Game{}, err
	}
	return p.Store.Game(ctx, unfinished.ID)
}
