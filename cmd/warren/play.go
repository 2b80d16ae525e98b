package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui/controls"
	"warren/internal/ui/solo"
	"warren/mazes"
	"warren/session"
)

type playCommand struct {
	Level   string  `arg:"" optional:"" help:"A level's name or path. Without it, the menu."`
	Folders folders `embed:""`
}

func (c *playCommand) Run() error {
	levels, err := c.levels()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	conn, restore, err := openTerminal(ctx)
	if err != nil {
		return err
	}
	defer restore()

	options := session.Options{Commands: (&solo.Screens{Levels: levels, Records: unrecorded{}}).Commands}
	if c.Level != "" {
		options.Command = "play " + c.Level
	}
	return exitStatus(conn.Serve(ctx, func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, options)
	}, term.Client{}))
}

// levels offers what a server here would, and the file that was named.
func (c *playCommand) levels() (controls.Levels, error) {
	library, err := c.Folders.openLibrary()
	if err != nil || c.Level == "" {
		return library, err
	}
	reports := mazes.Check(c.Level)
	if len(reports) == 1 && reports[0].Err == nil {
		return withFile{library, strings.Join(strings.Fields(c.Level), " "), reports[0].Entry}, nil
	}
	if info, err := os.Stat(c.Level); err == nil && !info.IsDir() {
		return nil, reports[0].Err
	}
	return library, nil
}

// openLibrary reads the shared directory, or before there is one, the shipped
// levels. It writes nothing.
func (f folders) openLibrary() (*mazes.Library, error) {
	if _, err := os.Stat(f.levels()); f.Levels == "" && errors.Is(err, os.ErrNotExist) {
		return mazes.Shipped(), nil
	}
	return mazes.Open(f.levels(), mazes.Options{})
}

// withFile is a library that also knows one level by its path.
type withFile struct {
	*mazes.Library
	path  string
	entry mazes.Entry
}

func (w withFile) Find(name string, kind games.Kind) (mazes.Entry, error) {
	if (name == w.path || name == w.entry.Name) && (kind == "" || kind == w.entry.Level.Kind()) {
		return w.entry, nil
	}
	return w.Library.Find(name, kind)
}

// unrecorded keeps no games.
type unrecorded struct{}

func (unrecorded) Note(attempt.Record)                                {}
func (unrecorded) Keep(context.Context, attempt.Record) []styled.Line { return nil }
func (unrecorded) Solved(context.Context) map[string]int              { return nil }
