package player

import (
	"strings"

	"warren/internal/app"
	"warren/internal/app/account"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// Begin logs in with the credentials that came with the connection, if there are
// any. An SSH key with no user name logs nobody in, because a whole lab may share
// one key. An error ends the session.
func (sc *Screens) Begin(s *session.Session) error {
	defer sc.player.Identify()
	switch client := sc.client; {
	case client.Token != "":
		if err := sc.player.LoginByToken(s.Context(), client.Token); err != nil {
			controls.Warn(s, err)
		}
	case client.User == "":
	case client.Pass == "":
		sc.loginByKey(s)
	default:
		// Only programs send a pass this way. If it is wrong, the program must not
		// play on as a guest while its owner thinks that the games are being recorded.
		_, err := sc.player.LoginByPass(s.Context(), client.User, client.Pass)
		return controls.Explain(s, err)
	}
	return nil
}

func (sc *Screens) loginByKey(s *session.Session) {
	user := styled.Shorten(sc.client.User, account.MaxNameWidth)
	if sc.client.Key == "" {
		s.Remark("You came with no SSH key, so you are a guest, not " + user + ". If the name is yours, log in with its pass.")
		return
	}
	login, err := sc.player.LoginByKey(s.Context(), sc.client.User, account.Key{Fingerprint: sc.client.Key, Certificate: sc.client.Certificate})
	if err != nil {
		s.Remark("You are a guest, not " + user + ". " + controls.Explain(s, err).Error())
	}
	if login.NewPass != "" {
		s.Remark("The name " + login.Name + " is now kept for your key. On other machines, type: login " + login.Name + " " + login.NewPass)
	}
}

func (sc *Screens) register(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	login, err := sc.player.Register(s.Context(), strings.Join(args, " "))
	if login.NewPass != "" {
		greet(s, func() {
			s.Print(styled.Textf(styled.Good, "You are now %s.", login.Name))
			sc.showPass(s, login.Name, login.NewPass)
			showGuestGames(s, login)
		})
	} else {
		showGuestGames(s, login)
	}
	return sc.answerForm(s, login, err)
}

// greet runs welcome, which prints to a player who has a new name. A browser's main menu is
// still the last player's, so it is cleared and shown again. greet reports whether it was.
func greet(s *session.Session, welcome func()) (menuShown bool) {
	if !s.CanTap() || s.InGame() {
		welcome()
		return false
	}
	s.Restart(welcome)
	return true
}

// answerForm gives a browser's form the result of a name or login command. It returns the error
// to show on the screen.
func (sc *Screens) answerForm(s *session.Session, login app.Login, err error) error {
	err = controls.Explain(s, err)
	if sc.client.AnswerLogin != nil {
		sc.client.AnswerLogin(login.NewPass, err)
	}
	return err
}

func (sc *Screens) showPass(s *session.Session, name, pass string) {
	sc.onNewPass(name, pass)
	s.Print(styled.Text(styled.Normal, "Your pass is ").And(styled.Title, pass))
	if s.CanTap() {
		s.Print(styled.Text(styled.Normal, "Write it down: it is shown only once, and you need it to log in."))
		return
	}
	s.Print(
		styled.Text(styled.Normal, "Write it down: it is shown only once. To come back, on any machine, type:"),
		nil, styled.Textf(styled.Key, "    login %s %s", name, pass), nil)
}

func showGuestGames(s *session.Session, login app.Login) {
	count := render.Count(login.GuestGames.Count, "game")
	switch {
	case login.GuestGames.Deferred:
		s.Warn("Not saved yet: " + count + " that you played as a guest. The server cannot write its records. It will keep trying.")
	case login.GuestGames.Failed:
		s.Warn("Not saved: " + count + " that you played as a guest. The server cannot write its records.")
	case login.GuestGames.Count > 0:
		s.Print(styled.Textf(styled.Quiet, "Recorded for %s: %s that you played as a guest.", login.Name, count))
	}
	if login.GuestGames.Count > 0 || login.GuestGames.InProgress {
		s.Print(controls.GuestGamesDoNotCount)
	}
}

func (sc *Screens) login(s *session.Session, args []string) error {
	if len(args) < 2 {
		return session.ErrUsage
	}
	login, err := sc.player.LoginByPass(s.Context(), args[0], strings.Join(args[1:], " "))
	if err := sc.answerForm(s, login, err); err != nil {
		return err
	}
	menuShown := greet(s, func() {
		s.Print(styled.Textf(styled.Good, "Welcome back, %s.", login.Name))
		showGuestGames(s, login)
	})
	if !menuShown {
		s.Print(sc.allReminders(s)...)
	}
	return nil
}

// logout also clears the screen and the history, so that the next person at this
// machine finds nothing of the last.
func (sc *Screens) logout(s *session.Session, _ []string) error {
	s.Restart(func() {
		sc.player.Logout(s.Context())
		s.Print(styled.Text(styled.Normal, "You are logged out."))
	})
	return nil
}

func (sc *Screens) newPass(s *session.Session, _ []string) error {
	pass, err := sc.player.ReplacePass(s.Context())
	if err == nil {
		sc.showPass(s, sc.player.Actor().Name, pass)
	}
	return err
}
