package player

import (
	"errors"
	"strings"

	"warren/internal/app/account"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

const errGuest = safe.Error("You are a guest. Type name NAME or login NAME PASS first.")

// Begin works out who has connected. A key alone picks nobody, since a whole
// lab may share one: the user name says whose key it is meant to be.
func (p *Player) Begin(s *session.Session) error {
	p.becomeGuest()
	switch {
	case p.Client.Token != "":
		p.loginByToken(s)
	case p.Client.User == "":
	case p.Client.Pass == "":
		p.loginByKey(s)
	default: // a program must not play on as a guest and think itself recorded
		who, err := p.checkPass(s, p.Client.User, p.Client.Pass)
		if err == nil {
			err = p.become(s, who, nil)
		}
		return p.explain(err)
	}
	return nil
}

func (p *Player) checkPass(s *session.Session, name, pass string) (account.Identity, error) {
	who, err := p.Accounts.Login(s.Context(), name, pass)
	if _, refused := errors.AsType[safe.Error](err); refused {
		p.Hooks.Refused("login")
	}
	return who, err
}

func (p *Player) loginByKey(s *session.Session) {
	user := styled.Shorten(p.Client.User, account.MaxNameWidth)
	if p.Client.Key == "" {
		s.Remark("You came with no SSH key, so you are a guest, not " + user + ". If the name is yours, log in with its pass.")
		return
	}
	who, pass, err := p.Accounts.LoginByKey(s.Context(), p.Client.User, p.Client.Key)
	if err == nil {
		err = p.become(s, who, nil)
	}
	if err != nil {
		s.Remark("You are a guest, not " + user + ". " + p.explain(err).Error())
		return
	}
	if pass != "" {
		s.Remark("The name " + who.Name + " is now kept for your key. On other machines, type: login " + who.Name + " " + pass)
	}
}

func (p *Player) becomeGuest() {
	who := account.NewGuest()
	if p.IsTeacher() {
		who = account.Identity{ID: "teacher " + p.Client.Key, Name: "Teacher"}
	}
	p.adopt(who, store.PlayerStatus{})
}

// become greets the player, unless their name is barred.
func (p *Player) become(s *session.Session, who account.Identity, greeting styled.Line) error {
	standing, err := p.standingOf(s.Context(), who)
	if err != nil {
		return err
	}
	if greeting != nil {
		s.Print(greeting)
	}
	standing.Muted = standing.Muted || p.standing.Muted // taking a name is no way out of that
	p.adopt(who, standing)
	p.Hooks.LoggedIn()
	p.Log.Info("logged in", "player", who.Name)
	p.remind(s)
	p.Visit.TakeOver(s.Context())
	p.bringGuestGames(s)
	return nil
}

func (p *Player) mustBeGuest() error {
	if p.Client.AsTeacher {
		return safe.Error("A teacher's connection takes no name. Connect as play@ for that.")
	}
	if p.who.Named {
		return safe.Errorf("You are %s already. Type logout first.", p.who.Name)
	}
	return nil
}

func (p *Player) name(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	if err := p.mustBeGuest(); err != nil {
		return err
	}
	who, pass, err := p.Accounts.Claim(s.Context(), strings.Join(args, " "), "")
	if err != nil {
		return p.explain(err)
	}
	s.Print(styled.Textf(styled.Good, "You are now %s.", who.Name))
	showPass(s, who.Name, pass)
	return p.explain(p.become(s, who, nil))
}

func showPass(s *session.Session, name, pass string) {
	s.Print(
		styled.Text(styled.Normal, "Your pass is ").And(styled.Title, pass),
		styled.Text(styled.Normal, "Write it down: it is shown only once. To come back, on any machine, type:"),
		nil, styled.Textf(styled.Key, "    login %s %s", name, pass), nil)
}

func (p *Player) login(s *session.Session, args []string) error {
	s.ForgetHistory()
	if len(args) < 2 {
		return session.ErrUsage
	}
	who, err := p.checkPass(s, args[0], strings.Join(args[1:], " "))
	if err != nil {
		return p.explain(err)
	}
	if who.ID != p.who.ID {
		if err := p.mustBeGuest(); err != nil {
			return err
		}
	}
	if err := p.become(s, who, styled.Textf(styled.Good, "Welcome back, %s.", who.Name)); err != nil {
		return p.explain(err)
	}
	s.Print(p.offer(s)...)
	return nil
}

// logout leaves nothing on the screen or in the history for the next player.
func (p *Player) logout(s *session.Session, _ []string) error {
	s.Restart(func() {
		p.asGuest = nil
		p.becomeGuest()
		p.remind(s)
		s.Print(styled.Text(styled.Normal, "You are logged out."))
	})
	return nil
}

func (p *Player) newPass(s *session.Session, _ []string) error {
	if !p.who.Named {
		return errGuest
	}
	pass, err := p.Accounts.ResetPass(s.Context(), p.who.ID)
	if err == nil {
		showPass(s, p.who.Name, pass)
		p.remind(s)
	}
	return p.explain(err)
}
