// Package profile holds what makes a player someone: their name, their kept
// games, the scores and the replays.
package profile

import (
	"context"
	"errors"
	"log/slog"

	"warren/internal/account"
	"warren/internal/attempt"
	"warren/internal/line"
	"warren/internal/presence"
	"warren/internal/screens/controls"
	"warren/internal/store"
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
	Client   line.Client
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
	Offers func(*session.Session) []line.Line

	who      account.Identity
	standing store.Standing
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
func (p *Player) Banner(s *session.Session) []line.Line {
	lines := []line.Line{line.Text(line.Normal, "You are ").And(line.Title, p.who.Name).And(line.Normal, ".")}
	if p.IsTeacher() {
		return []line.Line{line.Text(line.Normal, "You are a teacher. Type who, class or help.")}
	}
	if !p.who.Named {
		lines = []line.Line{
			line.Text(line.Normal, "You are ").And(line.Title, p.who.Name).And(line.Normal, ", a guest."),
			line.Text(line.Key, "name NAME").And(line.Normal, " keeps your games; ").And(line.Key, "login NAME PASS").And(line.Normal, " brings them back."),
		}
	}
	if err := p.Admitted(); err != nil {
		lines = append(lines, line.Text(line.Warning, err.Error()))
	}
	return append(lines, p.offer(s)...)
}

// explain hides the database's errors from the player, and logs them.
func (p *Player) explain(err error) error {
	if _, fit := errors.AsType[line.Reason](err); err == nil || fit {
		return err
	}
	if !errors.Is(err, context.Canceled) { // which says only that the player has gone
		p.Log.Error("the database failed", "cause", err)
	}
	return line.Reason("The server cannot reach its records just now. You can still play.")
}
