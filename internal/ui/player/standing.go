package player

import (
	"context"
	"errors"
	"slices"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

const (
	errBanned    = safe.Error("A teacher has banned that name from this server.")
	errForgotten = safe.Error("A teacher has deleted your name from this server.")
)

// Standing is what teachers have decided about the player.
func (p *Player) Standing() store.PlayerStatus { return p.standing }

// RankingsHidden reports whether one of the player's classes hides them.
func (p *Player) RankingsHidden() bool {
	return slices.ContainsFunc(p.standing.Classes, func(c store.Class) bool { return c.HideRankings })
}

func (p *Player) standingOf(ctx context.Context, who account.Identity) (store.PlayerStatus, error) {
	standing, err := p.Store.PlayerStatus(ctx, who.ID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		err = errForgotten
	case standing.Banned:
		err = errBanned
	}
	return standing, err
}

func (p *Player) adopt(who account.Identity, standing store.PlayerStatus) {
	p.who, p.standing = who, standing
	person := presence.Person{ID: who.ID, Name: who.Name, Named: who.Named, Teacher: p.IsTeacher()}
	for _, class := range standing.Classes {
		person.Classes = append(person.Classes, class.ID)
	}
	p.Visit.SetPerson(person)
	p.Changed()
}

// Reload reads the player's standing again.
func (p *Player) Reload(s *session.Session) {
	if !p.who.Named {
		return
	}
	standing, err := p.standingOf(s.Context(), p.who)
	if why, barred := errors.AsType[safe.Error](err); barred {
		p.Visit.End(why)
	}
	if p.explain(err) != nil {
		return
	}
	if standing.Name != p.who.Name {
		s.Notify(styled.Textf(styled.Warning, "A teacher has changed your name to %s. Your pass is the same.", standing.Name))
	}
	p.adopt(account.Identity{ID: p.who.ID, Name: standing.Name, Named: true}, standing)
	p.remind(s)
}

// Obey follows the orders that have come for this connection.
func (p *Player) Obey(s *session.Session) {
	for _, order := range p.Visit.Orders() {
		switch order.Kind {
		case presence.Announce:
			s.Notify(styled.Text(styled.Title, "Teacher: ").And(styled.Warning, order.Text))
		case presence.Reload:
			p.Reload(s)
		case presence.Mute, presence.Unmute:
			p.standing.Muted = order.Kind == presence.Mute
		case presence.Pull:
			if p.Client.Command == "" {
				p.Pull(s, order.Text)
			}
		}
	}
	if paused := p.Visit.Paused(); paused != p.paused {
		p.paused = paused
		p.Changed()
		if paused {
			s.Notify(styled.Text(styled.Warning, "Paused by the teacher. The clock has stopped."))
		} else {
			s.Notify(styled.Text(styled.Good, "The pause is over. Play on!"))
		}
	}
	if p.Visit.ShutOut() && s.InGame() {
		s.Notify(styled.Text(styled.Warning, errShutOut.Error()))
		s.Home()
	}
}

const errShutOut = safe.Error("This server is closed to all but class members. Log in, or take a name and enrol.")

// Admitted refuses a player that the server is closed to.
func (p *Player) Admitted() error {
	if p.Visit.ShutOut() {
		return errShutOut
	}
	return nil
}

// Paused reports whether a teacher has stopped the player.
func (p *Player) Paused() bool { return p.Visit.Paused() }
