package app

import (
	"context"
	"errors"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/records"
	"warren/internal/text/safe"
)

// A Login is the result of logging in, or of taking a new name.
type Login struct {
	Name string
	// NewPass is set if the name has just been registered. It cannot be read again,
	// so the front end must show it even if there is also an error.
	NewPass string
	// GuestGames were played on this connection before logging in.
	GuestGames records.GuestGames
}

// Register gives a guest a name of their own, and logs in to it.
func (p *Player) Register(ctx context.Context, name string) (Login, error) {
	if err := p.mustBeGuest(); err != nil {
		return Login{}, err
	}
	who, pass, err := p.services.Accounts.Register(ctx, name, "")
	if err != nil {
		return Login{}, err
	}
	return p.become(ctx, who, pass)
}

// LoginByPass logs in with a name and its pass. A player who is logged in may do so
// again as themselves, but must log out before becoming someone else.
func (p *Player) LoginByPass(ctx context.Context, name, pass string) (Login, error) {
	who, err := p.services.Accounts.CheckPass(ctx, name, pass)
	if errors.Is(err, account.ErrWrongPass) {
		p.services.metrics.Refused("login")
	}
	if err == nil && who.ID != p.current.ID {
		err = p.mustBeGuest()
	}
	if err != nil {
		return Login{}, err
	}
	return p.become(ctx, who, "")
}

// LoginByKey logs in with a name and the fingerprint of an SSH key that the client
// has proved it holds. If the name is free, it is registered for that key. Call it
// only as the connection begins.
func (p *Player) LoginByKey(ctx context.Context, name, fingerprint string) (Login, error) {
	who, pass, err := p.services.Accounts.CheckKey(ctx, name, fingerprint)
	if err != nil {
		return Login{}, err
	}
	return p.become(ctx, who, pass)
}

// LoginByToken logs a browser in, as its connection begins. If the token is refused, the
// browser is told to forget it. If only the database has failed, the browser keeps it.
func (p *Player) LoginByToken(ctx context.Context, token string) error {
	who, err := p.services.Accounts.CheckToken(ctx, token)
	if err == nil {
		_, err = p.become(ctx, who, "")
	}
	if _, refused := safe.As(err); refused {
		p.updateToken(ctx) // the player is still a guest, so this sends ""
	}
	return err
}

func (p *Player) mustBeGuest() error {
	if p.client.TeacherKey != "" {
		return safe.Error("A teacher's connection takes no name. Connect as play@ for that.")
	}
	if p.current.Named {
		return safe.Errorf("You are %s already. Type logout first.", p.current.Name)
	}
	return nil
}

// become finishes a log-in, unless the name is banned. It ends the player's older
// connections. Any games that were played here as a guest become the player's.
func (p *Player) become(ctx context.Context, who access.Identity, newPass string) (Login, error) {
	login := Login{Name: who.Name, NewPass: newPass}
	actor, err := p.services.Accounts.Load(ctx, who.ID)
	if err != nil {
		return login, err
	}
	actor.Muted = actor.Muted || p.current.Muted // a muted guest cannot escape by taking a name
	p.setActor(actor)
	p.services.metrics.LoggedIn()
	p.client.Log.Info("logged in", "player", actor.Name)
	p.updateToken(ctx)
	p.connection.TakeOver(ctx)
	login.GuestGames = p.recorder.AdoptGuestGames(ctx, actor.Identity)
	return login, nil
}

// Logout makes the player a new guest, with none of the previous player's games.
func (p *Player) Logout(ctx context.Context) {
	p.recorder.DropGuestGames()
	p.becomeGuestOrTeacher()
	p.updateToken(ctx)
}

// ReplacePass gives the player a new pass, and returns it. Other browsers that were
// logged in must log in again, but this one gets a new token.
func (p *Player) ReplacePass(ctx context.Context) (string, error) {
	pass, err := p.services.Accounts.ReplacePass(ctx, p.Actor(), p.current.ID)
	if err == nil {
		p.updateToken(ctx)
	}
	return pass, err
}

// updateToken sends a browser the token for the current player, or "" for a guest.
func (p *Player) updateToken(ctx context.Context) {
	if p.client.Remember == nil {
		return
	}
	if !p.current.Named {
		p.client.Remember("")
		return
	}
	token, err := p.services.Accounts.Token(ctx, p.current)
	if err != nil {
		p.logFailure(ctx, "cannot make a browser's token", err)
		return
	}
	p.client.Remember(token)
}
