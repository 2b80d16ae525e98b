// Package player holds what makes a player someone: their name, their kept
// games, the scores and the replays.
package player

import (
	"context"
	"errors"
	"log/slog"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui/controls"
	"warren/session"
)

// Hooks are told what players do. One set serves them all, and none may block.
type Hooks struct {
	LoggedIn func()
	// Refused is for a pass that did not open a name.
	Refused func(cause string)
	// Played is given won, lost, left or unfinished.
	Played func(outcome string)
}

// A Player is one connection's identity and screens.
type Player struct {
	Accounts *account.Accounts
	Store    *store.Store
	Levels   controls.Levels
	Visit    *presence.Visit
	Client   term.Client
	Log      *slog.Logger
	Hooks    *Hooks
	// Play opens the screen of a game that is resumed.
	Play      func(*session.Session, *attempt.Attempt)
	IsTeacher func() bool
	// Changed is called when the player's name, standing or pause changes.
	Changed func()
	// Pull takes the player into a room.
	Pull func(s *session.Session, code string)
	// Offers gives what else waits for a player who has come back.
	Offers func(*session.Session) []styled.Line

	who      account.Identity
	standing store.PlayerStatus
	paused   bool // as the player was last told
	// playing is the game in progress, and asGuest those put down or ended with
	// no name to keep them under.
	playing attempt.Record
	asGuest []store.Game
}

// Who is playing now.
func (p *Player) Who() account.Identity { return p.who }

// RecordCommands returns the commands that lead to kept games.
func (p *Player) RecordCommands() []session.Command {
	return []session.Command{
		{Name: "resume", Summary: "Go on with your unfinished game", Run: p.resume},
		{Name: "scores", Args: "LEVEL [--json]", Summary: "Show a level's best players", Run: p.scores},
		{Name: "replay", Args: "ID", Summary: "Watch a recorded game", Run: p.replay},
	}
}

// NameCommands returns the commands that say who the player is.
func (p *Player) NameCommands() []session.Command {
	return []session.Command{
		{Name: "name", Args: "NAME", Summary: "Keep a name, and your games with it", Run: p.name},
		{Name: "login", Args: "NAME PASS", Summary: "Come back to your name", Run: p.login},
		{Name: "logout", Summary: "Leave a shared machine to the next player", Run: p.logout},
		{Name: "newpass", Summary: "Get a new pass in place of your old one", Run: p.newPass},
		{Name: "key", Args: "[add|remove] [KEY]", Summary: "List or change the SSH keys that need no pass", Run: p.key},
	}
}

// Banner tells the main menu who is playing, and what waits for them.
func (p *Player) Banner(s *session.Session) []styled.Line {
	lines := []styled.Line{styled.Text(styled.Normal, "You are ").And(styled.Title, p.who.Name).And(styled.Normal, ".")}
	if p.IsTeacher() {
		return []styled.Line{styled.Text(styled.Normal, "You are a teacher. Type who, class or help.")}
	}
	if !p.who.Named {
		lines = []styled.Line{
			styled.Text(styled.Normal, "You are ").And(styled.Title, p.who.Name).And(styled.Normal, ", a guest."),
			styled.Text(styled.Key, "name NAME").And(styled.Normal, " keeps your games; ").And(styled.Key, "login NAME PASS").And(styled.Normal, " brings them back."),
		}
	}
	if err := p.Admitted(); err != nil {
		lines = append(lines, styled.Text(styled.Warning, err.Error()))
	}
	return append(lines, p.offer(s)...)
}

// explain hides the database's errors from the player, and logs them.
func (p *Player) explain(err error) error {
	if _, fit := errors.AsType[safe.Error](err); err == nil || fit {
		return err
	}
	if !errors.Is(err, context.Canceled) { // which says only that the player has gone
		p.Log.Error("the database failed", "cause", err)
	}
	return safe.Error("The server cannot reach its records just now. You can still play.")
}
