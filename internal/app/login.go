package app

import (
	"context"
	"errors"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/records"
	"warren/internal/fair"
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
	// Only a new name takes the guest's words. Someone who logs in may have just sat down.
	if p.HasSpoken() {
		if err := p.services.Chat.Adopt(ctx, p.current.Identity, who); err != nil {
			p.logFailure(ctx, "cannot put a guest's chat under their name", err)
		}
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

// LoginByKey logs in with a name and an SSH key that the client
// has proved it holds. If the name is free, it is registered for that key. Call it
// only as the connection begins.
func (p *Player) LoginByKey(ctx context.Context, name string, key account.Key) (Login, error) {
	who, pass, err := p.services.Accounts.CheckKey(ctx, name, key)
	if err != nil {
		return Login{}, err
	}
	return p.become(ctx, who, pass)
}

// LoginByToken logs a browser in, as its connection begins. If the token is refused, the
// browser is told to forget it. If the server is only busy or failing, the browser keeps it.
func (p *Player) LoginByToken(ctx context.Context, token string) error {
	who, err := p.services.Accounts.CheckToken(ctx, token)
	if err == nil {
		p.token = token
		_, err = p.become(ctx, who, "")
	}
	if p.IsGuest() {
		p.token = ""
	}
	if _, refused := safe.As(err); refused && !errors.Is(err, fair.ErrBusy) {
		p.updateToken() // the player is still a guest, so this sends ""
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

// loginRate limits each name's successful logins. Every remote command is a login, so this
// keeps one player to a fair share however many connections they open.
var loginRate = fair.Rate{PerSecond: 10, Burst: 30}

// become finishes a log-in, unless the name is banned. It ends the player's older
// connections. Any games that were played here as a guest become the player's.
func (p *Player) become(ctx context.Context, who access.Identity, newPass string) (Login, error) {
	login := Login{Name: who.Name, NewPass: newPass}
	if err := fair.Wait(ctx, p.services.logins.Of(who.ID), 1); err != nil {
		return login, err
	}
	if newPass != "" && p.connection.HasMuted(p.current.ID) {
		p.keepMuted(ctx, who)
	}
	orders := p.services.presence.OrderCount()
	actor, err := p.services.Accounts.Load(ctx, who)
	if err != nil {
		return login, err
	}
	p.connection.SetMuted(actor.ID, actor.Muted)
	p.setActor(ctx, actor)
	// A ban, mute or reset that was given since Load has missed this connection.
	if p.services.presence.OrderCount() != orders {
		p.reload(ctx)
	}
	if ctx.Err() != nil {
		return login, context.Cause(ctx)
	}
	p.services.metrics.LoggedIn()
	p.client.Log.Info("logged in", "player", actor.Name)
	p.updateToken()
	p.connection.TakeOver(ctx)
	login.GuestGames = p.recorder.AdoptGuestGames(ctx, actor.Identity)
	return login, nil
}

// keepMuted moves a guest's mute to a name that they have just registered, so that the
// name is muted on any connection, and unmuting the name is enough.
func (p *Player) keepMuted(ctx context.Context, who access.Identity) {
	if err := p.services.Accounts.KeepMuted(ctx, who); err != nil {
		p.logFailure(ctx, "cannot save a mute", err)
		return
	}
	p.connection.SetMuted(who.ID, true)
	p.connection.SetMuted(p.current.ID, false)
}

// Logout makes the player a new guest, with none of the previous player's games. The
// connection stays muted if it was. A browser's token stops working.
func (p *Player) Logout(ctx context.Context) {
	if err := p.services.Accounts.RevokeToken(ctx, p.token); err != nil {
		p.logFailure(ctx, "cannot revoke a browser's token", err)
	}
	p.recorder.DropGuestGames()
	p.becomeGuestOrTeacher(ctx)
	p.updateToken()
}

// ReplacePass gives the player a new pass, and returns it. Their other connections and
// browsers must log in again, but this one stays logged in.
func (p *Player) ReplacePass(ctx context.Context) (string, error) {
	who, pass, err := p.services.Accounts.ReplacePass(ctx, p.Actor())
	if err == nil {
		p.current.Identity = who
		p.updateToken()
	}
	return pass, err
}

// updateToken sends a browser the token for the current player, or "" for a guest.
func (p *Player) updateToken() {
	if p.client.Remember == nil {
		return
	}
	if p.current.Named {
		p.token = account.Token(p.current.Identity, p.token)
	} else {
		p.token = ""
	}
	p.client.Remember(p.token)
	p.Identify()
}

// Identify tells a browser who is playing. Every later change is told without a call.
func (p *Player) Identify() {
	if p.client.Identify != nil {
		p.client.Identify(p.current.Name, p.IsGuest())
	}
}
