package teacher

import (
	"context"
	"errors"
	"slices"
	"strings"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/play/render"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

var playerCommands = []command{
	{"mute", "NAME", "Take chat from a player", muting(true)},
	{"unmute", "NAME", "Give it back", muting(false)},
	{"kick", "NAME", "Close a player's connections", (*Desk).kick},
	{"ban", "NAME", "Keep a name off the server", banning(true)},
	{"unban", "NAME", "Let it back", banning(false)},
	{"rename", "OLD NEW", "Change a player's name", (*Desk).rename},
	{"reset", "NAME", "Give a player a new pass", (*Desk).reset},
	{"forget", "NAME|--load-test", "Delete a player and all their data", (*Desk).forget},
}

// named takes a command's one argument as a kept name.
func (d *Desk) named(ctx context.Context, args []string) (account.Identity, error) {
	if len(args) != 1 {
		return account.Identity{}, session.ErrUsage
	}
	return d.player(ctx, args[0])
}

// anyone is named, or failing that, finds a guest who is connected.
func (d *Desk) anyone(ctx context.Context, args []string) (account.Identity, error) {
	who, err := d.named(ctx, args)
	if err != nil && len(args) == 1 {
		for _, row := range d.Visits.Who(ctx) {
			if !row.Teacher && strings.EqualFold(row.Name, args[0]) {
				return account.Identity{ID: row.ID, Name: row.Name, Named: row.Named}, nil
			}
		}
	}
	return who, err
}

func (d *Desk) order(s *session.Session, who account.Identity, kind presence.Kind, text string) int {
	return d.Visits.Send(s.Context(), presence.Order{Kind: kind, PlayerID: who.ID, Text: text})
}

func muting(on bool) func(*Desk, *session.Session, []string) error {
	return func(d *Desk, s *session.Session, args []string) error {
		who, err := d.anyone(s.Context(), args)
		if err == nil && who.Named {
			err = d.Store.SetMuted(s.Context(), who.ID, on)
		}
		if err != nil {
			return err
		}
		if on {
			d.order(s, who, presence.Mute, "")
			s.Print(styled.Text(styled.Normal, who.Name+" is muted."))
		} else {
			d.order(s, who, presence.Unmute, "")
			s.Print(styled.Text(styled.Normal, who.Name+" can chat again."))
		}
		return nil
	}
}

func (d *Desk) kick(s *session.Session, args []string) error {
	who, err := d.anyone(s.Context(), args)
	if err != nil {
		return err
	}
	if d.order(s, who, presence.Kick, "A teacher has kicked you off the server.") == 0 {
		return safe.Errorf("%s is not connected.", who.Name)
	}
	s.Print(styled.Text(styled.Normal, who.Name+" was kicked."))
	return nil
}

func banning(on bool) func(*Desk, *session.Session, []string) error {
	return func(d *Desk, s *session.Session, args []string) error {
		who, err := d.anyone(s.Context(), args)
		if err != nil {
			return err
		}
		if !who.Named {
			return safe.Errorf("%s is a guest, with no name to ban. Kick them, and type close to keep guests out.", who.Name)
		}
		if err := d.Store.SetBanned(s.Context(), who.ID, on); err != nil {
			return err
		}
		if on {
			d.order(s, who, presence.Kick, "A teacher has banned you from this server.")
			s.Print(styled.Text(styled.Normal, who.Name+" is banned. They can still come as a guest, unless you close the server."))
		} else {
			s.Print(styled.Text(styled.Normal, who.Name+" may come back."))
		}
		return nil
	}
}

func (d *Desk) rename(s *session.Session, args []string) error {
	if len(args) != 2 {
		return session.ErrUsage
	}
	who, err := d.player(s.Context(), args[0])
	if err != nil {
		return err
	}
	name, err := account.ParseName(args[1])
	if err != nil {
		return err
	}
	if err := d.Store.Rename(s.Context(), who.ID, name); errors.Is(err, store.ErrTaken) {
		return safe.Error("That name, or one that looks just like it, is taken.")
	} else if err != nil {
		return err
	}
	d.order(s, who, presence.Reload, "")
	s.Print(styled.Textf(styled.Normal, "%s is now %s, with the same pass.", who.Name, name.Text))
	return nil
}

func (d *Desk) reset(s *session.Session, args []string) error {
	who, err := d.named(s.Context(), args)
	if err != nil {
		return err
	}
	pass, err := d.Accounts.ResetPass(s.Context(), who.ID)
	if err == nil {
		s.Print(styled.Text(styled.Normal, "The old pass no longer works. Have them type:"), styled.Textf(styled.Key, "    login %s %s", who.Name, pass))
	}
	return err
}

func (d *Desk) forget(s *session.Session, args []string) error {
	if slices.Equal(args, []string{"--load-test"}) {
		forgotten, err := d.Store.ForgetAll(s.Context(), account.LoadTestPrefix)
		s.Print(styled.Text(styled.Normal, "Deleted "+render.Count(forgotten, "player")+" of load tests, with their games and scores."))
		return err
	}
	who, err := d.named(s.Context(), args)
	if err != nil {
		return err
	}
	if err := d.Store.Forget(s.Context(), who.ID); err != nil {
		return err
	}
	d.order(s, who, presence.Kick, "A teacher has deleted your name from this server.")
	s.Print(styled.Text(styled.Normal, who.Name+" is deleted, with their keys, games, scores and marks."))
	return nil
}
