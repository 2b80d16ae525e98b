package player

import (
	"errors"

	"warren/internal/text/safe"
	"warren/session"
)

func (p *Player) loginByToken(s *session.Session) {
	who, err := p.Accounts.LoginByToken(s.Context(), p.Client.Token)
	if err == nil {
		err = p.become(s, who, nil)
	}
	if err != nil {
		s.Warn(p.explain(err).Error())
	}
	if _, refused := errors.AsType[safe.Error](err); refused {
		p.remind(s)
	}
}

// remind tells a browser how to come back as the player, or to forget them.
func (p *Player) remind(s *session.Session) {
	switch {
	case p.Client.Remember == nil:
	case !p.who.Named:
		p.Client.Remember("")
	default:
		if token, err := p.Accounts.Token(s.Context(), p.who); p.explain(err) == nil {
			p.Client.Remember(token)
		}
	}
}
