// Package teacher holds the teacher's commands.
package teacher

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

// A Desk is one connection's way to the teacher's commands. Every connection has
// one, so that a command is refused to others, not unknown.
type Desk struct {
	// Teacher gives the name of the teacher who is connected. It is asked before
	// each command, so that a key that is removed loses its rights at once.
	Teacher func() (name string, ok bool)

	Store    *store.Store
	Accounts *account.Accounts
	Visits   *presence.Registry
	// Levels includes those that are held back.
	Levels   controls.Levels
	Problems func() []mazes.Report
	// ClassesDir is the folder of rosters, slips and marks.
	ClassesDir string
	Log        *slog.Logger
}

// ErrNotTeacher is the refusal of every command here to anyone else.
const ErrNotTeacher = safe.Error("That command is for teachers only.")

type command struct {
	name, args, summary string
	run                 func(*Desk, *session.Session, []string) error
}

var commands = slices.Concat(liveCommands, classCommands, assignmentCommands, playerCommands, levelCommands)

// Commands returns the teacher's commands, each guarded and logged.
func (d *Desk) Commands() []session.Command {
	table, allowed := make([]session.Command, len(commands)), d.Allowed
	for i := range commands {
		c := &commands[i]
		table[i] = session.Command{Name: c.name, Args: c.args, Summary: c.summary, Allowed: allowed}
		table[i].Run = func(s *session.Session, args []string) error {
			err := c.run(d, s, args)
			d.Record(c.name, args, err)
			if d.Visits.Partial() {
				s.Remark("Some of the server's other machines cannot be reached just now, so players on them are left out.")
			}
			if store.Unreachable(err) {
				return safe.Error("That failed: the server cannot reach its database. Its log says why.")
			}
			return err
		}
	}
	return table
}

// Allowed refuses all but a teacher.
func (d *Desk) Allowed() error {
	if _, ok := d.Teacher(); !ok {
		return ErrNotTeacher
	}
	return nil
}

// Record logs a teacher's action, with who did it.
func (d *Desk) Record(command string, args []string, err error) {
	name, _ := d.Teacher()
	d.Log.Info("teacher's action", "teacher", name, "command", command, "arguments", strings.Join(args, " "), "done", err == nil)
}

// class finds a class by name, with an error fit to show.
func (d *Desk) class(ctx context.Context, name string) (store.Class, error) {
	class, err := d.Store.Class(ctx, styled.Clean(name))
	if errors.Is(err, store.ErrNotFound) {
		err = safe.Errorf("There is no class called %q. Type class to list them.", styled.Shorten(name, 40))
	}
	return class, err
}

// player finds a kept name, with an error fit to show.
func (d *Desk) player(ctx context.Context, name string) (account.Identity, error) {
	who, err := d.Accounts.Find(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		err = safe.Errorf("No player has the name %q.", styled.Shorten(name, 40))
	}
	return who, err
}
